// Finds the code that may have a value: what names its type, and whatever it is passed or returned to from there.

import { type Expr, type Flow, isListing, Op, UNKNOWN, Use } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { operandKinds } from '../../graph/operands.ts';
import { isCallableKind, isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { type Closure, optionsOf, symbolsOf, type Value } from '../../graph/resolve/values.ts';
import { bindingsOf, receiverAt, referencesByOffset, referencesNamed, usesOf } from '../references.ts';
import { bodiesOf, type CalleeSort, type Channel, calleesAt, channelOf, listenersOf, makersOf } from './callees.ts';
import { fileOfRegion, flowsIn, type Region, regionAt, regionOf, typeArgumentsByCallee, usedBy } from './regions.ts';
import type { ValueMatcher } from './value-matcher.ts';
import type { ValueRules } from './value-rules.ts';
import {
  givesLiteral,
  heldBy,
  holdsValueAt,
  isClass,
  isOpenCollection,
  isStore,
  isTopType,
  isUntyped,
  partsOf,
  standsAlone,
} from './values.ts';

/** A place that hands a value on. */
export interface Transfer {
  file: SourceFile;
  flow: Flow;
  value: Value;
  /** The value is `known` to hold it, has no type but is `derived` from what does, or is `unrelated` to it. */
  relation: 'known' | 'derived' | 'unrelated';
  callee: CalleeSort | undefined;
}

const STORING_CALLS = /\.(?:push|unshift|append\w*|extend|insert|add\w*|set|put\w*|setdefault|update)$/;
const RENDERS = /Execute|[rR]ender|HTML/;

export class ValueFlow {
  readonly matcher: ValueMatcher;
  readonly #graph: Graph;
  readonly #rules: ValueRules;
  readonly #regions = new Set<Region>();
  /** Regions that take the value as an argument without a type. */
  readonly #given = new Set<Region>();
  /** Regions that put it into a collection or a field. */
  readonly #storing = new Set<Region>();
  /** Functions that may return it, and variables that may hold it, though their types do not say so. */
  readonly #untypedSources = new Set<SymbolId>();
  readonly #typedSources = new Set<SymbolId>();
  /** The members of other objects to which it is assigned, and the methods that return it. */
  readonly #assignedMembers = new Set<string>();
  readonly #channels = new Set<Channel>();
  readonly #called = new Set<SymbolId>();
  readonly #pending = new Set<Region>();
  readonly #transfers = new Map<Flow, Transfer>();
  #suppliers: Set<Region> | undefined;
  #escapes = false;

  private constructor(graph: Graph, rules: ValueRules, matcher: ValueMatcher) {
    this.#graph = graph;
    this.#rules = rules;
    this.matcher = matcher;
  }

  static async of(graph: Graph, rules: ValueRules, matcher: ValueMatcher, signal?: AbortSignal): Promise<ValueFlow> {
    const found = new ValueFlow(graph, rules, matcher);
    for (const symbol of matcher.symbols) found.#start(symbol);
    for (const base of matcher.sought === 'itself' ? [] : matcher.bases) {
      found.#addMembers(base);
      found.#addSource(base, found.#typedSources);
    }
    // A region is read again whenever it has one more way to come by the value.
    for (const region of found.#pending) {
      signal?.throwIfAborted();
      found.#pending.delete(region);
      await found.#follow(region);
    }
    return found;
  }

  /** Whether the value goes where it cannot be followed, so that it may turn up anywhere. */
  get escapes(): boolean {
    return this.#escapes;
  }

  /** Whether it is handed to a template, or to a function that takes anything and may hand it to one. */
  losesType(): boolean {
    return [...this.transfers()].some(({ file, flow, relation, callee }) => {
      if (flow.into !== 'call' || relation === 'unrelated') return false;
      const takesAny = (it: SymbolId) => this.#given.has(it);
      return callee === 'own'
        ? relation === 'known' && calleesAt(this.#graph, file, flow.callee).own.some(takesAny)
        : RENDERS.test(flow.name);
    });
  }

  /** Each place that it reaches and that hands a value on. */
  transfers(): Iterable<Transfer> {
    return this.#transfers.values();
  }

  /** The definitions that it reaches. */
  symbols(): SymbolId[] {
    return [...this.#regions].filter((it) => it >= 0);
  }

  /** The calls in it that name ours as a type argument, by the offset and the name of the callee. */
  *typedCalls(): Generator<{ file: SourceFile; offset: number; name: string }> {
    for (const file of new Set([...this.#regions].map((it) => fileOfRegion(this.#graph, it))))
      for (const [offset, reference] of referencesByOffset(file))
        if (this.has(file, offset) && this.#isTypeArgument(file, offset))
          yield { file, offset, name: file.expressions.name(file.facts.references.expr(reference)) };
  }

  has(file: SourceFile, offset: number): boolean {
    return this.#regions.has(regionAt(file, offset));
  }

  /** Whether an expression that is written at the offset has no type, and is made from what holds the value. */
  isDerived(file: SourceFile, offset: number, expr: Expr): boolean {
    const graph = this.#graph;
    const { expressions } = file;
    const region = regionAt(file, offset);
    const value = graph.evaluator.evaluate(file, expr);
    if (!this.#regions.has(region) || !(isUntyped(graph, value) || isTopType(file, expr))) return false;
    const parts = new Set([expr]);
    for (const part of parts) {
      const held = graph.evaluator.evaluate(file, part);
      const isArgument = part === UNKNOWN || (expressions.op(part) === Op.Parameter && isUntyped(graph, held, 0));
      if (this.#given.has(region) && (isArgument || isTopType(file, part))) return true;
      if (this.matcher.holds(held) || symbolsOf(held).some((it) => this.#untypedSources.has(it))) return true;
      if (expressions.op(part) === Op.Member && this.#assignedMembers.has(expressions.name(part))) return true;
      if (this.#storing.has(region) && isOpenCollection(graph, held)) return true;
      // A loop or a pattern at the top of a file declares variables, which are regions apart from their statement.
      for (const it of isUntyped(graph, held, 0) ? symbolsOf(held) : []) {
        const { kind, value: initial } = graph.program.definition(it);
        if (kind === 'variable' && graph.program.fileOf(it) === file) parts.add(initial);
      }
      const isInstance = this.matcher.sought === 'itself' && expressions.op(part) === Op.Instance;
      if (isInstance || standsAlone(graph, this.#rules, file, part)) continue;
      [...operandKinds(expressions, part)].forEach((kind, at) => {
        // The empty list shares its row with what is unknown, and only an object or an entry can be that.
        const inner = expressions.operand(part, at);
        if (kind === 'e' && (inner !== UNKNOWN || holdsValueAt(expressions.op(part), at))) parts.add(inner);
      });
    }
    return false;
  }

  /** Whether an object that is written here could be brought to code that has the value. */
  isSuppliedBy(file: SourceFile, offset: number): boolean {
    this.#suppliers ??= this.#findSuppliers();
    return this.#suppliers.has(regionAt(file, offset));
  }

  typeAround(file: SourceFile, offset: number): SymbolId {
    const region = regionAt(file, offset);
    return region < 0 ? NO_SYMBOL : this.#graph.evaluator.holderOf(region);
  }

  #start(symbol: SymbolId): void {
    const graph = this.#graph;
    const { program } = graph;
    const wantsInstances = this.matcher.sought !== 'itself';
    this.#enter(regionOf(graph, symbol));
    if (wantsInstances) this.#addMembers(symbol);
    this.#forEachUser(symbol, 'exact', (region, use) => (wantsInstances || use === Use.Value) && this.#enter(region));
    this.#forEachUser(symbol, 'possible', (region) => this.#enter(region, this.#given));
    // A decorator is given what it decorates, and a metaclass each class that is made with it.
    const { kind, decorators, nameStart, signatureEnd } = program.definition(symbol);
    for (const { symbol: used, offset, use } of usedBy(graph, regionOf(graph, symbol))) {
      const isMetaclass = kind === 'class' && use === Use.Value && offset < signatureEnd;
      if ((use === Use.Decorator && offset < nameStart) || isMetaclass)
        for (const body of bodiesOf(graph, this.#rules.model, used)) this.#enter(regionOf(graph, body), this.#given);
    }
    this.#escapes ||= decorators.some((it) => this.#rules.mapsFields.test(it));
  }

  /** Whatever uses a member has an instance. */
  #addMembers(type: SymbolId): void {
    for (const member of this.#graph.evaluator.ownMembers(type)) {
      this.#enter(regionOf(this.#graph, member));
      this.#addSource(member, this.#typedSources);
    }
  }

  async #follow(region: Region): Promise<void> {
    const graph = this.#graph;
    const file = fileOfRegion(graph, region);
    const flows = (await flowsIn(graph, file)).get(region) ?? [];
    for (const flow of flows) {
      const value = graph.evaluator.evaluate(file, flow.value);
      const isKnown = this.matcher.holds(value);
      const relation = isKnown ? 'known' : this.isDerived(file, flow.offset, flow.value) ? 'derived' : 'unrelated';
      const callees = 'callee' in flow ? calleesAt(this.#graph, file, flow.callee) : undefined;
      this.#transfers.set(flow, { file, flow, value, relation, callee: callees?.sort });
      if (relation === 'unrelated') continue;
      for (const callee of callees?.own ?? []) this.#give(callee);
      if (isKnown || flow.into === 'call') await this.#followIndirect(file, flow, callees?.sort === 'local');
      if (flow.into === 'result' && region >= 0) this.#addSource(region, this.#untypedSources);
      const name = 'name' in flow ? flow.name : '';
      const isStored =
        flow.into === 'slot' || flow.into === 'elsewhere' || (callees?.sort !== 'own' && STORING_CALLS.test(name));
      if (isStored) this.#enter(region, this.#storing);
      const isLost = flow.into === 'elsewhere' || callees?.sort === 'local' || callees?.sort === 'other';
      // A function that is given the class may return a subclass of it, as a mixin does.
      if (callees?.sort === 'own' && isClass(graph, value)) this.#escapes = true;
      const { printers, serialisers, keepsNothing } = this.#rules;
      if (isLost && ![printers, serialisers, keepsNothing].some((it) => it.test(name))) this.#escapes = true;
    }
    this.#followCallbacks(file, flows);
    for (const { symbol, offset, use } of usedBy(graph, region)) {
      if (this.#isTypeArgument(file, offset))
        for (const it of [symbol, ...graph.program.children(symbol)]) this.#enter(regionOf(graph, it), this.#given);
      // Any argument that the graph does not have may be ours.
      if (this.#rules.model.hidesArguments && use === Use.Call) this.#give(symbol);
      const isFilled =
        this.#storing.has(region) || (use === Use.Write && graph.program.definition(symbol).kind === 'variable');
      if (isFilled && isStore(graph, symbol, use)) this.#addStore(symbol);
    }
    // A field is declared where it is first assigned, which is no use of it.
    for (const field of this.#storing.has(region) && region >= 0 ? this.#fieldsDeclaredIn(region) : [])
      if (isStore(graph, field, Use.Write)) this.#addStore(field);
    if (region >= 0) this.#followResult(region);
  }

  async #followIndirect(file: SourceFile, flow: Flow, isLocal: boolean): Promise<void> {
    const graph = this.#graph;
    if (flow.into === 'elsewhere' && flow.member !== '') this.#addAssignedMember(file, flow.member);
    // One function's callbacks, and one event's listeners, are found once.
    const channel = flow.into === 'call' ? channelOf(graph, file, flow, isLocal) : undefined;
    if (channel === undefined || this.#channels.has(channel)) return;
    this.#channels.add(channel);
    for (const it of await listenersOf(graph, file, channel))
      if (it.isNamed) this.#give(it.region);
      else this.#enter(it.region, this.#given);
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
        (this.matcher.holds(evaluator.evaluate(file, receiver)) || this.isDerived(file, callee, receiver));
      const others = args.filter((it) => this.#transfers.get(it)!.relation === 'unrelated');
      for (const flow of isOnOurs || others.length < args.length ? others : []) {
        const transfer = this.#transfers.get(flow)!;
        for (const it of symbolsOf(transfer.value)) if (heldBy(this.#graph, it).kind === 'function') this.#give(it);
        const name = file.expressions.op(flow.value) === Op.Call ? '' : file.expressions.path(flow.value);
        if (this.#rules.serialisers.test(name) && symbolsOf(transfer.value).length === 0)
          this.#transfers.set(flow, { ...transfer, flow: { ...flow, name }, relation: 'derived', callee: 'other' });
      }
    }
  }

  /** Whether the name at the offset is called with a type argument that holds ours, as in `read<User>(text)`. */
  #isTypeArgument(file: SourceFile, offset: number): boolean {
    const callee = file.facts.references.expr(referencesByOffset(file).get(offset)!);
    const holds = (it: Expr) => this.matcher.holds(this.#graph.evaluator.evaluate(file, it));
    return typeArgumentsByCallee(file).get(callee)?.some(holds) ?? false;
  }

  #fieldsDeclaredIn(region: SymbolId): SymbolId[] {
    const { program, evaluator } = this.#graph;
    const { start, end } = program.definition(region);
    const holder = evaluator.holderOf(region);
    const isInside = (it: SymbolId) => start < program.definition(it).start && program.definition(it).start < end;
    return holder === NO_SYMBOL ? [] : program.children(holder).filter(isInside);
  }

  #addStore(store: SymbolId): void {
    if (this.#untypedSources.has(store)) return;
    this.#addSource(store, this.#untypedSources);
    const holder = this.#graph.evaluator.holderOf(store);
    if (holder === NO_SYMBOL || this.matcher.sought === 'itself') return;
    this.matcher.addContainer(holder);
    this.#addSource(holder, this.#untypedSources);
  }

  /** Those who use a region get the value from it, or must have brought it. */
  #followResult(symbol: SymbolId): void {
    const graph = this.#graph;
    const { program, evaluator, hierarchy } = graph;
    const file = program.fileOf(symbol);
    const { kind, name, value, nameStart } = program.definition(symbol);
    const result = file.expressions.op(value) === Op.Function ? file.expressions.result(value) : value;
    const givesInstances = isCallableKind(kind) && this.matcher.sought !== 'itself';
    if (givesInstances && this.matcher.holds(evaluator.evaluate(file, result))) {
      this.#enterMakers(symbol);
      // Without types, an object that is injected is known only by the names of its methods.
      const isUntypedCode = this.#rules.model.isUntypedCode(file);
      if (isUntypedCode && kind === 'method' && !this.matcher.symbols.has(evaluator.holderOf(symbol)))
        this.#addAssignedMember(file, name);
    }
    // An alias may make anything of the types that it names.
    if (kind === 'type' || this.matcher.isInSignatureOf(symbol)) {
      const holder = kind === 'field' || kind === 'constructor' ? evaluator.holderOf(symbol) : NO_SYMBOL;
      for (const it of [symbol, holder, ...hierarchy.overrideLinks(symbol)])
        if (it !== NO_SYMBOL) this.#addSource(it, this.#typedSources);
      return;
    }
    // What a function returns of its own argument goes back to the one caller that passed it, who counts it as derived.
    if (!isTypeKind(kind) && !this.#given.has(symbol) && this.isDerived(file, nameStart, result))
      this.#addSource(symbol, this.#untypedSources);
  }

  /** A callee whose parameters have names for their types has been reached already, if it can take the value. */
  #give(callee: SymbolId): void {
    const graph = this.#graph;
    if (this.#called.has(callee)) return;
    this.#called.add(callee);
    this.#enterMakers(callee);
    for (const body of bodiesOf(graph, this.#rules.model, callee)) {
      for (const option of optionsOf(heldBy(graph, body))) {
        const parameters = option.kind === 'function' ? partsOf(graph, option).slice(0, -1) : [option];
        const isOpen = ({ file, expr }: Closure) =>
          file.expressions.parameters(expr).some((it) => isTopType(file, file.expressions.fieldValue(it)));
        const takesAny =
          parameters.some((it) => isUntyped(graph, it, 1)) || (option.kind === 'function' && isOpen(option));
        if (takesAny) this.#enter(regionOf(graph, body), this.#given);
        else if (parameters.some((it) => givesLiteral(graph, it))) this.#enter(regionOf(graph, body));
      }
    }
  }

  #enterMakers(symbol: SymbolId): void {
    for (const maker of makersOf(this.#graph, this.#rules.model, symbol))
      this.#enter(regionOf(this.#graph, maker), this.#given);
  }

  /** Code that takes a member of this name from an object without a type gets the value. */
  #addAssignedMember(file: SourceFile, member: string): void {
    if (this.#assignedMembers.has(member)) return;
    this.#assignedMembers.add(member);
    for (const it of referencesNamed(this.#graph, file.family, new RegExp(`^${member}$`)))
      if (!bindingsOf(this.#graph, it.file).has(it.offset)) this.#revisit(regionAt(it.file, it.offset));
  }

  /** The regions reached, the callers of those that pass an untyped value on, and the literals that any of these use. */
  #findSuppliers(): Set<Region> {
    const graph = this.#graph;
    const suppliers = new Set(this.#regions);
    for (const { file, flow, callee } of this.transfers()) {
      const region = regionAt(file, flow.offset);
      if (region >= 0 && callee === 'own' && flow.value === UNKNOWN)
        this.#forEachUser(region, 'exact', (user) => suppliers.add(user));
    }
    for (const region of suppliers) {
      for (const { symbol } of usedBy(graph, region))
        if (givesLiteral(graph, heldBy(graph, symbol))) suppliers.add(regionOf(graph, symbol));
    }
    return suppliers;
  }

  #enter(region: Region, role: Set<Region> = this.#regions): void {
    if (role.has(region) || fileOfRegion(this.#graph, region).role === 'prelude') return;
    for (const regions of [role, this.#regions, this.#pending]) regions.add(region);
  }

  #addSource(symbol: SymbolId, sources: Set<SymbolId>): void {
    if (sources.has(symbol)) return;
    sources.add(symbol);
    this.#forEachUser(symbol, 'exact', (region) =>
      sources === this.#untypedSources ? this.#revisit(region) : this.#enter(region),
    );
  }

  #revisit(region: Region): void {
    this.#enter(region);
    if (this.#regions.has(region)) this.#pending.add(region);
  }

  #forEachUser(symbol: SymbolId, kind: 'exact' | 'possible', visit: (region: Region, use: number) => unknown): void {
    for (const { file, offset, use } of usesOf(this.#graph, symbol, kind))
      if (!isListing(use)) visit(regionAt(file, offset), use);
  }
}
