// How TypeScript and JavaScript are checked, bundled and loaded.
import type { FileTree } from '../../base/file-tree.ts';
import { parseJson } from '../../base/json.ts';
import { asList, asText, textsIn, valueAt } from '../../base/loose-data.ts';
import { folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { type Build, type Builds, importsThatRun } from '../contract/builds.ts';
import { SCRIPT } from './extensions.ts';
import { type Package, packageManager } from './manifests.ts';

const TYPE_CHECK_SCRIPTS = ['typecheck', 'type-check'];
const BUNDLER_INPUT = /\.html$|(?:^|\/)(?:vite|webpack|astro|vue)\.config\.\w+$/;
const DEFAULT_ENTRY = /^src\/(?:index|main)\.[jt]sx?$|^src\/pages\/.*\.astro$|^(?:vite|webpack|astro|vue)\.config\./;

export const builds: Builds<Package> = {
  commandsFor: (_, { tree, projects }, path) => typeChecks(tree, projects, path),
  isChecked: (graph, file, { isListed }) => isListed && hasTypesChecked(graph, file),
  checksOnlyModuleNames: false,
  isBuiltHere: () => true,
  bundlerEntries({ tree, texts }, folder, args) {
    const settings = tree.paths.filter((it) => isWithin(folder, it) && BUNDLER_INPUT.test(it));
    const naming = [...args, ...settings.map((it) => texts.read(it))].join('\n');
    return (path) => naming.includes(path) || DEFAULT_ENTRY.test(path);
  },
  loadsOf: (graph, file, takesLazy) =>
    importsThatRun(graph, file, takesLazy, isInBranch).flatMap(({ to, imports }) =>
      isLoadedAsBuilt(graph, file, to, imports[0]!) ? [] : to,
    ),
  hoistsFunctions: true,
  // `./cart.js` may be written for `cart.ts`.
  pathOfImport: (specifier, isAsset) => specifier.replace(isAsset ? /\?.*/ : /\.[cm]?js$/, ''),
  installFolder: 'node_modules',
};

/** The nearest package's `typecheck` script, and unless that ends in its only `tsc`, `tsc` on the tsconfig.json at its root. */
function typeChecks(tree: FileTree, projects: readonly Project[], path: string): Build[] {
  const packages = projects.filter((it): it is Package => it.ecosystem === 'npm' && isWithin(it.root, path));
  for (const { root: folder, manifest, data, dependencies } of packages.sort((a, b) => b.root.length - a.root.length)) {
    const textOf = (script: string) => asText(valueAt(data, 'scripts', script));
    const script = TYPE_CHECK_SCRIPTS.find(textOf);
    const scripted = script ? [{ command: `${packageManager(tree, manifest)} run ${script}`, folder }] : [];
    const config = joinPath(folder, 'tsconfig.json');
    if (script && (!tree.has(config) || /^(?:(?!\btsc\b).)*\b(?:tsc|tsgo)\b[^&|;]*$/.test(textOf(script))))
      return scripted;
    if (!tree.has(config)) continue;
    const needsPackages = dependencies.some(({ name }) => name !== 'typescript') || undefined;
    if (refersToOtherPackage(tree, projects, config))
      return [...scripted, { command: 'tsc -b', folder, emits: true, needsPackages }];
    const direct = checkedConfigs(tree, config)
      .filter((it) => isWithin(folderOf(it), path))
      .map((it) => `tsc --noEmit${it === config ? '' : ` -p ${JSON.stringify(relativeTo(folder, it))}`}`);
    return [...scripted, ...direct.map((command) => ({ command, folder, needsPackages }))];
  }
  return [];
}

/** Without `-b`, tsc would read that package's declarations as they were last built. */
function refersToOtherPackage(tree: FileTree, projects: readonly Project[], config: string): boolean {
  const folder = folderOf(config);
  return asList(valueAt(tree.parse(config, parseJson), 'references'))
    .map((it) => joinPath(folder, asText(valueAt(it, 'path'))))
    .some((target) =>
      projects.some(({ root }) => root !== folder && !isWithin(root, folder) && isWithin(root, target)),
    );
}

/** A config that only refers to others checks nothing itself. */
function checkedConfigs(tree: FileTree, config: string): string[] {
  const data = tree.parse(config, parseJson) ?? {};
  const hasOwnFiles = !(data.files ?? data.include) || [...asList(data.files), ...asList(data.include)].length > 0;
  if (hasOwnFiles) return [config];
  return asList(data.references)
    .map((it) => joinPath(folderOf(config), asText(valueAt(it, 'path'))))
    .map((it) => (tree.has(it) ? it : joinPath(it, 'tsconfig.json')))
    .filter((it) => tree.has(it));
}

/** tsc reads JavaScript under `allowJs`, but reports on it only when asked. */
function hasTypesChecked({ tree, texts }: Graph, { path }: SourceFile): boolean {
  const text = texts.read(path);
  if (/^\s*\/\/\s*@ts-nocheck\b/m.test(text)) return false;
  if (path.endsWith('.vue')) return /<script[^>]*\blang=["']ts/.test(text);
  if (/\.[cm]?tsx?$/.test(path) || /^\s*\/\/\s*@ts-check\b/m.test(text)) return true;
  const config = foldersAbove(path)
    .map((folder) => joinPath(folder, 'tsconfig.json'))
    .find((it) => tree.has(it));
  return config !== undefined && valueAt(tree.parse(config, parseJson), 'compilerOptions', 'checkJs') === true;
}

/** The graph leads from a package's name to its source, where a test would get what was last built from that. */
function isLoadedAsBuilt({ tree }: Graph, from: SourceFile, { project }: SourceFile, index: number): boolean {
  if (project?.ecosystem !== 'npm' || project.name === '') return false;
  if (!`${from.facts.imports[index]!.specifier}/`.startsWith(`${project.name}/`)) return false;
  const { main, exports } = (project as Package).data;
  const entries = textsIn([main, exports]).filter((it) => SCRIPT.test(it) && !it.includes('*'));
  return entries.length > 0 && !entries.some((it) => tree.has(joinPath(project.root, it)));
}

function isInBranch(text: string, offset: number): boolean {
  const start = text.lastIndexOf('\n', offset) + 1;
  return /^(?:[ \t]|if\b|.*(?:&&|\?)).*\brequire\(/.test(text.slice(start, start + 400));
}
