// The scope and member rules of Go.
import { CALLED, EMPTY, type Expr } from '@reforge/parser/internal';
import { memoize } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation, ImportTarget, Resolver, Semantics, StrandedImport } from '../../graph/resolve/resolver.ts';
import {
  type ModuleValue,
  OPAQUE,
  type Option,
  OUTSIDE_VALUE,
  optionsOf,
  symbolsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  type Value,
} from '../../graph/resolve/values.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { embeddedIn } from './embedding.ts';
import { Imports, isExported } from './imports.ts';
import { type GoModule, isTestFile } from './modules.ts';
import { type GoPackage, type Packages, packagesOf } from './packages.ts';
import { type StandardLibrary, standardLibraryOf } from './standard-library.ts';
import { StrandedImports } from './stranded-imports.ts';

const SEMANTICS: Semantics = {
  isDynamic: false,
  isStructural: true,
  hasOverloads: false,
  // The key of a composite literal may be a field, but never a method.
  separatesCallables: true,
  marksOverrides: false,
  embedsSupertypes: true,
  callMember: CALLED,
};

export class GoResolver implements Resolver {
  readonly semantics = SEMANTICS;
  readonly #evaluation: Evaluation;
  readonly #packages: Packages;
  readonly #standard: StandardLibrary;
  readonly #imports: Imports;
  readonly #stranded: StrandedImports;
  readonly #withTests = memoize(({ files }: GoPackage) => files.filter((it) => !this.#packages.isStandalone(it)));

  constructor(context: LanguageContext<GoModule>, evaluation: Evaluation) {
    this.#evaluation = evaluation;
    this.#packages = packagesOf(evaluation.program);
    this.#standard = standardLibraryOf(evaluation.program);
    this.#imports = new Imports(context, evaluation.program);
    this.#stranded = new StrandedImports(this.#imports, this.#packages, context.files);
  }

  importTarget(file: SourceFile, index: number): ImportTarget {
    return this.#imports.target(file, index);
  }

  importValue(file: SourceFile, index: number): Value {
    return this.#imports.of(file)[index]!.value;
  }

  /** Only the key of a composite literal has a receiver: the literal's type. */
  lookup(file: SourceFile, name: string, _want: number, receivers: Expr): Value {
    const { program } = this.#evaluation;
    const found = file.role === 'prelude' ? symbolsValue(program.topLevel(file, name)) : this.#inScope(file, name);
    if (receivers !== EMPTY)
      return this.#asKey(found, this.#evaluation.evaluate(file, file.expressions.head(receivers)));
    // What is left is an outside package whose name is not in its path, or comes from a file that is not here.
    return found ?? this.#standard.predeclared(name) ?? OUTSIDE_VALUE;
  }

  moduleOf(file: SourceFile): ModuleValue {
    return this.#imports.packageValue(this.#packages.of(file), file);
  }

  /** What a type lacks may come from an outside type that it embeds or is defined as. */
  missingMember(receiver: Option, name: string): Value | undefined {
    if (receiver.kind !== 'object' || /^[\p{Ll}_]/u.test(name)) return undefined;
    const { anything } = this.#standard;
    const parts = embeddedIn(this.#evaluation, receiver);
    if (parts.some(({ kind }) => kind === 'unknown')) return undefined;
    if (parts.includes(OUTSIDE_VALUE)) return OPAQUE;
    const standard = parts.find((it) => it.kind === 'object' && it.symbol === anything.symbol);
    if (standard?.kind !== 'object') return undefined;
    return standard.typeArguments.length > 0 ? OPAQUE : anything;
  }

  canSee(from: SourceFile, symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const file = program.fileOf(symbol);
    const { kind, visibility } = program.definition(symbol);
    if (file.role === 'prelude' || this.#packages.of(file) === this.#packages.of(from)) return true;
    const isMember = kind === 'method' || kind === 'field';
    return (
      visibility === 'public' &&
      (isMember || this.#imports.of(from).some(({ name, home }) => name === '.' && home === this.#packages.of(file)))
    );
  }

  alsoLoads(file: SourceFile): readonly SourceFile[] {
    if (this.#packages.isStandalone(file)) return [];
    const home = this.#packages.of(file);
    return isTestFile(file.path) ? this.#withTests(home) : home.built;
  }

  /** Nothing imports a test or a program, so neither can close a cycle. */
  cycleUnit(file: SourceFile): string {
    const home = this.#packages.of(file);
    const isImportable = home === this.#packages.importedFrom(home.folder) && home.built.includes(file);
    return isImportable ? home.folder || '.' : file.path;
  }

  strandedImports(file: SourceFile, isRemoved: (offset: number) => boolean): StrandedImport[] {
    return this.#stranded.find(file, isRemoved);
  }

  #inScope(file: SourceFile, name: string): Value | undefined {
    const imports = this.#imports.of(file);
    // The name of an outside package is only a guess, and a standalone program does not see its neighbours' names.
    const imported = imports.find((it) => it.name === name);
    if (imported && imported.location.kind !== 'external') return imported.value;
    const own = symbolsValue(this.#packages.find(this.#packages.of(file), name, file));
    if (own || !isExported(name)) return own;
    const opened = imports.filter((it) => it.name === '.');
    const found = opened.flatMap(({ home }) => (home ? this.#packages.find(home, name, file) : []));
    return symbolsValue(found);
  }

  /** A key that is no field of a known struct names a variable or a constant, if the literal is a map or an array. */
  #asKey(found: Value | undefined, literal: Value): Value {
    const { program } = this.#evaluation;
    if (!found || !symbolsOf(found).some((it) => program.definition(it).kind === 'variable')) return OPAQUE;
    const parts = optionsOf(literal).flatMap((it) => embeddedIn(this.#evaluation, it));
    return parts.some(({ kind }) => kind === 'record') ? found : UNKNOWN_VALUE;
  }
}
