// Tells which values hold what a rename concerns: an instance of some types, or one function or class itself.
import { EMPTY, type Expr, Op, SELF } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { type Closure, type Option, optionsOf, type Value } from '../../graph/resolve/values.ts';
import { satisfiedBy } from './family.ts';

const TOP_TYPE = /^(?:any|Any|Object)$/;

export class Carriers {
  /** The types, or the function. */
  readonly symbols: ReadonlySet<SymbolId>;
  /** What is sought of a class: its instances, the class itself, or either. */
  readonly sought: 'instances' | 'itself' | 'either';
  readonly #graph: Graph;
  /** A value that is declared as one of these may be an instance too. */
  readonly bases: ReadonlySet<SymbolId>;
  readonly #signatures: ReadonlySet<string>;
  readonly #containers = new Set<SymbolId>();
  /** Types that were searched to the end in vain. */
  readonly #barren = new Set<SymbolId | string>();

  constructor(graph: Graph, symbols: readonly SymbolId[], sought: Carriers['sought']) {
    this.#graph = graph;
    this.symbols = new Set(symbols);
    this.sought = sought;
    this.#signatures = new Set(
      symbols.map((it) => closureKey({ file: graph.program.fileOf(it), expr: graph.program.definition(it).value })),
    );
    const bases = new Set<SymbolId>();
    // What a Go struct embeds is a part of it, and cannot stand for it.
    const related = new Set(
      symbols.filter(
        (it) => graph.program.fileOf(it).language !== 'go' || graph.program.definition(it).kind === 'interface',
      ),
    );
    for (const type of related)
      for (const base of graph.hierarchy.parents(type)) if (!related.has(base) && related.add(base)) bases.add(base);
    // Go declares no implementations, so an interface may hold whatever has its methods.
    for (const symbol of symbols.filter((it) => graph.program.fileOf(it).language === 'go'))
      for (const method of graph.evaluator.ownMembers(symbol).flatMap(satisfiedBy(graph)))
        bases.add(graph.program.parent(method));
    this.bases = bases;
  }

  /** Notes that the type has been seen to keep one in a field that has no type. */
  addContainer(type: SymbolId): void {
    this.#containers.add(type);
    this.#barren.clear();
  }

  is(value: Value): boolean {
    return this.#options(value).some((it) => this.#isSought(it));
  }

  /** Whether it is one, or has one among its elements, entries or fields. */
  holds(value: Value): boolean {
    const seen = new Set<SymbolId | string>();
    const queue = [value];
    const met = new Set(queue);
    for (const next of queue) {
      for (const option of this.#options(next)) {
        if (
          this.#isSought(option) ||
          (option.kind === 'object' && !option.isStatic && this.#containers.has(option.symbol))
        )
          return true;
        const key = option.kind === 'object' ? option.symbol : 'expr' in option ? closureKey(option) : undefined;
        const isNew = key !== undefined && !seen.has(key) && !this.#barren.has(key);
        const parts = [
          ...(option.kind === 'object' ? option.typeArguments : []),
          ...(isNew ? this.#parts(option) : []),
        ];
        for (const part of parts) if (!met.has(part) && met.add(part)) queue.push(part);
        if (isNew && !(option.kind === 'object' && option.isStatic)) seen.add(key);
      }
    }
    for (const key of seen) if (typeof key === 'number') this.#barren.add(key);
    return false;
  }

  /** Whether a function takes or returns one, or a variable or an alias holds one, even inside a dependency's generic type. */
  isInSignatureOf(symbol: SymbolId): boolean {
    const { program, evaluator } = this.#graph;
    const file = program.fileOf(symbol);
    const { expressions } = file;
    const { kind, value, supertypes } = program.definition(symbol);
    const held = isTypeKind(kind) ? evaluator.objectOf(symbol, [], false) : heldBy(this.#graph, symbol);
    if (
      optionsOf(held).some((it) =>
        (it.kind === 'function' ? partsOf(this.#graph, it) : [it]).some((part) => this.holds(part)),
      )
    )
      return true;
    const written = new Set([value, supertypes]);
    for (const expr of written) {
      const op = expressions.op(expr);
      if (op === Op.Instance && this.holds(evaluator.evaluate(file, expr))) return true;
      if (op === Op.Instance || op === Op.Field) written.add(expressions.operand(expr, 1));
      else if (op === Op.Function || op === Op.List || op === Op.Union)
        written.add(expressions.operand(expr, 0)).add(expressions.operand(expr, 1));
    }
    return false;
  }

  /** The name of another function or class stands for that one alone, whatever it looks like or extends. */
  #options(value: Value): Option[] {
    const { program, evaluator } = this.#graph;
    return optionsOf(value).flatMap((option) => {
      // A constant of an enum is an instance of it, whatever value it is given.
      const holder = option.kind === 'symbol' ? program.parent(option.symbol) : NO_SYMBOL;
      const isConstant =
        option.kind === 'symbol' &&
        this.symbols.has(holder) &&
        program.definition(holder).kind === 'enum' &&
        program.definition(option.symbol).kind === 'field' &&
        program.fileOf(holder).language === 'python';
      if (isConstant) return evaluator.objectOf(holder, [], false);
      const kind =
        option.kind === 'symbol' && !this.symbols.has(option.symbol) && program.definition(option.symbol).kind;
      const isNamed = kind && (isCallableKind(kind) || isTypeKind(kind)) && !isGetter(this.#graph, option);
      return isNamed ? [] : optionsOf(evaluator.dereference(option));
    });
  }

  #isSought(option: Option): boolean {
    if (option.kind === 'object')
      return (
        this.sought !== (option.isStatic ? 'instances' : 'itself') &&
        (this.symbols.has(option.symbol) || this.bases.has(option.symbol))
      );
    if (option.kind !== 'function' || this.sought !== 'itself') return false;
    return this.#signatures.has(closureKey(option));
  }

  #parts(option: Option): Value[] {
    const { program, evaluator } = this.#graph;
    if (option.kind === 'record') return partsOf(this.#graph, option);
    if (option.kind !== 'object' || option.isStatic || program.fileOf(option.symbol).role === 'prelude') return [];
    const fields = evaluator.ownMembers(option.symbol).filter((it) => program.definition(it).kind === 'field');
    return [...evaluator.supertypes(option), ...fields.map((it) => heldBy(this.#graph, it))];
  }
}

/** What a variable or a field holds, or a function's signature. */
export function heldBy({ program, evaluator }: Graph, symbol: SymbolId): Value {
  return evaluator.dereference(evaluator.evaluate(program.fileOf(symbol), program.definition(symbol).value));
}

/** A record's entries, or a function's parameters and then its result. */
export function partsOf({ evaluator }: Graph, { file, expr, bindings }: Closure): Value[] {
  const { expressions } = file;
  const parts = expressions.entries(expr);
  if (expressions.op(expr) === Op.Function) parts.push(expressions.result(expr));
  return parts.map((it) => evaluator.evaluate(file, it, bindings));
}

/** Whether the graph cannot tell what the value is, or what the collection or the record has in it. */
export function isUntyped(graph: Graph, value: Value, depth = 2): boolean {
  const { program, evaluator } = graph;
  return optionsOf(evaluator.dereference(value)).some((option) => {
    if (option.kind === 'unknown' || option.kind === 'opaque') return true;
    if (option.kind !== 'object' && option.kind !== 'record') return false;
    const standard =
      option.kind === 'object' && program.fileOf(option.symbol).role === 'prelude' && program.definition(option.symbol);
    if (standard && TOP_TYPE.test(standard.name)) return true;
    if (depth === 0) return false;
    const parts = option.kind === 'object' ? option.typeArguments : partsOf(graph, option);
    const isBare = parts.length === 0 && (option.kind === 'record' || (standard && standard.typeParameters !== EMPTY));
    return isBare || parts.some((it) => isUntyped(graph, it, depth - 1));
  });
}

/** Whether the expression is declared as the type that everything is, or as a type parameter. */
export function isTopType({ expressions }: SourceFile, expr: Expr): boolean {
  const op = expressions.op(expr);
  return op === Op.TypeParameter
    ? expressions.name(expr) !== SELF
    : op === Op.Instance && TOP_TYPE.test(expressions.path(expr));
}

/** A JavaScript getter is a method whose value is its result. */
function isGetter({ program }: Graph, option: Option): boolean {
  if (option.kind !== 'symbol') return false;
  const { family, expressions } = program.fileOf(option.symbol);
  const { kind, value } = program.definition(option.symbol);
  return option.isAccessor || (family === 'javascript' && kind === 'method' && expressions.op(value) !== Op.Function);
}

function closureKey({ file, expr }: Pick<Closure, 'file' | 'expr'>): string {
  return `${file.id} ${expr}`;
}
