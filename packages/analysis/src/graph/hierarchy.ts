// Which types extend which, and which members override which.
import { DefinitionFlag } from '@reforge/parser/internal';
import { append, closure, memoize } from '../base/collections.ts';
import { gather } from './gather.ts';
import type { Evaluator } from './resolve/evaluator.ts';
import { isTypeKind, NO_SYMBOL, type SymbolId } from './resolve/program.ts';

/** The types to ask, beside a type itself. */
export type Kin = 'ancestors' | 'descendants' | 'relatives';

/** No program that is written by hand has a longer line of subtypes. */
const LONG_LINE = 100;
const MAX_KEPT = 2000;

const NONE: readonly SymbolId[] = [];

export class Hierarchy {
  readonly #evaluator: Evaluator;
  readonly #parents = new Map<SymbolId, SymbolId[]>();
  readonly #children = new Map<SymbolId, SymbolId[]>();
  readonly #outsideBased = new Set<SymbolId>();
  readonly #ancestors = new Map<SymbolId, SymbolId[]>();
  readonly #descendants = new Map<SymbolId, SymbolId[]>();
  readonly #linksByName = memoize((name: string) => this.#linkNamesakes(name));
  /** By name. */
  readonly interfaceMembers = memoize((name: string) => {
    const { program } = this.#evaluator;
    const isInInterface = (it: SymbolId) =>
      program.parent(it) !== NO_SYMBOL && program.definition(program.parent(it)).kind === 'interface';
    return (program.byName.get(name) ?? NONE).filter(isInInterface);
  });
  readonly #hasMethod = memoize((name: string) =>
    this.some('ancestors', (type) => this.#evaluator.ownMembers(type, name).some((it) => this.#isMethod(it))),
  );
  /** For an interface: whether a type, or one of its descendants, has all its methods. */
  readonly #offersAll = memoize((contract: SymbolId) => {
    const members = [contract, ...this.ancestors(contract)].flatMap((it) => this.#evaluator.ownMembers(it));
    const names = members.filter((it) => this.#isMethod(it)).map((it) => this.#evaluator.program.definition(it).name);
    return this.some('descendants', (type) => names.every((name) => this.#hasMethod(name)(type)));
  });
  #longLines: Map<SymbolId, readonly SymbolId[]> | undefined;
  /** Whether the type or one of its relatives directly extends one that is outside the repository, or unknown. */
  readonly meetsOutsideBase = this.some('relatives', (type) => this.hasOutsideBase(type));
  /** The same, of the type and its ancestors. */
  readonly inheritsOutsideBase = this.some('ancestors', (type) => this.hasOutsideBase(type));

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
    for (const { facts, firstSymbol, role } of evaluator.program.files) {
      if (role === 'prelude') continue;
      facts.definitions.forEach(({ kind }, index) => {
        if (isTypeKind(kind) && kind !== 'type') this.#add(firstSymbol + index);
      });
    }
  }

  parents(type: SymbolId): readonly SymbolId[] {
    return this.#parents.get(type) ?? NONE;
  }

  children(type: SymbolId): readonly SymbolId[] {
    return this.#children.get(type) ?? NONE;
  }

  /** For a type: the distinct things that `own` gives for it and its kin. Keep the function, and ask it of every type. */
  gather<T>(kin: Kin, own: (type: SymbolId) => readonly T[]): (type: SymbolId) => readonly T[] {
    if (kin === 'ancestors') return gather((type) => this.parents(type), own);
    return gather((type) => this.children(type), kin === 'relatives' ? this.gather('ancestors', own) : own);
  }

  /** Likewise: whether a type or any of its kin passes a test. */
  some(kin: Kin, test: (type: SymbolId) => boolean): (type: SymbolId) => boolean {
    const passed = this.gather(kin, (type) => (test(type) ? [true] : []));
    return (type) => passed(type).length > 0;
  }

  /** All the types that are joined to this one, if they hold a line too long to look along for each. It is one list for all. */
  longLineOf(type: SymbolId): readonly SymbolId[] | undefined {
    this.#longLines ??= this.#findLongLines();
    return this.#longLines.get(type);
  }

  /** Nearest first. */
  ancestors(type: SymbolId): readonly SymbolId[] {
    return reachedFrom(type, this.#parents, this.#ancestors);
  }

  descendants(type: SymbolId): readonly SymbolId[] {
    return reachedFrom(type, this.#children, this.#descendants);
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
    const { name, flags } = program.definition(member);
    const type = this.#evaluator.holderOf(member);
    if (!this.#canOverride(member)) return NONE;
    const isAbstract = flags & DefinitionFlag.Abstract;
    return (isAbstract ? this.ancestors(type) : this.#lenders(type)).flatMap((other) =>
      this.#evaluator.ownMembers(other, name),
    );
  }

  /** Whether `overridden` has any. */
  isOverride(member: SymbolId): boolean {
    return this.#linksByName(this.#evaluator.program.definition(member).name).overrides.has(member);
  }

  /** The nearest members that this one overrides or is overridden by. Going on from those reaches all. */
  overrideLinks(member: SymbolId): readonly SymbolId[] {
    return [...(this.#linksByName(this.#evaluator.program.definition(member).name).links.get(member) ?? NONE)];
  }

  /** The members of subtypes that override this one. */
  overriding(member: SymbolId): SymbolId[] {
    const { name } = this.#evaluator.program.definition(member);
    const namesakes = this.descendants(this.#evaluator.holderOf(member)).flatMap((it) =>
      this.#evaluator.ownMembers(it, name),
    );
    return namesakes.filter((other) => this.#canOverride(other));
  }

  /** The members of structural interfaces that the member's type satisfies: of all its namesakes, or of those given. */
  satisfied(member: SymbolId, among?: readonly SymbolId[]): SymbolId[] {
    const { program } = this.#evaluator;
    const file = program.fileOf(member);
    const type = this.#evaluator.holderOf(member);
    if (type === NO_SYMBOL || !this.#evaluator.resolverOf(file).semantics.isStructural) return [];
    const asked = among ?? this.interfaceMembers(program.definition(member).name);
    if (asked.length === 0) return [];
    // An embedded outside type may supply whatever else is needed.
    const isOpen = this.#evaluator.resolverOf(file).semantics.embedsSupertypes && this.meetsOutsideBase(type);
    return asked.filter(
      (other) =>
        other !== member &&
        program.fileOf(other).family === file.family &&
        (isOpen || this.#offersAll(program.parent(other))(type)),
    );
  }

  #isMethod(member: SymbolId): boolean {
    return this.#evaluator.program.definition(member).kind === 'method';
  }

  #canOverride(member: SymbolId): boolean {
    const { program } = this.#evaluator;
    const { kind, visibility, flags } = program.definition(member);
    const { isDynamic, embedsSupertypes } = this.#evaluator.resolverOf(program.fileOf(member)).semantics;
    if (embedsSupertypes || kind === 'constructor' || this.#evaluator.holderOf(member) === NO_SYMBOL) return false;
    return (
      isDynamic ||
      (flags & DefinitionFlag.Override) !== 0 ||
      (visibility !== 'private' && !(flags & DefinitionFlag.Static))
    );
  }

  #linkNamesakes(name: string): { links: Map<SymbolId, Set<SymbolId>>; overrides: Set<SymbolId> } {
    const { program } = this.#evaluator;
    const links = new Map<SymbolId, Set<SymbolId>>();
    const overrides = new Set<SymbolId>();
    const namesakes = program.byName.get(name) ?? NONE;
    const members = namesakes.length > 1 ? namesakes.filter((it) => this.#canOverride(it)) : NONE;
    const link = (member: SymbolId, bases: readonly SymbolId[]) => {
      for (const base of bases.filter((it) => it !== member)) {
        overrides.add(member);
        links.set(member, (links.get(member) ?? new Set<SymbolId>()).add(base));
        links.set(base, (links.get(base) ?? new Set<SymbolId>()).add(member));
      }
    };
    const own = (type: SymbolId) => this.#evaluator.ownMembers(type, name);
    // A member that cannot override, such as a private one, hides nothing above it.
    const nearest = gather((type) => (own(type).some((it) => this.#canOverride(it)) ? NONE : this.parents(type)), own);
    const below = new Set(members.map((it) => this.#evaluator.holderOf(it)));
    for (const member of members) link(member, this.parents(this.#evaluator.holderOf(member)).flatMap(nearest));
    for (const type of below) {
      for (const child of this.children(type)) below.add(child);
      const sides = this.parents(type).length > 1 ? this.parents(type).map(nearest) : [];
      // What comes from one supertype stands in for what another declares.
      for (const side of sides) {
        const concrete = side.filter(
          (it) => this.#canOverride(it) && !(program.definition(it).flags & DefinitionFlag.Abstract),
        );
        const others = sides.flatMap((it) => (it === side ? [] : it.filter((other) => !side.includes(other))));
        for (const member of concrete) link(member, others);
      }
    }
    return { links, overrides };
  }

  #findLongLines(): Map<SymbolId, readonly SymbolId[]> {
    const childrenOf = (types: Iterable<SymbolId>) => new Set([...types].flatMap((it) => this.children(it)));
    let deep = childrenOf([...this.#children.keys()].filter((it) => !this.#parents.has(it)));
    const seen = new Set<SymbolId>();
    for (let depth = 1; depth < LONG_LINE; depth++) {
      for (const type of deep) seen.add(type);
      deep = new Set([...childrenOf(deep)].filter((it) => !seen.has(it)));
    }
    const lines = new Map<SymbolId, readonly SymbolId[]>();
    for (const start of deep) {
      if (lines.has(start)) continue;
      const joined = closure([start], (it) => [...this.parents(it), ...this.children(it)]);
      const line = [...joined].sort((a, b) => a - b);
      for (const type of line) lines.set(type, line);
    }
    return lines;
  }

  /** The type's ancestors, and the other ancestors of its descendants. */
  readonly #lenders = memoize((type: SymbolId): readonly SymbolId[] => {
    const below = new Set([type, ...this.descendants(type)]);
    const mixers = [...below].filter((it) => it === type || this.#parents.get(it)!.length > 1);
    return [...new Set(mixers.flatMap((it) => this.ancestors(it)))].filter((it) => !below.has(it));
  });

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

function reachedFrom(
  start: SymbolId,
  edges: Map<SymbolId, SymbolId[]>,
  known: Map<SymbolId, SymbolId[]>,
): readonly SymbolId[] {
  if (!edges.has(start)) return NONE;
  let reached = known.get(start);
  if (!reached) {
    reached = [...closure([start], (it) => edges.get(it) ?? NONE)].slice(1);
    // The lists of all the types on a long line would together grow with its square.
    if (reached.length <= MAX_KEPT) known.set(start, reached);
  }
  return reached;
}
