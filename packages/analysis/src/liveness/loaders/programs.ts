// The programs that a repository's scripts run, each of which may load the code around it.
import { baseName, folderOf, joinPath, withoutExtension } from '../../base/paths.ts';
import { projectFinder } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../graph/support.ts';
import { commandsOf } from '../commands/find-commands.ts';
import { toolIn } from '../commands/images.ts';
import { isSystemProgram, onlySuppliesTools } from '../commands/system-programs.ts';

/** What only these run checks or ships a project that something else starts. */
const CHORES = /(?:^|\/)\.[^/]+(?:\/|\.ya?ml$)|\.(?:(?:ba)?sh|bat|cmd|ps1)$|[Jj]enkinsfile[^/]*$/;

export function programLoaders({ projects }: LanguageContext, graph: Graph, loaded: Loaded): Loader[] {
  const own = new Set(projects);
  const others = graph.projects.filter((it) => !own.has(it));
  const otherManifests = new Set(others.map(({ manifest }) => manifest));
  const namesIn = (list: typeof projects) => list.flatMap(({ dependencies }) => dependencies.map(({ name }) => name));
  const declared = new Set(namesIn(projects));
  const isCompiledProgram = (it: SourceFile) => !graph.isDynamic(it) && graph.program.topLevel(it, 'main').length > 0;
  const accountedFor = new Set([
    ...graph.projects.flatMap(({ name, programs = [] }) => [baseName(name), ...programs]),
    ...graph.files.filter(isCompiledProgram).flatMap(programNames),
    ...namesIn(others).filter((it) => !declared.has(it)),
  ]);
  const projectAt = projectFinder(projects);
  const loaders = new Map<string, Loader>();
  for (const { program: name, args, file, folder: place, isImage } of commandsOf(graph)) {
    // An image is most often named after the tool in it, or after the project that it was built from.
    const tool = isImage ? toolIn(name) : name;
    if (isSystemProgram(tool) || onlySuppliesTools(tool, args)) continue;
    if (accountedFor.has(tool) || otherManifests.has(file)) continue;
    const folder = isImage ? place : (projectAt(joinPath(place, 'file'))?.root ?? place);
    const evidence = `${baseName(file)} ${isImage ? 'puts the code into that image' : 'runs it'}`;
    const key = `${name} ${folder} ${CHORES.test(file)}`;
    if (!loaders.has(key))
      loaders.set(key, {
        name,
        aliases: [tool],
        evidence,
        folder,
        ...(CHORES.test(file) && { reaches: loaded.isUnimported }),
      });
  }
  return [...loaders.values()];
}

/** What is built from a file with a `main` is named after the file or its folder. */
function programNames({ path }: SourceFile): string[] {
  return [withoutExtension(baseName(path)), baseName(folderOf(path))];
}
