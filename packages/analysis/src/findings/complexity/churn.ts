// Complex code costs most where it is changed most.
import { readHistory } from '@reforge/gitops/internal';
import type { CallControl } from '@reforge/host/internal';
import type { View } from '../../graph/view.ts';
import { type ComplexFunction, weightOf } from './index.ts';

/** Enough to tell what is being worked on, and one short run of git. */
const RECENT_COMMITS = 300;

/** Adds `changes` and ranks again. Without a history, the list stays as it is. */
export async function rankByChurn(
  view: View,
  found: ComplexFunction[],
  { signal }: CallControl = {},
): Promise<ComplexFunction[]> {
  if (found.length === 0) return found;
  const history = await readHistory(view.root, { maxCommits: RECENT_COMMITS, ...(signal && { signal }) });
  if ('unavailable' in history || history.commitsOf('').length === 0) return found;
  const churn = history.churn();
  // Three changes count half as much again, and fifteen double: churn orders the bad, and cannot bury the worst.
  const urgency = (it: Required<ComplexFunction>) => weightOf(it) * (1 + Math.log2(1 + it.changes) / 4);
  return found.map((it) => ({ ...it, changes: churn.get(it.file) ?? 0 })).sort((a, b) => urgency(b) - urgency(a));
}
