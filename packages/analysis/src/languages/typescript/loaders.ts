// What may load a package's files: its tools, their plug-ins, its hosts, and the libraries that its programs import.
import { isBuiltin } from 'node:module';
import { MENTION_SIZE } from '@reforge/parser';
import { append, derived, groupBy, memoize } from '../../collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { endsOf } from '../../liveness/path-keys.ts';
import { asTable, asText } from '../../projects/loose-data.ts';
import { baseName, folderOf, foldersAbove, joinPath } from '../../repository/paths.ts';
import type { SourceFile } from '../../resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../support.ts';
import { MANIFEST_SECTIONS } from './frameworks/plain/manifest.ts';
import { hasCommand } from './lock-files.ts';
import type { Package } from './manifests.ts';
import { packageName } from './module-locator.ts';

/** What such a file imports or names runs inside a tool, with the whole project before it. */
const TOOL_CONFIG =
  /(?:^|\/)(?:[^/]+\.(?:config|conf)(?:\.\w+)?|\.[\w-]+rc|(?:webpack|rollup|vite)\.[\w.-]+|[gG](?:ulp|runt)file|\.\w+\/[^/]+)\.[cm]?[jt]s$/;
/** The plug-ins of these see the text of the code at most. */
const CHECKER_CONFIG =
  /(?:^|\/)\.?(?:eslint|prettier|stylelint|commitlint|lint-staged|postcss|tailwind|oxlint|xo|release|knip)[^/]*$/;
/** A host lets its config leave this out of a name. */
const PLUG_IN_PREFIX = /^.*?(?:plugin|preset|addon)-|-loader$/;
const LISTS_PACKAGES = /(?:^|\/)(?:package\.json|pnpm-|renovate|\.github\/|\.vscode\/|[jt]sconfig)/;
const RUNTIMES = new Set(['node', 'npm', 'pnpm', 'yarn', 'bun', 'deno', 'iojs']);

export function findLoaders(context: LanguageContext<Package>, graph: Graph, loaded: Loaded): Loader[] {
  const imports = new Map<string, SourceFile[]>();
  for (const file of context.files) for (const name of packagesImportedBy(graph, file)) append(imports, name, file);
  const own = new Set(context.projects.map(({ name }) => name));
  const configs = context.files.filter(({ path }) => setsUpBuild(path));
  const inConfigs = new Set(configs.flatMap(({ facts }) => namedPackages(facts)));
  const isNamed = memoize(
    (name: string) =>
      inConfigs.has(name) || graph.mentions.filesWith(name).some((it) => isConfigNaming(graph, it, name)),
  );
  const importersBelow = memoize((name: string) => foldersOf(imports.get(name) ?? []));
  const reaches = (file: SourceFile) => !loaded.isImportedByLiveCode(file);
  const idle = context.projects.flatMap(({ root: folder, manifest, dependencies }) =>
    dependencies.flatMap(({ name }): Loader | [] => {
      if (own.has(name) || importersBelow(name).has(folder)) return [];
      const loader = { name, evidence: 'it is a dependency that nothing imports', folder };
      const command = hasCommand(context.tree, manifest, name);
      if (command === undefined || isNamed(name) || isNamed(name.replace(PLUG_IN_PREFIX, ''))) return loader;
      // No tool is told of it. So it is run by hand, or describes a host, or does nothing.
      return command || name.startsWith('@types/') ? { ...loader, reaches } : [];
    }),
  );
  const libraries = [...imports].flatMap(([name, files]) =>
    own.has(name) ? [] : libraryLoaders(name, files, graph, loaded),
  );
  return [...context.projects.flatMap(sectionLoaders), ...idle, ...libraries];
}

function setsUpBuild(path: string): boolean {
  return TOOL_CONFIG.test(path) && !CHECKER_CONFIG.test(path);
}

