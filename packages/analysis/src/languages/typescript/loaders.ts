// What may load a package's files: its tools, their plug-ins, its hosts, and the libraries that its programs import.
import { append, memoize } from '../../base/collections.ts';
import { asTable, asText } from '../../base/loose-data.ts';
import { baseName, folderOf, foldersHolding, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { stringsIn } from '../../graph/mentioned-names.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext, Loaded, Loader } from '../../graph/support.ts';
import { commandsOf } from '../../liveness/commands/find-commands.ts';
import { RUNTIME } from './extensions.ts';
import { MANIFEST_SECTIONS } from './frameworks/plain/manifest.ts';
import { libraryLoaderFinder } from './library-loaders.ts';
import { hasCommand } from './lock-files.ts';
import type { Package } from './manifests.ts';
import { packageName } from './module-locator.ts';
import { isNodeModule } from './standard-names.ts';
import { isCheckerConfig, setsUpBuild } from './tool-configs.ts';

/** A host lets its config leave this out of a name. */
const PLUG_IN_PREFIX = /^.*?(?:plugin|preset|addon)-|-loader$/;
const LISTS_PACKAGES = /(?:^|\/)(?:package\.json|pnpm-|renovate|\.github\/|\.vscode\/|[jt]sconfig)/;
const PRELOAD = /^(?:-r|--require|--import|--(?:experimental-)?loader|--preload)$/;
const ENGINES = new Set(['node', 'npm', 'pnpm', 'yarn', 'bun', 'deno', 'iojs']);

export function findLoaders(context: LanguageContext<Package>, graph: Graph, loaded: Loaded): Loader[] {
  const imports = new Map<string, SourceFile[]>();
  for (const file of context.files) for (const name of packagesImportedBy(graph, file)) append(imports, name, file);
  const own = new Set(context.projects.map(({ name }) => name));
  const configs = context.files.filter(({ path }) => setsUpBuild(path));
  const inConfigs = new Set(configs.flatMap(({ facts }) => stringsIn(facts).map(packageName)));
  const isNamed = memoize(
    (name: string) => inConfigs.has(name) || graph.texts.filesWith(name).some((it) => isConfigNaming(graph, it, name)),
  );
  const importersBelow = memoize((name: string) => foldersHolding(imports.get(name) ?? []));
  const idle = context.projects.flatMap(({ root: folder, manifest, dependencies }) =>
    dependencies.flatMap(({ name }): Loader | [] => {
      if (own.has(name) || importersBelow(name).has(folder)) return [];
      const loader = { name, evidence: 'it is a dependency that nothing imports', folder };
      const command = hasCommand(context.tree, manifest, name);
      if (command === undefined || isNamed(name) || isNamed(name.replace(PLUG_IN_PREFIX, ''))) return loader;
      // No tool is told of it. So it is run by hand, or describes a host, or does nothing.
      return command || name.startsWith('@types/') ? { ...loader, reaches: loaded.isUnimported } : [];
    }),
  );
  const loadersOf = libraryLoaderFinder(graph, loaded);
  const libraries = [...imports].flatMap(([name, files]) => (own.has(name) ? [] : loadersOf(name, files)));
  return [...context.projects.flatMap(sectionLoaders), ...preloadedPackages(context), ...idle, ...libraries];
}

function sectionLoaders({ root, data, dependencies }: Package): Loader[] {
  const sections = Object.keys(data).filter(
    (key) => !MANIFEST_SECTIONS.includes(key) && Object.keys(asTable(data[key])).length > 0,
  );
  const hosts = Object.keys(asTable(data.engines)).filter((it) => !ENGINES.has(it));
  const entry = packageName(asText(data.main).replace(/^(?:\.\/)?node_modules\//, ''));
  return [
    ...dependencies
      .filter(({ name }) => name === entry)
      .map(({ name }) => ({ name, evidence: 'it is the main file of package.json', folder: root })),
    ...sections.map((name) => ({ name, evidence: 'package.json has a section for it', folder: root })),
    ...hosts.map((name) => ({ name, evidence: 'package.json names it as an engine', folder: root })),
  ];
}

/** `node --import tracer/register` runs a package inside the program, before it. */
function preloadedPackages(context: LanguageContext): Loader[] {
  const { tree } = context;
  return commandsOf(context).flatMap(({ program, args, file, folder }) =>
    (RUNTIME.test(program) ? args.flatMap((it) => it.split('=')) : [])
      .filter((it, at, all) => PRELOAD.test(all[at - 1] ?? '') && /^[@\w]/.test(it) && !tree.has(joinPath(folder, it)))
      .map((it) => ({ name: packageName(it), evidence: `${baseName(file)} preloads it`, folder })),
  );
}

function packagesImportedBy(graph: Graph, file: SourceFile): Set<string> {
  const names = graph.importTargets(file).flatMap((it) => (it.kind === 'external' ? it.name : []));
  // Deno writes `npm:zod@3`. An address names no package, and nor does a bundler's virtual module.
  const bare = names.filter((it) => !isNodeModule(it) && !/^(?:https?|data):|^[$~#]/.test(it));
  return new Set(bare.map((it) => it.replace(/^(?:npm|jsr):/, '').replace(/(?<=.)@.*/, '')));
}

/** A tool's config lies beside a manifest, or has a hidden name. */
function isConfigNaming({ tree, texts }: Graph, path: string, name: string): boolean {
  const isPlaced = /(?:^|\/)\./.test(path) || tree.has(joinPath(folderOf(path), 'package.json'));
  const isConfig = /\.(?:jsonc?|ya?ml|toml)$|rc$/.test(path) && !LISTS_PACKAGES.test(path) && !isCheckerConfig(path);
  return (
    isPlaced &&
    isConfig &&
    texts
      .read(path)
      .split(/[^\w@/.-]+/)
      .some((it) => packageName(it) === name)
  );
}
