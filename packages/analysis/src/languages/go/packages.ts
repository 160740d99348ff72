// Groups files into packages, and finds a name among those of a package.
import { append, derived, groupBy, memoize } from '../../base/collections.ts';
import { folderOf } from '../../base/paths.ts';
import type { Program, SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { constraintOf, isSatisfiable, requiredTags } from './constraints.ts';
import { isTestFile } from './modules.ts';

/** The files of one folder that have one package clause, tests included. */
export interface GoPackage {
  folder: string;
  name: string;
  files: readonly SourceFile[];
  /** Those that an importer gets: neither tests, nor files that no build has. */
  built: readonly SourceFile[];
}

const NONE: readonly SymbolId[] = [];

export const packagesOf = derived((program: Program) => new Packages(program));

/** No other module can import it. */
export function isInternal({ folder }: GoPackage): boolean {
  return /(?:^|\/)internal(?:\/|$)/.test(folder);
}

export function exportedBy(program: Program, file: SourceFile): SymbolId[] {
  return program.topLevel(file).filter((it) => program.definition(it).visibility === 'public');
}

export class Packages {
  readonly all: readonly GoPackage[];
  readonly #program: Program;
  readonly #byFile = new Map<SourceFile, GoPackage>();
  readonly #byFolder: Map<string, GoPackage[]>;
  readonly #constraintOf = memoize(constraintOf);
  readonly #allows = memoize((first: string) => memoize((second: string) => isSatisfiable(first, second)));
  readonly #scopeOf = memoize((home: GoPackage) => this.#collectScope(home));

  constructor(program: Program) {
    this.#program = program;
    const sources = program.files.filter(({ language, role }) => language === 'go' && role !== 'prelude');
    const groups = groupBy(sources, ({ path, facts }) => `${folderOf(path)}/${facts.packageName}`);
    this.all = [...groups.values()].map((files) => ({
      folder: folderOf(files[0]!.path),
      name: files[0]!.facts.packageName,
      files,
      built: files.filter((file) => !isTestFile(file.path) && !this.isStandalone(file)),
    }));
    for (const home of this.all) for (const file of home.files) this.#byFile.set(file, home);
    this.#byFolder = groupBy(this.all, ({ folder }) => folder);
  }

  of(file: SourceFile): GoPackage {
    return this.#byFile.get(file)!;
  }

  /** What importing the folder gives. Tagged programs and tool lists may lie beside it. */
  importedFrom(folder: string): GoPackage | undefined {
    const weight = ({ name, built }: GoPackage) => (name === 'main' ? 0 : built.length);
    const candidates = this.#byFolder.get(folder)?.filter(({ built }) => built.length > 0);
    return candidates?.reduce<GoPackage | undefined>(
      (best, it) => (best && weight(best) >= weight(it) ? best : it),
      undefined,
    );
  }

  /** No build has the file, so it is compiled only when it is named: `//go:build ignore`. */
  isStandalone(file: SourceFile): boolean {
    return !this.#allows('')(this.#constraintOf(file));
  }

  /** The file is a tool, a tool's input, or the list that keeps tools in go.mod. */
  isForTools(file: SourceFile): boolean {
    return this.isStandalone(file) || requiredTags(file).includes('tools');
  }

  /** The top-level symbols of a package, or those of one name. */
  declared(home: GoPackage, name?: string): readonly SymbolId[] {
    const scope = this.#scopeOf(home);
    return name === undefined ? [...scope.values()].flat() : (scope.get(name) ?? NONE);
  }

  /** What `from` means by a name of the package: each variant that can be built with it. */
  find(home: GoPackage, name: string, from: SourceFile): readonly SymbolId[] {
    const program = this.#program;
    const seesTests = isTestFile(from.path) && this.of(from).folder === home.folder;
    const named = this.declared(home, name);
    const visible = seesTests ? named : named.filter((it) => !isTestFile(program.fileOf(it).path));
    if (visible.length < 2) return visible;
    const own = visible.filter((it) => program.fileOf(it) === from);
    if (own.length > 0) return own;
    const allows = this.#allows(this.#constraintOf(from));
    const buildable = visible.filter((it) => allows(this.#constraintOf(program.fileOf(it))));
    return buildable.length > 0 ? buildable : visible;
  }

  #collectScope({ files }: GoPackage): Map<string, SymbolId[]> {
    const scope = new Map<string, SymbolId[]>();
    for (const file of files) {
      for (const symbol of this.#program.topLevel(file)) append(scope, this.#program.definition(symbol).name, symbol);
    }
    return scope;
  }
}
