// Which files make up which crate, by following `mod x;` and `include!` from each crate's root.
import { Op, TOP_LEVEL, Want } from '@reforge/parser/internal';
import { append, memoize } from '../../base/collections.ts';
import { baseName, folderOf, joinPath, withoutExtension } from '../../base/paths.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { LanguageContext } from '../../graph/support.ts';
import type { Package } from './manifests.ts';
import type { Target } from './targets.ts';

export interface Crate {
  root: SourceFile;
  kind: Target['kind'];
  /** Undefined for a root that no manifest names. */
  owner: Package | undefined;
}

/** How a file came into its crate. A `stray` was not declared, and is only read as if it were. */
export interface Placement {
  how: 'declared' | 'included' | 'by-macro' | 'stray';
  parent: SourceFile;
  /** The definition in `parent` that holds the declaration, or that is it. */
  owner: number;
}

const NONE: readonly never[] = [];

export class ModuleTree {
  readonly crates: Crate[] = [];
  readonly #files: Map<string, SourceFile>;
  readonly #crates = new Map<SourceFile, Crate[]>();
  readonly #placements = new Map<SourceFile, Placement[]>();
  readonly #declaredByMacro = new Map<SourceFile, SourceFile[]>();
  /** Files whose modules lie beside them, not in a folder of their name. */
  readonly #folderOwners = new Set<SourceFile>();
  readonly #loaded = new Map<SourceFile, (SourceFile | undefined)[]>();

  /** The file and all that declare it, directly or not. An included file is one with its includer. */
  readonly ancestors = memoize((file: SourceFile): ReadonlySet<SourceFile> => {
    const found = new Set([file]);
    for (const next of found) {
      for (const { parent } of this.placementsOf(next)) found.add(parent);
      for (const included of this.#included(next)) found.add(included);
    }
    return found;
  });

  readonly #included = memoize((file: SourceFile) =>
    file.facts.imports.flatMap(
      ({ specifier }, index) => (specifier.startsWith('include ') && this.loadedBy(file, index)) || [],
    ),
  );

