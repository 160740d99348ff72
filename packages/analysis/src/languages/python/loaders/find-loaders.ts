// What may load a Python project's code: the packages that it imports or requires, and the tools that it configures.
import { append, groupBy, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { Dependency } from '../../../projects/project.ts';
import { baseName, folderOf, isWithin } from '../../../repository/paths.ts';
import type { SourceFile } from '../../../resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../support.ts';
import { importNamesOf } from '../import-names.ts';
import { importedFiles } from '../imported-files.ts';
import type { PythonProject } from '../projects.ts';
import { normalName } from '../requirements.ts';
import { STANDARD_MODULES } from '../standard-names.ts';
import { looksLikeTest } from '../test-roots.ts';
import { isFrozen, neededByOthers } from '../unused-dependencies.ts';
import { EntryModules } from './entry-modules.ts';

/** Packages that have nothing to do with each other share these first names. */
const NAMESPACES = new Set(['google', 'azure', 'zope']);
/** A tool's own file, which is written in Python but is not for importing. */
const TOOL_FILE = /^(?:\.|hook-)|[a-z](?:file|conf|config)\.py$|[._]conf(?:ig)?\.py$|^conf\.py$/;

export function findLoaders(context: LanguageContext<PythonProject>, graph: Graph, loaded: Loaded): Loader[] {
  const entries = new EntryModules(context.files, graph, loaded);
  const own = new Set(context.projects.flatMap(({ name }) => (name ? importNamesOf(name) : [])));
  const imported = [...groupBy(context.files, ({ project }) => project)].flatMap(([project, files]) =>
    [...importersIn(files, graph)].map(([name, importers]) => ({ name, importers, project })),
  );
  return [
    ...imported.map(({ name, importers, project }) => ({
      name,
      aliases: [underscored(name), ...distributionsOf(name, project?.dependencies ?? [])],
      evidence: `${baseName(importers[0]!.path)} imports it`,
      folder: project?.root ?? '',
      reaches: reachAround(importers, entries),
    })),
    ...context.projects.flatMap((project) => {
      const used = imported.filter(({ importers }) => isWithin(project.root, importers[0]!.path));
      const accounted = new Set([...own, ...used.map(({ name }) => underscored(name))]);
      const configured = configuredLoaders(project, entries).filter(
        ({ aliases }) => !aliases?.some((it) => own.has(it)),
      );
      return [...requiredLoaders(project, accounted, context, entries), ...configured];
    }),
    ...fileLoaders(context.files, graph),
  ];
}

/** For each package outside the repository and the standard library, the files that import it. */
function importersIn(files: readonly SourceFile[], graph: Graph): Map<string, SourceFile[]> {
  const importers = new Map<string, SourceFile[]>();
  for (const file of files.filter(({ role }) => role === 'source' || role === 'test')) {
    const names = graph.importTargets(file).flatMap((target, at) => {
      if (target.kind !== 'external' || STANDARD_MODULES.has(target.name)) return [];
      const { specifier, name } = file.facts.imports[at]!;
      return NAMESPACES.has(target.name) ? `${target.name}.${specifier.split('.')[1] ?? name}` : target.name;
    });
    for (const name of new Set(names)) append(importers, name, file);
  }
  return importers;
}

/** Requirements that nothing imports: servers, hosts and plugins, if they are of any use. */
function requiredLoaders(
  project: PythonProject,
  accounted: ReadonlySet<string>,
  { tree }: LanguageContext,
  entries: EntryModules,
): Loader[] {
  const unimported = project.dependencies.filter(({ name }) => !importNamesOf(name).some((it) => accounted.has(it)));
  if (unimported.length === 0) return [];
  const needed = neededByOthers(tree, project);
  const isWholeEnvironment = memoize((file: string) => isFrozen(tree, project, file));
  const indirectIn = memoize((file: string) => indirectRequirements(tree.read(file) ?? ''));
  return unimported.flatMap(({ name, scope, file }) => {
    // Whatever brought it in answers for it.
    if (indirectIn(file).has(normalName(name))) return [];
    const loader = {
      name,
      aliases: importNamesOf(name),
      evidence: `${baseName(file)} requires it`,
      folder: project.root,
    };
    if (/^pytest[-_]/i.test(name)) return { ...loader, reaches: looksLikeTest };
    const mayBeHost = scope === 'runtime' && !isWholeEnvironment(file) && !needed.has(normalName(name));
    return mayBeHost ? loader : { ...loader, reaches: (it: SourceFile) => entries.has(it) };
  });
}

/** Those of which pip-compile or uv notes that only other packages asked for them. */
function indirectRequirements(text: string): Set<string> {
  const entries = text
    .split(/^(?=\w)/m)
    .filter((it) => /#\s+via\b/.test(it) && !/\s-r\s|\(\S+\.(?:toml|py|cfg)\)/.test(it));
  const notesAskers = /#\s+(?:via\s+)?(?:-r\s|\S+ \(\S+\.(?:toml|py|cfg)\))/.test(text);
  return new Set(notesAskers ? entries.map((it) => normalName(/^[\w.-]*/.exec(it)![0])) : []);
}

function configuredLoaders({ root: folder, tools, pluginGroups }: PythonProject, entries: EntryModules): Loader[] {
  return [
    ...tools.map((name) => ({
      name,
      aliases: [underscored(name)],
      evidence: 'a manifest has a section for it',
      folder,
    })),
    ...pluginGroups.map((group) => ({
      name: group,
      aliases: [underscored(group.split('.')[0]!)],
      evidence: 'a manifest has entry points in this group',
      folder,
      reaches: (file: SourceFile) => entries.has(file),
    })),
  ];
}

/** Files whose names show that something loads them. */
function fileLoaders(files: readonly SourceFile[], graph: Graph): Loader[] {
  const toolFiles = files.filter((it) => TOOL_FILE.test(baseName(it.path)) && !importedFiles(graph).has(it));
  return [
    { name: 'pytest', evidence: 'it runs the files that are named as tests', folder: '', reaches: looksLikeTest },
    ...toolFiles.map((file) => ({
      name: baseName(file.path),
      evidence: "it is named as a tool's own file",
      folder: folderOf(file.path),
      reaches: (it: SourceFile) => it === file,
    })),
  ];
}

/** Most libraries are understood, so what one reaches is found only when it is asked for. */
function reachAround(importers: readonly SourceFile[], entries: EntryModules): (file: SourceFile) => boolean {
  let reached: ReadonlySet<SourceFile> | undefined;
  return (file) => {
    reached ??= entries.around(importers);
    return reached.has(file);
  };
}

function distributionsOf(imported: string, dependencies: readonly Dependency[]): string[] {
  const name = underscored(imported);
  return dependencies.filter((it) => importNamesOf(it.name).includes(name)).map((it) => underscored(it.name));
}

function underscored(name: string): string {
  return normalName(name).replaceAll('-', '_');
}
