// How likely a planned fix is to do harm that no check would show.
import { derived } from '../../base/collections.ts';
import type { EditPlan } from '../../edit/draft.ts';
import type { Graph } from '../../graph/graph.ts';
import type { View } from '../../graph/view.ts';
import { holdsTests } from '../../queries/gates/test-files.ts';
import { loadedBy } from '../affected/loading.ts';
import type { Risk, ToolFix } from './fix.ts';

/** A reviewer takes in this many files at a glance. */
const FEW_FILES = 5;
const DISCOUNTS: Record<Risk, number> = { low: 1, medium: 2, high: 4 };

/** One step up if it edits many files, and one if no test loads some of them. */
export function riskOf(view: View, { edits }: EditPlan): Risk {
  const { graph } = view;
  const files = edits.flatMap(({ file }) => graph.program.fileAt(view.locate(file)) ?? []);
  const isWide = files.length > FEW_FILES;
  const isUntested = files.some((it) => !loadedByTests(graph).has(it));
  return isWide && isUntested ? 'high' : isWide || isUntested ? 'medium' : 'low';
}

export function byWorth(a: ToolFix, b: ToolFix): number {
  return b.score_gain / DISCOUNTS[b.risk] - a.score_gain / DISCOUNTS[a.risk];
}

const loadedByTests = derived((graph: Graph) =>
  loadedBy(
    graph,
    graph.files.filter(holdsTests).map((file) => ({ file, ranWhole: true })),
  ),
);
