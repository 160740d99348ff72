// What a refactoring that stands or falls as a whole does with its plan: show it, or apply it, verified, and commit it.
import type { AnalysisOptions, EditPlan } from '@reforge/analysis/internal';
import { commitFiles, notCommitted } from '../commit.ts';
import type { WorkflowContext } from '../context.ts';
import { withWarnings } from '../reading.ts';
import { type Diagnose, Refactoring } from './refactoring.ts';
import { type RefactorArguments, type RefactorResult, refusalFor, refusalToReview } from './result.ts';

export type { Diagnose, RefactorArguments, RefactorResult };

/** `message` says what the plan does, as the subject of a commit. `diagnose` is given only if it is to be applied. */
export type Planner = (
  root: string,
  options: AnalysisOptions,
  diagnose: Diagnose | undefined,
) => Promise<EditPlan & { message: string }>;

/** A refusal or a failed check is a result, not an exception. */
export async function refactor(
  folder: string,
  planner: Planner,
  args: RefactorArguments,
  context: WorkflowContext = {},
): Promise<RefactorResult> {
  try {
    const job = new Refactoring(folder, args, context, 'renaming');
    const replan = () => planner(job.root, job.options, args.apply ? job.diagnose : undefined);
    const { plan, result, uncommitted } = await job.run(async () => {
      const plan = await replan();
      const planned = await job.describe(plan);
      const ending = !args.apply || plan.edits.length === 0 ? planned : refusalOf(planned, args);
      if (ending) return { plan, result: ending, uncommitted: [] };
      const uncommitted = await job.uncommitted(plan);
      return { plan, result: await job.conclude(planned, await job.apply(plan, replan), plan.message), uncommitted };
    });
    if (!result.applied || !args.commit) return result;
    const contents = new Map(plan.edits.map(({ file, after }) => [file, after]));
    // A commit of the other files alone would not build.
    const commit =
      uncommitted.length > 0
        ? notCommitted(`UNCOMMITTED_CHANGES: ${uncommitted.join(', ')} held changes of yours; review and commit it all`)
        : await commitFiles(job.root, { files: result.files, contents, message: plan.message }, context);
    const warnings = commit.success
      ? []
      : [`The change stands, but is not committed: ${commit.error ?? commit.message}`];
    return withWarnings({ ...result, commit }, warnings);
  } catch (error) {
    return refusalFor(error);
  }
}

function refusalOf(planned: RefactorResult, args: RefactorArguments): RefactorResult | undefined {
  if (planned.validation?.assessment !== 'STOP') return refusalToReview(planned, args);
  return { ...planned, success: false, error: `WOULD_BREAK: ${planned.validation.summary}; nothing was changed` };
}
