// A module that is passed on may have any export read. Some of those who are given one take only what they name.
import { Op } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { append, derived } from '../base/collections.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile, SymbolId } from '../graph/resolve/program.ts';
import { positionalParameters } from '../graph/resolve/selection.ts';
import { optionsOf, symbolsOf } from '../graph/resolve/values.ts';

const BEFORE_ARGUMENT = /[(,]\s*(?:\w+\s*=\s*)?(?:\w+\.)*$/;
const LOOK_BACK = 100;

/** For a reference whose value is a module: whether whoever gets it reads only members whose names are written out. */
export function isReadByName(graph: Graph, file: SourceFile, reference: number): boolean {
  const { references } = file.facts;
  const expr = references.expr(reference);
  const calls = callsByArgument(file).get(expr) ?? [];
  if (calls.length === 0) return false;
  if (!optionsOf(graph.evaluator.evaluate(file, expr)).every(({ kind }) => kind === 'module')) return false;
  const offset = references.offset(reference);
  const text = graph.texts.read(file.path);
  if (!BEFORE_ARGUMENT.test(text.slice(Math.max(offset - LOOK_BACK, 0), offset))) return false;
  // As in `patch.object(module, 'name')` and `spyOn(module, 'name')`.
  if (file.role === 'test' && /^[\w$]+\s*,\s*['"]/.test(text.slice(offset, offset + LOOK_BACK))) return true;
  return calls.every(({ call, position, name }) => {
    const callees = symbolsOf(graph.evaluator.evaluate(file, file.expressions.callee(call)));
    return callees.length > 0 && callees.every((it) => usesOnlyMembers(graph, it, position, name));
  });
}

/** Equal expressions share a row, so these are all the calls in the file that are given the same value. */
const callsByArgument = derived(({ expressions }: SourceFile) => {
  const calls = new Map<number, { call: number; position: number; name?: string }[]>();
  for (let call = 0; call < expressions.count; call++) {
    if (expressions.op(call) !== Op.Call) continue;
    expressions.arguments(call).forEach((it, position) => {
      if (expressions.op(it) !== Op.Field) append(calls, it, { call, position });
      else append(calls, expressions.fieldValue(it), { call, position, name: expressions.name(it) });
    });
  }
  return calls;
});

/** Whether a dot and a name follow the parameter wherever the function's body has it. */
function usesOnlyMembers({ program, texts }: Graph, callee: SymbolId, position: number, name?: string): boolean {
  const file = program.fileOf(callee);
  const { expressions } = file;
  const { value, signatureEnd, end } = program.definition(callee);
  if (file.role === 'prelude' || expressions.op(value) !== Op.Function) return false;
  const parameter = positionalParameters(expressions, value)[position];
  const word = name ?? (parameter === undefined ? '' : expressions.name(parameter));
  if (word === '') return false;
  const uses = new RegExp(`(?<![\\w$.])${escapeRegExp(word)}(?![\\w$])(\\??\\.(?!__)\\w)?`, 'g');
  const found = [...texts.read(file.path).slice(signatureEnd, end).matchAll(uses)];
  return found.length > 0 && found.every((it) => it[1] !== undefined);
}
