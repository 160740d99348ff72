// Commits named files within the budget, after any running or interrupted patch has been settled.
import path from 'node:path';
import {
  budgetStatus,
  type Commit,
  type CommitBudget,
  createCommit,
  findWorkTree,
  spendOn,
} from '@reforge/gitops/internal';
import {
  acquireWriterLock,
  type Lock,
  maskSecrets,
  ReforgeError,
  resolveOwnRoot,
  writerScope,
} from '@reforge/host/internal';
import { pendingJournal, recoverJournal } from '@reforge/patch/internal';
import { type Config, DEFAULT_CONFIG, loadConfig, recordFix } from '@reforge/state/internal';
import { GIT_READERS } from './committed.ts';
import { assertWritable, type WorkflowContext } from './context.ts';
import { withWarnings } from './reading.ts';

/** The arguments of `commitFiles`. */
export interface CommitArguments {
  files: readonly string[];
  /** The bytes to commit for every named file, by path from the root, whatever it now holds. Null is a deletion. */
  contents?: ReadonlyMap<string, Uint8Array | null> | undefined;
  message?: string | undefined;
  branch?: string | undefined;
  createBranch?: boolean | undefined;
  /** The user has agreed to go past a checkpoint. */
  confirmed?: boolean | undefined;
}

/** The commit that was made, or why none was. */
export interface CommitResult {
  success: boolean;
  commit_hash: string | null;
  /** On a detached HEAD, the start of the commit's id. */
  branch: string | null;
  files_committed: string[];
  /** Null at a checkpoint, which is no fault. */
  error: string | null;
  needs_confirmation?: true;
  message?: string;
  warnings?: string[];
}

/** A refusal is a result, not an exception. It spends no budget, and leaves the index and the branch as they were. */
export async function commitFiles(
  folder: string,
  args: CommitArguments,
  context: WorkflowContext = {},
): Promise<CommitResult> {
  const warnings: string[] = [];
  let root: string | undefined;
  let lock: Lock | undefined;
  let result: CommitResult;
  try {
    assertWritable(context);
    root = resolveOwnRoot(folder);
    lock = await lockSettledTree(root, context, warnings);
    result = await commitWithinBudget(root, args, context, warnings);
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    // It may hold a hook's output.
    result = notCommitted(root ? maskSecrets(root, error.message) : error.message);
  } finally {
    lock?.release();
  }
  return withWarnings(result, warnings);
}

/** Fixed at first use, so that editing reforge.toml cannot raise it. Subfolders and linked worktrees share it. */
export function commitBudgetFor(root: string, config: Config, context: WorkflowContext): CommitBudget {
  const budgets = context.commitBudgets ?? processBudgets;
  const { top = root, commonDir = root } = findWorkTree(root) ?? {};
  if (!budgets.has(commonDir)) {
    // A subfolder with no settings of its own must not escape its repository's.
    const { confirmEvery, sessionBudget } = (config === DEFAULT_CONFIG ? loadConfig(top).config : config).fix;
    budgets.set(commonDir, { confirmEvery, sessionBudget, spent: 0 });
  }
  return budgets.get(commonDir)!;
}

/** How many commits can be made before a person must be asked. */
export function commitsLeft(root: string, config: Config, context: WorkflowContext): number {
  const budget = commitBudgetFor(root, config, context);
  const { confirmEvery, sessionBudget, spent } = budget;
  const left = Math.max(sessionBudget - spent, 0);
  if (confirmEvery === 0 || context.passesCheckpoints) return left;
  return budgetStatus(budget) === 'checkpoint' ? 0 : Math.min(confirmEvery - (spent % confirmEvery), left);
}

const processBudgets = new Map<string, CommitBudget>();
const LEAST_HOOK_SECONDS = 600;
const RECOVERY_ROUNDS = 3;

/** Recovery takes the lock itself, so a patch could begin and die between the two steps; it is then recovered in turn. */
async function lockSettledTree(root: string, { signal }: WorkflowContext, warnings: string[]): Promise<Lock> {
  const top = writerScope(root);
  for (let round = 0; round < RECOVERY_ROUNDS; round++) {
    warnings.push(...(await recoverJournal(root, { signal, ...GIT_READERS })));
    const lock = await acquireWriterLock(root, { signal });
    if (!pendingJournal(top)) return lock;
    lock.release();
  }
  throw new ReforgeError('PATCH_PENDING', `a patch in ${top} is unfinished`, 'try again when it has ended');
}

async function commitWithinBudget(
  root: string,
  args: CommitArguments,
  context: WorkflowContext,
  warnings: string[],
): Promise<CommitResult> {
  const { config, warnings: configWarnings } = loadConfig(root, context);
  warnings.push(...configWarnings);
  const budget = commitBudgetFor(root, config, context);
  const status = budgetStatus(budget);
  if (status === 'exhausted') throw budgetSpent(budget);
  if (status === 'checkpoint' && !args.confirmed && !context.passesCheckpoints) return checkpoint(budget);
  const message = args.message?.trim() ? args.message : defaultMessage(args.files);
  const commit = await spendOn(budget, () =>
    createCommit(root, {
      files: args.files,
      contents: args.contents,
      message,
      branch: args.branch || undefined,
      createBranch: args.createBranch,
      timeoutMs: Math.max(config.fix.testTimeoutSeconds, LEAST_HOOK_SECONDS) * 1000,
      signal: context.signal,
    }),
  );
  warnings.push(...commit.notices, ...(await logCommit(root, commit, message)));
  return {
    success: true,
    commit_hash: commit.id,
    branch: commit.branch ?? commit.id.slice(0, 8),
    files_committed: commit.files,
    error: null,
  };
}

/** The commit stands even if it cannot be logged. */
async function logCommit(root: string, { id, branch, files }: Commit, message: string): Promise<string[]> {
  try {
    return (await recordFix(root, { kind: 'commit', message, files, commit: id, branch })).notices;
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    return [`the commit was not added to fix_log: ${error.message}`];
  }
}

/** In the conventional form, which the commonest commit-msg hooks ask for. */
function defaultMessage(files: readonly string[]): string {
  return `refactor: update ${files.length === 1 ? path.basename(files[0]!) : `${files.length} files`}`;
}

function checkpoint({ spent, sessionBudget }: CommitBudget): CommitResult {
  const message = `Checkpoint: ${spent} of ${sessionBudget} commits made. Ask the user, then call again with confirmed: true.`;
  return { ...notCommitted(null), needs_confirmation: true, message };
}

function budgetSpent({ spent, sessionBudget }: CommitBudget): ReforgeError {
  const problem = `the session budget is used up (${spent} of ${sessionBudget} commits)`;
  return new ReforgeError('BUDGET_EXCEEDED', problem, 'ask the user to review the commits and restart Reforge');
}

export function notCommitted(error: string | null): CommitResult {
  return { success: false, commit_hash: null, branch: null, files_committed: [], error };
}
