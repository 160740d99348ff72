// Limits how many commits an unattended caller makes, and how many it makes before a person is asked.

/** How many commits a process may make, and has made. */
export interface CommitBudget {
  /** Commits between checkpoints; 0 for none. */
  confirmEvery: number;
  sessionBudget: number;
  spent: number;
}

/** `checkpoint`: the next commit needs confirming. Confirming never lifts `exhausted`. */
export function budgetStatus({
  confirmEvery,
  sessionBudget,
  spent,
}: CommitBudget): 'open' | 'checkpoint' | 'exhausted' {
  if (spent >= sessionBudget) return 'exhausted';
  return spent > 0 && confirmEvery > 0 && spent % confirmEvery === 0 ? 'checkpoint' : 'open';
}

/** A commit that fails spends nothing. It counts while it runs, since two worktrees of a repository can commit at once. */
export async function spendOn<T>(budget: CommitBudget, commit: () => Promise<T>): Promise<T> {
  budget.spent++;
  try {
    return await commit();
  } catch (error) {
    budget.spent--;
    throw error;
  }
}
