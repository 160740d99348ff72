// A command that checks a change, and how a run of it ended.
import type { ReforgeError } from '@reforge/host/internal';
import type { Report } from './report.ts';

/** A program and its arguments, to be run with no shell. */
export interface TestCommand {
  /** The program and its arguments. No shell reads them. */
  argv: readonly string[];
  /** Where it runs, from the root. */
  folder: string;
  /** Added to the environment. */
  env?: Readonly<Record<string, string>>;
  /** From the root, for a checker that is told which files to read. */
  files?: readonly string[];
  /** If the program is not installed, go on without this test instead of undoing the change. */
  optional?: boolean;
}

export interface TestRun {
  command: string;
  folder: string;
  /** `no_tests`: it succeeded without running any. `not_started`: it failed before the first. */
  result: 'passed' | 'no_tests' | 'failed' | 'not_started' | 'timed_out' | 'cancelled' | 'not_installed';
  /** Both streams. Of an output over 12 MB, the start and the end. */
  output: string;
}

export interface CheckRun extends TestRun {
  report: Report;
  /** Why it did not succeed. */
  error?: ReforgeError;
  /** Of every file that a run in a copy made, if it made any. */
  outputHash?: string | undefined;
}

export function commandLine({ argv }: Pick<TestCommand, 'argv'>): string {
  return argv.map((word) => (/^[^\s'"]+$/.test(word) ? word : JSON.stringify(word))).join(' ');
}
