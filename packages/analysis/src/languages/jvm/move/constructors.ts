// The constructors that a Java file calls, with or without naming them.

import { Op } from '@reforge/parser/internal';
import type { Move } from '../../../edit/move/move.ts';
import { boundReferences } from '../../../graph/bound-uses.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import { optionsOf } from '../../../graph/resolve/values.ts';

const PARENTHESIS_OR_TEXT = /[()]|"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*|\/\*[\s\S]*?\*\//g;

/** References lead to a class, so its constructors are told apart by their number of parameters alone. */
export function constructorsCalled({ graph }: Move, file: SourceFile, text: string) {
  const { program, evaluator, hierarchy } = graph;
  const { calls, definitions } = file.facts;
  const fitting = (type: SymbolId, count: number | undefined) => {
    const all = program.children(type).filter((it) => program.definition(it).kind === 'constructor');
    return count === undefined || all.length === 0 ? all : evaluator.select(all, count);
  };
  const found: { symbol: SymbolId; offset: number; isSuper: boolean; isAnonymous: boolean }[] = [];
  const add = (type: SymbolId, count: number | undefined, offset: number, isSuper: boolean, isAnonymous = false) =>
    found.push(...fitting(type, count).map((symbol) => ({ symbol, offset, isSuper, isAnonymous })));
  for (let at = 0; at < calls.count; at++) {
    const [call, offset] = [calls.expr(at), calls.offset(at)];
    const callee = file.expressions.callee(call);
    const isSuper = file.expressions.op(callee) === Op.Super;
    for (const option of optionsOf(evaluator.evaluate(file, callee)))
      if ((option.kind === 'symbol' || option.kind === 'object') && isTypeKind(program.definition(option.symbol).kind))
        add(option.symbol, file.expressions.arguments(call).length, offset, isSuper, hasBody(text, offset));
  }
  for (const { offset, symbol } of boundReferences(graph, file))
    if (/^\w+(?:<[^;]*?>)?::new\b/.test(text.slice(offset, offset + 120))) add(symbol, undefined, offset, false);
  definitions.forEach(({ kind, nameStart, start, end }, index) => {
    const own = program
      .children(file.firstSymbol + index)
      .map((it) => program.definition(it))
      .filter((it) => it.kind === 'constructor');
    const callsImplicitly =
      own.length === 0 || own.some((it) => !/\b(?:super|this)\s*\(/.test(text.slice(it.signatureEnd, it.end)));
    const base =
      kind === 'class' &&
      callsImplicitly &&
      start < end &&
      hierarchy.ancestors(file.firstSymbol + index).find((it) => program.definition(it).kind === 'class');
    if (typeof base === 'number') add(base, 0, nameStart, true);
  });
  return found;
}

/** Whether a class body follows the arguments that open at `offset`. */
function hasBody(text: string, offset: number): boolean {
  const rest = text.slice(offset);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(PARENTHESIS_OR_TEXT)) {
    if (token === '(') depth++;
    else if (token === ')' && --depth === 0) return /^\s*\{/.test(rest.slice(index + 1));
  }
  return false;
}
