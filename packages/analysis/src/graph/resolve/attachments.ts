// Members that are written apart from their type: Go methods, Rust impl blocks, JavaScript prototype assignments.
import { UNKNOWN } from '@reforge/parser/internal';
import { append } from '../../base/collections.ts';
import { NO_SYMBOL, type SymbolId } from './program.ts';
import type { Evaluation } from './resolver.ts';
import { optionsOf, type Value } from './values.ts';

export class Attachments {
  /** The methods and impl blocks of each type. */
  readonly #attached = new Map<SymbolId, SymbolId[]>();
  readonly #members = new Map<SymbolId, Map<string, SymbolId[]>>();
  readonly #holders = new Map<SymbolId, SymbolId>();

  /** Call once, before anything else is evaluated. */
  collect(evaluation: Evaluation): void {
    const { program } = evaluation;
    for (const file of program.files) {
      file.facts.definitions.forEach(({ attachesTo, kind }, index) => {
        if (attachesTo === UNKNOWN) return;
        const symbol = file.firstSymbol + index;
        for (const type of namedTypes(evaluation, evaluation.evaluate(file, attachesTo), kind === 'impl')) {
          this.#attach(evaluation, type, symbol, kind === 'impl' ? program.children(symbol) : [symbol]);
        }
      });
    }
  }

  blocksOf(type: SymbolId): readonly SymbolId[] {
    return this.#attached.get(type) ?? [];
  }

  membersOf(type: SymbolId): ReadonlyMap<string, readonly SymbolId[]> | undefined {
    return this.#members.get(type);
  }

  /** The type to which a method or an impl block is attached. */
  holderOf(symbol: SymbolId): SymbolId {
    return this.#holders.get(symbol) ?? NO_SYMBOL;
  }

  #attach({ program }: Evaluation, type: SymbolId, symbol: SymbolId, members: readonly SymbolId[]): void {
    append(this.#attached, type, symbol);
    if (!this.#holders.has(symbol)) this.#holders.set(symbol, type);
    const byName = this.#members.get(type) ?? new Map();
    this.#members.set(type, byName);
    for (const member of members) append(byName, program.definition(member).name, member);
  }
}

/** An impl block for an alias belongs to the type behind it. */
function namedTypes(evaluation: Evaluation, value: Value, followsAliases: boolean): SymbolId[] {
  const { program } = evaluation;
  const typesIn = (it: Value) => optionsOf(it).flatMap((option) => ('symbol' in option ? option.symbol : []));
  const isFollowed = (type: SymbolId) => followsAliases && program.definition(type).kind === 'type';
  const types = new Set(typesIn(value));
  for (const type of types) {
    const aliased = isFollowed(type) && evaluation.evaluate(program.fileOf(type), program.definition(type).value);
    if (aliased) for (const it of typesIn(aliased)) types.add(it);
  }
  return [...types].filter((it) => !isFollowed(it));
}
