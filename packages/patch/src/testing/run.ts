// Runs the commands that verify a change, and keeps their output and their reports.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type CallControl, type ProcessResult, ReforgeError, runProcess, secretMasker } from '@reforge/host/internal';
import { type CheckRun, commandLine, type TestCommand, type TestRun } from '../toolchain/command.ts';
import type { Call, Ending, Preparation } from '../toolchain/driver.ts';
import { EMPTY_REPORT, type Report } from '../toolchain/report.ts';
import type { Expansion } from '../toolchain/toolchain.ts';
import { driverOf, expand, plainName, withoutLaunchers } from './commands.ts';
import { errorOf, ranNoTests, refusedAnOption, runnerIsMissing, someTestRan, startFault } from './diagnosis.ts';
import { checkEnvironment } from './environment.ts';
import { keepLockFiles } from './lock-files.ts';
import { readLog } from './log.ts';

export interface RunOptions extends CallControl {
  /** Default: ten minutes. */
  testTimeoutMs?: number;
  /** Where the log and the reports lie while the command runs. Default: the system's temporary folder. */
  logFolder?: string;
}

const DEFAULT_TIMEOUT_MS = 600_000;
const HEARTBEAT_MS = 1000;
const HEAD_BYTES = 4_000_000;
const TAIL_BYTES = 8_000_000;

/** Throws at the first command that does not pass. `runs` receives each run, the failing one included. */
export async function runTests(
  root: string,
  commands: readonly TestCommand[],
  options: RunOptions,
  runs: TestRun[],
): Promise<void> {
  const deadline = performance.now() + (options.testTimeoutMs ?? DEFAULT_TIMEOUT_MS);
  for (const command of commands) {
    const testTimeoutMs = Math.max(1, deadline - performance.now());
    const { error, report: _report, ...run } = await runCheck(root, command, { ...options, testTimeoutMs });
    runs.push(run);
    if (error && !(command.optional && run.result === 'not_installed')) throw error;
  }
}

