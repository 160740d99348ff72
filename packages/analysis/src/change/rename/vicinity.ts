// The code that may have a value at hand: what names its type, and whatever it is passed or returned to from there.
import { type Expr, type Flow, isListing, Op, UNKNOWN, Use } from '@reforge/parser';
import { groupBy } from '../../base/collections.ts';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { operandKinds } from '../../graph/operands.ts';
import { isCallableKind, isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf, type Value } from '../../graph/resolve/values.ts';
import { bodiesOf, type CalleeSort, calleesAt, makersOf } from './callees.ts';
import { type Carriers, heldBy, isTopType, isUntyped, partsOf } from './carriers.ts';
import { conventionsOf } from './conventions.ts';
import { receiverAt } from './receivers.ts';
import { listenersOf, type Route, readersOf, routeOf } from './relays.ts';
import {
  fileOfUnit,
  flowsIn,
  referencesByOffset,
  typeArgumentsByCallee,
  type Unit,
  unitAt,
  unitOf,
  usedBy,
} from './units.ts';
import { givesLiteral, holdsValueAt, isOpenCollection, isStore, standsAlone } from './untyped.ts';

export interface Handover {
  file: SourceFile;
  flow: Flow;
  value: Value;
  /** The value is `known` to hold it, has no type but is `derived` from what does, or is `unrelated` to it. */
  relation: 'known' | 'derived' | 'unrelated';
  callee: CalleeSort | undefined;
}

const STORING_CALLS = /\.(?:push|unshift|append\w*|extend|insert|add\w*|set|put\w*|setdefault|update)$/;
const KEEPS_NOTHING =
  /(?:^|\.)(?:isinstance|len|append|isArray|Boolean|String|expect|assert\w*|use(?:Memo|Effect|Callback|State|Ref))$/;
const RENDERS = /Execute|[rR]ender|HTML/;

export class Vicinity {
  readonly carriers: Carriers;
  readonly #graph: Graph;
  readonly #units = new Set<Unit>();
  /** Units that take the value as an argument without a type. */
  readonly #given = new Set<Unit>();
  /** Units that put it into a collection or a field. */
  readonly #storing = new Set<Unit>();
  /** Functions that may return it, and variables that may hold it, though their types do not say so. */
  readonly #untypedSources = new Set<SymbolId>();
  readonly #typedSources = new Set<SymbolId>();
  /** The members of other objects to which it is assigned, and the methods that return it. */
  readonly #slots = new Set<string>();
  readonly #routes = new Set<Route>();
  readonly #called = new Set<SymbolId>();
  readonly #pending = new Set<Unit>();
  readonly #handovers = new Map<Flow, Handover>();
  #suppliers: Set<Unit> | undefined;
  #escapes = false;

  private constructor(graph: Graph, carriers: Carriers) {
    this.#graph = graph;
    this.carriers = carriers;
  }

  static async of(graph: Graph, carriers: Carriers, signal?: AbortSignal): Promise<Vicinity> {
    const vicinity = new Vicinity(graph, carriers);
    for (const symbol of carriers.symbols) vicinity.#start(symbol);
    for (const base of carriers.sought === 'itself' ? [] : carriers.bases) {
      vicinity.#addMembers(base);
      vicinity.#addSource(base, vicinity.#typedSources);
    }
    // A unit is read again whenever it has one more way to come by the value.
    for (const unit of vicinity.#pending) {
      signal?.throwIfAborted();
      vicinity.#pending.delete(unit);
      await vicinity.#follow(unit);
    }
    return vicinity;
  }

  /** Whether the value goes where it cannot be followed, so that it may turn up anywhere. */
  get escapes(): boolean {
    return this.#escapes;
  }

