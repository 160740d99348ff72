// What a value holds, and what an expression or a variable without a type could be made of.

import { ELEMENT, EMPTY, type Expr, Op, SELF, Use } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { type Closure, optionsOf, symbolsOf, type Value } from '../../graph/resolve/values.ts';
import type { ValueRules } from './value-rules.ts';

const TOP_TYPE = /^(?:any|Any|Object)$/;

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

/** Whether it may be a class itself, and not an instance. */
export function isClass({ evaluator }: Graph, value: Value): boolean {
  return optionsOf(evaluator.dereference(value)).some((it) => it.kind === 'object' && it.isStatic);
}

/** A call whose result is known, and a member that its object declares, are not what they are made from. */
export function standsAlone(graph: Graph, rules: ValueRules, file: SourceFile, expr: Expr): boolean {
  const { program, evaluator } = graph;
  const { expressions } = file;
  const value = evaluator.evaluate(file, expr);
  if (expressions.op(expr) === Op.Call)
    return !isUntyped(graph, value) || rules.givesPlainData.test(expressions.name(expressions.callee(expr)));
  if (expressions.op(expr) !== Op.Member) return false;
  const name = expressions.name(expr);
  const object = evaluator.dereference(evaluator.evaluate(file, expressions.object(expr)));
  const known = rules.model.standsAlone(file, expr, object);
  if (known !== undefined) return known;
  const isStandard = object.kind === 'object' && program.fileOf(object.symbol).role === 'prelude';
  if (name === 'length' || (isStandard && name === 'size')) return true;
  // A tuple is a record whose keys are numbers.
  const isItem = name === ELEMENT || /^\d+$/.test(name);
  if (object.kind === 'record') return expressions.op(expressions.object(expr)) !== Op.Record && !isItem;
  return symbolsOf(value).some((it) => program.fileOf(it).role !== 'prelude');
}

export function holdsValueAt(op: Op, at: number): boolean {
  return op === Op.Field
    ? at === 1
    : op === Op.Union || (at === 0 && (op === Op.Member || op === Op.List || op === Op.Call));
}

/** A collection or a field without a type, in which one region may leave the value for another. */
export function isStore(graph: Graph, symbol: SymbolId, use: number): boolean {
  const { kind } = graph.program.definition(symbol);
  if (kind !== 'variable' && kind !== 'field') return false;
  const held = heldBy(graph, symbol);
  const isUnset = held.kind === 'nothing' || (isUntyped(graph, held, 0) && (kind === 'field' || use === Use.Write));
  return isUnset || isOpenCollection(graph, held);
}

export function isOpenCollection(graph: Graph, value: Value): boolean {
  return optionsOf(graph.evaluator.dereference(value)).some(
    (it) => (it.kind === 'record' || it.kind === 'object') && isUntyped(graph, it, 1),
  );
}

export function givesLiteral(graph: Graph, value: Value, depth = 3): boolean {
  return optionsOf(graph.evaluator.dereference(value)).some((it) => {
    if (it.kind === 'record') return true;
    const parts = it.kind === 'function' ? partsOf(graph, it).slice(-1) : it.kind === 'object' ? it.typeArguments : [];
    return depth > 0 && parts.some((part) => givesLiteral(graph, part, depth - 1));
  });
}