/** Runs one command, unchecked, on the files as they are. A failure is a result, not an exception. */
export async function runCheck(root: string, check: TestCommand, options: RunOptions = {}): Promise<CheckRun> {
  const { testTimeoutMs = DEFAULT_TIMEOUT_MS, logFolder = os.tmpdir(), onProgress } = options;
  const named = { command: commandLine(check), folder: check.folder };
  const scratch = fs.mkdtempSync(path.join(logFolder, 'reforge-check-'));
  // A client gives up on a call that is silent for long.
  let seconds = 0;
  const beat = () => onProgress?.({ phase: `running ${named.command}`, done: seconds++, total: 0 });
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  try {
    beat();
    const { ending, report, ...ended } = await execute(root, check, scratch, { ...options, testTimeoutMs });
    const result = ending === 'exited' ? judge(check.argv, ended, report) : ending;
    const run = { ...named, result, output: ended.output };
    return {
      ...run,
      ...withoutSecrets(root, run.output, result === 'no_tests' ? withoutPasses(report) : report),
      error: errorOf(run, ended.exitCode, testTimeoutMs),
    };
  } catch (error) {
    if (!(error instanceof ReforgeError && error.code === 'COMMAND_NOT_FOUND')) throw error;
    return { ...named, result: 'not_installed', output: '', report: EMPTY_REPORT, error };
  } finally {
    clearInterval(heartbeat);
    // A log that filled the disk must not stand in the way of the rollback.
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

async function execute(
  root: string,
  { argv, folder, env: added, files = [] }: TestCommand,
  scratch: string,
  { signal, testTimeoutMs: timeoutMs }: RunOptions,
): Promise<Ending & { ending: ProcessResult['ending']; report: Report }> {
  const cwd = path.resolve(root, folder);
  const expansion = expand(argv, cwd);
  const words = withoutLaunchers(expansion.commands.at(-1) ?? []);
  const driver = driverOf(words);
  const env = { ...checkEnvironment(root, cwd, plainName(argv[0] ?? '')), ...added };
  const call: Call = { words, files, root, cwd: expansion.cwd, scratch, env, startedAt: Date.now() };
  const outputFile = path.join(scratch, 'log');
  const start = async (preparation: Preparation) => {
    const [program = '', ...args] = withAdded(argv, expansion, words, preparation);
    const settings = { cwd, env: { ...env, ...preparation.env }, outputFile, timeoutMs, signal, endLeftovers: true };
    const { ending, exitCode } = await runProcess(program, args, settings);
    return { ending, exitCode, output: readEnds(outputFile) };
  };
  const restoreLockFiles = driver?.lockFile ? keepLockFiles(root, cwd, driver.lockFile) : undefined;
  try {
    const preparation = driver?.prepare?.(call) ?? {};
    let ended = await start(preparation);
    let reading = await driver?.read(call, ended);
    // An old release of the runner may lack an option, or the project's own settings may clash with it.
    const options = [...(preparation.args ?? []), ...(preparation.leadingArgs ?? [])];
    const hasCrashed = options.length > 0 && !reading && !someTestRan(ended.output) && !runnerIsMissing(ended.output);
    if (ended.exitCode && (hasCrashed || refusedAnOption(ended.output, options))) {
      ended = await start({ env: preparation.env });
      reading = await driver?.read(call, ended);
    }
    const { output = ended.output, ...report } = reading ?? readLog(call, expansion, ended);
    return { ...ended, output, report: { ...EMPTY_REPORT, ...report } };
  } finally {
    restoreLockFiles?.();
  }
}

/** A script takes more arguments only at its end. */
function withAdded(
  argv: readonly string[],
  { commands, separators }: Expansion,
  words: readonly string[],
  { args = [], leadingArgs = [] }: Preparation,
): readonly string[] {
  if (args.length + leadingArgs.length === 0) return argv;
  const isDirect = commands.length === 1 && commands[0]!.join('\0') === argv.join('\0');
  const at = isDirect ? argv.length - words.length + 2 : argv.length;
  return [...argv.slice(0, at), ...separators, ...leadingArgs, ...argv.slice(at), ...args];
}

function judge(argv: readonly string[], { exitCode, output }: Ending, report: Report): TestRun['result'] {
  const has = (status: string) => report.tests.some((it) => it.status === status);
  if (exitCode === 0 && !has('failed'))
    return (report.listsAllTests ? !has('passed') : ranNoTests(argv, output)) ? 'no_tests' : 'passed';
  if (runnerIsMissing(output)) return 'not_installed';
  return startFault(output) ? 'not_started' : 'failed';
}

/** A program that ended well counts as a test only if it does not say that it ran none. */
function withoutPasses(report: Report): Report {
  return { ...report, tests: report.tests.filter(({ status }) => status !== 'passed') };
}

/** A failing test often prints the settings that it ran with. */
function withoutSecrets(root: string, output: string, report: Report): Pick<CheckRun, 'output' | 'report'> {
  const mask = secretMasker(root);
  const tests = report.tests.map((it) => ({ ...it, name: mask(it.name), message: it.message && mask(it.message) }));
  const diagnostics = report.diagnostics.map((it) => ({
    ...it,
    message: mask(it.message),
    ...(it.stableMessage && { stableMessage: mask(it.stableMessage) }),
  }));
  return { output: mask(output), report: { ...report, tests, diagnostics } };
}

function readEnds(file: string): string {
  if (!fs.existsSync(file)) return '';
  const descriptor = fs.openSync(file, 'r');
  try {
    const { size } = fs.fstatSync(descriptor);
    const read = (start: number, length: number) => {
      const bytes = Buffer.alloc(length);
      return stripVTControlCharacters(bytes.toString('utf8', 0, fs.readSync(descriptor, bytes, 0, length, start)));
    };
    const omitted = size - HEAD_BYTES - TAIL_BYTES;
    if (omitted <= 0) return read(0, size);
    return `${read(0, HEAD_BYTES)}\n[${omitted} bytes left out]\n${read(size - TAIL_BYTES, TAIL_BYTES)}`;
  } finally {
    fs.closeSync(descriptor);
  }
}
