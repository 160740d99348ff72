// Finds the module behind a dotted name, as `sys.path` most likely would. A module's place is its path without `.py`.
import { append, derived, memoize } from '../../base/collections.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../base/paths.ts';
import { projectFinder } from '../../base/project.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { importNamesOf } from './import-names.ts';
import type { PythonProject } from './projects.ts';
import { STANDARD_MODULES } from './standard-names.ts';

export type Location =
  /** With `mayBeOutside`, an installed module has the same name, and either could be meant. */
  | { kind: 'module'; place: string; mayBeOutside?: boolean }
  | { kind: 'external'; name: string }
  | { kind: 'asset' }
  | { kind: 'unresolved' };

const SOURCE_SUFFIXES = ['/__init__.py', '.py', '/__init__.pyi', '.pyi'];
const BUILT_SUFFIXES = ['.pyx', '.c', '.cpp', '.rs', '.so', '.pyd', '.py.in', '.py.example', '.py.sample', '.py.dist'];
/** Written by a build, or by whoever deploys the project. */
const UNTRACKED_MODULE = /^(?:_?_?version_*|\w+_pb2(?:_grpc)?|local_\w+|\w+_local)$/;
const SIDE_TREE = /(?:^|\/)(?:tests?|fixtures?|testdata|examples?|samples?|docs?)(?=\/|$)/;

const locators = derived((_: FileTree) => ({ locator: undefined as ModuleLocator | undefined }));

export function locatorOf({
  tree,
  projects,
}: Pick<LanguageContext<PythonProject>, 'tree' | 'projects'>): ModuleLocator {
  const slot = locators(tree);
  slot.locator ??= new ModuleLocator(tree, projects);
  return slot.locator;
}

/** The place of the module that a file holds. */
export function placeOf(path: string): string {
  return path.replace(/(?:(?:^|\/)__init__)?\.pyi?$/, '');
}

export function isPackageFile(path: string): boolean {
  return baseName(path).startsWith('__init__.py');
}

export class ModuleLocator {
  readonly #tree: FileTree;
  readonly #projects: readonly PythonProject[];
  readonly #projectOf: (path: string) => PythonProject | undefined;
  readonly #installed: Set<string>;
  readonly #foldersWithCode = new Set<string>();
  /** The folders from which each name could be imported, if they were on the path. */
  readonly #holders = new Map<string, string[]>();
  readonly #rootsOf = memoize((folder: string) => this.#findRoots(folder));
  /** The roots of the named projects that have something by a name. In a large workspace, most have nothing. */
  readonly #offering = memoize((head: string) =>
    this.#projects
      .flatMap(({ name, sourceRoots }) => (name ? sourceRoots : []))
      .filter((root) => this.exists(joinPath(root, head)) || this.#isPackage(joinPath(root, head))),
  );
  readonly #located = memoize((_folder: string) => new Map<string, Location>());

