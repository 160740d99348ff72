// Reads a runner's own words for what its exit status hides: that no test ran, and why.
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import { TOOLCHAINS } from '../languages/index.ts';
import type { TestRun } from '../toolchain/command.ts';
import { withoutLongLines } from '../toolchain/long-lines.ts';

const LOGS = TOOLCHAINS.map(({ log }) => log);
const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'm');

const SOME_TEST_RAN = anyOf(
  /\b[1-9]\d* (passed|failed|passing|failing)\b/,
  // What was left out of a long output may have said so.
  /^\[\d+ bytes left out\]$/,
  ...LOGS.flatMap((it) => it.someTestRan),
);
const NO_TESTS = anyOf(/^\d+ (skipped|todo)\b/, ...LOGS.flatMap((it) => it.noTests));
const IDLE_COMMAND = anyOf(/ --(help|version|list|dry-run)( |$)/, ...LOGS.flatMap((it) => it.idleCommands));
const START_FAULTS: [RegExp, string][] = [
  [/^(?:\/bin\/)?sh: (?:(?:line )?\d+: )?(\S+): (?:command )?not found/, '$1 is not installed'],
  [/^'(\S+)' is not recognized as an internal or external command/, '$1 is not installed'],
  ...LOGS.flatMap((it) => it.startFaults),
];

/** Why a run that failed never reached the tests. Undefined if it may have. */
export function startFault(output: string): string | undefined {
  if (SOME_TEST_RAN.test(output)) return undefined;
  for (const [pattern, cause] of START_FAULTS) {
    const found = new RegExp(pattern, 'm').exec(output)?.[0];
    if (found) return found.replace(pattern, cause);
  }
  return undefined;
}

export function runnerIsMissing(output: string): boolean {
  return LOGS.some((it) => it.runnerIsMissing?.(output, someTestRan(output)));
}

export function someTestRan(output: string): boolean {
  return SOME_TEST_RAN.test(output);
}

/** Whether the program stopped at one of these options. */
export function refusedAnOption(output: string, options: readonly string[]): boolean {
  const names = options.filter((it) => it.startsWith('--')).map((it) => it.slice(2).split(/[=.]/)[0]!);
  const complaints =
    withoutLongLines(output).match(/^.*(?:unrecognized|unknown|unexpected|cannot be|may not be|cannot specify).*/gim) ??
    [];
  return !SOME_TEST_RAN.test(output) && complaints.some((line) => names.some((name) => line.includes(name)));
}

/** Whether a run that succeeded proves nothing. A build or a type check is no such run. */
export function ranNoTests(argv: readonly string[], output: string): boolean {
  const command = [path.basename(argv[0] ?? ''), ...argv.slice(1)].join(' ');
  if (IDLE_COMMAND.test(command) || LOGS.some((it) => it.skippedAll?.(output))) return true;
  return NO_TESTS.test(output) && !SOME_TEST_RAN.test(output);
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
