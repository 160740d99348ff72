// What may load a Python project's code: the packages that it imports or requires, and the tools that it configures.
import { append, derived, groupBy, memoize, once } from '../../../base/collections.ts';
import { baseName, folderOf, isWithin, joinPath } from '../../../base/paths.ts';
import type { Project } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../../graph/support.ts';
import { importNamesOf } from '../import-names.ts';
import { importedFiles } from '../imported-files.ts';
import { locatorOf } from '../module-locator.ts';
import type { PythonProject } from '../projects.ts';
import { normalName } from '../requirements.ts';
import { looksLikeTest } from '../testing.ts';
import { EntryModules } from './entry-modules.ts';
import { buildsOn, importersIn, invitesIn } from './imported-packages.ts';
import { namedPackages } from './named-packages.ts';
import { unimportedRequirements } from './required-packages.ts';

/** A tool's own file, which is written in Python but is not for importing. */
const TOOL_FILE = /^(?:\.|hook-)|[a-z](?:file|conf|config)\.py$|[._]conf(?:ig)?\.py$|^conf\.py$/;

export function findLoaders(context: LanguageContext<PythonProject>, graph: Graph, loaded: Loaded): Loader[] {
  const filesIn = memoize((folder: string) => context.files.filter(({ path }) => isWithin(folder, path)));
  const filesNamedBy = memoize((file: SourceFile) =>
    [...new Set(namedPackages(file, graph, locatorOf(context)))].flatMap(filesIn),
  );

  const entries = new EntryModules(context.files, graph, loaded);
  /** The import names of the repository's own distributions. */
  const ownNames = new Set(context.projects.flatMap(({ name }) => (name ? importNamesOf(name) : [])));

  /**
   * A package may look into the modules that start it, and the packages that it may be given. A framework may also load others around those by convention, and
   * so may a host's own package, which no manifest declares. One that is only asked for results could at most scan a folder.
   */
  function importedLoader(name: string, importers: readonly SourceFile[], project: Project | undefined): Loader {
    const own = underscored(name);
    const distributions = (project && distributionsIn(project).get(own)) ?? [];
    const reaches = reaching(() => {
      const isStart = (file: SourceFile) => file.role !== 'test' && entries.isEntry(file);
      const open = importers.filter((it) => isStart(it) || invitesIn(it, name, graph));
      const built = importers.filter((it) => distributions.length === 0 || buildsOn(it, name, graph));
      const around = (files: readonly SourceFile[]) =>
        entries.around(files.filter(({ role }) => role !== 'test').map(({ path }) => path));
      const named = importers.flatMap((it) => (it.role === 'test' ? [] : filesNamedBy(it)));
      return [
        ...open,
        ...named,
        ...around([...open, ...built]),
        ...around(importers).filter((it) => entries.mayBeScanned(it)),
      ];
    });
    const aliases = [own, ...distributions.map((it) => underscored(it))];
    return {
      name,
      aliases,
      evidence: `${baseName(importers[0]!.path)} imports it`,
      folder: project?.root ?? '',
      reaches,
    };
  }

  /** No script runs these, or they would count as programs too. So each is a host that is started by hand, or a tool. */
  function declaredLoaders(project: PythonProject, imported: readonly Loader[]): Loader[] {
    const { files, tree } = context;
    const { root: folder, tools, pluginGroups } = project;
    const fromAnywhere = reaching(() => filesIn(folder).filter((it) => entries.isEntry(it)));
    const fromRoot = reaching(() => [
      ...entries.around([folder, ...project.sourceRoots].map((it) => joinPath(it, '_'))),
      ...files.filter((it) => baseName(it.path) === 'conftest.py'),
    ]);
    const used = imported
      .filter((it) => isWithin(folder, joinPath(it.folder, '_')))
      .map(({ name }) => underscored(name));
    const required = unimportedRequirements(project, new Set([...ownNames, ...used]), tree);
    const configured = (name: string, evidence: string, reaches: Loader['reaches']) => {
      const alias = underscored(name.split('.')[0]!);
      return ownNames.has(alias) ? [] : { name, aliases: [alias], evidence, folder, reaches };
    };
    return [
      ...required.map(({ name, file, mayBeHost }) => ({
        name,
        aliases: importNamesOf(name),
        evidence: `${baseName(file)} requires it`,
        folder,
        reaches: /^pytest[-_]/i.test(name) ? looksLikeTest : mayBeHost ? fromAnywhere : fromRoot,
      })),
      ...tools.flatMap((it) => configured(it, 'a manifest has a section for it', fromAnywhere)),
      ...pluginGroups.flatMap((it) => configured(it, 'a manifest has entry points in this group', fromAnywhere)),
    ];
  }

  /** Most loaders are understood, so the files that one reaches are found only when they are asked for. */
  function reaching(find: () => readonly SourceFile[]): (file: SourceFile) => boolean {
    const reached = once(() => entries.withPassedOn(find()));
    return (file) => reached().has(file);
  }

  const { files, projects } = context;
  const imported = [...groupBy(files, ({ project }) => project)].flatMap(([project, all]) =>
    [...importersIn(all, graph)].map(([name, importers]) => importedLoader(name, importers, project)),
  );
  const toolFiles = files.filter((it) => TOOL_FILE.test(baseName(it.path)) && !importedFiles(graph).has(it));
  return [
    ...imported,
    ...projects.flatMap((project) => declaredLoaders(project, imported)),
    { name: 'pytest', evidence: 'it runs the files that are named as tests', folder: '', reaches: looksLikeTest },
    ...toolFiles.map((file) => ({
      name: baseName(file.path),
      evidence: "it is named as a tool's own file",
      folder: folderOf(file.path),
      reaches: (it: SourceFile) => it === file,
    })),
  ];
}

function underscored(name: string): string {
  return normalName(name).replaceAll('-', '_');
}

/** The names of a project's dependencies, by the names under which they may be imported. */
const distributionsIn = derived(({ dependencies }: Project) => {
  const names = new Map<string, string[]>();
  for (const { name } of dependencies) for (const imported of importNamesOf(name)) append(names, imported, name);
  return names;
});
