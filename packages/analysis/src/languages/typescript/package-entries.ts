// What a package's name, `exports` and `imports` lead to, with build output mapped back to its source.

import type { FileTree } from '../../base/file-tree.ts';
import { asTable, asText, type Table, textsIn, valueAt } from '../../base/loose-data.ts';
import { baseName, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import { probe } from './file-probe.ts';
import type { Package } from './manifests.ts';
import { type CompilerConfigs, matchPattern } from './tsconfig.ts';

const OUTPUT_FOLDER =
  /^(?:dist|build|lib|out|output|esm?|cjs|mjs|umd|commonjs|types|typings|dts|modern|legacy|bundles?|f?esm\d+|\.[\w-]+)(?:[-.]\w+)?$/;
const SOURCE_FOLDERS = ['src', 'source', 'lib', ''];
const BUILT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
const MAIN_FIELDS = [
  'source',
  'types',
  'typings',
  'module',
  'main',
  'svelte',
  'react-native',
  'browser',
  'unpkg',
  'jsdelivr',
];

export class PackageEntries {
  readonly #tree: FileTree;
  readonly #configs: CompilerConfigs;

  constructor(tree: FileTree, configs: CompilerConfigs) {
    this.#tree = tree;
    this.#configs = configs;
  }

  /** The files behind `name/subpath`; the subpath is `.` or starts with `./`. Every condition counts. */
  resolve(project: Package, subpath: string): string[] {
    const mapped = mappedTargets(exportMap(project.data.exports), subpath);
    const targets = mapped.length > 0 || subpath !== '.' ? mapped : mainTargets(project);
    const found = this.#sourcesOfAll(project, targets);
    if (found.length > 0) return found;
    return subpath === '.' ? this.#mainSource(project) : this.sourcesOf(project, subpath);
  }

  /** The targets of a `#` specifier. A target that names another package is returned as it is. */
  resolvePrivate(project: Package, specifier: string): { files: string[]; packages: string[] } {
    const targets = mappedTargets(asTable(project.data.imports), specifier);
    return {
      files: this.#sourcesOfAll(
        project,
        targets.filter((it) => it.startsWith('.')),
      ),
      packages: targets.filter((it) => !it.startsWith('.')),
    };
  }

  /** Every file that the manifest offers for import. `unmapped` are the targets whose source was not found. */
  offered(project: Package): { files: string[]; unmapped: string[] } {
    const { data } = project;
    const published = valueAt(data, 'publishConfig', 'exports');
    const targets = [
      ...textsIn([data.exports, published, data.typesVersions]),
      ...mainTargets(project),
      ...textsIn(data.browser),
    ];
    const sources = targets.map((target) =>
      target.includes('*') ? this.#expand(project, target) : this.sourcesOf(project, target),
    );
    const main = this.resolve(project, '.');
    const mainOnes = new Set([...mainTargets(project), ...mappedTargets(exportMap(data.exports), '.')]);
    const unmapped = targets.filter(
      (it, at) => sources[at]!.length === 0 && BUILT_EXTENSION.test(it) && !(main.length > 0 && mainOnes.has(it)),
    );
    return { files: [...new Set([...main, ...sources.flat()])], unmapped };
  }

  /** The file itself if it is in the repository, or else what it is built from. */
  sourcesOf(project: Package, target: string): string[] {
    const path = joinPath(project.root, target);
    const candidates = [path, ...this.#sourceStems(project, path)];
    for (const candidate of candidates) {
      const found = probe(this.#tree, candidate);
      if (found.length > 0) return found;
    }
    return [];
  }

  isBuildOutput(project: Package, path: string): boolean {
    return (
      OUTPUT_FOLDER.test(relativeTo(project.root, path).split('/')[0]!) && !this.#tree.hasFolder(joinPath(path, '..'))
    );
  }

  #sourcesOfAll(project: Package, targets: string[]): string[] {
    return [...new Set(targets.flatMap((target) => this.sourcesOf(project, target)))];
  }

  #mainSource(project: Package): string[] {
    const stems = [
      'index',
      'src/index',
      'src/main',
      'source/index',
      'lib/index',
      `src/${baseName(project.name)}`,
      'src/public-api',
      'src/lib/index',
    ];
    return stems.map((stem) => probe(this.#tree, joinPath(project.root, stem))).find((found) => found.length > 0) ?? [];
  }

  /** Paths without an extension from which a built file may come, likeliest first. */
  #sourceStems({ root }: Package, built: string): string[] {
    const stem = built.replace(BUILT_EXTENSION, '');
    const configured = this.#configs.inFolder(root).flatMap(({ outDir, declarationDir, rootDir }) =>
      [outDir, declarationDir].flatMap((output) => {
        if (output === undefined || !isWithin(output, stem)) return [];
        return (rootDir === undefined ? [joinPath(root, 'src'), root] : [rootDir]).map((it) =>
          joinPath(it, relativeTo(output, stem)),
        );
      }),
    );
    const parts = relativeTo(root, stem).split('/');
    const guessed: string[] = [];
    for (
      let skipped = 0;
      skipped < parts.length && (skipped === 0 || OUTPUT_FOLDER.test(parts[skipped - 1]!));
      skipped++
    ) {
      const rest = parts.slice(skipped).join('/');
      // `index.esm-bundler` is a build of `index`.
      for (const name of new Set([rest, rest.replace(/(?<=[^/])\.[^/]*$/, '')])) {
        guessed.push(...SOURCE_FOLDERS.map((folder) => joinPath(root, folder, name)));
      }
    }
    return [stem, ...configured, ...guessed];
  }

  #expand(project: Package, target: string): string[] {
    const path = joinPath(project.root, target);
    const sources = this.#tree.paths.filter((file) => isWithin(project.root, file) && BUILT_EXTENSION.test(file));
    for (const pattern of [path, ...this.#sourceStems(project, path)]) {
      const found = sources.filter((file) =>
        [file, file.replace(BUILT_EXTENSION, '')].some((it) => matchPattern([pattern], it)),
      );
      if (found.length > 0) return found;
    }
    return [];
  }
}

function mainTargets({ data }: Package): string[] {
  return [data, asTable(data.publishConfig)].flatMap((table) =>
    MAIN_FIELDS.map((field) => asText(table[field])).filter(Boolean),
  );
}

function exportMap(exports: unknown): Table {
  return Object.keys(asTable(exports)).some((key) => key.startsWith('.')) ? asTable(exports) : { '.': exports };
}

function mappedTargets(map: Table, subpath: string): string[] {
  const match = matchPattern(Object.keys(map), subpath);
  return match ? textsIn(map[match.pattern]).map((target) => target.replaceAll('*', () => match.star)) : [];
}
