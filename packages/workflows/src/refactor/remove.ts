// Removes dead code as one verified transaction, less whatever the checks show to be needed: `remove_dead_code`.
import type { Confidence, Kept, RemovalEdits, Removed, RemovedEntry } from '@reforge/analysis/internal';
import type { CommitResult } from '../commit.ts';
import type { WorkflowContext } from '../context.ts';
import { withPendingPatch, withWarnings } from '../reading.ts';
import { type Bisected, Bisection } from './bisection.ts';
import { readKeptRemovals, rememberKept } from './kept-removals.ts';
import { Refactoring } from './refactoring.ts';
import { commitRemoval } from './removal-commits.ts';
import { LockedPlanner } from './removal-locks.ts';
import { subjectLine } from './removal-messages.ts';
import { type RefactorArguments, type RefactorResult, refusalFor, refusalToReview } from './result.ts';

/** The arguments of `removeDeadCode`. */
export interface RemovalArguments extends RefactorArguments {
  /** Each a name, `Parent.name` or `file#name`. Default: all that is dead and committed. */
  symbols?: readonly string[] | undefined;
  /** Files, folders or globs. */
  paths?: readonly string[] | undefined;
  /** Default: `high`. */
  minConfidence?: Confidence | undefined;
  /** Several commits of a size that can be reviewed, instead of one. */
  splitCommits?: boolean | undefined;
}

/** A removal's diff, with what was removed and what was kept. */
export interface RemovalResult extends RefactorResult {
  /** In a plan, what would be. */
  removed: Removed[];
  deleted_files: string[];
  /** Those that nothing used. The ones that go with a declaration are not listed. */
  removed_imports?: RemovedEntry[];
  /** Their declarations stay. */
  removed_exports?: RemovedEntry[];
  removed_dependencies?: RemovedEntry[];
  kept: Kept[];
  /** With `splitCommits`, in place of `commit`. */
  commits?: CommitResult[];
}

const ENTRY_LISTS = ['removed_imports', 'removed_exports', 'removed_dependencies'] as const;

/** A refusal or a failed check is a result, not an exception. */
export async function removeDeadCode(
  folder: string,
  args: RemovalArguments = {},
  context: WorkflowContext = {},
): Promise<RemovalResult> {
  try {
    const job = new Refactoring(folder, args, context, 'removal');
    const { result, removal } = await job.run(() => remove(job, args));
    if (!removal || !result.applied || !args.commit) return result;
    const splits = args.splitCommits ?? false;
    const { commits, warnings } = await commitRemoval(job, removal.edits, removal.uncommitted, splits, context);
    return withWarnings({ ...result, ...(splits ? { commits } : { commit: commits[0]! }) }, warnings);
  } catch (error) {
    return { ...refusalFor(error), removed: [], deleted_files: [], kept: [] };
  }
}

/** The part that holds the writer lock. */
export async function remove(
  job: Refactoring,
  args: RemovalArguments,
): Promise<{ result: RemovalResult; removal?: Bisected }> {
  const { root } = job;
  const { symbols, paths, minConfidence } = args;
  const remembered = readKeptRemovals(root);
  const options = { ...job.options, symbols, paths, minConfidence, remembered };
  const planner = new LockedPlanner(root, options, job.config.fix.testTimeoutSeconds);
  const replan = (keep: readonly Kept[]) => planner.plan(keep);
  const plan = await (args.apply ? replan([]) : planner.preview());
  const planned = await job.describe(plan);
  if (!args.apply || plan.edits.length === 0)
    return { result: withPendingPatch(root, listing(planned, plan, plan.kept)) };
  const refusal = refusalToReview(planned, args);
  if (refusal) return { result: listing(refusal, plan, plan.kept) };

  const removal = await new Bisection(job, replan).run(plan, planned);
  const { edits, described, applied, kept, blamed } = removal;
  const concluded = applied
    ? await job.conclude(described, applied, subjectLine(edits, described.files))
    : { ...described, rolled_back: true };
  const notices = await rememberKept(root, blamed, concluded.applied ? edits.removed : []);
  return { result: withWarnings(listing(concluded, edits, kept), notices), removal };
}

function listing({ diff, ...result }: RefactorResult, plan: RemovalEdits, kept: Kept[]): RemovalResult {
  const deleted = plan.edits.filter(({ after }) => after === null).map(({ file }) => file);
  const entries = Object.fromEntries(ENTRY_LISTS.flatMap((key) => (plan[key].length > 0 ? [[key, plan[key]]] : [])));
  return { ...result, removed: plan.removed, deleted_files: deleted, ...entries, kept, diff };
}
