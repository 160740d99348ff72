// Moves a file, or some of its symbols, as one verified change.
import { type MovesRequest, planMove } from '@reforge/analysis/internal';
import type { WorkflowContext } from '../context.ts';
import { type RefactorArguments, type RefactorResult, refactor } from './carry-out.ts';

/** The arguments of `moveCode`. */
export interface MoveArguments extends MovesRequest, RefactorArguments {}

export function moveCode(folder: string, args: MoveArguments, context: WorkflowContext = {}): Promise<RefactorResult> {
  const { from, to, symbols, moves, allowPackageCycle } = args;
  const request = { from, to, symbols, moves, allowPackageCycle };
  return refactor(folder, (root, options) => planMove(root, { ...options, ...request }), args, context);
}
