// The parts of tsconfig.json and jsconfig.json that decide where an import leads, and what is written.
import { memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { globMatcher } from '../../base/globs.ts';
import { parseJson } from '../../base/json.ts';
import { asList, asTable, asText, type Table, valueAt } from '../../base/loose-data.ts';
import { folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import type { Package } from './manifests.ts';

/** All paths are repository paths. */
export interface CompilerConfig {
  baseUrl?: string;
  paths?: { folder: string; patterns: Table };
  rootDirs?: string[];
  rootDir?: string;
  outDir?: string;
  declarationDir?: string;
  jsxImportSource?: string;
  emitsDeclarations?: boolean;
  include?: string[];
  references: string[];
}

export class CompilerConfigs {
  readonly #tree: FileTree;
  readonly #packages: readonly Package[];
  readonly #load = memoize((path: string) => {
    // Bases come first, each read once however many extend it.
    const read = new Map<string, CompilerConfig>();
    const seen = new Set([path]);
    for (const trail = [path]; trail.length > 0; ) {
      const base = this.#basesOf(trail.at(-1)!).find((it) => !seen.has(it));
      if (base) {
        seen.add(base);
        trail.push(base);
      } else {
        const last = trail.pop()!;
        read.set(last, this.#read(last, folderOf(path), read));
      }
    }
    return read.get(path)!;
  });
  readonly #data = memoize((path: string) => this.#tree.parse(path, parseJson) ?? {});
  readonly #basesOf = memoize((path: string) =>
    asList(this.#data(path).extends).flatMap((it) => this.#locateBase(asText(it), folderOf(path)) ?? []),
  );
  readonly #includes = memoize((config: CompilerConfig) =>
    globMatcher((config.include ?? []).flatMap((it) => [it, joinPath(it, '**')])),
  );

  constructor(tree: FileTree, packages: readonly Package[]) {
    this.#tree = tree;
    this.#packages = packages;
  }

  /** The configs that may govern a file, likeliest first: a project that lists it, the nearest one, then those above. */
  governing(file: string): CompilerConfig[] {
    return foldersAbove(file).flatMap((folder) => {
      const path = ['tsconfig.json', 'jsconfig.json']
        .map((name) => joinPath(folder, name))
        .find((it) => this.#tree.has(it));
      if (!path) return [];
      const config = this.#load(path);
      const referenced = config.references.map(this.#load);
      const listing = referenced.filter((it) => this.#includes(it)(file));
      return [...listing, config, ...referenced.filter((it) => !listing.includes(it))];
    });
  }

  /** Every config directly in a folder, such as tsconfig.build.json. */
  inFolder(folder: string): CompilerConfig[] {
    return this.#tree
      .filesIn(folder)
      .filter((path) => /(?:^|\/)tsconfig[^/]*\.json$/.test(path))
      .map(this.#load);
  }

  #read(path: string, configDir: string, bases: ReadonlyMap<string, CompilerConfig>): CompilerConfig {
    const data = this.#data(path);
    const folder = folderOf(path);
    const config: CompilerConfig = Object.assign({}, ...this.#basesOf(path).map((it) => bases.get(it)));
    const place = (value: unknown) =>
      asText(value).startsWith('${configDir}')
        ? joinPath(configDir, asText(value).slice(12))
        : joinPath(folder, asText(value).replaceAll('\\', '/'));

    const options = asTable(data.compilerOptions);
    for (const key of ['baseUrl', 'rootDir', 'outDir', 'declarationDir'] as const)
      if (key in options) config[key] = place(options[key]);
    if (options.paths)
      config.paths = {
        folder: JSON.stringify(options.paths).includes('${configDir}') ? configDir : folder,
        patterns: asTable(options.paths),
      };
    if (options.rootDirs) config.rootDirs = asList(options.rootDirs).map(place);
    if ('declaration' in options || options.composite)
      config.emitsDeclarations = !!(options.declaration || options.composite);
    if (options.jsxImportSource) config.jsxImportSource = asText(options.jsxImportSource);
    if (data.include || data.files) config.include = [...asList(data.include), ...asList(data.files)].map(place);
    config.references = asList(data.references).flatMap((it) => this.#existing(place(valueAt(it, 'path'))) ?? []);
    return config;
  }

  #locateBase(specifier: string, folder: string): string | undefined {
    if (specifier.startsWith('.')) return this.#existing(joinPath(folder, specifier.replaceAll('\\', '/')));
    const owner = this.#packages.find(({ name }) => name && `${specifier}/`.startsWith(`${name}/`));
    return owner && this.#existing(joinPath(owner.root, specifier.slice(owner.name.length)));
  }

  #existing(path: string): string | undefined {
    return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((it) => this.#tree.has(it));
  }
}

/** Where `paths` and `baseUrl` say to look for a specifier. `isAliased` if a pattern other than `*` claims it. */
export function mappedPaths(
  { paths, baseUrl }: CompilerConfig,
  specifier: string,
): { candidates: string[]; isAliased: boolean } {
  const match = matchPattern(Object.keys(paths?.patterns ?? {}), specifier);
  const targets = match
    ? asList(paths?.patterns[match.pattern]).map((it) =>
        asText(it)
          .replace('${configDir}', '.')
          .replace('*', () => match.star),
      )
    : [];
  const candidates = targets.map((target) => joinPath(baseUrl ?? paths?.folder ?? '', target));
  if (baseUrl !== undefined) candidates.push(joinPath(baseUrl, specifier));
  return { candidates, isAliased: match !== undefined && match.pattern !== '*' };
}

/** An exact pattern wins, then the one with the longest text before its star: the rule of `paths` and of `exports`. */
export function matchPattern(patterns: readonly string[], text: string): { pattern: string; star: string } | undefined {
  if (patterns.includes(text)) return { pattern: text, star: '' };
  const matches = patterns.flatMap((pattern) => {
    const [before = '', after] = pattern.split('*');
    const fits =
      after !== undefined &&
      text.length >= before.length + after.length &&
      text.startsWith(before) &&
      text.endsWith(after);
    return fits ? { pattern, star: text.slice(before.length, text.length - after.length) } : [];
  });
  return matches.sort(
    (a, b) => b.pattern.indexOf('*') - a.pattern.indexOf('*') || b.pattern.length - a.pattern.length,
  )[0];
}
