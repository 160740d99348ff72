// Members that a type has without declaring them: through `Deref`, a blanket impl, or an operator's trait.
import { AWAITED, DefinitionFlag, ELEMENT, EMPTY, SELF, UNKNOWN, Want } from '@reforge/parser/internal';
import { append, memoize } from '../../base/collections.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import {
  BY_NAME,
  type ObjectValue,
  type Option,
  optionsOf,
  symbolsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  union,
  type Value,
} from '../../graph/resolve/values.ts';
import type { Outside } from './outside.ts';

/** The compiler's own default, beyond which it refuses the program. */
const MAX_DEREFS = 128;
/** What the parser calls the value behind a `*`. */
const DEREFERENCED = '*';

export class LentMembers {
  readonly #evaluation: Evaluation;
  readonly #outside: Outside;
  /** The members of the repository's traits, which any type may have, by name. */
  readonly #traitMembers = new Map<string, SymbolId[]>();
  /** Impls for every type with some bounds, by the name of their trait. */
  readonly #blanketImpls = new Map<string, SymbolId[]>();
  readonly #preludeType = memoize((name: string) => symbolsOf(this.#outside.builtin(name))[0]!);
  /** The pointers that are being looked through. */
  readonly #pointers: ObjectValue[] = [];

  constructor(evaluation: Evaluation, files: readonly SourceFile[], outside: Outside) {
    this.#evaluation = evaluation;
    this.#outside = outside;
    for (const { facts, firstSymbol, expressions } of files) {
      facts.definitions.forEach(({ name, kind, parent, value, supertypes }, index) => {
        if (facts.definitions[parent]?.kind === 'interface') append(this.#traitMembers, name, firstSymbol + index);
        if (kind !== 'impl' || value === UNKNOWN || supertypes === EMPTY) return;
        append(
          this.#blanketImpls,
          expressions.path(expressions.head(supertypes)).split('.').at(-1)!,
          firstSymbol + index,
        );
      });
    }
  }

  find(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined {
    const mayBeOfTrait = want !== Want.Value && this.#traitMembers.has(name);
    if (receiver.kind === 'outside') return mayBeOfTrait ? UNKNOWN_VALUE : undefined;
    if (receiver.kind !== 'object') return undefined;
    const { program } = this.#evaluation;
    const { kind } = program.definition(receiver.symbol);
    if (kind === 'module') return undefined;
    if (name === AWAITED) return this.#argument(receiver, 'Future');
    if (name === DEREFERENCED) return this.#dereferenced(receiver);
    const element = name === ELEMENT ? this.#argument(receiver, 'IntoIterator') : undefined;
    const lent =
      element ??
      (mayBeOfTrait ? this.#fromBlanketImpl(receiver, name) : undefined) ??
      (want === Want.Value ? undefined : bound(program.children(this.#preludeType('Anything'), name), receiver)) ??
      this.#behindPointer(receiver, name, want, from);
    // A macro may have implemented a trait for the type, and its member would come first.
    if (lent) return mayBeOfTrait && !this.#isStandard(receiver) ? union(lent, BY_NAME) : lent;
    return mayBeOfTrait || kind === 'interface' ? UNKNOWN_VALUE : undefined;
  }

  /** The type argument with which the receiver implements one of the prelude's traits. */
  #argument(receiver: ObjectValue, trait: string): Value | undefined {
    const implemented = this.#evaluation.upcast(receiver, this.#preludeType(trait));
    return implemented && (implemented.typeArguments[0] ?? UNKNOWN_VALUE);
  }

  /** References are looked through, so a `*` may have taken off a reference or the pointer itself. */
  #dereferenced(receiver: ObjectValue): Value {
    const target = this.#argument(receiver, 'Deref');
    return target && !this.#isStandard(receiver) ? union(receiver, target) : receiver;
  }

  #behindPointer(receiver: ObjectValue, name: string, want: number, from: SourceFile): Value | undefined {
    const target = receiver.isStatic ? undefined : this.#argument(receiver, 'Deref');
    if (!target) return undefined;
    const pointers = this.#pointers;
    if (pointers.includes(receiver)) return UNKNOWN_VALUE;
    // Several targets for each pointer would multiply.
    if (pointers.length >= (target.kind === 'union' ? Math.log2(MAX_DEREFS) : MAX_DEREFS))
      return this.#evaluation.giveUp();
    pointers.push(receiver);
    try {
      const found = this.#evaluation.findMember(target, name, want, from);
      return found ?? (this.#isStandard(target) ? undefined : UNKNOWN_VALUE);
    } finally {
      pointers.pop();
    }
  }

  #isStandard(value: Value): boolean {
    return value.kind === 'object' && this.#evaluation.program.fileOf(value.symbol).role === 'prelude';
  }

  #fromBlanketImpl(receiver: ObjectValue, name: string): Value | undefined {
    const { program } = this.#evaluation;
    const members = this.#traitMembers.get(name)!.flatMap((member) => {
      const trait = program.parent(member);
      const blocks = trait === NO_SYMBOL ? [] : (this.#blanketImpls.get(program.definition(trait).name) ?? []);
      return blocks
        .filter((block) => this.#meetsBounds(receiver, block))
        .flatMap((block) => {
          const [written] = program.children(block, name);
          return written ?? (program.definition(member).flags & DefinitionFlag.Abstract ? [] : member);
        });
    });
    return members.length === 1 ? bound(members, receiver) : undefined;
  }

  /** Only a bound that is seen to hold counts. An impl with none holds for all. */
  #meetsBounds(receiver: ObjectValue, block: SymbolId): boolean {
    const evaluation = this.#evaluation;
    const file = evaluation.program.fileOf(block);
    const { value } = evaluation.program.definition(block);
    if (file.expressions.bound(value) === UNKNOWN) return true;
    return optionsOf(evaluation.evaluate(file, value)).every(
      (trait) => trait.kind === 'object' && evaluation.upcast(receiver, trait.symbol) !== undefined,
    );
  }
}

function bound(members: readonly SymbolId[], receiver: ObjectValue): Value | undefined {
  return symbolsValue(members, { name: SELF, value: { ...receiver, isStatic: false }, next: undefined });
}