  constructor({ files, projects }: LanguageContext<Package>) {
    this.#files = new Map(files.map((file) => [file.path, file]));
    for (const owner of projects) {
      for (const { kind, path } of owner.targets) {
        const root = this.#files.get(path);
        if (root) this.#addCrate({ root, kind, owner });
      }
    }
    const depthOf = ({ path }: SourceFile) => path.split('/').length * 2 - Number(isFolderFile(path));
    const rest = files.filter((file) => !this.#crates.has(file)).sort((a, b) => depthOf(a) - depthOf(b));
    for (const file of rest) if (!this.#crates.has(file)) this.#addUnlistedRoot(file);
    for (const file of rest) if (!this.#crates.has(file)) this.#addUndeclared(file);
  }

  cratesOf(file: SourceFile): readonly Crate[] {
    return this.#crates.get(file) ?? NONE;
  }

  placementsOf(file: SourceFile): readonly Placement[] {
    return this.#placements.get(file) ?? NONE;
  }

  /** Modules that the file's macro calls seem to declare. */
  declaredByMacro(file: SourceFile): readonly SourceFile[] {
    return this.#declaredByMacro.get(file) ?? NONE;
  }

  /** The file behind a `mod x;` or an `include!`. */
  loadedBy(file: SourceFile, index: number): SourceFile | undefined {
    return this.#loaded.get(file)?.[index];
  }

  /** Whether nothing is seen to make the file part of a crate. */
  isStray(file: SourceFile): boolean {
    const isStray = (it: SourceFile) => this.placementsOf(it).some(({ how }) => how === 'stray');
    return this.cratesOf(file).length === 0 || [...this.ancestors(file)].some(isStray);
  }

  /** Whether the file, or a module that it lies in, has an attribute. */
  isUnder(file: SourceFile, attribute: string): boolean {
    const hasIt = ({ parent: { facts }, owner }: Placement) => {
      let at = facts.definitions[owner];
      while (at && !at.decorators.includes(attribute)) at = facts.definitions[at.parent];
      return at !== undefined;
    };
    return [...this.ancestors(file)].some(
      (it) => it.facts.directives.includes(attribute) || this.placementsOf(it).some(hasIt),
    );
  }

  #addCrate(crate: Crate): void {
    this.crates.push(crate);
    this.#folderOwners.add(crate.root);
    this.#spread(crate.root, [crate]);
  }

  /** Another build system, or `rustc` alone, may compile a file that looks like a root. */
  #addUnlistedRoot(root: SourceFile): void {
    const hasMain = root.facts.definitions.some(({ name, parent }) => name === 'main' && parent === TOP_LEVEL);
    const isLibrary = baseName(root.path) === 'lib.rs';
    if (hasMain || isLibrary || baseName(root.path) === 'main.rs')
      this.#addCrate({ root, kind: isLibrary ? 'lib' : 'bin', owner: undefined });
  }

  #addUndeclared(file: SourceFile): void {
    const stem = baseName(file.path) === 'mod.rs' ? folderOf(file.path) : withoutExtension(file.path);
    const folder = folderOf(stem);
    const parent = [joinPath(folder, 'mod.rs'), `${folder}.rs`, joinPath(folder, 'lib.rs'), joinPath(folder, 'main.rs')]
      .map((path) => this.#files.get(path))
      .find((it) => it !== undefined && this.#crates.has(it));
    if (parent) {
      const how = passesToMacro(parent, baseName(stem)) ? 'by-macro' : 'stray';
      append(this.#placements, file, { how, parent, owner: TOP_LEVEL });
      if (how === 'by-macro') append(this.#declaredByMacro, parent, file);
    }
    this.#spread(file, parent ? this.cratesOf(parent) : []);
  }

  #spread(start: SourceFile, crates: readonly Crate[]): void {
    const reached = new Set([start]);
    for (const file of reached) {
      this.#crates.set(file, [...new Set([...this.cratesOf(file), ...crates])]);
      if (!this.#loaded.has(file))
        this.#loaded.set(
          file,
          file.facts.imports.map((_, index) => this.#load(file, index)),
        );
      for (const child of this.#loaded.get(file)!) if (child) reached.add(child);
    }
  }

  #load(parent: SourceFile, index: number): SourceFile | undefined {
    const { specifier, owner } = parent.facts.imports[index]!;
    const [, keyword, written] = /^(mod|include) (.+)/.exec(specifier) ?? [];
    if (!written) return undefined;
    const isExact = baseName(written).includes('.');
    const beside = folderOf(parent.path);
    const below = withoutExtension(parent.path);
    const isBeside = written.startsWith('./') || this.#folderOwners.has(parent) || baseName(parent.path) === 'mod.rs';
    // A file can be both a crate's root and another crate's module, so each place is tried.
    const file = (isBeside ? [beside, below] : [below, beside])
      .map((folder) => joinPath(folder, written))
      .flatMap((path) => (isExact ? path : [`${path}.rs`, `${path}/mod.rs`]))
      .map((path) => this.#files.get(path))
      .find((it) => it !== undefined && it !== parent);
    if (!file) return undefined;
    if (isExact) this.#folderOwners.add(file);
    append(this.#placements, file, { how: keyword === 'mod' ? 'declared' : 'included', parent, owner });
    return file;
  }
}

function isFolderFile(path: string): boolean {
  return /(?:^|\/)(?:mod|lib|main)\.rs$/.test(path);
}

/** Whether a macro in the file is handed the name, or is one that declares a whole folder. */
function passesToMacro({ expressions }: SourceFile, name: string): boolean {
  for (let expr = 0; expr < expressions.count; expr++) {
    if (expressions.op(expr) !== Op.Member) continue;
    const isToken = expressions.op(expressions.object(expr)) === Op.Unknown && expressions.want(expr) === Want.Any;
    if (isToken ? expressions.name(expr) === name : expressions.path(expr) === 'automod.dir') return true;
  }
  return false;
}
