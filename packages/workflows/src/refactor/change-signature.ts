// The `change_signature` tool.
import { planRename, planSignature, type Settled, type SignatureRequest } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import type { WorkflowContext } from '../context.ts';
import { type Planner, type RefactorArguments, type RefactorResult, refactor } from './carry-out.ts';
import { settle } from './settle.ts';

/** The arguments of `changeSignature`. */
export interface SignatureArguments extends SignatureRequest, RefactorArguments {}

export function changeSignature(
  folder: string,
  args: SignatureArguments,
  context?: WorkflowContext,
): Promise<RefactorResult> {
  const { symbol, file, line, add, remove, rename, order, acceptReview } = args;
  const planner: Planner = async (root, options, diagnose) => {
    const request = { ...options, symbol, file, line, add, remove, rename, order };
    const plan = await planSignature(root, request);
    if (!diagnose || !plan.hasUncertain || (plan.needsReader && !acceptReview)) return plan;
    // A call may compile with either list of arguments, but not with either name. So a trial rename finds the calls.
    let settled: Settled = new Map();
    const newName = `${symbol.split(/\.|::/).at(-1)}Trial`;
    const tryRename = async (known: Settled) => {
      settled = known;
      return { ...(await planRename(root, { ...options, symbol, file, line, newName, settled })), needsReader: false };
    };
    await settle(tryRename, diagnose, acceptReview).catch((error) => {
      if (!(error instanceof ReforgeError && /^(?:CANNOT_RENAME|NAME_\w+)$/.test(error.code))) throw error;
    });
    return settled.size > 0 ? planSignature(root, { ...request, settled }) : plan;
  };
  return refactor(folder, planner, args, context);
}