function sectionLoaders({ root, data, dependencies }: Package): Loader[] {
  const sections = Object.keys(data).filter(
    (key) => !MANIFEST_SECTIONS.includes(key) && Object.keys(asTable(data[key])).length > 0,
  );
  const hosts = Object.keys(asTable(data.engines)).filter((it) => !RUNTIMES.has(it));
  const entry = packageName(asText(data.main).replace(/^(?:\.\/)?node_modules\//, ''));
  return [
    ...dependencies
      .filter(({ name }) => name === entry)
      .map(({ name }) => ({ name, evidence: 'it is the main file of package.json', folder: root })),
    ...sections.map((name) => ({ name, evidence: 'package.json has a section for it', folder: root })),
    ...hosts.map((name) => ({ name, evidence: 'package.json names it as an engine', folder: root })),
  ];
}

/**
 * A library that a tool's config imports is a plug-in of that tool. Any other may find the files that were written for it,
 * if it runs beside the source or has a command. Those import it, or lie in folders of their own.
 */
function libraryLoaders(name: string, files: SourceFile[], graph: Graph, loaded: Loaded): Loader[] {
  return [
    ...groupBy(
      files.filter(({ role }) => role !== 'fixture' && role !== 'example'),
      ({ project }) => project,
    ),
  ].flatMap(([project, importers]): Loader | [] => {
    const folder = project?.root ?? '';
    const config = importers.find(({ path }) => setsUpBuild(path));
    if (importers.every(({ path }) => CHECKER_CONFIG.test(path))) return [];
    if (config) return { name, evidence: `${baseName(config.path)} imports it`, folder };
    const starter = importers.find((it) => !loaded.isImportedByLiveCode(it) && importsOnlyToRun(it, name));
    if (starter)
      return {
        name,
        evidence: `${baseName(starter.path)} runs it`,
        folder,
        reaches: (it) => !loaded.isImportedByLiveCode(it),
      };
    const isDeclared = project?.dependencies.some((it) => it.name === name) ?? false;
    if (!isDeclared && name.includes('/') && folderEnds(graph).has(name.slice(1))) return [];
    const command = project && hasCommand(graph.tree, project.manifest, name);
    const isHost = command ?? !isDeclared;
    const live = importers.find((it) => it.role === 'source' && loaded.isLoaded(it));
    // What a bundle imports and no manifest declares is an alias, or a module that the bundler makes.
    if ((command === false || (command === undefined && !isDeclared)) && importers.every((it) => loaded.isBundled(it)))
      return [];
    const written = new Set(importers);
    const reaches = (file: SourceFile) =>
      (written.has(file) && (isHost || !loaded.isImportedByLiveCode(file))) ||
      ((live !== undefined || command !== false) && file.project === project && loaded.isInUnreachedFolder(file));
    return { name, evidence: `${baseName((live ?? importers[0]!).path)} imports it`, folder, reaches };
  });
}

/** A file that has nothing but such imports leaves the start of the program to a package. */
function importsOnlyToRun({ facts }: SourceFile, name: string): boolean {
  const isIdle =
    facts.definitions.length + facts.exports.length === 0 && facts.imports.every(({ alias }) => alias === '');
  return (
    isIdle && facts.imports.some(({ specifier }) => packageName(specifier) === name && !/\.s?css$/.test(specifier))
  );
}

/** An undeclared `@shop/cart` is an alias if there is a folder `shop/cart`. */
const folderEnds = derived(({ files }: Graph) => new Set([...foldersOf(files)].flatMap(endsOf)));

function packagesImportedBy(graph: Graph, file: SourceFile): Set<string> {
  const names = graph.importTargets(file).flatMap((it) => (it.kind === 'external' ? it.name : []));
  // Deno writes `npm:zod@3`. An address names no package, and nor does a bundler's virtual module.
  const bare = names.filter((it) => !isBuiltin(it) && !/^(?:node|https?|data):|^[$~#]/.test(it));
  return new Set(bare.map((it) => it.replace(/^(?:npm|jsr):/, '').replace(/(?<=.)@.*/, '')));
}

function namedPackages({ mentions, names }: SourceFile['facts']): string[] {
  return [...mentions].flatMap((name, at) => (at % MENTION_SIZE === 0 ? packageName(names[name]!) : []));
}

/** A tool's config lies beside a manifest, or has a hidden name. */
function isConfigNaming({ tree, mentions }: Graph, path: string, name: string): boolean {
  const isPlaced = /(?:^|\/)\./.test(path) || tree.has(joinPath(folderOf(path), 'package.json'));
  const isConfig =
    /\.(?:jsonc?|ya?ml|toml)$|rc$/.test(path) && !LISTS_PACKAGES.test(path) && !CHECKER_CONFIG.test(path);
  return (
    isPlaced &&
    isConfig &&
    mentions
      .textOf(path)
      .split(/[^\w@/.-]+/)
      .some((it) => packageName(it) === name)
  );
}

function foldersOf(files: readonly SourceFile[]): Set<string> {
  return new Set(files.flatMap(({ path }) => foldersAbove(path)));
}
