// Finds where the name of a field or a type is used as data: where values are stored, sent, listed or printed.

import { DefinitionFlag, type Expr, Op } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Value } from '../../graph/resolve/values.ts';
import { namesakesOf } from '../../liveness/namesakes.ts';
import { referencesNamed } from '../references.ts';
import { headerOf } from './declarations.ts';
import type { Rename } from './rename.ts';
import type { Concern } from './rename-draft.ts';
import type { Subject } from './subject.ts';
import type { Transfer, ValueFlow } from './value-flow.ts';
import { ValueMatcher } from './value-matcher.ts';
import { isClass } from './values.ts';

/** What a language and its common libraries do with the names of fields and types. */
export interface DataRules {
  /** Which values show the name at run time: `instances`, only the `class` itself, or none. */
  shownBy(subject: Subject, symbol: SymbolId): 'instances' | 'class' | undefined;
  /** What stores or sends it under its name, such as `@Entity` or `its base BaseModel`. */
  mapperOfType(graph: Graph, type: SymbolId): string | undefined;
  mapperOfField(graph: Graph, field: SymbolId, holder: SymbolId): string | undefined;
  /** The serialisers that take the name of the value's type as well. */
  typeSerialisers: RegExp;
  /** Outside calls that look at no names. Any other may. */
  blindCalls: RegExp;
  /** Decorators of a function whose arguments and result are sent over the network. */
  routes: RegExp;
  /** Whether the text that is made of a value has the name. `call` is the start of the printer's call, if there is one. */
  printsName(uses: DataUses, call: string, transfer: Transfer): boolean;
  /** Whether a serialiser is told another name for it, or cannot see it. */
  hidesName(uses: DataUses, serialiser: string, value?: Value): boolean;
  /** For a value that is not ours: why its keys may become the fields of one that is. */
  whyFillsOwner: ((uses: DataUses, transfer: Transfer) => string | undefined) | undefined;
  /** Notes the uses that do not show as a value handed on. */
  noteOtherUses(uses: DataUses): void;
}

const TAKES_ERROR = /(?<![\w.])([\w.]+)\((?:\{ ?(?:\.\.\.|\w+: )?)?(?:e|ex|exc|err|error) ?[,)}]/g;
const MAX_CALL = 200;

export function noteDataUses(rename: Rename, rules: DataRules): void {
  const { subject, instances } = rename;
  const { program, evaluator } = subject.graph;
  const symbols = [...subject.symbols].filter((it) => {
    const { kind } = program.definition(it);
    return (
      (isTypeKind(kind) || (kind === 'field' && evaluator.holderOf(it) !== NO_SYMBOL)) && rules.shownBy(subject, it)
    );
  });
  if (!instances || symbols.length === 0) return;
  const uses = new DataUses(rename, rules, instances, symbols);
  for (const symbol of symbols) uses.noteDeclaration(symbol);
  for (const transfer of instances.transfers()) uses.noteTransfer(transfer);
  rules.noteOtherUses(uses);
}

/** No serialiser of an instance sees the fields of its class, other than an enum's constants. */
export function shownUnlessStatic(
  { graph: { program, evaluator } }: Subject,
  symbol: SymbolId,
): 'instances' | undefined {
  const { kind, flags } = program.definition(symbol);
  const isStatic = kind === 'field' && flags & DefinitionFlag.Static;
  return isStatic && program.definition(evaluator.holderOf(symbol)).kind !== 'enum' ? undefined : 'instances';
}

