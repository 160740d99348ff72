// Imports of npm packages that no package.json above the file declares.
import escapeRegExp from 'escape-string-regexp';
import { derived, memoizeIn } from '../../../base/collections.ts';
import { baseName, foldersAbove, isWithin, joinPath, withoutExtension } from '../../../base/paths.ts';
import { enclosingLines, remarksOn } from '../../../edit/import-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { UndeclaredUse } from '../../contract/dependencies.ts';
import { aliasSections } from '../aliases.ts';
import { DECLARATION } from '../extensions.ts';
import { lockFilesAbove } from '../lock-files.ts';
import type { Package } from '../manifests.ts';
import { isNodeModule } from '../standard-names.ts';
import { mayBeConfig } from '../tool-configs.ts';
import { isProvided } from './provided.ts';

/** Anything else is a virtual module, an alias or an address. */
const PACKAGE_NAME = /^(?!.*\.(?:json|s?css|vue|svelte|html)$)(?:@[a-z\d][\w.-]*\/)?[a-z\d][a-z\d._-]*$/;
/** A page or another runtime loads these, and finds their imports in its own way. */
const SERVED = /(?:^|\/)(?:public|static|wwwroot|supabase\/functions|netlify\/edge-functions)\//;
const OTHER_RUNTIMES = ['deno.json', 'deno.jsonc', 'import_map.json', '.meteor/packages', 'config/importmap.rb'];
/** A module that is missing is then no fault. */
const GUARD = /^(?:\}\s*)?(?:try|catch|if|else)\b/;
const SILENCED =
  /no-extraneous-dependencies|no-unresolved|no-missing-(?:import|require)|@ts-(?:ignore|expect)|(?:vite-i|webpackI)gnore/;

export function undeclaredPackages(graph: Graph, file: SourceFile): UndeclaredUse[] {
  const targets = graph.importTargets(file);
  return file.facts.imports.flatMap(({ specifier, kind, start }, index) => {
    const target = targets[index]!;
    if (target.kind !== 'external' || !target.mayBeAlias || specifier.includes('!')) return [];
    const { name } = target;
    if (!PACKAGE_NAME.test(name) || isNodeModule(name) || !runsByManifest(graph, file)) return [];
    const above = foldersAbove(file.path).flatMap((it) => packagesOf(graph).get(it) ?? []);
    const declared = above.flatMap(({ dependencies }) => dependencies.map((it) => it.name));
    const types = `@types/${name.replace(/^@(.*)\//, '$1__')}`;
    const isAccountedFor =
      ((kind === 'type' || DECLARATION.test(file.path)) && declared.includes(types)) ||
      isProvided(name, declared) ||
      above.some((it) => it.name === name || isListedOtherwise(it, name)) ||
      isSuppliedFromBelow(graph, file, name) ||
      isOptional(graph, file, start) ||
      mayBeAlias(graph, file, specifier, name);
    return isAccountedFor ? [] : { offset: start, name };
  });
}

const packagesOf = derived(
  ({ projects }: Graph) =>
    new Map(projects.filter(({ ecosystem }) => ecosystem === 'npm').map((it) => [it.root, it as Package])),
);

function runsByManifest({ tree }: Graph, { path, project }: SourceFile): boolean {
  return (
    baseName(project!.manifest) === 'package.json' &&
    !SERVED.test(path.slice(project!.root.length)) &&
    !foldersAbove(path).some((folder) => OTHER_RUNTIMES.some((it) => tree.has(joinPath(folder, it))))
  );
}

/** As an optional peer, as a module that a bundler replaces, or as an alias. */
function isListedOtherwise({ data }: Package, name: string): boolean {
  const { peerDependenciesMeta, browser, alias, _moduleAliases, jest, bundledDependencies, bundleDependencies } = data;
  const lists = JSON.stringify([
    peerDependenciesMeta,
    browser,
    alias,
    _moduleAliases,
    jest,
    bundledDependencies,
    bundleDependencies,
  ]);
  return [name, name.split('/')[0]].some((it) => lists.includes(`"${it}"`) || lists.includes(`"^${it}`));
}

