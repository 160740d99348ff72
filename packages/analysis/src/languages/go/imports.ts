// What the imports of a file lead to, and the names that they bind.
import { Op } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import { isVendoredFolder } from '../../base/file-roles.ts';
import type { FileTree } from '../../base/file-tree.ts';
import { baseName } from '../../base/paths.ts';
import type { Program, SourceFile } from '../../graph/resolve/program.ts';
import type { ImportTarget } from '../../graph/resolve/resolver.ts';
import {
  type ModuleValue,
  OUTSIDE_VALUE,
  symbolsValue,
  UNKNOWN_VALUE,
  type Value,
} from '../../graph/resolve/values.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { ImportLocator, type Location } from './import-paths.ts';
import type { GoModule } from './modules.ts';
import { type GoPackage, packagesOf } from './packages.ts';
import { standardLibraryOf } from './standard-library.ts';

export interface BoundImport {
  /** `_` for a blank import, `.` for a dot import. */
  name: string;
  value: Value;
  location: Location;
  home: GoPackage | undefined;
}

const locators = derived((_: FileTree) => new Map<string | undefined, ImportLocator>());

export class Imports {
  /** In the order of `facts.imports`. */
  readonly of = memoize((file: SourceFile) => file.facts.imports.map((_, index) => this.#bind(file, index)));
  readonly #context: LanguageContext<GoModule>;
  readonly #program: Program;

  constructor(context: LanguageContext<GoModule>, program: Program) {
    this.#context = context;
    this.#program = program;
  }

  target(file: SourceFile, index: number): ImportTarget {
    const bound = this.of(file)[index]!;
    const { location, home } = bound;
    if (home) return { kind: this.#namesAnySymbol(file, bound, home) ? 'package' : 'files', files: home.built };
    if (location.kind === 'standard') return { kind: 'external', name: file.facts.imports[index]!.specifier };
    if (location.kind === 'external') return { kind: 'external', name: location.module };
    // A folder without Go files holds the input from which the build generates them.
    const isThere = this.#context.tree.hasFolder(location.folder) || isVendoredFolder(location.folder);
    return { kind: isThere ? 'asset' : 'unresolved' };
  }

  /** A package as the file sees it. */
  packageValue(home: GoPackage, from: SourceFile): ModuleValue {
    const packages = packagesOf(this.#program);
    return {
      kind: 'module',
      member: (name) => (isExported(name) ? symbolsValue(packages.find(home, name, from)) : undefined),
      exported: () => packages.declared(home).filter((it) => isExported(this.#program.definition(it).name)),
    };
  }

  #bind(file: SourceFile, index: number): BoundImport {
    const { specifier, alias, name: taken } = file.facts.imports[index]!;
    const location = this.#locatorOf(file).locate(specifier, file.path);
    const home = location.kind === 'folder' ? packagesOf(this.#program).importedFrom(location.folder) : undefined;
    const ownName = home?.name ?? baseName(specifier.replace(/\/v\d+$/, ''));
    const name = taken === '*' ? '.' : alias || ownName;
    if (home) return { name, location, home, value: this.packageValue(home, file) };
    if (location.kind === 'standard')
      return { name, location, home, value: standardLibraryOf(this.#program).packageNamed(ownName) };
    return { name, location, home, value: location.kind === 'folder' ? UNKNOWN_VALUE : OUTSIDE_VALUE };
  }

  #locatorOf({ project }: SourceFile): ImportLocator {
    const { tree, projects } = this.#context;
    const known = locators(tree);
    if (!known.has(project?.root))
      known.set(project?.root, new ImportLocator(tree, project as GoModule | undefined, projects));
    return known.get(project?.root)!;
  }

  /** If it does not, the import has no file to point at but all of them. */
  #namesAnySymbol(file: SourceFile, { name }: BoundImport, home: GoPackage): boolean {
    if (name === '_') return false;
    const { expressions } = file;
    const isBuilt = (symbol: number) => home.built.includes(this.#program.fileOf(symbol));
    const isDeclared = (expr: number) =>
      packagesOf(this.#program).find(home, expressions.name(expr), file).some(isBuilt);
    for (let expr = 0; expr < expressions.count; expr++) {
      const op = expressions.op(expr);
      const isTaken = name === '.' ? op === Op.Name : op === Op.Member && isName(file, expressions.object(expr), name);
      if (isTaken && isDeclared(expr)) return true;
    }
    return false;
  }
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

function isName({ expressions }: SourceFile, expr: number, name: string): boolean {
  return expressions.op(expr) === Op.Name && expressions.name(expr) === name;
}