  /** Whether it is handed to a template, or to a function that takes anything and may hand it to one. */
  losesType(): boolean {
    return [...this.handovers()].some(({ file, flow, relation, callee }) => {
      if (flow.into !== 'call' || relation === 'unrelated') return false;
      const takesAny = (it: SymbolId) => this.#given.has(it);
      return callee === 'own'
        ? relation === 'known' && calleesAt(this.#graph, file, flow.callee).own.some(takesAny)
        : RENDERS.test(flow.name);
    });
  }

  /** Each place in the vicinity that hands a value on. */
  handovers(): Iterable<Handover> {
    return this.#handovers.values();
  }

  /** The definitions that lie in it. */
  symbols(): SymbolId[] {
    return [...this.#units].filter((it) => it >= 0);
  }

  /** The calls in it that name ours as a type argument, by the offset and the name of the callee. */
  *typedCalls(): Generator<{ file: SourceFile; offset: number; name: string }> {
    for (const file of new Set([...this.#units].map((it) => fileOfUnit(this.#graph, it))))
      for (const [offset, reference] of referencesByOffset(file))
        if (this.has(file, offset) && this.#isTypeArgument(file, offset))
          yield { file, offset, name: file.expressions.name(file.facts.references.expr(reference)) };
  }

  has(file: SourceFile, offset: number): boolean {
    return this.#units.has(unitAt(file, offset));
  }

  /** Whether an expression that is written at the offset has no type, and is made from what holds the value. */
  isDerived(file: SourceFile, offset: number, expr: Expr): boolean {
    const graph = this.#graph;
    const { expressions } = file;
    const unit = unitAt(file, offset);
    const value = graph.evaluator.evaluate(file, expr);
    if (!this.#units.has(unit) || !(isUntyped(graph, value) || isTopType(file, expr))) return false;
    const parts = new Set([expr]);
    for (const part of parts) {
      const held = graph.evaluator.evaluate(file, part);
      const isArgument = part === UNKNOWN || (expressions.op(part) === Op.Parameter && isUntyped(graph, held, 0));
      if (this.#given.has(unit) && (isArgument || isTopType(file, part))) return true;
      if (this.carriers.holds(held) || symbolsOf(held).some((it) => this.#untypedSources.has(it))) return true;
      if (expressions.op(part) === Op.Member && this.#slots.has(expressions.name(part))) return true;
      if (this.#storing.has(unit) && isOpenCollection(graph, held)) return true;
      // A loop or a pattern at the top of a file declares variables, which are units apart from their statement.
      for (const it of symbolsOf(held))
        if (
          graph.program.fileOf(it) === file &&
          graph.program.definition(it).kind === 'variable' &&
          isUntyped(graph, held, 0)
        )
          parts.add(graph.program.definition(it).value);
      const isInstance = this.carriers.sought === 'itself' && expressions.op(part) === Op.Instance;
      if (isInstance || standsAlone(graph, file, part)) continue;
      [...operandKinds(expressions, part)].forEach((kind, at) => {
        // The empty list shares its row with what is unknown, and only an object or an entry can be that.
        const inner = expressions.operand(part, at);
        if (kind === 'e' && (inner !== UNKNOWN || holdsValueAt(expressions.op(part), at))) parts.add(inner);
      });
    }
    return false;
  }

  /** Whether an object that is written here could be brought into the vicinity. */
  isSuppliedBy(file: SourceFile, offset: number): boolean {
    this.#suppliers ??= this.#findSuppliers();
    return this.#suppliers.has(unitAt(file, offset));
  }

  typeAround(file: SourceFile, offset: number): SymbolId {
    const unit = unitAt(file, offset);
    return unit < 0 ? NO_SYMBOL : this.#graph.evaluator.holderOf(unit);
  }

  #start(symbol: SymbolId): void {
    const graph = this.#graph;
    const { program } = graph;
    const wantsInstances = this.carriers.sought !== 'itself';
    this.#enter(unitOf(graph, symbol));
    if (wantsInstances) this.#addMembers(symbol);
    this.#forEachUser(symbol, 'exact', (unit, use) => (wantsInstances || use === Use.Value) && this.#enter(unit));
    this.#forEachUser(symbol, 'possible', (unit) => this.#enter(unit, this.#given));
    // A decorator is given what it decorates, and a metaclass each class that is made with it.
    const { kind, decorators, nameStart, signatureEnd } = program.definition(symbol);
    for (const { symbol: used, offset, use } of usedBy(graph, unitOf(graph, symbol))) {
      const isMetaclass = kind === 'class' && use === Use.Value && offset < signatureEnd;
      if ((use === Use.Decorator && offset < nameStart) || isMetaclass)
        for (const body of bodiesOf(graph, used)) this.#enter(unitOf(graph, body), this.#given);
    }
    this.#escapes ||= decorators.some((it) => conventionsOf(program.fileOf(symbol)).mapsFields.test(it));
  }

  /** Whatever uses a member has an instance. */
  #addMembers(type: SymbolId): void {
    for (const member of this.#graph.evaluator.ownMembers(type)) {
      this.#enter(unitOf(this.#graph, member));
      this.#addSource(member, this.#typedSources);
    }
  }

  async #follow(unit: Unit): Promise<void> {
    const graph = this.#graph;
    const file = fileOfUnit(graph, unit);
    const flows = (await flowsIn(graph)(file)).get(unit) ?? [];
    for (const flow of flows) {
      const value = graph.evaluator.evaluate(file, flow.value);
      const isKnown = this.carriers.holds(value);
      const relation = isKnown ? 'known' : this.isDerived(file, flow.offset, flow.value) ? 'derived' : 'unrelated';
      const callees = 'callee' in flow ? calleesAt(this.#graph, file, flow.callee) : undefined;
      this.#handovers.set(flow, { file, flow, value, relation, callee: callees?.sort });
      if (relation === 'unrelated') continue;
      for (const callee of callees?.own ?? []) this.#give(callee);
      if (isKnown || flow.into === 'call') await this.#relay(file, flow, callees?.sort === 'local');
      if (flow.into === 'result' && unit >= 0) this.#addSource(unit, this.#untypedSources);
      const name = 'name' in flow ? flow.name : '';
      const isStored =
        flow.into === 'slot' || flow.into === 'elsewhere' || (callees?.sort !== 'own' && STORING_CALLS.test(name));
      if (isStored) this.#enter(unit, this.#storing);
      const isLost = flow.into === 'elsewhere' || callees?.sort === 'local' || callees?.sort === 'other';
      // A function that is given the class may return a subclass of it, as a mixin does.
      const isClass = optionsOf(graph.evaluator.dereference(value)).some((it) => it.kind === 'object' && it.isStatic);
      if (isClass && callees?.sort === 'own') this.#escapes = true;
      const { printers, serialisers } = conventionsOf(file);
      if (isLost && ![printers, serialisers, KEEPS_NOTHING].some((it) => it.test(name))) this.#escapes = true;
    }
    this.#followCallbacks(file, flows);
    for (const { symbol, offset, use } of usedBy(graph, unit)) {
      if (this.#isTypeArgument(file, offset))
        for (const it of [symbol, ...graph.program.children(symbol)]) this.#enter(unitOf(graph, it), this.#given);
      // The arguments of a call inside a Rust macro are only tokens, so any of them may be ours.
      if (file.language === 'rust' && use === Use.Call) this.#give(symbol);
      const isFilled =
        this.#storing.has(unit) || (use === Use.Write && graph.program.definition(symbol).kind === 'variable');
      if (isFilled && isStore(graph, symbol, use)) this.#addStore(symbol);
    }
    // A field is declared where it is first assigned, which is no use of it.
    for (const field of this.#storing.has(unit) && unit >= 0 ? this.#fieldsDeclaredIn(unit) : [])
      if (isStore(graph, field, Use.Write)) this.#addStore(field);
    if (unit >= 0) this.#followResult(unit);
  }

  async #relay(file: SourceFile, flow: Flow, isLocal: boolean): Promise<void> {
    const graph = this.#graph;
    if (flow.into === 'elsewhere' && flow.member !== '') this.#addSlot(file, flow.member);
    // One function's callbacks, and one event's listeners, are found once.
    const route = flow.into === 'call' ? routeOf(graph, file, flow, isLocal) : undefined;
    if (route === undefined || this.#routes.has(route)) return;
    this.#routes.add(route);
    for (const it of await listenersOf(graph, file, route))
      if (it.isNamed) this.#give(it.unit);
      else this.#enter(it.unit, this.#given);
  }

  /** In `users.map(show)` and `dumps(user, default=show)`, the function is called with what stands beside it. */
  #followCallbacks(file: SourceFile, flows: readonly Flow[]): void {
    const { evaluator } = this.#graph;
    const calls = groupBy(
      flows.flatMap((it) => (it.into === 'call' ? it : [])),
      ({ callee }) => callee,
    );
    for (const [callee, args] of calls) {
      const receiver = receiverAt(file, callee);
      const isOnOurs =
        receiver !== undefined &&
        (this.carriers.holds(evaluator.evaluate(file, receiver)) || this.isDerived(file, callee, receiver));
      const others = args.filter((it) => this.#handovers.get(it)!.relation === 'unrelated');
      for (const flow of isOnOurs || others.length < args.length ? others : []) {
        const handover = this.#handovers.get(flow)!;
        for (const it of symbolsOf(handover.value)) if (heldBy(this.#graph, it).kind === 'function') this.#give(it);
        const name = file.expressions.op(flow.value) === Op.Call ? '' : file.expressions.path(flow.value);
        if (conventionsOf(file).serialisers.test(name) && symbolsOf(handover.value).length === 0)
          this.#handovers.set(flow, { ...handover, flow: { ...flow, name }, relation: 'derived', callee: 'other' });
      }
    }
  }

  /** Whether the name at the offset is called with a type argument that holds ours, as in `read<User>(text)`. */
  #isTypeArgument(file: SourceFile, offset: number): boolean {
    const callee = file.facts.references.expr(referencesByOffset(file).get(offset)!);
    const holds = (it: Expr) => this.carriers.holds(this.#graph.evaluator.evaluate(file, it));
    return typeArgumentsByCallee(file).get(callee)?.some(holds) ?? false;
  }

  #fieldsDeclaredIn(unit: SymbolId): SymbolId[] {
    const { program, evaluator } = this.#graph;
    const { start, end } = program.definition(unit);
    const holder = evaluator.holderOf(unit);
    const isInside = (it: SymbolId) => start < program.definition(it).start && program.definition(it).start < end;
    return holder === NO_SYMBOL ? [] : program.children(holder).filter(isInside);
  }

  #addStore(store: SymbolId): void {
    if (this.#untypedSources.has(store)) return;
    this.#addSource(store, this.#untypedSources);
    const holder = this.#graph.evaluator.holderOf(store);
    if (holder === NO_SYMBOL || this.carriers.sought === 'itself') return;
    this.carriers.addContainer(holder);
    this.#addSource(holder, this.#untypedSources);
  }

  /** Those who use a unit get the value from it, or must have brought it. */
  #followResult(symbol: SymbolId): void {
    const graph = this.#graph;
    const { program, evaluator, hierarchy } = graph;
    const file = program.fileOf(symbol);
    const { kind, name, value, nameStart } = program.definition(symbol);
    const result = file.expressions.op(value) === Op.Function ? file.expressions.result(value) : value;
    if (
      isCallableKind(kind) &&
      this.carriers.sought !== 'itself' &&
      this.carriers.holds(evaluator.evaluate(file, result))
    ) {
      this.#enterMakers(symbol);
      // Without types, an object that is injected is known only by the names of its methods.
      const isUntypedCode = file.language === 'javascript' || file.language === 'python';
      if (isUntypedCode && kind === 'method' && !this.carriers.symbols.has(evaluator.holderOf(symbol)))
        this.#addSlot(file, name);
    }
    // An alias may make anything of the types that it names.
    if (kind === 'type' || this.carriers.isInSignatureOf(symbol)) {
      const holder = kind === 'field' || kind === 'constructor' ? evaluator.holderOf(symbol) : NO_SYMBOL;
      for (const it of [symbol, holder, ...hierarchy.overrideLinks(symbol)])
        if (it !== NO_SYMBOL) this.#addSource(it, this.#typedSources);
      return;
    }
    // What a function returns of its own argument goes back to the one caller that passed it, who counts it as derived.
    if (!isTypeKind(kind) && !this.#given.has(symbol) && this.isDerived(file, nameStart, result))
      this.#addSource(symbol, this.#untypedSources);
  }

  /** A callee whose parameters have names for their types is in the vicinity already, if it can take the value. */
  #give(callee: SymbolId): void {
    const graph = this.#graph;
    if (this.#called.has(callee)) return;
    this.#called.add(callee);
    this.#enterMakers(callee);
    for (const body of bodiesOf(graph, callee)) {
      for (const option of optionsOf(heldBy(graph, body))) {
        const parameters = option.kind === 'function' ? partsOf(graph, option).slice(0, -1) : [option];
        const written = option.kind === 'function' ? option.file.expressions.parameters(option.expr) : [];
        const takesAny =
          parameters.some((it) => isUntyped(graph, it, 1)) ||
          written.some(
            (it) => option.kind === 'function' && isTopType(option.file, option.file.expressions.fieldValue(it)),
          );
        if (takesAny) this.#enter(unitOf(graph, body), this.#given);
        else if (parameters.some((it) => givesLiteral(graph, it))) this.#enter(unitOf(graph, body));
      }
    }
  }

  #enterMakers(symbol: SymbolId): void {
    for (const maker of makersOf(this.#graph, symbol)) this.#enter(unitOf(this.#graph, maker), this.#given);
  }

  /** Code that takes a member of this name from an object without a type gets the value. */
  #addSlot(file: SourceFile, member: string): void {
    if (this.#slots.has(member)) return;
    this.#slots.add(member);
    for (const it of readersOf(this.#graph, file, member)) this.#revisit(unitAt(it.file, it.offset));
  }

  /** The vicinity, the callers of those in it that pass an untyped value on, and the literals that any of these use. */
  #findSuppliers(): Set<Unit> {
    const graph = this.#graph;
    const suppliers = new Set(this.#units);
    for (const { file, flow, callee } of this.handovers()) {
      const unit = unitAt(file, flow.offset);
      if (unit >= 0 && callee === 'own' && flow.value === UNKNOWN)
        this.#forEachUser(unit, 'exact', (user) => suppliers.add(user));
    }
    for (const unit of suppliers) {
      for (const { symbol } of usedBy(graph, unit))
        if (givesLiteral(graph, heldBy(graph, symbol))) suppliers.add(unitOf(graph, symbol));
    }
    return suppliers;
  }

  #enter(unit: Unit, role: Set<Unit> = this.#units): void {
    if (role.has(unit) || fileOfUnit(this.#graph, unit).role === 'prelude') return;
    for (const units of [role, this.#units, this.#pending]) units.add(unit);
  }

  #addSource(symbol: SymbolId, sources: Set<SymbolId>): void {
    if (sources.has(symbol)) return;
    sources.add(symbol);
    this.#forEachUser(symbol, 'exact', (unit) =>
      sources === this.#untypedSources ? this.#revisit(unit) : this.#enter(unit),
    );
  }

  #revisit(unit: Unit): void {
    this.#enter(unit);
    if (this.#units.has(unit)) this.#pending.add(unit);
  }

  #forEachUser(symbol: SymbolId, kind: 'exact' | 'possible', visit: (unit: Unit, use: number) => unknown): void {
    usesBySymbol(this.#graph)[kind].forEachUse(symbol, (file, reference) => {
      const { references } = file.facts;
      if (!isListing(references.use(reference)))
        visit(unitAt(file, references.offset(reference)), references.use(reference));
    });
  }
}