/** Shared code beside a package is built with that package's dependencies. */
function isSuppliedFromBelow(graph: Graph, { project }: SourceFile, name: string): boolean {
  return [...packagesOf(graph).values()].some(
    ({ root, isWorkspaceMember, dependencies }) =>
      !isWorkspaceMember && isWithin(project!.root, root) && dependencies.some((it) => it.name === name),
  );
}

function isOptional(graph: Graph, file: SourceFile, offset: number): boolean {
  const remarks = remarksOn(graph, file, offset);
  return (
    SILENCED.test(remarks) ||
    /\.catch\(|\btry\s*\{/.test(remarks) ||
    enclosingLines(graph, file, offset).some((it) => GUARD.test(it))
  );
}

/** Configs are code, and may make an alias of any folder in ways that cannot be read. */
function mayBeAlias(graph: Graph, file: SourceFile, specifier: string, name: string): boolean {
  const { places, ambient } = localNames(graph);
  if (ambient.some((it) => it.test(specifier))) return true;
  const head = name.split('/')[0]!;
  const configs = foldersAbove(file.path).map((folder) => settingsIn(graph, folder));
  const asKey = new RegExp(`(?<![\\w@./-])${head.replaceAll('.', '\\.')}(?![\\w.-])`);
  if (configs.some((it) => asKey.test(it))) return true;
  if (isInstalled(graph, file.project!.root, name)) return false;
  // A file that is named after a package mostly wraps it, so only a folder shows an alias.
  const [first = '', ...rest] = specifier.replace(/^@/, '').split('/');
  return (
    places.has(rest.length > 0 ? `${first}/${withoutExtension(rest[0]!)}` : `${first}/index`) ||
    (rest.length > 0 && places.has(withoutExtension(rest.slice(-2).join('/')))) ||
    (configs.some((it) => it.includes('\0')) && places.has(first))
  );
}

/** Whether a lock file shows that the name is a package's. */
function isInstalled({ tree }: Graph, root: string, name: string): boolean {
  const spellings = [`node_modules/${name}"`, ...[' ', '"', "'", '\n', ' /'].map((it) => `${it}${name}@`)];
  return lockFilesAbove(joinPath(root, 'package.json')).some((path) =>
    spellings.some((it) => tree.read(path)?.includes(it)),
  );
}

const localNames = derived(({ tree, files, texts, projects }: Graph) => {
  /** Each name of a file or a folder, alone and after its folder's. */
  const places = new Set(projects.map(({ name }) => name));
  for (const path of tree.paths) {
    const parts = withoutExtension(path).split('/');
    for (const [at, part] of parts.entries()) places.add(part).add(`${parts[at - 1]}/${part}`);
  }
  const ambient = files
    .filter(({ path }) => DECLARATION.test(path))
    .flatMap(({ path }) => [...texts.read(path).matchAll(/^\s*declare module ['"]([^'"\n]+)['"]/gm)])
    .map(([, pattern]) => new RegExp(`^${pattern!.split('*').map(escapeRegExp).join('.*')}$`));
  return { places, ambient };
});

/** Where a section starts that gives modules other names, or leaves them to the host. */
const SECTION =
  /\b(?:alias(?:es)?|externals?|remotes|moduleNameMapper|paths|imports|fallback|extraNodeModules|virtual\w*)['"]?\s*[:=(]\s*(?=[{[])/gi;
const SEARCH_PATH =
  /\b(?:modules|moduleDirectories|modulePaths|roots?)['"]?\s*:\s*\[|NODE_PATH|\balias\b(?!['"]?\s*[:=]\s*[{[])/;

/** The sections of a folder's configs that bear on what a name means. A NUL says that any folder may be searched. */
const settingsIn = memoizeIn(({ tree, texts }: Graph, folder: string) =>
  ['', 'config', 'build', 'webpack', 'scripts', '.storybook']
    .flatMap((it) => tree.filesIn(joinPath(folder, it)))
    .filter((path) => mayBeConfig(path) || /(?:webpack|rollup|vite|build|alias|babelrc)[^/]*$/.test(path))
    .map((path) => texts.read(path))
    .flatMap((text) => [...aliasSections(text.replace(SECTION, 'alias:')), SEARCH_PATH.test(text) ? '\0' : ''])
    .join('\n'),
);