/** An enum's ordinary fields have a type or a keyword before their name. */
export function isEnumConstant(graph: Graph, symbol: SymbolId): boolean {
  const { kind, start, nameStart } = graph.program.definition(symbol);
  if (kind !== 'field' || graph.program.definition(graph.evaluator.holderOf(symbol)).kind !== 'enum') return false;
  return /^$|^[@#]/.test(headerOf(graph, symbol).slice(0, nameStart - start));
}

export class DataUses {
  readonly rename: Rename;
  readonly graph: Graph;
  readonly flow: ValueFlow;
  readonly instances: ValueMatcher;
  /** The fields or types whose name is shown, and the first of them. */
  readonly symbols: readonly SymbolId[];
  readonly symbol: SymbolId;
  /** The type that is renamed, or whose field is. */
  readonly type: SymbolId;
  readonly isType: boolean;
  readonly isConstant: boolean;
  /** It is a field that instances show. */
  readonly isInstanceField: boolean;
  readonly #rules: DataRules;

  constructor(rename: Rename, rules: DataRules, flow: ValueFlow, symbols: readonly SymbolId[]) {
    const { graph } = rename.subject;
    this.rename = rename;
    this.graph = graph;
    this.flow = flow;
    this.instances = new ValueMatcher(graph, rename.values.model, [...flow.matcher.symbols], 'instances');
    this.symbols = symbols;
    this.symbol = symbols[0]!;
    this.isType = isTypeKind(graph.program.definition(this.symbol).kind);
    this.type = this.isType ? this.symbol : graph.evaluator.holderOf(this.symbol);
    this.isConstant = isEnumConstant(graph, this.symbol);
    this.isInstanceField = !this.isType && rules.shownBy(rename.subject, this.symbol) === 'instances';
    this.#rules = rules;
  }

  note(file: SourceFile, offset: number, reason: string, concern: Concern = 'exposed'): void {
    this.rename.isUsedAsData = true;
    this.rename.draft.doubt(file.path, offset, concern, reason);
  }

  noteDeclaration(symbol: SymbolId): void {
    const { program } = this.graph;
    const mapper = this.#mapperOf(symbol);
    const reason = `${mapper} may store it, send it or generate code under its name`;
    if (mapper) this.note(program.fileOf(symbol), program.definition(symbol).nameStart, reason, 'declared');
  }

  noteTransfer(transfer: Transfer): void {
    const reason = this.#reasonFor(transfer);
    if (reason) this.note(transfer.file, transfer.flow.offset, reason);
  }

  /** Reads of the members that list a value's fields, or that give an enum's constants as text or find one by it. */
  noteMembers(fieldLists: RegExp, constantNames: RegExp): void {
    if (this.isType) return;
    const names = this.isConstant ? constantNames : fieldLists;
    for (const { file, expr, offset } of referencesNamed(this.graph, this.rename.subject.home.family, names))
      if (this.flow.has(file, offset) && this.#isReadFromOwner(file, expr, offset))
        this.note(file, offset, `${file.expressions.name(expr)} here reads its name at run time`);
  }

  /** A value is sent by a route that takes or returns it, and stored with an entity that holds it. */
  noteSignatures(): void {
    const { program, evaluator } = this.graph;
    if (!this.isInstanceField || this.#rules.hidesName(this, '')) return;
    for (const symbol of this.flow.symbols()) {
      const { kind, name, decorators, nameStart } = program.definition(symbol);
      const route = decorators.find((it) => this.#rules.routes.test(it));
      const isOther = kind === 'field' && evaluator.holderOf(symbol) !== this.type;
      const mapper = isOther ? this.#mapperOf(symbol) : route && `@${route}`;
      if (mapper && this.flow.matcher.isInSignatureOf(symbol))
        this.note(program.fileOf(symbol), nameStart, `${mapper} may store or send it under its name, through ${name}`);
    }
  }

  /** An error is caught far from where it is thrown, as anything at all. The pattern's group, if any, is a callee. */
  noteCaughtErrors(pattern = TAKES_ERROR): void {
    if (!this.isInstanceField || !namesakesOf(this.graph).isError(this.type)) return;
    for (const { file, offset, group: call } of this.search(pattern))
      if (call === undefined || (this.rename.values.serialisers.test(call) && !this.#rules.hidesName(this, call)))
        this.note(file, offset, 'a caught error is stored or sent here, with the names of its fields');
  }

  /** The matches in the language's files, other than tests. */
  *search(pattern: RegExp): Generator<{ file: SourceFile; offset: number; group: string | undefined }> {
    const { graph, home } = this.rename.subject;
    for (const file of graph.files.filter((it) => it.family === home.family && it.role !== 'test'))
      for (const match of graph.texts.read(file.path).matchAll(pattern))
        yield { file, offset: match.index, group: match[1] };
  }

  #mapperOf(symbol: SymbolId): string | undefined {
    const { graph } = this;
    if (isTypeKind(graph.program.definition(symbol).kind)) return this.#rules.mapperOfType(graph, symbol);
    const holder = graph.evaluator.holderOf(symbol);
    return holder === NO_SYMBOL ? undefined : this.#rules.mapperOfField(graph, symbol, holder);
  }

  #isReadFromOwner(file: SourceFile, member: Expr, offset: number): boolean {
    const { evaluator } = this.graph;
    if (file.expressions.op(member) !== Op.Member) return this.flow.typeAround(file, offset) === this.type;
    const receiver = file.expressions.object(member);
    const object = evaluator.evaluate(file, receiver);
    const mayBePlain = this.isConstant && this.rename.values.model.constantsHoldValues;
    if (mayBePlain && evaluator.dereference(object).kind === 'outside') return true;
    return this.flow.matcher.is(object) || this.flow.isDerived(file, offset, receiver);
  }

  #reasonFor(transfer: Transfer): string | undefined {
    const { file, flow, value, relation, callee } = transfer;
    const { graph, isType } = this;
    const rules = this.#rules;
    const { printers, serialisers } = this.rename.values;
    if (!isType && !this.isInstanceField && !isClass(graph, value)) return undefined;
    if (flow.into === 'arguments' || relation === 'unrelated')
      return isType ? undefined : rules.whyFillsOwner?.(this, transfer);
    const isPrinted = (call: string) => file.role !== 'test' && rules.printsName(this, call, transfer);
    if (flow.into === 'text') return isPrinted('') ? 'its name is printed here' : undefined;
    if (flow.into === 'keys') return isType ? undefined : 'this loop lists it by its name';
    if (flow.into !== 'call' || callee === 'own') return undefined;
    if (printers.test(flow.name)) {
      const call = graph.texts.read(file.path).slice(Math.max(flow.callee, flow.offset - MAX_CALL), flow.offset);
      return isPrinted(call) ? `${flow.name} prints its name` : undefined;
    }
    // A string that follows says which member is read, and is judged by itself.
    if (flow.isBeforeString) return undefined;
    if ((isType ? rules.typeSerialisers : serialisers).test(flow.name))
      return rules.hidesName(this, flow.name, value) ? undefined : `${flow.name} may store or send it under its name`;
    const isOpen = callee === 'other' && !isType && !rules.blindCalls.test(flow.name) && this.instances.holds(value);
    return isOpen ? `${flow.name} is outside code, which may read it by its name` : undefined;
  }
}