  constructor(tree: FileTree, projects: readonly PythonProject[]) {
    this.#tree = tree;
    this.#projects = projects;
    this.#projectOf = projectFinder(projects);
    this.#installed = new Set(projects.flatMap((it) => it.dependencies.flatMap(({ name }) => importNamesOf(name))));
    for (const path of tree.paths.filter((it) => it.endsWith('.py') || it.endsWith('.pyi'))) {
      if (!this.#foldersWithCode.has(folderOf(path)))
        for (const it of foldersAbove(path)) this.#foldersWithCode.add(it);
      const place = placeOf(path);
      if (!this.#isPackage(folderOf(place))) append(this.#holders, baseName(place), folderOf(place));
    }
  }

  /** A package wins over a module of its name, and source over a stub. */
  fileAt(place: string): string | undefined {
    for (const suffix of SOURCE_SUFFIXES) {
      const path = this.#tree.follow(place === '' ? suffix.slice(1) : place + suffix);
      if (this.#tree.has(path)) return path;
    }
    return undefined;
  }

  /** A namespace package has no file. */
  exists(place: string): boolean {
    return this.#foldersWithCode.has(this.#tree.follow(place)) || this.fileAt(place) !== undefined;
  }

  locate(specifier: string, from: string): Location {
    const known = this.#located(folderOf(from));
    if (!known.has(specifier)) known.set(specifier, this.#locate(specifier, folderOf(from)));
    return known.get(specifier)!;
  }

  /** Whether the standard library or a requirement has a top-level module of this name. */
  isInstalled(name: string): boolean {
    return STANDARD_MODULES.has(name) || this.#installed.has(name.toLowerCase());
  }

  /** Whether a module that has no source here is made by a build. */
  isBuilt(place: string): boolean {
    return UNTRACKED_MODULE.test(baseName(place)) || BUILT_SUFFIXES.some((suffix) => this.#tree.has(place + suffix));
  }

  #locate(specifier: string, folder: string): Location {
    const dots = /^\.*/.exec(specifier)![0].length;
    const parts = specifier.slice(dots).split('.');
    if (dots > 0) return this.#within(joinPath(folder, '../'.repeat(dots - 1), ...parts));
    const head = parts[0]!;
    const isOutside = this.isInstalled(head);
    const { own, near, shared } = this.#rootsOf(folder);
    const declared = [...own, ...this.#offering(head)];
    const likely = [...near, ...this.#offering(head), ...shared];
    const path = parts.join('/');
    const placeIn = (root: string, tail = path) => (root ? `${root}/${tail}` : tail);
    const hasHead = (root: string) => this.fileAt(placeIn(root, head)) !== undefined;
    const hasFile = (root: string) => this.fileAt(placeIn(root)) !== undefined;

    const root = likely.find(hasFile) ?? likely.find((it) => hasHead(it) && this.exists(placeIn(it)));
    if (root !== undefined) {
      const isShipped = declared.includes(root) && this.#isPackage(placeIn(root, head)) && !STANDARD_MODULES.has(head);
      return { kind: 'module', place: placeIn(root), mayBeOutside: isOutside && !isShipped };
    }
    if (isOutside && !declared.some((it) => this.#isPackage(placeIn(it, head))))
      return { kind: 'external', name: head };
    const namespace = likely.find((it) => this.#foldersWithCode.has(this.#tree.follow(placeIn(it))));
    if (namespace !== undefined) return { kind: 'module', place: placeIn(namespace), mayBeOutside: parts.length === 1 };
    const [far] = this.#farRoots(head, folder).filter(hasFile);
    if (far !== undefined) return { kind: 'module', place: placeIn(far), mayBeOutside: true };
    const holder = likely.find(
      (it) => this.#isPackage(placeIn(it, head)) || (parts.length > 1 && isWithin(placeIn(it, head), folder)),
    );
    return holder === undefined || isOutside ? { kind: 'external', name: head } : this.#within(placeIn(holder));
  }

  #within(place: string): Location {
    return this.exists(place) ? { kind: 'module', place } : { kind: this.isBuilt(place) ? 'asset' : 'unresolved' };
  }

  /** The folder's own root as a script or pytest sees it, its project's, and the folders above. */
  #findRoots(folder: string): Record<'own' | 'near' | 'shared', readonly string[]> {
    const inside = joinPath(folder, '_');
    const own = this.#projectOf(inside)?.sourceRoots ?? [];
    const [nearest = '', ...above] = foldersAbove(inside).filter((it) => !this.#isPackage(it));
    const shared = ['src', 'lib'].filter((it) => this.#tree.hasFolder(it) && !this.#isPackage(it));
    return { own, near: [...new Set([nearest, ...own, ...above, ''])], shared };
  }

  /** Folders that a script's location, an edit of `sys.path` or the environment may put on the path; nearest first. */
  #farRoots(head: string, folder: string): string[] {
    const above = foldersAbove(joinPath(folder, '_'));
    const distance = (root: string) => above.findIndex((it) => isWithin(it, root));
    const isInReach = (root: string) => {
      const side = SIDE_TREE.exec(root);
      return !side || isWithin(root.slice(0, side.index + side[0].length), folder);
    };
    return [...above, ...(this.#holders.get(head) ?? []).filter(isInReach).sort((a, b) => distance(a) - distance(b))];
  }

  #isPackage(folder: string): boolean {
    return this.#tree.has(folder ? `${folder}/__init__.py` : '__init__.py');
  }
}
