// What an expression or a variable without a type could be made of.
import { ELEMENT, type Expr, Op, Use } from '@reforge/parser';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf, symbolsOf, type Value } from '../../graph/resolve/values.ts';
import { heldBy, isUntyped, partsOf } from './carriers.ts';

const GIVES_PLAIN_DATA =
  /^(?:String|Number|Boolean|stringify|keys|join|toString|includes|str|repr|format|len|dumps|Marshal\w*|_?asdict|vars)$/;

/** A call whose result is known, and a member that its object declares, are not what they are made from. */
export function standsAlone(graph: Graph, file: SourceFile, expr: Expr): boolean {
  const { program, evaluator } = graph;
  const { expressions } = file;
  const value = evaluator.evaluate(file, expr);
  if (expressions.op(expr) === Op.Call)
    return !isUntyped(graph, value) || GIVES_PLAIN_DATA.test(expressions.name(expressions.callee(expr)));
  if (expressions.op(expr) !== Op.Member) return false;
  if (expressions.path(expressions.object(expr)).endsWith('._replace')) return !expressions.name(expr).startsWith('_');
  const object = evaluator.dereference(evaluator.evaluate(file, expressions.object(expr)));
  const isStandard = object.kind === 'object' && program.fileOf(object.symbol).role === 'prelude';
  if (expressions.name(expr) === 'length' || (isStandard && expressions.name(expr) === 'size')) return true;
  // A tuple is a record whose keys are numbers.
  const isItem = expressions.name(expr) === ELEMENT || /^\d+$/.test(expressions.name(expr));
  if (object.kind === 'record') return expressions.op(expressions.object(expr)) !== Op.Record && !isItem;
  return (
    (file.language === 'python' && /^(?:name|value)$/.test(expressions.name(expr))) ||
    symbolsOf(value).some((it) => program.fileOf(it).role !== 'prelude')
  );
}

export function holdsValueAt(op: Op, at: number): boolean {
  return op === Op.Field
    ? at === 1
    : op === Op.Union || (at === 0 && (op === Op.Member || op === Op.List || op === Op.Call));
}

/** A collection or a field without a type, in which one unit may leave the value for another. */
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
  return optionsOf(graph.evaluator.dereference(value)).some((option) => {
    if (option.kind === 'record') return true;
    const parts =
      option.kind === 'function'
        ? partsOf(graph, option).slice(-1)
        : option.kind === 'object'
          ? option.typeArguments
          : [];
    return depth > 0 && parts.some((it) => givesLiteral(graph, it, depth - 1));
  });
}
