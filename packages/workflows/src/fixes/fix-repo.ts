// `reforge fix`: makes every fix that a tool can, round after round, and leaves the rest as tasks.
import * as analysis from '@reforge/analysis/internal';
import { findWorkTree, ReforgeError, resolveOwnRoot } from '@reforge/host/internal';
import { DEFAULT_CONFIG, loadConfig, replacePendingFixes } from '@reforge/state/internal';
import { getHealthScore } from '../assessments.ts';
import { assertWritable, type WorkflowContext } from '../context.ts';
import { withWarnings } from '../reading.ts';
import type { RefactorResult } from '../refactor/result.ts';
import { Committer, type FixCommit } from './committer.ts';
import { Fixer, type MadeFix } from './fixer.ts';
import { groupFixes } from './groups.ts';

/** The arguments of `fixRepo`. */
export interface FixRepoArguments extends Pick<analysis.FixOptions, 'kinds' | 'paths'> {
  /** Runs at the root, in place of each affected subproject's own tests. */
  testCommand?: string | undefined;
  commit?: boolean | undefined;
}

/** What a run has fixed, and what it has left. */
export interface FixRepoResult {
  root: string;
  /** False if the run was stopped. What it had made until then stands. */
  success: boolean;
  error: string | null;
  health: { before: number | null; after: number | null };
  fixed: MadeFix[];
  commits?: FixCommit[];
  checks: NonNullable<RefactorResult['checks']>;
  /** The changed source files for which no passing test, compiler or build spoke. */
  unverified_files: string[];
  /** As `planFixes` gives them. Empty if the run was stopped. */
  left: analysis.FixPlan['fixes'];
  incomplete?: analysis.FixPlan['incomplete'];
  warnings?: string[];
}

/** Each round frees less than the one before, and a fourth is rare. */
const MAX_ROUNDS = 8;
/** Of the commits that are left: the share for a removal, and for the other fixes of a round. */
const SHARES = { removal: 1 / 4, round: 3 / 4 };
/** Marks the entries of `pending_fixes` that the next run replaces. */
const SOURCE = 'reforge fix';

/** Throws if it cannot start. Whatever stops it later is given in `error`. */
export async function fixRepo(
  folder: string,
  args: FixRepoArguments = {},
  context: WorkflowContext = {},
): Promise<FixRepoResult> {
  assertWritable(context);
  const kinds = analysis.fixKindsNamed(args.kinds);
  const root = resolveOwnRoot(folder);
  const { config } = loadConfig(root, context);
  const { allowedFolders, signal, onProgress } = context;
  const options = { config, allowedFolders, signal, onProgress, kinds, paths: args.paths };
  const isInScope = await analysis.pathFilter(root, options);
  const committer = args.commit ? new Committer(root, config, context) : undefined;
  if (committer) assertCanCommit(root, committer);
  const { score: before, warnings = [] } = await getHealthScore(root, context);
  const fixer = new Fixer(root, args, context, committer);
  const stop = await inRounds(root, options, fixer, committer).catch((it) => messageOfRefusal(it, signal));
  await committer?.flush();
  const error = stop ?? committer?.refusal ?? null;

  // After a signal, nothing more is read.
  const after = signal?.aborted ? null : (await getHealthScore(root, context)).score;
  const rest = { ...options, limit: 0, remembered: fixer.kept };
  const { fixes: left = [], incomplete } = error ? {} : await analysis.planFixes(root, rest, fixer.objection);
  const isOutdated = (entry: unknown) => {
    const { source, kind, file } = (entry ?? {}) as Record<string, string>;
    return source === SOURCE && kinds.some((it) => it === kind) && isInScope(String(file));
  };
  const { notices = [] } = error ? {} : await replacePendingFixes(root, isOutdated, left.map(pendingEntry));
  const result = {
    root,
    success: error === null,
    error,
    health: { before, after },
    fixed: fixer.made,
    ...(committer && { commits: committer.commits }),
    checks: [...fixer.checks.values()],
    unverified_files: [...fixer.unverified].sort(),
    left,
    ...(incomplete && { incomplete }),
  };
  return withWarnings(result, [...new Set([...warnings, ...fixer.warnings, ...notices])]);
}

/** Gives why it stopped early, if it did. */
async function inRounds(
  root: string,
  options: analysis.FixOptions,
  fixer: Fixer,
  committer: Committer | undefined,
): Promise<string | undefined> {
  // Without commits, fixes are grouped as the usual budget would group them, since each group costs a run of the checks.
  const share = (part: number) => Math.ceil((committer?.left ?? DEFAULT_CONFIG.fix.sessionBudget) * part);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    if (options.kinds?.includes('dead_code')) await fixer.removeUnused(share(SHARES.removal));
    if (committer?.refusal) return committer.refusal;
    const { ready } = await analysis.surveyFixes(root, options, 0, fixer.objection);
    let hasChanged = false;
    for (const group of groupFixes(ready, share(SHARES.round))) {
      if (committer?.refusal) return committer.refusal;
      hasChanged = (await fixer.make(group)) || hasChanged;
    }
    if (!hasChanged) break;
  }
  return undefined;
}

function assertCanCommit(root: string, { left }: Committer): void {
  if (!findWorkTree(root))
    throw new ReforgeError('NOT_A_REPOSITORY', `${root} is in no git repository`, 'run `git init`, or apply only');
  if (left === 0)
    throw new ReforgeError('BUDGET_EXCEEDED', 'the commit budget allows no commit now', 'raise it, or apply only');
}

function messageOfRefusal(error: unknown, signal: AbortSignal | undefined): string {
  if (signal?.aborted) return 'CANCELLED: the run was stopped, and any unfinished fix undone; run it again to go on';
  if (error instanceof ReforgeError) return error.message;
  throw error;
}

function pendingEntry({ finding: { kind, file, line, summary }, score_gain, ...fix }: FixRepoResult['left'][number]) {
  const task = 'manual' in fix ? fix.manual : `Call ${fix.tool}.`;
  return { source: SOURCE, kind, file, line, message: `${summary}. ${task}`, score_gain };
}
