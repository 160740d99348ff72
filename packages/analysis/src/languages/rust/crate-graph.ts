// What crates know of each other: dependencies by name, and macros, which are not scoped as other items are.
import { append, memoize } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { externName, type Package } from './manifests.ts';
import type { ModuleTree } from './module-tree.ts';
import { STANDARD_CRATES } from './outside.ts';

/** The root of a library here, or the name of an outside package. */
export type Extern = SourceFile | string;

export class CrateGraph {
  readonly #tree: ModuleTree;
  readonly #packages: Map<string, Package>;
  readonly #libraries = new Map<Package, { name: string; root: SourceFile }>();
  readonly #macros = new Map<string, { file: SourceFile; symbol: SymbolId; isExported: boolean }[]>();
  readonly #externs = memoize((owner: Package) => this.#listExterns(owner));

  /** The packages that compile the file, or failing that, the one that holds it. */
  readonly packagesOf = memoize((file: SourceFile): Package[] => {
    const owners = new Set(this.#tree.cratesOf(file).flatMap(({ owner }) => owner ?? []));
    const nearest = file.project && this.#packages.get(file.project.root);
    return owners.size > 0 ? [...owners] : nearest ? [nearest] : [];
  });

  /** The package and those in the repository that it depends on, directly or not. */
  readonly reachedFrom = memoize((start: Package) => this.#reach(start, true));
  readonly #builtWith = memoize((start: Package) => this.#reach(start, false));

  constructor({ projects, files }: LanguageContext<Package>, tree: ModuleTree) {
    this.#tree = tree;
    this.#packages = new Map(projects.map((it) => [it.root, it]));
    for (const { root, kind, owner } of tree.crates) {
      if (kind === 'lib' && owner) this.#libraries.set(owner, { name: owner.targets[0]!.name!, root });
    }
    for (const file of files) {
      file.facts.definitions.forEach(({ kind, name, visibility }, index) => {
        if (kind === 'macro')
          append(this.#macros, name, { file, symbol: file.firstSymbol + index, isExported: visibility === 'public' });
      });
    }
  }

  libraryNameAt(root: string | undefined): string | undefined {
    const owner = root === undefined ? undefined : this.#packages.get(root);
    return owner && this.#libraries.get(owner)?.name;
  }

  extern(from: SourceFile, name: string): Extern | undefined {
    if (STANDARD_CRATES.has(name)) return name;
    for (const owner of this.packagesOf(from)) {
      const found = this.#externs(owner).get(name);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** The `macro_rules!` of a name anywhere in the crates of a file. */
  macrosAround(file: SourceFile, name: string, onlyExported = false): SymbolId[] {
    const macros = this.#macros.get(name);
    if (!macros) return [];
    return macros.flatMap((it) =>
      (it.isExported || !onlyExported) && this.shareCrate(file, it.file) ? it.symbol : [],
    );
  }

  shareCrate(a: SourceFile, b: SourceFile): boolean {
    const crates = this.#tree.cratesOf(a);
    return a === b || this.#tree.cratesOf(b).some((crate) => crates.includes(crate));
  }

  /** Whether a file has the other file only as a dev-dependency, which may depend on it in turn. */
  isForTestsOnly(from: SourceFile, to: SourceFile): boolean {
    const [user] = this.packagesOf(from);
    const owners = this.packagesOf(to);
    return user !== undefined && owners.length > 0 && !owners.some((owner) => this.#builtWith(user).has(owner));
  }

  #reach(start: Package, withDevDependencies: boolean): ReadonlySet<Package> {
    const reached = new Set([start]);
    for (const { dependencies } of reached) {
      for (const { root, scope } of dependencies) {
        const local = root === undefined ? undefined : this.#packages.get(root);
        if (local && (withDevDependencies || scope !== 'dev')) reached.add(local);
      }
    }
    return reached;
  }

  #listExterns(owner: Package): Map<string, Extern> {
    const own = this.#libraries.get(owner);
    const externs = new Map<string, Extern>(own ? [[own.name, own.root]] : []);
    for (const dependency of owner.dependencies) {
      const local = dependency.root === undefined ? undefined : this.#packages.get(dependency.root);
      const library = local && this.#libraries.get(local);
      const name = externName(dependency, library?.name);
      if (library || !externs.has(name)) externs.set(name, library?.root ?? dependency.packageName);
    }
    return externs;
  }
}
