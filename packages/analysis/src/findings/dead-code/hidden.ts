// The `low` findings, which a scan hides: what is live only as public API, or only through tests.
import { derived } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isInlineTest } from '../../graph/inline-tests.ts';
import { NO_SYMBOL, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { livenessOf } from '../../liveness/liveness.ts';
import type { Selection } from '../selection.ts';
import type { DeadCode } from './findings.ts';
import { describe, listable } from './verdicts.ts';

const REASONS = {
  test: 'only tests use it',
  api: 'it is public API, or serves some, that the repository never uses',
};

export function countHidden({ view: { graph }, reportsUnused }: Selection): { public_api: number; only_tests: number } {
  const count = (units: SymbolId[]) => units.filter((it) => reportsUnused(graph.program.fileOf(it))).length;
  const { api, test } = hiddenIn(graph);
  return { public_api: count(api), only_tests: count(test) };
}

export function barelyUsed(view: View, isReported: (unit: SymbolId) => boolean): DeadCode[] {
  return (['test', 'api'] as const).flatMap((tier) =>
    hiddenIn(view.graph)
      [tier].filter(isReported)
      .map((unit) => ({ ...describe(view, unit), confidence: 'low' as const, reason: REASONS[tier] })),
  );
}

const hiddenIn = derived((graph: Graph) => ({ test: liveOnlyBy(graph, 'test'), api: liveOnlyBy(graph, 'api') }));

function liveOnlyBy(graph: Graph, tier: keyof typeof REASONS): SymbolId[] {
  const { program } = graph;
  const liveness = livenessOf(graph);
  if (liveness.roots.tiers[tier].size === 0) return [];
  const without = liveness.reachWithout(tier);
  const isUnit = (it: SymbolId) =>
    !without.has(it) && (program.parent(it) === NO_SYMBOL || without.has(program.parent(it)));
  const units = graph.files.flatMap((file) => program.symbolsIn(file).filter(isUnit));
  return listable(graph, { units }).filter(
    (it) => liveness.reach.has(it) && program.fileOf(it).role === 'source' && !isInlineTest(graph, it),
  );
}
