// Runs many programs in one process of their runtime, since starting it costs more than any of them.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Run } from './program.ts';

const TIMEOUT_MS = 10 * 60_000;

/** `script` is in `runners/`. It reads the folders as JSON, and prints a run for each. */
export function runAll(runtime: string, script: string, folders: string[]): Run[] {
  const file = fileURLToPath(new URL(`../../runners/${script}`, import.meta.url));
  const options = { input: JSON.stringify(folders), maxBuffer: Number.POSITIVE_INFINITY, timeout: TIMEOUT_MS };
  return JSON.parse(execFileSync(runtime, [file], { ...options, encoding: 'utf8', stdio: 'pipe' }));
}
