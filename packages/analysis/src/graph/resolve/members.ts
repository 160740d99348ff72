// The members and supertypes of a value, with their type parameters bound.
import { EMPTY, Op, SELF, TOP_LEVEL, UNKNOWN, Want } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import type { Attachments } from './attachments.ts';
import { bindingsOf, Inference } from './generics.ts';
import { type MemberRules, MemberSearch, type Question, type Shortcuts } from './member-search.ts';
import type { Program, SourceFile, SymbolId } from './program.ts';
import type { Evaluation } from './resolver.ts';
import { takesArguments } from './selection.ts';
import {
  type Bindings,
  mapOptions,
  type ObjectValue,
  OPAQUE,
  type Option,
  OptionSet,
  optionsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts';

export class Members implements MemberRules {
  readonly #evaluation: Evaluation;
  readonly #attachments: Attachments;
  readonly #shortcuts = memoize((_key: string): Shortcuts => new Map());

  constructor(evaluation: Evaluation, attachments: Attachments) {
    this.#evaluation = evaluation;
    this.#attachments = attachments;
  }

  find(receiver: Value, name: string, want: number, from: SourceFile): Value | undefined {
    return mapOptions(receiver, (option) => {
      if (option.kind === 'symbol') {
        const attached = this.#attachedToValue(option.symbol, name);
        return attached ?? this.find(this.#evaluation.dereference(option), name, want, from);
      }
      const found = this.declared(option, name, want, from);
      if (found && !this.isMisfit(found, want, from)) return found;
      return (
        this.#evaluation.resolverOf(from).missingMember?.(option, name, want, from) ?? found ?? this.#assumed(option)
      );
    });
  }

  declared(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined {
    return new MemberSearch(this.#evaluation, this, { name, want, from, receiver }).in(receiver);
  }

  /** Whether what was found is hidden, of the wrong kind or cannot take a call's arguments, so that a namesake may be meant. */
  isMisfit(found: Value, want: number, from: SourceFile): boolean {
    const { program } = this.#evaluation;
    const resolver = this.#evaluation.resolverOf(from);
    if (resolver.semantics.separatesTypes && (want === Want.Type || want === Want.Value)) {
      const others = want === Want.Type ? /^(?:variable|function)$/ : /^(?:interface|type)$/;
      return optionsOf(found).every((it) => it.kind === 'symbol' && others.test(program.definition(it.symbol).kind));
    }
    if (!resolver.semantics.hasOverloads) return false;
    const misfits = (option: Option) =>
      option.kind === 'symbol' &&
      (resolver.canSee?.(from, option.symbol) === false ||
        (want >= 0 && !takesArguments(program, option.symbol, want)));
    return optionsOf(found).every(misfits);
  }

  own(type: SymbolId, name?: string): readonly SymbolId[] {
    const written = this.#evaluation.program.children(type, name);
    const attached = this.#attachments.membersOf(type);
    if (!attached) return written;
    return [...written, ...(name === undefined ? [...attached.values()].flat() : (attached.get(name) ?? []))];
  }

  supertypes(object: ObjectValue): Option[] {
    const { program } = this.#evaluation;
    const { kind, value } = program.definition(object.symbol);
    const found = this.#declaredSupertypes(object.symbol, object);
    for (const block of this.#attachments.blocksOf(object.symbol))
      found.push(...this.#declaredSupertypes(block, object));
    if (kind !== 'type') return found;
    const aliased = this.#evaluation.evaluate(
      program.fileOf(object.symbol),
      value,
      bindingsOf(this.#evaluation, object),
    );
    return [...found, ...optionsOf(this.#evaluation.dereference(aliased))];
  }

  upcast(value: Value, type: SymbolId): ObjectValue | undefined {
    const queue = [...optionsOf(value)];
    const seen = new OptionSet();
    for (const option of queue) {
      if (option.kind !== 'object') continue;
      if (option.symbol === type) return option;
      if (seen.add(option)) queue.push(...this.#evaluation.supertypes(option));
    }
    if (seen.isFull) this.#evaluation.giveUp();
    return undefined;
  }

  /** JavaScript attaches methods to variables and functions too. */
  #attachedToValue(symbol: SymbolId, name: string): Value | undefined {
    const attached = this.#attachments.membersOf(symbol)?.get(name);
    const kind = attached && this.#evaluation.program.definition(symbol).kind;
    return attached && (kind === 'variable' || kind === 'function') ? symbolsValue(attached) : undefined;
  }

  /** What is known of a member that was not found. */
  #assumed(receiver: Option): Value | undefined {
    if (receiver.kind === 'unknown' || receiver.kind === 'opaque') return UNKNOWN_VALUE;
    return receiver.kind === 'outside' ? OPAQUE : undefined;
  }

  /** An outside type has its extensions under any name. */
  assumedBehindAlias(aliased: Option, { name, want, from }: Question): Value | undefined {
    return aliased.kind === 'outside' ? this.find(aliased, name, want, from) : this.#assumed(aliased);
  }

  /** All names that no type has share their shortcuts. */
  shortcuts({ name, want, from }: Question): Shortcuts {
    return this.#shortcuts(memberNames(this.#evaluation.program).has(name) ? `${name} ${want} ${from.family}` : '');
  }

  bound(symbols: readonly SymbolId[], object: ObjectValue, receiver: Option): Value {
    const { program } = this.#evaluation;
    const self = {
      name: SELF,
      value:
        receiver.kind === 'object' && receiver.isStatic
          ? this.#evaluation.objectOf(receiver.symbol, receiver.typeArguments, false)
          : receiver,
      next: undefined,
    };
    return mapOptions(symbolsValue(symbols)!, (member) => {
      if (member.kind !== 'symbol') return member;
      const parent = program.parent(member.symbol);
      const holder = parent === object.symbol ? parent : parent < 0 ? member.symbol : parent;
      return { kind: 'symbol', symbol: member.symbol, bindings: this.#bindingsIn(holder, object, self) };
    })!;
  }

  /** A method or an impl block that is written apart names the type's parameters in its own way. */
  #bindingsIn(holder: SymbolId, object: ObjectValue, outer?: Bindings): Bindings {
    const { program } = this.#evaluation;
    const { attachesTo } = program.definition(holder);
    if (holder === object.symbol || attachesTo === UNKNOWN) return bindingsOf(this.#evaluation, object, outer);
    const file = program.fileOf(holder);
    const inference = new Inference(this.#evaluation, file, outer, () => UNKNOWN_VALUE);
    if (file.expressions.op(attachesTo) === Op.Instance) {
      file.expressions.typeArguments(attachesTo).forEach((pattern, at) => {
        inference.match(pattern, object.typeArguments[at] ?? UNKNOWN_VALUE);
      });
    }
    return inference.bindings;
  }

  #declaredSupertypes(holder: SymbolId, object: ObjectValue): Option[] {
    const { program } = this.#evaluation;
    const { supertypes } = program.definition(holder);
    if (supertypes === EMPTY) return [];
    const file = program.fileOf(holder);
    const bindings = file.expressions.isGeneric(supertypes) ? this.#bindingsIn(holder, object) : undefined;
    return file.expressions.items(supertypes).flatMap((it) => optionsOf(this.#evaluation.evaluate(file, it, bindings)));
  }
}

const memberNames = derived(({ files }: Program) => {
  const members = files.flatMap(({ facts }) =>
    facts.definitions.filter(({ parent, attachesTo }) => parent !== TOP_LEVEL || attachesTo !== UNKNOWN),
  );
  return new Set(members.map(({ name }) => name));
});
