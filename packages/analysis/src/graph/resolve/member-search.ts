// One search for a member, through supertypes, aliases and spreads of any depth.
import { type Expr, type Expressions, Op } from '@reforge/parser/internal';
import { derived, groupBy, memoize } from '../../base/collections.ts';
import type { SourceFile, SymbolId } from './program.ts';
import type { Evaluation } from './resolver.ts';
import { takesArguments } from './selection.ts';
import {
  BY_NAME,
  type Closure,
  type ObjectValue,
  type Option,
  OptionSet,
  optionsOf,
  symbolsOf,
  unionOf,
  type Value,
} from './values.ts';

/** How often a search may pass from a class to an alias or a record and back, which takes the call stack. */
const MAX_NESTING = 100;
/** How often an alias is expanded inside itself. `type A<T> = T | A<Box<T>>` has new arguments each time, for ever. */
const MAX_RECURSIONS = 32;
/** On a line of supertypes longer than this, one in so many remembers where the search ended. */
const STRIDE = 16;

export interface Question {
  name: string;
  want: number;
  from: SourceFile;
  /** The value that was asked, which is what `Self` means in whatever is found. */
  receiver: Option;
}

/** For some types: the supertype that has the member, or null if none has. */
export type Shortcuts = Map<ObjectValue, ObjectValue | null>;

/** One side of an alias, or a spread of a record. */
interface Part {
  part: Option;
  /** What it is a part of. */
  whole?: Part;
}

export interface MemberRules {
  bound(symbols: readonly SymbolId[], holder: ObjectValue, receiver: Option): Value;
  /** What is known of a member that one side of an alias does not declare. */
  assumedBehindAlias(aliased: Option, question: Question): Value | undefined;
  shortcuts(question: Question): Shortcuts;
}

/** A record's fields by name, and its spreads under none. */
const entriesOf = derived((expressions: Expressions) =>
  memoize((record: Expr) =>
    groupBy(expressions.entries(record), (it) => (expressions.op(it) === Op.Field ? expressions.name(it) : undefined)),
  ),
);

export class MemberSearch {
  readonly #evaluation: Evaluation;
  readonly #rules: MemberRules;
  readonly #question: Question;
  #seen: OptionSet | undefined;
  #nesting = 0;
  #recursions = 0;

  constructor(evaluation: Evaluation, rules: MemberRules, question: Question) {
    this.#evaluation = evaluation;
    this.#rules = rules;
    this.#question = question;
  }

