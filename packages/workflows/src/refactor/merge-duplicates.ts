// Makes copies of some code one, as one verified change.
import { type MergeRequest, planMerge } from '@reforge/analysis/internal';
import type { WorkflowContext } from '../context.ts';
import { type RefactorArguments, type RefactorResult, refactor } from './carry-out.ts';

/** The arguments of `mergeDuplicates`. */
export interface MergeArguments extends MergeRequest, RefactorArguments {}

export function mergeDuplicates(
  folder: string,
  args: MergeArguments,
  context: WorkflowContext = {},
): Promise<RefactorResult> {
  const { hash, locations, to, name } = args;
  return refactor(folder, (root, options) => planMerge(root, { ...options, hash, locations, to, name }), args, context);
}
