// Which types extend which, and which members override which.
import { DefinitionFlag } from '@reforge/parser';
import { append } from '../collections.ts';
import type { Evaluator } from '../resolve/evaluator.ts';
import { isTypeKind, NO_SYMBOL, type SymbolId } from '../resolve/program.ts';

const NONE: readonly SymbolId[] = [];

export class Hierarchy {
  readonly #evaluator: Evaluator;
  readonly #parents = new Map<SymbolId, SymbolId[]>();
  readonly #children = new Map<SymbolId, SymbolId[]>();
  readonly #outsideBased = new Set<SymbolId>();
  readonly #ancestors = new Map<SymbolId, SymbolId[]>();
  readonly #descendants = new Map<SymbolId, SymbolId[]>();
  readonly #lendersByType = new Map<SymbolId, SymbolId[]>();

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
    for (const { facts, firstSymbol, role } of evaluator.program.files) {
      if (role === 'prelude') continue;
      facts.definitions.forEach(({ kind }, index) => {
        if (isTypeKind(kind) && kind !== 'type') this.#add(firstSymbol + index);
      });
    }
  }

  /** Nearest first. */
  ancestors(type: SymbolId): readonly SymbolId[] {
    return closure(type, this.#parents, this.#ancestors);
  }

  descendants(type: SymbolId): readonly SymbolId[] {
    return closure(type, this.#children, this.#descendants);
  }

  /** Whether the type directly extends one that is outside the repository, or unknown. */
  hasOutsideBase(type: SymbolId): boolean {
    return this.#outsideBased.has(type);
  }

  /** Every type whose members can meet this one's in a single object, itself included. */
  relatives(type: SymbolId): SymbolId[] {
    return [type, ...this.descendants(type), ...this.#lenders(type)];
  }

  /** The members that this one overrides, including those that it overrides only where a subtype inherits both. */
  overridden(member: SymbolId): readonly SymbolId[] {
    const { program } = this.#evaluator;
    const { name, kind, visibility, flags } = program.definition(member);
    const type = this.#evaluator.holderOf(member);
    if (type === NO_SYMBOL || kind === 'constructor') return NONE;
    const { isDynamic, embedsSupertypes } = this.#evaluator.resolverOf(program.fileOf(member)).semantics;
    if (embedsSupertypes) return NONE;
    const canOverride =
      isDynamic || flags & DefinitionFlag.Override || (visibility !== 'private' && !(flags & DefinitionFlag.Static));
    if (!canOverride) return NONE;
    const isAbstract = flags & DefinitionFlag.Abstract;
    return (isAbstract ? this.ancestors(type) : this.#lenders(type)).flatMap((other) =>
      this.#evaluator.ownMembers(other, name),
    );
  }

  /** The members of subtypes that override this one. */
  overriding(member: SymbolId): SymbolId[] {
    const { name } = this.#evaluator.program.definition(member);
    const namesakes = this.descendants(this.#evaluator.holderOf(member)).flatMap((it) =>
      this.#evaluator.ownMembers(it, name),
    );
    return namesakes.filter((other) => this.overridden(other).includes(member));
  }

  /** The members of structural interfaces that the member's type satisfies. */
  satisfied(member: SymbolId): SymbolId[] {
    const { program } = this.#evaluator;
    const file = program.fileOf(member);
    const type = this.#evaluator.holderOf(member);
    if (type === NO_SYMBOL || !this.#evaluator.resolverOf(file).semantics.isStructural) return [];
    const methodNames = (holder: SymbolId) =>
      [holder, ...this.ancestors(holder)]
        .flatMap((it) => this.#evaluator.ownMembers(it).map((symbol) => program.definition(symbol)))
        .flatMap(({ kind, name }) => (kind === 'method' ? name : []));
    const offers = [type, ...this.descendants(type)].map((it) => new Set(methodNames(it)));
    // An embedded outside type may supply whatever else is needed.
    const isOpen =
      this.#evaluator.resolverOf(file).semantics.embedsSupertypes &&
      this.relatives(type).some((it) => this.hasOutsideBase(it));
    return (program.byName.get(program.definition(member).name) ?? []).filter((other) => {
      const holder = program.parent(other);
      if (other === member || holder === NO_SYMBOL || program.definition(holder).kind !== 'interface') return false;
      const needed = methodNames(holder);
      return (
        program.fileOf(other).family === file.family &&
        (isOpen || offers.some((offer) => needed.every((it) => offer.has(it))))
      );
    });
  }

  /** The type's ancestors, and the other ancestors of its descendants. */
  #lenders(type: SymbolId): readonly SymbolId[] {
    let lenders = this.#lendersByType.get(type);
    if (!lenders) {
      const below = new Set([type, ...this.descendants(type)]);
      const mixers = [...below].filter((it) => it === type || this.#parents.get(it)!.length > 1);
      lenders = [...new Set(mixers.flatMap((it) => this.ancestors(it)))].filter((it) => !below.has(it));
      this.#lendersByType.set(type, lenders);
    }
    return lenders;
  }

  #add(type: SymbolId): void {
    const { program } = this.#evaluator;
    const queue = [...this.#evaluator.supertypes(this.#evaluator.objectOf(type, [], false))];
    const aliases = new Set<SymbolId>();
    for (const supertype of queue) {
      if (supertype.kind === 'record' || supertype.kind === 'nothing') continue;
      if (supertype.kind === 'object' && program.definition(supertype.symbol).kind === 'type') {
        if (aliases.has(supertype.symbol)) continue;
        aliases.add(supertype.symbol);
        queue.push(...this.#evaluator.supertypes(supertype));
      } else if (supertype.kind !== 'object' || program.fileOf(supertype.symbol).role === 'prelude') {
        this.#outsideBased.add(type);
        continue;
      }
      append(this.#parents, type, supertype.symbol);
      append(this.#children, supertype.symbol, type);
    }
  }
}

function closure(
  start: SymbolId,
  edges: Map<SymbolId, SymbolId[]>,
  known: Map<SymbolId, SymbolId[]>,
): readonly SymbolId[] {
  if (!edges.has(start)) return NONE;
  let reached = known.get(start);
  if (!reached) {
    const seen = new Set([start]);
    for (const type of seen) for (const next of edges.get(type) ?? NONE) seen.add(next);
    reached = [...seen].slice(1);
    known.set(start, reached);
  }
  return reached;
}
