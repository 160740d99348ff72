// Keeps the runs that verified the last change, which are the baseline of the next one if no file has changed since.
import type { CheckRun } from '@reforge/patch/internal';
import type { Comparison } from './compare.ts';
import { changedFiles, type FileStamps, stampFiles } from './file-stamps.ts';

/** Only the last repository's, since an agent works in one at a time. */
let last: { root: string; stamps: FileStamps; runs: Map<string, CheckRun> } | undefined;

/** `stamps` are from before the runs. Only a run that lists its outcome can be told from a stale one later. */
export function rememberRuns(root: string, stamps: FileStamps, runs: readonly [string, CheckRun][]): void {
  const listing = runs.filter(([, { report }]) => report.listsAllTests || report.isFullyCompiled);
  last = { root, stamps, runs: new Map(listing.map(([key, run]) => [key, { ...run, output: '' }])) };
}

export async function recallRuns(root: string): Promise<Map<string, CheckRun>> {
  const known = last?.root === root ? last : undefined;
  return new Map(known && changedFiles(known.stamps, await stampFiles(root)).length === 0 ? known.runs : []);
}

/**
 * Packages may have been installed, or a database started, since a remembered run. So it is believed only if nothing
 * is new, and every old failure says the same as it did.
 */
export function stillHolds(remembered: CheckRun, { introduced, lost, standing }: Comparison): boolean {
  const messages = new Set(
    [...remembered.report.tests, ...remembered.report.diagnostics].map(({ message }) => message),
  );
  return introduced.length + lost.length === 0 && standing.every(({ message }) => messages.has(message));
}
