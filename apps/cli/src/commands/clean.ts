// `reforge clean`.
import { type CallControl, WorkThread } from '@reforge/host/internal';
import { EXIT } from '../exit-status.ts';
import { CLEAN_WORKER, untilInterrupted } from '../interruption.ts';
import { withProgressBar } from '../progress-bar.ts';
import { type Cleaning, cleanReport, failureReport } from '../reports/clean.ts';
import { choosePaint, printJson, printLines } from '../terminal.ts';

interface CleanFlags {
  format: 'text' | 'json';
  config?: string;
  apply?: boolean;
  commit?: boolean;
  diff?: boolean;
  minConfidence: 'high' | 'medium' | 'low';
  symbol?: string[];
  path?: string[];
  testCommand?: string;
  acceptReview?: boolean;
  allowCommand?: string[];
}

export interface CleanRequest {
  folder: string;
  flags: CleanFlags;
}

export async function clean(folder: string, flags: CleanFlags): Promise<number> {
  const apply = flags.apply || flags.commit;
  const request = { folder, flags: { ...flags, apply } };
  const result = await withProgressBar((onProgress) => {
    if (!apply) return runCleaning(request, { onProgress });
    const thread = new WorkThread<CleanRequest, Cleaning>(CLEAN_WORKER);
    return untilInterrupted(thread, () => thread.call(request, { onProgress }));
  });
  if (flags.format === 'json') printJson(result);
  else if (result.error) process.stderr.write(`${failureReport(result, choosePaint()).join('\n')}\n`);
  else printLines(cleanReport(result, flags.diff ?? !apply, choosePaint()));
  if (result.rolled_back || result.commits?.some(({ success }) => !success)) return EXIT.gateFailed;
  return result.success ? EXIT.fine : EXIT.couldNotRun;
}

export async function runCleaning(
  { folder, flags }: CleanRequest,
  { signal, onProgress }: CallControl,
): Promise<Cleaning> {
  const { getHealthScore, removeDeadCode } = await import('@reforge/workflows/internal');
  const { symbol: symbols, path: paths, minConfidence, testCommand, acceptReview, apply, commit } = flags;
  const context = { configFile: flags.config, allowedCommands: flags.allowCommand, onProgress };
  const before = apply ? await getHealthScore(folder, context) : undefined;
  const args = { symbols, paths, minConfidence, testCommand, acceptReview, apply, commit, splitCommits: true };
  const removal = await removeDeadCode(folder, args, { ...context, signal });
  if (!before || !removal.applied || signal?.aborted) return removal;
  return { ...removal, health: { before: before.score, after: (await getHealthScore(folder, context)).score } };
}
