// Kotlin's extension functions and properties.
import { SELF, Want } from '@reforge/parser/internal';
import { memoize } from '../../base/collections.ts';
import { NO_SYMBOL, type Program, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { receiverParameter, takesArguments } from '../../graph/resolve/selection.ts';
import {
  BY_NAME,
  type Option,
  optionsOf,
  type SymbolValue,
  symbolsOf,
  UNKNOWN_VALUE,
  union,
  type Value,
} from '../../graph/resolve/values.ts';
import type { Scopes } from './scopes.ts';

/** How well a receiver suits an extension. */
const Fit = { No: 0, Maybe: 1, Yes: 2 } as const;

export class Extensions {
  readonly #evaluation: Evaluation;
  readonly #scopes: Scopes;
  /** How the repository's symbols of a name could stand after a dot. */
  readonly #namesakes = memoize((name: string) => {
    const { program } = this.#evaluation;
    const all = (program.byName.get(name) ?? []).filter((it) => program.fileOf(it).family === 'jvm');
    const extensions = all.filter((it) => isExtension(program, it));
    return {
      extensions,
      others: all.filter((it) => !isExtension(program, it)),
      members: extensions.filter((it) => program.parent(it) !== NO_SYMBOL),
    };
  });

  constructor(evaluation: Evaluation, scopes: Scopes) {
    this.#evaluation = evaluation;
    this.#scopes = scopes;
  }

  find(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined {
    const { program } = this.#evaluation;
    const { extensions, others, members } = this.#namesakes(name);
    const isImported = this.#scopes.isImported(from, name);
    const levels = extensions.length > 0 || isImported ? this.#levels(from, name) : [];
    // A member extension is in scope wherever its class is a receiver, which is surest in its own file.
    levels.unshift(members.filter((it) => program.fileOf(it) === from));
    const isOpen = receiver.kind === 'unknown' || receiver.kind === 'opaque';
    const hasOthers = levels.some((level) => level.length > 0) && others.some((it) => this.#suits(it, want));
    if (isOpen && hasOthers) return undefined;

    const sure = firstLevel(levels, (it) => this.#suits(it, want) && this.#fit(receiver, it) === Fit.Yes);
    // An outside type may have a member of its own by this name, so a guess needs a sign that the extension is meant.
    const isNear = (it: SymbolId) => isImported || program.fileOf(it).project === from.project;
    const found =
      sure ?? firstLevel(levels, (it) => isNear(it) && this.#suits(it, want) && this.#fit(receiver, it) === Fit.Maybe);
    const mayBeOther = isOpen || members.length > 0 || (hasOthers && !sure);
    if (found) return mayBeOther ? union(this.#bound(found, receiver), BY_NAME) : this.#bound(found, receiver);
    // A smart cast that was not seen, or a member extension of another file.
    if (members.length > 0 || levels.some((level) => level.length > 0)) return UNKNOWN_VALUE;
    if (isImported || isOpen) return undefined;
    const standard = symbolsOf(this.#evaluation.builtin(from, name, Want.Any)).filter(
      (it) => isExtension(program, it) && this.#suits(it, want) && this.#fit(receiver, it) === Fit.Yes,
    );
    return standard.length > 0 ? this.#bound(standard, receiver) : undefined;
  }

  #levels(from: SourceFile, name: string): SymbolId[][] {
    const levels = this.#scopes.levels(from, name);
    return levels.map((level) => symbolsOf(level).filter((it) => isExtension(this.#evaluation.program, it)));
  }

  #suits(symbol: SymbolId, want: number): boolean {
    const { program } = this.#evaluation;
    const { kind } = program.definition(symbol);
    if (kind === 'variable' || kind === 'field') return true;
    return want >= 0 ? takesArguments(program, symbol, want) : want === Want.Any;
  }

  #fit(receiver: Option, symbol: SymbolId): number {
    const evaluation = this.#evaluation;
    const { program } = evaluation;
    const file = program.fileOf(symbol);
    const field = receiverParameter(file.expressions, program.definition(symbol).value)!;
    const extended = optionsOf(evaluation.dereference(evaluation.evaluate(file, field)));
    const isStandard = (it: Option) => it.kind === 'object' && program.fileOf(it.symbol).role === 'prelude';
    const fits = extended.map((type) => {
      if (type.kind === 'unknown') return extended.length === 1 ? Fit.Yes : Fit.No;
      if (type.kind !== 'object' || program.definition(type.symbol).kind === 'type') return Fit.Maybe;
      if (receiver.kind !== 'object') return receiver.kind !== 'outside' || isStandard(type) ? Fit.Maybe : Fit.No;
      const isCompanion = receiver.isStatic && program.parent(type.symbol) === receiver.symbol;
      if (isCompanion || evaluation.upcast(receiver, type.symbol)) return Fit.Yes;
      return isStandard(type) && !isStandard(receiver) ? Fit.Maybe : Fit.No;
    });
    return Math.max(...fits);
  }

  #bound(symbols: readonly SymbolId[], receiver: Option): Value {
    const bindings = { name: SELF, value: receiver, next: undefined };
    const { program } = this.#evaluation;
    const options = symbols.map(
      (symbol): SymbolValue => ({ kind: 'symbol', symbol, bindings, isAccessor: isExtensionProperty(program, symbol) }),
    );
    return options.length === 1 ? options[0]! : { kind: 'union', options };
  }
}

/** A property that holds a function with a receiver counts too, since it is called like one. */
export function isExtension(program: Program, symbol: SymbolId): boolean {
  return receiverParameter(program.fileOf(symbol).expressions, program.definition(symbol).value) !== undefined;
}

export function isExtensionProperty(program: Program, symbol: SymbolId): boolean {
  const { kind, value } = program.definition(symbol);
  const { expressions } = program.fileOf(symbol);
  const field = kind === 'variable' || kind === 'field' ? receiverParameter(expressions, value) : undefined;
  return field !== undefined && expressions.name(field) === SELF;
}

function firstLevel(levels: SymbolId[][], isWanted: (symbol: SymbolId) => boolean): SymbolId[] | undefined {
  return levels.map((level) => level.filter(isWanted)).find((level) => level.length > 0);
}
