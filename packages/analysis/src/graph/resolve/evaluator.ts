// Evaluates expressions to values. One evaluator serves every language.
import { AWAITED, EMPTY, type Expr, MAX_UNION, Op, Want } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { Attachments } from './attachments.ts';
import { type CallSite, Calls } from './calls.ts';
import { Members } from './members.ts';
import { Memo } from './memo.ts';
import { isTypeKind, NO_SYMBOL, type Program, type SourceFile, type SymbolId } from './program.ts';
import type { Evaluation, Resolver } from './resolver.ts';
import { selectNamesakes } from './selection.ts';
import {
  type Bindings,
  BY_NAME,
  boundValue,
  mapOptions,
  NOTHING_VALUE,
  type ObjectValue,
  OPAQUE,
  type Option,
  OptionSet,
  OUTSIDE_VALUE,
  optionsOf,
  type SymbolValue,
  symbolsOf,
  symbolsValue,
  UNKNOWN_VALUE,
  union,
  unionOf,
  type Value,
  withoutModules,
} from './values.ts';

/** How many inferred results a type argument is carried through, since none of them is remembered. */
const MAX_GENERIC_STEPS = 48;
/** Past this many of those steps, an expression that is reached from itself is not followed again. */
const RECURSIVE_STEPS = 5;
/** For one type. Searching a longer list would cost more than sharing saves. */
const MAX_SHARED_OBJECTS = 48;
/** How many generic expressions one remembered value may cost. After that, type parameters stand for their bounds. */
const FUEL = 2000;
/** Where a longer chain of aliases ends is remembered. */
const SHORT_CHAIN = 16;

export class Evaluator implements Evaluation {
  readonly program: Program;
  readonly #resolvers: Resolver[];
  readonly #preludes: Map<string, SourceFile[]>;
  readonly #attachments = new Attachments();
  readonly #members = new Members(this, this.#attachments);
  readonly #calls = new Calls(this);
  #memo: Memo;
  #genericSteps = 0;
  /** The expression of each generic step that is under way, as a number. */
  #underWay: number[] | undefined;
  #fuel = 0;
  #isReady = false;
  readonly #supertypes = [0, 1].map(() => new Map<ObjectValue, readonly Option[]>());
  readonly #chainEnds = new Map<SymbolId, Value>();
  readonly #objects = new Map<SymbolId, ObjectValue[]>();

