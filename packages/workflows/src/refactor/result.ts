// What every refactoring is given and gives back, and the refusals that they share.
import type { EditPlan, Review } from '@reforge/analysis/internal';
import { counted, firstFew, ReforgeError } from '@reforge/host/internal';
import type { TestRun } from '@reforge/patch/internal';
import type { CommitResult } from '../commit.ts';
import type { Verdict } from '../verdict.ts';
import type { Verification } from '../verify/evidence.ts';

export interface RefactorArguments {
  /** Without it, the plan is only shown. */
  apply?: boolean | undefined;
  /** Runs at the root, in place of each affected subproject's own tests. */
  testCommand?: string | undefined;
  commit?: boolean | undefined;
  /** Apply the plan though it leaves places in `needs_review`. */
  acceptReview?: boolean | undefined;
}

/** A refactoring's diff and, if it was applied, how it was verified. */
export interface RefactorResult extends Verification {
  success: boolean;
  error: string | null;
  applied: boolean;
  rolled_back: boolean;
  files: string[];
  needs_review: Review[];
  validation?: Verdict;
  /** What ran on the change. */
  checks?: Pick<TestRun, 'command' | 'folder' | 'result'>[];
  test_output?: string;
  /** Copies of originals that git does not hold. */
  backups?: string[];
  commit?: CommitResult;
  diff: string;
  incomplete?: EditPlan['incomplete'];
  warnings?: string[];
}

export const NOTHING_DONE = { applied: false, verified: false, rolled_back: false };

/** Gives a refusal as a result. Anything else is thrown on. */
export function refusalFor(error: unknown): RefactorResult {
  if (!(error instanceof ReforgeError) || error.code === 'BAD_ARGUMENT') throw error;
  return { success: false, error: error.message, ...NOTHING_DONE, files: [], needs_review: [], diff: '' };
}

/** Undefined if nothing is left for review, or the caller has accepted it. */
export function refusalToReview(
  planned: RefactorResult,
  { acceptReview }: RefactorArguments,
): RefactorResult | undefined {
  const places = planned.needs_review.map(({ file, line }) => `${file}:${line}`);
  if (places.length === 0 || acceptReview) return undefined;
  const { message } = new ReforgeError(
    'NEEDS_REVIEW',
    `${counted(places.length, 'place')} may have to change too (${firstFew(places)}), so nothing was changed`,
    'read needs_review, then call again with accept_review and mend those that do',
  );
  return { ...planned, success: false, error: message };
}
