// The scope, import and member rules of Kotlin and Java.
import { DefinitionFlag, type Expr, Want } from '@reforge/parser/internal';
import { NO_SYMBOL, type Program, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation, ImportTarget, Resolver, Semantics } from '../../graph/resolve/resolver.ts';
import { takesArguments } from '../../graph/resolve/selection.ts';
import {
  type ModuleValue,
  type ObjectValue,
  type Option,
  optionsOf,
  type SymbolValue,
  symbolsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  type Value,
} from '../../graph/resolve/values.ts';
import type { LanguageContext } from '../../graph/support.ts';
import { Extensions, isExtension, isExtensionProperty } from './extensions.ts';
import { Imports } from './imports.ts';
import { Interop } from './interop.ts';
import { isCapitalised } from './jvm-names.ts';
import type { Module } from './modules.ts';
import { Packages } from './packages.ts';
import { Rivals } from './rivals.ts';
import { Scopes } from './scopes.ts';
import { sourceSetOf } from './source-sets.ts';

const SEMANTICS: Semantics = {
  isDynamic: false,
  isStructural: false,
  hasOverloads: true,
  separatesCallables: true,
  // Java need not mark them, which its roots allow for.
  marksOverrides: true,
  toleratesCycles: true,
  callMember: 'invoke',
};

export class JvmResolver implements Resolver {
  readonly semantics = SEMANTICS;
  readonly #evaluation: Evaluation;
  readonly #interop: Interop;
  readonly #imports: Imports;
  readonly #scopes: Scopes;
  readonly #extensions: Extensions;
  readonly #rivals: Rivals;

  constructor(context: LanguageContext<Module>, evaluation: Evaluation) {
    this.#evaluation = evaluation;
    this.#interop = new Interop(evaluation);
    this.#imports = new Imports(evaluation, new Packages(context, evaluation.program), this.#interop);
    this.#scopes = new Scopes(evaluation, this.#imports);
    this.#extensions = new Extensions(evaluation, this.#scopes);
    this.#rivals = new Rivals(evaluation, this.#scopes, context.files);
  }

  importTarget(file: SourceFile, index: number): ImportTarget {
    return this.#imports.target(file, index);
  }

  importValue(file: SourceFile, index: number): Value {
    return this.#imports.value(file, index);
  }

