// Keys that callers take from a function's result, and that the literals which it returns do not have.
import type { Take } from '@reforge/parser/internal';
import { symbolsAt } from '../../graph/bound-uses.ts';
import type { Comparison } from '../../graph/comparison.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Missed } from '../../languages/contract/faults.ts';
import { doubtAtSite } from './call-fit.ts';
import { rulesOf } from './rules.ts';
import { filesUsing, type ShapesOf } from './shapes.ts';

export function lostResultKeys(comparison: Comparison, shapesOf: ShapesOf): Missed[] {
  const { before, after, edited, pairs } = comparison;
  const keysOf = (graph: Graph, symbol: SymbolId) =>
    shapesOf(graph, graph.program.fileOf(symbol))?.results.get(graph.program.definition(symbol).nameStart);
  const dropped = new Map<SymbolId, string[]>();
  for (const [old, { symbol, text }] of pairs) {
    const keys = old.text() === text() ? undefined : keysOf(after, symbol);
    const gone = keys ? (keysOf(before, old.symbol) ?? []).filter((it) => !keys.includes(it)) : [];
    if (gone.length > 0) dropped.set(symbol, gone);
  }
  const labelOf = (graph: Graph, file: SourceFile, { callee, name }: Take) =>
    `${/[\w$]*/.exec(graph.texts.read(file.path).slice(callee, callee + 200))} ${name}`;

  return [...new Set([...edited, ...filesUsing(after, new Set(dropped.keys()))])].flatMap((file) => {
    const old = comparison.oldFile(file);
    const taken = new Set(old && shapesOf(before, old)?.takes.map((it) => labelOf(before, old, it)));
    return (shapesOf(after, file)?.takes ?? []).flatMap((take): Missed | [] => {
      const [callee = NO_SYMBOL, other] = symbolsAt(after, file, take.callee);
      if (callee === NO_SYMBOL || other !== undefined) return [];
      const [home, rules] = [after.program.fileOf(callee), rulesOf(file).shapes!];
      const isDropped = dropped.get(callee)?.includes(take.name);
      const doubt =
        rules.whyKeyMayBeMissing(file, home) ??
        (take.hasDefault ? 'the caller is ready for its absence' : undefined) ??
        (after.isMemberLike(callee) && hasSubtypes(after, callee) ? 'an override may return it' : undefined) ??
        doubtAtSite(after, file, take.at);
      const isNew = !doubt && !taken.has(labelOf(after, file, take)) && !rules.inheritedKey?.test(take.name);
      if (!isDropped && (!isNew || keysOf(after, callee)?.includes(take.name) !== false)) return [];
      const symbol = qualifiedName(after, callee);
      const reason = `${symbol} ${isDropped ? 'no longer returns' : 'does not return'} ${take.name}`;
      const place = { file: file.path, line: lineOf(file, take.at) };
      return { ...place, symbol, reason, cause: home.path, certainty: 'exact', ...(doubt && { doubt }) };
    });
  });
}

function hasSubtypes({ evaluator, hierarchy }: Graph, member: SymbolId): boolean {
  const holder = evaluator.holderOf(member);
  return holder !== NO_SYMBOL && hierarchy.children(holder).length > 0;
}
