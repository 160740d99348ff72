// The `rename_symbol` tool.
import { planRename } from '@reforge/analysis/internal';
import type { WorkflowContext } from '../context.ts';
import { type RefactorArguments, type RefactorResult, refactor } from './carry-out.ts';
import { settle } from './settle.ts';

/** The arguments of `renameSymbol`. */
export interface RenameArguments extends RefactorArguments {
  /** A name, or `Parent.name`. */
  symbol: string;
  file?: string | undefined;
  line?: number | undefined;
  newName: string;
}

export function renameSymbol(root: string, args: RenameArguments, context?: WorkflowContext): Promise<RefactorResult> {
  const { symbol, file, line, newName } = args;
  return refactor(
    root,
    (real, options, diagnose) =>
      settle(
        (settled) => planRename(real, { ...options, symbol, file, line, newName, settled }),
        diagnose,
        args.acceptReview,
      ),
    args,
    context,
  );
}