  lookup(file: SourceFile, name: string, want: number): Value {
    const { program } = this.#evaluation;
    const levels = name === '' ? [] : this.#scopes.levels(file, name);
    const isCall = want >= 0;
    const [first] = levels;
    if (first && first.kind !== 'symbol' && first.kind !== 'union') {
      // An outside function may be overloaded by one of the repository's.
      return isCall && levels.length > 1 ? UNKNOWN_VALUE : first;
    }
    // To Java, a receiver or a continuation is one more argument, and a property is its accessors, so counting says nothing.
    const isKotlinTopLevel = (it: SymbolId) =>
      program.fileOf(it).language === 'kotlin' &&
      program.fileOf(it).role !== 'prelude' &&
      program.parent(it) === NO_SYMBOL;
    const imported =
      isCall && file.language === 'java' && symbolsOf(first).some(isKotlinTopLevel) && !isCapitalised(name);
    if (imported) return first!;
    const fits = (symbol: SymbolId) => !isCall || takesArguments(program, symbol, want);
    const found =
      this.#choose(levels, want, (it) => fits(it) && !isExtension(program, it)) ??
      this.#choose(levels, want, fits) ??
      (isCall && file.language === 'kotlin' ? this.#choose(levels, Want.Value, () => true) : undefined);
    if (found) return found;
    // Nested classes can be in scope in ways that are not followed, such as by the type that a `when` expects.
    // So can the constants of an enum, in the labels of a `switch`.
    const mayBeNested =
      isCapitalised(name) &&
      program.byName.get(name)?.some((it) => this.#isNestedClass(it) || this.#isEnumConstant(it));
    const undeclared = this.#imports.undeclared(name, want, file);
    return (isCall && levels.length > 0) || (mayBeNested && undeclared.kind !== 'symbol') ? UNKNOWN_VALUE : undeclared;
  }

  moduleOf(file: SourceFile): ModuleValue {
    const { program } = this.#evaluation;
    return {
      kind: 'module',
      member: (name, want) => symbolsValue(this.#evaluation.select(program.topLevel(file, name), want)),
      exported: () => program.topLevel(file).filter((it) => program.definition(it).visibility === 'public'),
    };
  }

  missingMember(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined {
    if (receiver.kind === 'nothing' || receiver.kind === 'module') return undefined;
    const member = receiver.kind === 'object' ? this.#interop.member(receiver, name, want, from) : undefined;
    if (member || from.language === 'java' || want === Want.Type) return member;
    const extension = this.#extensions.find(receiver, name, want, from);
    // Calling an instance gives the instance, which is what a data class's `copy` does.
    return (
      extension ??
      (name === 'copy' && receiver.kind === 'object' && this.#isKotlinClass(receiver.symbol) ? receiver : undefined)
    );
  }

  rivalsOf(file: SourceFile, expr: Expr, value: Value): readonly SymbolId[] {
    return this.#rivals.of(file, expr, value);
  }

  callableOf(object: ObjectValue): Value | undefined {
    return this.#interop.functionalMethod(object);
  }

  canSee(from: SourceFile, symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const home = program.fileOf(symbol);
    const { kind, flags, visibility } = program.definition(symbol);
    if (home === from || home.role === 'prelude') return true;
    if (
      visibility === 'private' ||
      (home.role === 'test' && sourceSetOf(from.path) === 'main' && home.project === from.project)
    )
      return false;
    if (visibility === 'internal' && home.language === 'java') return home.facts.packageName === from.facts.packageName;
    const type = program.parent(symbol);
    if (type === NO_SYMBOL) return this.#scopes.holds(from, symbol);
    // Nearly every file has an `a - b` or an `a[i]` on something unknown, so in other modules, only those that know the type count.
    return (
      !(kind === 'method' && flags & DefinitionFlag.Implicit) ||
      home.project === from.project ||
      knowsType(program, from, type)
    );
  }

  cycleUnit(file: SourceFile): string {
    return file.facts.packageName || '(default package)';
  }

  /** The symbols of the closest level that has any that fit. */
  #choose(levels: readonly Value[], want: number, isWanted: (symbol: SymbolId) => boolean): Value | undefined {
    const { program } = this.#evaluation;
    for (const level of levels) {
      if (level.kind === 'module' && want < 0) return level;
      const named = optionsOf(level).filter((it): it is SymbolValue => it.kind === 'symbol');
      const fitting = this.#evaluation
        .select(
          named.map(({ symbol }) => symbol),
          want,
        )
        .filter(isWanted);
      const options = named
        .filter(({ symbol }) => fitting.includes(symbol))
        .map((it) => (isExtensionProperty(program, it.symbol) ? { ...it, isAccessor: true } : it));
      if (options.length > 0) return options.length === 1 ? options[0] : { kind: 'union', options };
    }
    return undefined;
  }

  #isEnumConstant(symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    const parent = program.parent(symbol);
    return (
      parent !== NO_SYMBOL && program.definition(parent).kind === 'enum' && program.definition(symbol).kind === 'field'
    );
  }

  #isNestedClass(symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    return program.parent(symbol) !== NO_SYMBOL && program.definition(symbol).kind === 'class';
  }

  #isKotlinClass(symbol: SymbolId): boolean {
    const { program } = this.#evaluation;
    return program.fileOf(symbol).language === 'kotlin' && program.definition(symbol).kind === 'class';
  }
}

/** Whether the file names the type, or anything else that the type's file declares. */
function knowsType(program: Program, { facts }: SourceFile, type: SymbolId): boolean {
  const declared = program.topLevel(program.fileOf(type)).map((it) => program.definition(it).name);
  return [program.definition(type).name, ...declared].some((name) => facts.names.includes(name));
}