  in(option: Option): Value | undefined {
    if (option.kind === 'module') return option.member(this.#question.name, this.#question.want);
    if (option.kind !== 'object' && option.kind !== 'record') return undefined;
    if (this.#nesting >= MAX_NESTING) return this.#evaluation.giveUp();
    this.#nesting++;
    const found = this.#isClass(option) ? this.#inClass(option) : this.#inParts(option);
    if (--this.#nesting > 0 || !this.#seen?.isFull) return found;
    return unionOf([found, this.#evaluation.giveUp()]);
  }

  /** Depth first: the first member that takes the arguments, or else the first of the name. */
  #inClass(start: ObjectValue): Value | undefined {
    const own = this.#ownOf(start);
    if (this.#fits(own)) return this.#bound(own, start);
    let misfit = this.#bound(own, start);
    const { cyclesMet } = this.#evaluation;
    // A shortcut holds only where nothing but classes that lack the member was passed.
    let isPlain = !misfit;
    let shortcuts: Shortcuts | undefined;
    const path = [{ type: start, supertypes: this.#evaluation.supertypes(start), next: 0 }];
    const note = (depth: number, holder: ObjectValue | null) => {
      if (isPlain && depth % STRIDE === 0 && cyclesMet === this.#evaluation.cyclesMet)
        shortcuts?.set(path[depth]!.type, holder);
    };
    while (path.length > 0) {
      const step = path.at(-1)!;
      if (path.length > STRIDE) shortcuts ??= this.#rules.shortcuts(this.#question);
      const isEmbedding = step.supertypes.length > 1 && this.#embeds(step.type);
      if (isEmbedding) return this.#inEmbedded(step.supertypes);
      const supertype = step.supertypes[step.next++];
      if (!supertype) {
        note(path.length - 1, null);
        path.pop();
      } else if (this.#isClass(supertype)) {
        const shortcut = shortcuts?.get(supertype);
        const type = shortcut ?? supertype;
        if (shortcut === null || !this.#isNew(type)) continue;
        const members = this.#ownOf(type);
        if (this.#fits(members)) {
          for (let depth = 0; shortcuts && depth < path.length; depth++) note(depth, type);
          return this.#bound(members, type);
        }
        misfit ??= this.#bound(members, type);
        isPlain &&= !misfit;
        path.push({ type, supertypes: this.#evaluation.supertypes(type), next: 0 });
      } else if (supertype.kind === 'object' || supertype.kind === 'record' || supertype.kind === 'module') {
        isPlain = false;
        const found = this.#isNew(supertype) ? this.in(supertype) : undefined;
        if (found && !this.#isMisfit(found, misfit)) return found;
        misfit ??= found;
      }
    }
    return misfit;
  }

  /** Every side of an aliased union counts, and every spread of a record. */
  #inParts(start: ObjectValue | Closure): Value | undefined {
    const found: (Value | undefined)[] = [];
    const pending: Part[] = [{ part: start }];
    const expanded = new Set<SymbolId>();
    let isOpen = false;
    for (const entry of pending) {
      const { part, whole } = entry;
      const add = (parts: readonly Option[]) => {
        for (const it of parts) if (this.#isNew(it)) pending.push({ part: it, whole: entry });
      };
      if (part.kind === 'record') {
        const { fields, spreads } = this.#entriesOf(part);
        for (const field of fields) found.push(field);
        for (const spread of spreads) add(optionsOf(spread));
        isOpen ||= part.file.expressions.isStructural(part.expr) && fields.length + spreads.length > 0;
      } else if (part.kind === 'object' && !this.#isClass(part)) {
        const own = this.#ownOf(part as ObjectValue);
        found.push(this.#bound(own, part));
        if (this.#fits(own)) continue;
        const { symbol } = part as ObjectValue;
        const isRecursive = expanded.has(symbol) && liesIn(whole, symbol);
        expanded.add(symbol);
        if (isRecursive && this.#recursions++ >= MAX_RECURSIONS) found.push(this.#evaluation.giveUp());
        else add(this.#evaluation.supertypes(part));
      } else {
        const isAliased = whole?.part.kind === 'object';
        found.push(this.in(part) ?? (isAliased ? this.#rules.assumedBehindAlias(part, this.#question) : undefined));
      }
    }
    const value = unionOf(found);
    return value && isOpen ? unionOf([value, BY_NAME]) : value;
  }

  /** Breadth first. All that have the member at one depth count, since they can only be variants of one type. */
  #inEmbedded(first: readonly Option[]): Value | undefined {
    for (let level = first; level.length > 0; ) {
      const found = unionOf(level.map((it) => (it.kind === 'object' ? this.#bound(this.#ownOf(it), it) : this.in(it))));
      if (found) return found;
      level = level.flatMap((it) => (it.kind === 'object' && this.#isNew(it) ? this.#evaluation.supertypes(it) : []));
    }
    return undefined;
  }

  #entriesOf({ file, expr, bindings }: Closure): { fields: Value[]; spreads: Value[] } {
    const { expressions } = file;
    const read = (part: number) => this.#evaluation.dereference(this.#evaluation.evaluate(file, part, bindings));
    const entries = entriesOf(expressions)(expr);
    const fields = (entries.get(this.#question.name) ?? []).map((it) => {
      const value = expressions.fieldValue(it);
      const { kind } =
        (expressions.op(value) === Op.Definition && file.facts.definitions[expressions.definitionIndex(value)]) || {};
      // An entry that is a symbol binds the reference to it.
      return kind === 'method' || kind === 'field' ? this.#evaluation.evaluate(file, value) : read(value);
    });
    return { fields, spreads: (entries.get(undefined) ?? []).map(read) };
  }

  #isNew(option: Option): boolean {
    this.#seen ??= new OptionSet();
    return (option.kind !== 'object' && option.kind !== 'record') || this.#seen.add(option);
  }

  #isClass(option: Option): option is ObjectValue & { isClass: true } {
    return option.kind === 'object' && this.#evaluation.program.definition(option.symbol).kind !== 'type';
  }

  #embeds({ symbol }: ObjectValue): boolean {
    return this.#evaluation.resolverOf(this.#evaluation.program.fileOf(symbol)).semantics.embedsSupertypes === true;
  }

  #ownOf({ symbol }: ObjectValue): readonly SymbolId[] {
    return this.#evaluation.select(this.#evaluation.ownMembers(symbol, this.#question.name), this.#question.want);
  }

  #bound(symbols: readonly SymbolId[], holder: ObjectValue): Value | undefined {
    return symbols.length > 0 ? this.#rules.bound(symbols, holder, this.#question.receiver) : undefined;
  }

  #isMisfit(found: Value, earlier: Value | undefined): boolean {
    const symbols = symbolsOf(found);
    return (symbols.length > 0 || earlier !== undefined) && !this.#fits(symbols);
  }

  /** An overload that takes the arguments may be in a supertype. */
  #fits(symbols: readonly SymbolId[]): boolean {
    const { want, from } = this.#question;
    if (want < 0 || !this.#evaluation.resolverOf(from).semantics.hasOverloads) return symbols.length > 0;
    return symbols.some((symbol) => takesArguments(this.#evaluation.program, symbol, want));
  }
}

function liesIn(whole: Part | undefined, alias: SymbolId): boolean {
  for (let it = whole; it; it = it.whole) if (it.part.kind === 'object' && it.part.symbol === alias) return true;
  return false;
}
