// Where an import path leads.
import { derived } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { folderOf, foldersAbove, isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { GoModule } from './modules.ts';

export type Location =
  | { kind: 'folder'; folder: string }
  | { kind: 'standard' }
  /** `module` is the requirement that provides it, or else the import path. */
  | { kind: 'external'; module: string };

const STANDARD_ROOTS = new Set(
  `archive arena bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt
   go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime simd slices sort strconv
   strings structs sync syscall testing text time unicode unique unsafe weak C`.split(/\s+/),
);

/** The path, then each shorter one that could be its module's. */
export function prefixesOf(path: string): string[] {
  return [path, ...foldersAbove(path).slice(0, -1)];
}

/** A sibling that is required by version is still this repository's code. */
const rootsByName = derived(
  (modules: readonly GoModule[]) => new Map(modules.toReversed().map(({ name, root }) => [name, root])),
);

/** Locates the imports of one module's files, or of files that are in none. */
export class ImportLocator {
  readonly #tree: FileTree;
  readonly #module: GoModule | undefined;
  readonly #required: Set<string>;
  readonly #siblings: ReadonlyMap<string, string>;
  readonly #local: ReadonlyMap<string, string>;

  constructor(tree: FileTree, module: GoModule | undefined, modules: readonly GoModule[]) {
    this.#tree = tree;
    this.#module = module;
    this.#required = new Set(module?.modFile.requires.map(({ path }) => path));
    this.#siblings = rootsByName(modules);
    this.#local = new Map(module?.localModules);
  }

  locate(path: string, importer: string): Location {
    if (path.startsWith('.')) return { kind: 'folder', folder: joinPath(folderOf(importer), path) };
    const folders: string[] = [];
    for (const prefix of prefixesOf(path)) {
      const root = this.#local.get(prefix) ?? this.#siblings.get(prefix);
      if (root !== undefined && !isWithin('..', root)) folders.push(joinPath(root, relativeTo(prefix, path)));
      else if (folders.length === 0 && this.#required.has(prefix)) return { kind: 'external', module: prefix };
    }
    // A module may be named after a standard package, which then wins.
    if (isStandardPath(path) && !folders.some((it) => path.includes('/') && this.#tree.hasFolder(it)))
      return { kind: 'standard' };
    const folder = folders.find((it) => this.#tree.hasFolder(it)) ?? folders[0] ?? this.#withoutModule(path);
    return folder === undefined ? { kind: 'external', module: path } : { kind: 'folder', folder };
  }

  /** Without a module path nothing says where the repository lies in GOPATH, so the longest ending that is a folder counts. */
  #withoutModule(path: string): string | undefined {
    if (this.#module?.name) return undefined;
    const parts = path.split('/');
    const endings = parts.flatMap((_, at) => [parts.slice(at).join('/'), `src/${parts.slice(at).join('/')}`]);
    return endings.find((folder) => this.#tree.filesIn(folder).some((file) => file.endsWith('.go')));
  }
}

export function isStandardPath(path: string): boolean {
  return STANDARD_ROOTS.has(path.split('/', 1)[0]!);
}
