// Unties an import cycle, or makes it smaller, as one verified change.
import {
  type BreakCyclePlan,
  type BreakCycleRequest,
  planBreakCycle,
  type RemainingCut,
} from '@reforge/analysis/internal';
import type { WorkflowContext } from '../context.ts';
import { type Planner, type RefactorArguments, type RefactorResult, refactor } from './carry-out.ts';

/** The arguments of `breakCycle`. */
export interface BreakCycleArguments extends BreakCycleRequest, RefactorArguments {}

/** `remaining_cuts` are those that are left if the knot is only made smaller. */
export async function breakCycle(
  folder: string,
  args: BreakCycleArguments,
  context: WorkflowContext = {},
): Promise<RefactorResult & { remaining_cuts?: RemainingCut[] }> {
  let plan: BreakCyclePlan | undefined;
  const planner: Planner = async (root, options) => {
    plan = await planBreakCycle(root, { ...options, file: args.file });
    return plan;
  };
  const result = await refactor(folder, planner, args, context);
  return plan?.remaining_cuts ? { ...result, remaining_cuts: plan.remaining_cuts } : result;
}