  constructor(program: Program, createResolver: (family: string, evaluation: Evaluation) => Resolver) {
    this.program = program;
    this.#preludes = groupBy(
      program.files.filter(({ role }) => role === 'prelude'),
      ({ family }) => family,
    );
    const families = new Map(
      [...new Set(program.files.map(({ family }) => family))].map((it) => [it, createResolver(it, this)]),
    );
    this.#resolvers = program.files.map(({ family }) => families.get(family)!);
    this.#memo = this.#newMemo();
    this.#attachments.collect(this);
    // What was evaluated so far saw only some of the attached members.
    this.#memo = this.#newMemo();
    this.#isReady = true;
  }

  resolverOf(file: SourceFile): Resolver {
    return this.#resolvers[file.id]!;
  }

  evaluate(file: SourceFile, expr: Expr, bindings?: Bindings): Value {
    if (!bindings || !file.expressions.isGeneric(expr)) return this.#unbound(file, expr);
    const op = file.expressions.op(expr);
    if (this.#memo.isBusy && this.#fuel-- <= 0 && op !== Op.TypeParameter) {
      this.giveUp();
      return this.#unbound(file, expr);
    }
    const isStep = op === Op.Call || op === Op.Member || op === Op.Await;
    return isStep ? this.#step(file, expr, bindings) : this.#compute(file, expr, bindings);
  }

  get cyclesMet(): number {
    // Until all members are attached nothing is final, and NaN equals no earlier count.
    return this.#isReady ? this.#memo.cyclesMet : Number.NaN;
  }

  get boundsMet(): number {
    return this.#memo.boundsMet;
  }

  giveUp(): Value {
    this.#memo.boundsMet++;
    return UNKNOWN_VALUE;
  }

  remember<K, V>(table: Map<K, V>, key: K, compute: () => V): V {
    const known = table.get(key);
    if (known !== undefined || table.has(key)) return known as V;
    const { cyclesMet, boundsMet } = this;
    const value = compute();
    if (cyclesMet === this.cyclesMet && boundsMet === this.boundsMet) table.set(key, value);
    return value;
  }

  objectOf(symbol: SymbolId, typeArguments: readonly Value[], isStatic: boolean): ObjectValue {
    const known = this.#objects.get(symbol) ?? [];
    for (const object of known)
      if (object.isStatic === isStatic && areIdentical(object.typeArguments, typeArguments)) return object;
    const object: ObjectValue = { kind: 'object', symbol, typeArguments, isStatic };
    if (known.length < MAX_SHARED_OBJECTS && known.push(object) === 1) this.#objects.set(symbol, known);
    return object;
  }

  dereference(value: Value): Value {
    const { cyclesMet, boundsMet } = this;
    let chain: SymbolId[] | undefined;
    let seen: OptionSet | undefined;
    let end = value;
    for (let steps = 0; end.kind === 'symbol'; steps++) {
      if (steps === SHORT_CHAIN) [chain, seen] = [[], new OptionSet()];
      if (seen && !seen.add(end)) return seen.isFull ? this.giveUp() : UNKNOWN_VALUE;
      const isPlain = chain && !end.bindings && !end.isAccessor;
      if (isPlain) chain!.push(end.symbol);
      end = (isPlain && this.#chainEnds.get(end.symbol)) || this.#held(end);
    }
    if (chain && cyclesMet === this.cyclesMet && boundsMet === this.boundsMet)
      for (const symbol of chain) this.#chainEnds.set(symbol, end);
    if (end.kind !== 'union') return end === BY_NAME ? NOTHING_VALUE : end;
    return end.options.some(({ kind }) => kind === 'symbol' || kind === 'by-name') ? this.#allHeld(end) : end;
  }

  findMember(receiver: Value, name: string, want: number, from: SourceFile): Value | undefined {
    return this.#members.find(receiver, name, want, from);
  }

  declaredMember(receiver: Option, name: string, want: number, from: SourceFile): Value | undefined {
    return this.#members.declared(receiver, name, want, from);
  }

  parameterOf(callee: Value, position: number, site: CallSite): Value {
    return this.#calls.parameter(callee, position, site);
  }

  select(symbols: readonly SymbolId[], want: number): readonly SymbolId[] {
    if (symbols.length === 0) return symbols;
    return selectNamesakes(this.program, this.resolverOf(this.program.fileOf(symbols[0]!)).semantics, symbols, want);
  }

  builtin(file: SourceFile, name: string, want: number): Value | undefined {
    const preludes = this.#preludes.get(file.family) ?? [];
    return symbolsValue(
      this.select(
        preludes.flatMap((prelude) => this.program.topLevel(prelude, name)),
        want,
      ),
    );
  }

  ownMembers(type: SymbolId, name?: string): readonly SymbolId[] {
    return this.#members.own(type, name);
  }

  supertypes(object: ObjectValue): readonly Option[] {
    // A supertype's arguments get one step, or none within another's, so there are only two answers to remember.
    const isNested = this.#genericSteps >= MAX_GENERIC_STEPS;
    return this.remember(this.#supertypes[Number(isNested)]!, object, () =>
      this.#afresh(isNested ? MAX_GENERIC_STEPS : MAX_GENERIC_STEPS - 1, () => this.#members.supertypes(object)),
    );
  }

  upcast(value: Value, type: SymbolId): ObjectValue | undefined {
    return this.#members.upcast(value, type);
  }

  /** The type or namespace to which a symbol belongs, whether it is written there or attached. */
  holderOf(symbol: SymbolId): SymbolId {
    const parent = this.program.parent(symbol);
    if (parent !== NO_SYMBOL && this.program.definition(parent).kind === 'impl')
      return this.#attachments.holderOf(parent);
    const attached = this.#attachments.holderOf(symbol);
    return attached === NO_SYMBOL ? parent : attached;
  }

  #newMemo(): Memo {
    return new Memo(this.program, (file, expr) => this.#afresh(0, () => this.#compute(file, expr, undefined)));
  }

  /** A remembered value must not depend on how much was left to whoever asked for it first. */
  #afresh<T>(steps: number, compute: () => T): T {
    const outerSteps = this.#genericSteps;
    const outerFuel = this.#fuel;
    const outerUnderWay = this.#underWay;
    this.#genericSteps = steps;
    this.#fuel = FUEL;
    this.#underWay = undefined;
    try {
      return compute();
    } finally {
      this.#genericSteps = outerSteps;
      this.#fuel = outerFuel;
      this.#underWay = outerUnderWay;
    }
  }

  /** With each type parameter standing for its bound. */
  #unbound(file: SourceFile, expr: Expr): Value {
    return this.#memo.get(file, expr, this.#underWay?.length);
  }

  #step(file: SourceFile, expr: Expr, bindings: Bindings): Value {
    const key = expr * this.program.files.length + file.id;
    this.#underWay ??= [];
    const underWay = this.#underWay;
    // Only the memo sees cycles, as after `this.next = this.next`.
    if (underWay.length >= RECURSIVE_STEPS && underWay.includes(key)) return this.#unbound(file, expr);
    if (this.#genericSteps >= MAX_GENERIC_STEPS) {
      this.giveUp();
      return this.#unbound(file, expr);
    }
    this.#genericSteps++;
    underWay.push(key);
    const value = this.#compute(file, expr, bindings);
    underWay.pop();
    this.#genericSteps--;
    return value;
  }

  #held({ symbol, bindings, isAccessor }: SymbolValue): Value {
    if (isAccessor) return this.#calls.result({ kind: 'symbol', symbol, bindings });
    const { kind, value } = this.program.definition(symbol);
    if (isTypeKind(kind) || kind === 'module') return this.objectOf(symbol, [], true);
    return this.evaluate(this.program.fileOf(symbol), value, bindings);
  }

  #allHeld(start: Value): Value {
    const seen = new OptionSet();
    const held: Value[] = [];
    const pending = [start];
    while (pending.length > 0) {
      const value = pending.pop()!;
      if (value.kind === 'union') pending.push(...value.options.toReversed());
      else if (value.kind !== 'symbol') held.push(value === BY_NAME ? NOTHING_VALUE : value);
      else if (seen.add(value)) pending.push(this.#held(value));
    }
    return unionOf(seen.isFull ? [...held, this.giveUp()] : held) ?? UNKNOWN_VALUE;
  }

  /** A wide union is a chain of pairs, which is read at once so that the pairs need no values of their own. */
  #union(file: SourceFile, expr: Expr, bindings: Bindings): Value {
    const { expressions } = file;
    const parts: Expr[] = [];
    let rest = expr;
    for (; expressions.op(rest) === Op.Union; rest = expressions.left(rest)) parts.push(expressions.right(rest));
    if (parts.push(rest) > MAX_UNION) this.giveUp();
    return unionOf(parts.reverse().map((it) => this.dereference(this.evaluate(file, it, bindings))))!;
  }

  #compute(file: SourceFile, expr: Expr, bindings: Bindings): Value {
    const { expressions } = file;
    const a = expressions.operand(expr, 0);
    const b = expressions.operand(expr, 1);
    const c = expressions.operand(expr, 2);
    switch (expressions.op(expr)) {
      case Op.Nothing:
        return NOTHING_VALUE;
      case Op.Outside:
        return OUTSIDE_VALUE;
      case Op.Name:
        return this.#lookup(file, expressions.name(expr), b, c);
      case Op.Member:
        return this.#member(this.evaluate(file, a, bindings), expressions.name(expr), c, file);
      case Op.Import:
        return this.resolverOf(file).importValue(file, a);
      case Op.Definition:
        return { kind: 'symbol', symbol: file.firstSymbol + a, bindings: undefined };
      case Op.Builtin:
        return this.builtin(file, expressions.name(expr), Want.Type) ?? OUTSIDE_VALUE;
      case Op.Instance: {
        const typeArguments = expressions.items(b).map((it) => this.dereference(this.evaluate(file, it, bindings)));
        const type = this.#outlined(file, a, bindings);
        const mayLend = this.resolverOf(file).semantics.hasSmartPointers && optionsOf(type).includes(OUTSIDE_VALUE);
        if (mayLend && typeArguments.some((it) => it !== OUTSIDE_VALUE)) return UNKNOWN_VALUE;
        return this.#instance(type, typeArguments);
      }
      case Op.Call:
        return this.#calls.result(this.#outlined(file, a, bindings), { file, args: b, typeArguments: c, bindings });
      case Op.Parameter:
        return this.#calls.parameter(this.#outlined(file, a), b, { file, args: c, typeArguments: EMPTY, bindings });
      case Op.Await:
        return this.#await(this.evaluate(file, a, bindings), file);
      case Op.Union:
        return this.#union(file, expr, bindings);
      case Op.Preferred: {
        const first = this.evaluate(file, a, bindings);
        const isLacking = c === 1 ? first === NOTHING_VALUE : first === UNKNOWN_VALUE || first === OPAQUE;
        return isLacking ? this.evaluate(file, b, bindings) : first;
      }
      case Op.Function:
        return { kind: 'function', file, expr, bindings };
      case Op.Record:
        return { kind: 'record', file, expr, bindings };
      case Op.Field:
        return this.evaluate(file, b, bindings);
      case Op.TypeParameter: {
        const bound = boundValue(bindings, expressions.name(expr));
        return bound && bound !== UNKNOWN_VALUE ? bound : this.evaluate(file, b, bindings);
      }
      case Op.Super:
        return this.#super(this.evaluate(file, a, bindings));
      default:
        return UNKNOWN_VALUE;
    }
  }

  #outlined(file: SourceFile, expr: Expr, bindings?: Bindings): Value {
    const value = this.evaluate(file, expr, bindings);
    return ((value === OUTSIDE_VALUE || value === OPAQUE) && this.resolverOf(file).outlineOf?.(file, expr)) || value;
  }

  #lookup(file: SourceFile, name: string, receivers: Expr, want: number): Value {
    const { expressions } = file;
    let isOpen = false;
    let misfit: Value | undefined;
    for (let cell = receivers; cell !== EMPTY; cell = expressions.tail(cell)) {
      const found = this.findMember(this.evaluate(file, expressions.head(cell)), name, want, file);
      if (found === UNKNOWN_VALUE) isOpen = true;
      else if (found && this.#members.isMisfit(found, want, file)) misfit ??= found;
      else if (found && found !== OPAQUE) return isOpen ? union(found, BY_NAME) : found;
    }
    const found = this.resolverOf(file).lookup(file, name, want, receivers);
    if (misfit && symbolsOf(found).length === 0) return isOpen ? union(misfit, BY_NAME) : misfit;
    if (!isOpen) return found;
    return found === OUTSIDE_VALUE || found === OPAQUE ? UNKNOWN_VALUE : union(found, BY_NAME);
  }

  /** A member that a known type lacks may belong to a subtype, unless the type is a standard one. */
  #member(receiver: Value, name: string, want: number, from: SourceFile): Value {
    const found = this.findMember(receiver, name, want, from);
    if (found) return found;
    const isStandard = (option: Option) => option.kind === 'object' && this.#isConcreteBuiltin(option.symbol);
    return optionsOf(this.dereference(receiver)).every(isStandard) ? OPAQUE : UNKNOWN_VALUE;
  }

  #isConcreteBuiltin(symbol: SymbolId): boolean {
    return this.program.fileOf(symbol).role === 'prelude' && this.program.definition(symbol).kind !== 'type';
  }

  #instance(type: Value, typeArguments: readonly Value[]): Value {
    const instances = mapOptions(withoutModules(type), (named) => {
      const isFunction = named.kind === 'symbol' && this.program.definition(named.symbol).kind === 'function';
      if (isFunction) return this.objectOf(named.symbol, typeArguments, false);
      return mapOptions(this.dereference(named), (option) => {
        if (option.kind !== 'object') return option === OPAQUE ? OUTSIDE_VALUE : option;
        const known = typeArguments.length > 0 ? typeArguments : option.typeArguments;
        return this.objectOf(option.symbol, known, false);
      });
    });
    return instances ?? UNKNOWN_VALUE;
  }

  #await(value: Value, from: SourceFile): Value {
    const settled = mapOptions(this.dereference(value), (option) => {
      if (option.kind !== 'object') return option.kind === 'outside' ? UNKNOWN_VALUE : option;
      const result = this.findMember(option, AWAITED, Want.Any, from);
      return result ? this.dereference(result) : option;
    });
    return settled ?? UNKNOWN_VALUE;
  }

  #super(instance: Value): Value {
    const supertypes = mapOptions(this.dereference(instance), (option) => {
      const all = option.kind === 'object' ? this.supertypes(option) : [];
      return unionOf(all);
    });
    return supertypes ?? UNKNOWN_VALUE;
  }
}

function areIdentical(a: readonly Value[], b: readonly Value[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
