// The repository's own decorators that only wrap a function, as one that takes a lock does.
import { memoizeIn } from '../../base/collections.ts';
import { textOf } from '../../edit/rename/declarations.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';

const DOCS = /"""[\s\S]*?"""|'''[\s\S]*?'''|#.*/g;
const DEFINITION = /\bdef (\w+)\(\s*(\w*)/g;
/** What may stand before a function's name, or after it, if nothing keeps the function. */
const HARMLESS_BEFORE =
  /(?:\bdef |\breturn |\b(?:wraps|update_wrapper|iscoroutinefunction|signature|def \w+)\(\s*|\bupdate_wrapper\(\w+, |\bwraps\(\w+\)\()$/;
const HARMLESS_AFTER = /^(?:\(|\.__\w+__\b)/;
const LOOK_BACK = 60;

export function onlyWraps(graph: Graph, decorator: string): boolean {
  const namesakes = graph.program.byName.get(decorator) ?? [];
  return namesakes.length > 0 && namesakes.every((it) => isWrapper(graph, it));
}

const isWrapper = memoizeIn((graph: Graph, symbol: SymbolId): boolean => {
  const { kind, decorators } = graph.program.definition(symbol);
  if (kind !== 'function' || decorators.length > 0 || graph.program.parent(symbol) !== NO_SYMBOL) return false;
  const code = textOf(graph, symbol).replace(DOCS, '');
  const definitions = [...code.matchAll(DEFINITION)];
  const usesOf = (name: string) => [...code.matchAll(new RegExp(`(?<![\\w.])${name}\\b`, 'g'))].map((it) => it.index);
  const callsOf = (name: string) => usesOf(name).filter((at) => code[at + name.length] === '(');
  const taker = definitions.findIndex(([, , parameter]) => parameter && callsOf(parameter).length > 0);
  const wrapper = definitions[taker + 1];
  if (taker < 0 || !wrapper) return false;
  const wrapped = definitions[taker]![2]!;
  const isHarmless = (name: string) => (at: number) =>
    HARMLESS_BEFORE.test(code.slice(Math.max(at - LOOK_BACK, 0), at)) ||
    HARMLESS_AFTER.test(code.slice(at + name.length));
  return (
    callsOf(wrapped).every((at) => at > wrapper.index) &&
    [wrapped, ...definitions.slice(1).map(([, name]) => name!)].every((name) => usesOf(name).every(isHarmless(name)))
  );
});
