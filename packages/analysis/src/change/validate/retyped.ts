// Compares the types in two versions of a signature, as they are written.
import { Op } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import { isCallableKind, type SymbolId } from '../../graph/resolve/program.ts';
import { positionalParameters } from '../../graph/resolve/selection.ts';
import { signatureOf } from './changed-symbols.ts';
import { rulesOf } from './rules.ts';

/** Whether a use that fits by number may no longer fit: a type changed, parameters swapped, or it became asynchronous. */
export function isRetyped(before: Graph, old: SymbolId, after: Graph, current: SymbolId): boolean {
  const [then, now] = [partsOf(before, old), partsOf(after, current)];
  if (!then || !now) return false;
  const isShifted = then.names.some((name, at) => now.names.includes(name) && now.names[at] !== name);
  const differs = (a: string | undefined, b: string | undefined) => Boolean(a && b && a !== b);
  return (
    isShifted ||
    then.isAsync !== now.isAsync ||
    differs(then.result, now.result) ||
    then.types.some((type, at) => differs(type, now.types[at]))
  );
}

/** A type is empty where none is written. */
function partsOf(graph: Graph, symbol: SymbolId) {
  const { expressions } = graph.program.fileOf(symbol);
  const { value, name, kind } = graph.program.definition(symbol);
  if (expressions.op(value) !== Op.Function || !isCallableKind(kind)) return undefined;
  const { parameterModifier, asyncModifier } = rulesOf(graph.program.fileOf(symbol));
  const names = positionalParameters(expressions, value).map((it) => expressions.name(it));
  const signature = signatureOf(graph, symbol);
  const open = signature.indexOf('(', Math.max(signature.search(new RegExp(`\\b${name.replace(/\W/g, '.')}[(<[]`)), 0));
  const written: string[] = [''];
  let close = open + 1;
  for (let depth = 0; open >= 0 && close < signature.length; close++) {
    const character = signature[close]!;
    if ('([{<'.includes(character)) depth++;
    else if (')]}>'.includes(character) && !/[-=]>/.test(signature.slice(close - 1, close + 1)) && depth-- === 0) break;
    if (character === ',' && depth === 0) written.push('');
    else written[written.length - 1] += character;
  }
  const types = names.map((it) => {
    const pattern = new RegExp(`(?<![\\w$])${it.replace(/\W/g, '.')}(?![\\w$])\\??`);
    const parameter = it ? written.find((text) => pattern.test(text)) : undefined;
    const type = parameter?.replace(pattern, '').replace(/=(?!>).*/, '') ?? '';
    return parameterModifier ? type.replace(parameterModifier, '') : type;
  });
  const result = signature.slice(close + 1).replace(/[:;={]+$/, '');
  return { names, types, result, isAsync: asyncModifier?.test(signature.slice(0, open)) };
}
