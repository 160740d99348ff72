// A command that checks a change, and how a run of it ended.
import { ReforgeError } from '@reforge/host';
import { startFault } from './diagnosis.ts';
import type { Report } from './report.ts';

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
}

export function commandLine({ argv }: Pick<TestCommand, 'argv'>): string {
  return argv.map((word) => (/^[^\s'"]+$/.test(word) ? word : JSON.stringify(word))).join(' ');
}

export function errorOf(run: TestRun, exitCode: number | null, timeoutMs: number): ReforgeError | undefined {
  const { command, result, output } = run;
  if (result === 'passed' || result === 'no_tests') return undefined;
  if (result === 'cancelled') return new ReforgeError('CANCELLED', `${command} was cancelled`, 'send the change again');
  if (result === 'timed_out') {
    const problem = `${command} did not finish in ${Math.ceil(timeoutMs / 1000)} s`;
    return new ReforgeError('TESTS_TIMED_OUT', problem, 'run fewer tests, or raise the time limit');
  }
  const ending = `${command} ${exitCode === null ? 'was killed' : exitCode === 0 ? 'failed' : `exited with status ${exitCode}`}`;
  if (result === 'failed') return new ReforgeError('TESTS_FAILED', ending, 'read its output');
  return new ReforgeError(
    'TESTS_NOT_RUN',
    `${ending} before any test ran, as ${startFault(output) ?? 'the runner is not installed'}`,
    'unless the change caused that, mend the command or its setup, and send the same change again',
  );
}
