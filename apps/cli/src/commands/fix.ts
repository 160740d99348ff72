// `reforge fix`.
import { type CallControl, WorkThread } from '@reforge/host/internal';
import type { FixRepoResult } from '@reforge/workflows/internal';
import { EXIT } from '../exit-status.ts';
import { FIX_WORKER, untilInterrupted } from '../interruption.ts';
import { withProgressBar } from '../progress-bar.ts';
import { fixPlanReport, fixReport } from '../reports/fix.ts';
import { choosePaint, harmless, printJson, printLines } from '../terminal.ts';

interface FixFlags {
  format: 'text' | 'json';
  config?: string;
  apply?: boolean;
  commit?: boolean;
  only?: string[];
  path?: string[];
  testCommand?: string;
  allowCommand?: string[];
  limit: number;
}

export interface FixRequest {
  folder: string;
  flags: FixFlags;
}

export async function fix(folder: string, flags: FixFlags): Promise<number> {
  if (!flags.apply && !flags.commit) return showPlan(folder, flags);
  const thread = new WorkThread<FixRequest, FixRepoResult>(FIX_WORKER);
  const result = await withProgressBar(
    (onProgress) => untilInterrupted(thread, () => thread.call({ folder, flags }, { onProgress })),
    { logsSteps: true },
  );
  if (flags.format === 'json') printJson(result);
  else printLines(fixReport(result, flags.limit, choosePaint()));
  if (result.error) process.stderr.write(`reforge: ${harmless(result.error)}\n`);
  if (result.success) return EXIT.fine;
  return result.fixed.length > 0 ? EXIT.gateFailed : EXIT.couldNotRun;
}

export async function runFixes({ folder, flags }: FixRequest, control: CallControl): Promise<FixRepoResult> {
  const { fixRepo } = await import('@reforge/workflows/internal');
  const { only: kinds, path: paths, testCommand, commit } = flags;
  const context = { ...control, configFile: flags.config, allowedCommands: flags.allowCommand };
  return fixRepo(folder, { kinds, paths, testCommand, commit }, { ...context, passesCheckpoints: true });
}

async function showPlan(folder: string, { only: kinds, path: paths, limit, ...flags }: FixFlags): Promise<number> {
  const { planFixes } = await import('@reforge/workflows/internal');
  const plan = await withProgressBar((onProgress) =>
    planFixes(folder, { kinds, paths, limit }, { configFile: flags.config, onProgress }),
  );
  if (flags.format === 'json') printJson(plan);
  else printLines(fixPlanReport(plan, limit, choosePaint()));
  return EXIT.fine;
}
