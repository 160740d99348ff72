// Where an import specifier leads, by the rules of TypeScript, Node and the bundlers.

import { groupBy, memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { globMatcher } from '../../base/globs.ts';
import { folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import { projectFinder } from '../../base/project.ts';
import { type Alias, aliasesIn } from './aliases.ts';
import { probe } from './file-probe.ts';
import { ImportMaps, registryPackage } from './import-maps.ts';
import type { Package } from './manifests.ts';
import { PackageEntries } from './package-entries.ts';
import { isNodeModule } from './standard-names.ts';
import { CompilerConfigs, mappedPaths } from './tsconfig.ts';

export type Location =
  { paths: string[] } | { kind: 'external'; name: string; mayBeAlias?: boolean } | { kind: 'asset' | 'unresolved' };

const ASSET: Location = { kind: 'asset' };
const UNRESOLVED: Location = { kind: 'unresolved' };
const ASSET_EXTENSION =
  /\.(?:s?css|sass|less|styl|json5?|ya?ml|toml|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm|node|html|mdx?|txt|g(?:raph)?ql)$/;
/** Modules that a framework writes while it builds. */
const GENERATED_MODULE =
  /(?:^|\/)(?:_*generated_*|\$types|\+types|\.next|\.nuxt|\.svelte-kit|\.astro|node_modules)(?:$|[./])/;

export class ModuleLocator {
  readonly configs: CompilerConfigs;
  readonly entries: PackageEntries;
  readonly #tree: FileTree;
  readonly #importMaps: ImportMaps;
  readonly #packageOf: (path: string) => Package | undefined;
  readonly #byName: Map<string, Package[]>;
  readonly #aliases = memoize((root: string) => aliasesIn(this.#tree, root));
  readonly #governing = memoize((file: string) => this.configs.governing(file));
  readonly #known = new Map<string, Location>();

  constructor(tree: FileTree, packages: readonly Package[]) {
    this.#tree = tree;
    this.#importMaps = new ImportMaps(tree);
    this.configs = new CompilerConfigs(tree, packages);
    this.entries = new PackageEntries(tree, this.configs);
    this.#packageOf = projectFinder(packages);
    this.#byName = groupBy(packages, ({ name }) => name);
  }

  locate(written: string, from: string): Location {
    const key = `${written.startsWith('.') ? folderOf(from) : from}\0${written}`;
    let location = this.#known.get(key);
    if (!location) {
      const specifier = written.replace(/^.*!/, '').replace(/(?<=.)[?#][^/]*$/, '');
      location = specifier.includes('*') ? this.#glob(specifier, from) : this.#locate(specifier, from);
      if (
        'kind' in location &&
        location.kind === 'unresolved' &&
        (ASSET_EXTENSION.test(specifier) || GENERATED_MODULE.test(specifier))
      )
        location = ASSET;
      this.#known.set(key, location);
    }
    return location;
  }

  #locate(specifier: string, from: string): Location {
    if (/^\.\.?(?:\/|$)/.test(specifier)) return this.#relative(specifier, from);
    const project = this.#packageOf(from);
    if (specifier.startsWith('/'))
      return this.#first([project?.root ?? '', ''].map((root) => joinPath(root, specifier))) ?? ASSET;
    if (specifier.startsWith('node:')) return { kind: 'external', name: specifier };
    const published = registryPackage(specifier);
    if (published) return { kind: 'external', name: published };
    const mappings = this.#governing(from).map((config) => mappedPaths(config, specifier));
    const name = packageName(specifier);
    const isInstalled = isNodeModule(specifier) || this.#declaredVersion(name, from) !== undefined;
    const mapped = this.#first((isInstalled ? mappings.slice(0, 1) : mappings).flatMap(({ candidates }) => candidates));
    const found = mapped ?? this.#private(specifier, from) ?? this.#workspace(specifier, from);
    if (found) return found;
    const target = isInstalled ? undefined : this.#importMaps.map(specifier, from);
    if (target && 'specifier' in target) return { kind: 'external', name: registryPackage(target.specifier) ?? name };
    const inMap = target && this.#first([target.path]);
    if (inMap) return inMap;
    const aliased = isInstalled ? undefined : this.#throughAlias(specifier, from);
    const looksLocal =
      !isInstalled && (mappings.some(({ isAliased }) => isAliased) || /^(?:[@~]\/|\$lib\b)/.test(specifier));
    const isGenerated = mappings.some(
      (it) => it.isAliased && it.candidates.some((path) => GENERATED_MODULE.test(path)),
    );
    if (!aliased && looksLocal && isGenerated) return ASSET;
    return aliased ?? (looksLocal ? UNRESOLVED : { kind: 'external', name, mayBeAlias: !isInstalled });
  }

  #relative(specifier: string, from: string): Location {
    const path = joinPath(folderOf(from), specifier);
    const direct = probe(this.#tree, path, /(?:^|\/)\.{0,2}$/.test(specifier));
    if (direct.length > 0) return { paths: direct };
    const roots = this.#governing(from)[0]?.rootDirs ?? [];
    const own = roots.find((root) => isWithin(root, path));
    const merged =
      own === undefined ? undefined : this.#first(roots.map((root) => joinPath(root, relativeTo(own, path))));
    const project = this.#packageOf(joinPath(path, 'index'));
    if (merged || !project) return merged ?? UNRESOLVED;
    const isBuilt =
      this.entries.isBuildOutput(project, path) || this.entries.isBuildOutput(project, joinPath(path, 'index'));
    const paths =
      path === project.root
        ? this.entries.resolve(project, '.')
        : isBuilt
          ? this.entries.sourcesOf(project, relativeTo(project.root, path))
          : [];
    return paths.length > 0 ? { paths } : isBuilt ? ASSET : UNRESOLVED;
  }

  #private(specifier: string, from: string): Location | undefined {
    const project = specifier.startsWith('#') ? this.#packageOf(from) : undefined;
    if (!project) return undefined;
    const { files, packages } = this.entries.resolvePrivate(project, specifier);
    const other = packages.find((it) => !it.startsWith('#'));
    return files.length > 0 ? { paths: files } : other === undefined ? undefined : this.#locate(other, from);
  }

  #workspace(specifier: string, from: string): Location | undefined {
    const name = packageName(specifier);
    const version = this.#declaredVersion(name, from);
    const linked = /^(?:file|link|portal):(.*)/.exec(version?.version ?? '')?.[1];
    const linkedRoot = linked === undefined ? undefined : joinPath(folderOf(version!.file), linked);
    const named =
      linkedRoot === undefined
        ? (this.#byName.get(name) ?? [])
        : [this.#packageOf(joinPath(linkedRoot, 'index')) ?? []].flat().filter(({ root }) => root === linkedRoot);
    const isLocal = (it: Package) =>
      it.isWorkspaceMember ||
      (this.#tree.memberAt(it.root) !== this.#tree.memberAt(from) && !isNodeModule(specifier)) ||
      linked !== undefined ||
      (version ? /^(?:workspace:|\*$)/.test(version.version) : !isNodeModule(specifier));
    const project = named.filter(isLocal).sort((a, b) => Number(b.isWorkspaceMember) - Number(a.isWorkspaceMember))[0];
    if (!project) return undefined;
    const paths = this.entries.resolve(project, `.${specifier.slice(name.length)}`);
    return paths.length > 0
      ? { paths }
      : this.entries.isBuildOutput(project, joinPath(project.root, specifier.slice(name.length)))
        ? ASSET
        : UNRESOLVED;
  }

  /** The nearest manifest's entry for a dependency. */
  #declaredVersion(name: string, from: string) {
    for (const folder of foldersAbove(from)) {
      const dependency = this.#packageOf(joinPath(folder, 'index'))?.dependencies.find((it) => it.name === name);
      if (dependency) return dependency;
    }
    return undefined;
  }

  /** A config may give one specifier a target for each kind of build. */
  #throughAlias(specifier: string, from: string): Location | undefined {
    const aliases = this.#aliased(specifier, from);
    const paths = aliases.flatMap((it) =>
      it.isConfigured ? it.folders.flatMap((path) => probe(this.#tree, path)) : [],
    );
    return paths.length > 0 ? { paths: [...new Set(paths)] } : this.#first(aliases.flatMap(({ folders }) => folders));
  }

  /** The aliases that fit, each with the paths that it makes of the specifier. */
  #aliased(specifier: string, from: string): Alias[] {
    return this.#aliases(this.#packageOf(from)?.root ?? '')
      .filter(({ prefix }) => `${specifier}/`.startsWith(`${prefix}/`))
      .map((it) => ({
        ...it,
        folders: it.folders.map((folder) => joinPath(folder, specifier.slice(it.prefix.length))),
      }));
  }

  /** A specifier with no fixed folder could be anything, and leads to no file here. */
  #glob(pattern: string, from: string): Location {
    const root = this.#packageOf(from)?.root ?? '';
    const mapped = this.#governing(from).flatMap((config) => mappedPaths(config, pattern).candidates);
    const bases = pattern.startsWith('.')
      ? [joinPath(folderOf(from), pattern)]
      : pattern.startsWith('/')
        ? [joinPath(root, pattern)]
        : [...mapped, ...this.#aliased(pattern, from).flatMap(({ folders }) => folders)];
    if (pattern.startsWith('*') || bases.length === 0) return ASSET;
    // Brackets here are part of a folder's name, as in `app/(shop)/[id]`.
    const globs = bases.map((base) => base.replace(/[()[\]]/g, '?'));
    const stems = globs.map((glob) => glob.replace(/\.[cm]?js$/, ''));
    const matches = globMatcher([...globs, ...stems.flatMap((stem) => [`${stem}.*`, `${stem}/index.*`])]);
    return { paths: this.#tree.paths.filter(matches) };
  }

  #first(candidates: string[]): Location | undefined {
    for (const candidate of candidates) {
      const paths = probe(this.#tree, candidate);
      if (paths.length > 0) return { paths };
    }
    return undefined;
  }
}

export function packageName(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
}
