// Complex code costs most where it is changed most.
import { readHistory } from '@reforge/gitops/internal';
import type { CallControl } from '@reforge/host/internal';
import type { View } from '../../graph/view.ts';
import type { ComplexFunction, Overgrown } from './index.ts';

/** Enough to tell what is being worked on, and one short run of git. */
const RECENT_COMMITS = 300;

/** Adds `changes` and ranks again. Without a history, the list stays as it is. */
export async function rankByChurn(
  view: View,
  overgrown: readonly Overgrown[],
  { signal }: CallControl = {},
): Promise<ComplexFunction[]> {
  const found = overgrown.map(({ finding }) => finding);
  if (found.length === 0) return found;
  const history = await readHistory(view.root, { maxCommits: RECENT_COMMITS, ...(signal && { signal }) });
  if ('unavailable' in history || history.commitsOf('').length === 0) return found;
  const churn = history.churn();
  const changesOf = ({ finding }: Overgrown) => churn.get(finding.file) ?? 0;
  // Three changes count half as much again, and fifteen double: churn orders the bad, and cannot bury the worst.
  const urgency = (it: Overgrown) => it.weight * (1 + Math.log2(1 + changesOf(it)) / 4);
  return overgrown.toSorted((a, b) => urgency(b) - urgency(a)).map((it) => ({ ...it.finding, changes: changesOf(it) }));
}
