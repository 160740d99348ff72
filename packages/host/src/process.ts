// Runs a program with no shell and no input, and ends its whole process tree when told to stop.
import { type ChildProcess, spawn } from 'node:child_process';
import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { attempt, ReforgeError } from './errors.ts';
import { SUPERVISOR_SCRIPT, type SupervisorReport } from './process-supervisor.ts';
import { windowsLaunch } from './process-windows.ts';
import { beginUnfinished } from './unfinished.ts';

/** Where a program runs, and for how long. */
export interface ProcessOptions {
  cwd: string;
  /** The whole environment. Default: this process's. */
  env?: NodeJS.ProcessEnv;
  /** Receives both output streams, interleaved; the result's `stdout` and `stderr` are then empty. */
  outputFile?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Also end what the program leaves running when it exits by itself. */
  endLeftovers?: boolean;
}

/** How a program ended. */
export interface ProcessResult {
  ending: 'exited' | 'timed_out' | 'cancelled';
  /** Null when a signal ended the program, or it was stopped. */
  exitCode: number | null;
  /** At most the last 16 MiB of each. */
  stdout: string;
  stderr: string;
}

const MAX_CAPTURED_BYTES = 16 * 1024 * 1024;
/** Node fires a longer timer at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
/** How long to wait for the end of output that a leftover process holds open. */
const DRAIN_MS = 200;

/**
 * Resolves once the program has exited or its tree has been ended. The tree is also ended if this process dies.
 * Throws `COMMAND_NOT_FOUND` or `COMMAND_NOT_STARTED` when the program never ran.
 */
export async function runProcess(
  command: string,
  args: readonly string[],
  options: ProcessOptions,
): Promise<ProcessResult> {
  if (options.signal?.aborted) return { ending: 'cancelled', exitCode: null, stdout: '', stderr: '' };
  const { cwd, env = process.env, endLeftovers = false } = options;
  const launch = process.platform === 'win32' ? windowsLaunch(command, args, cwd, env) : { command, args };
  const supervisor = startSupervisor(options.outputFile);
  const output = [capture(supervisor.stdout), capture(supervisor.stderr)] as const;
  const stopper = stopOnDemand(supervisor, options);
  const finished = collectReports(supervisor).finally(beginUnfinished());
  tell(supervisor, { ...launch, cwd, env, endLeftovers });
  const report = await finished.finally(stopper.dispose);
  if (report.error) throw notStarted(command, cwd, report.error);
  const ending = stopper.ending();
  return {
    ending,
    exitCode: ending === 'exited' ? (report.exitCode ?? null) : null,
    stdout: output[0](),
    stderr: output[1](),
  };
}

function startSupervisor(outputFile: string | undefined): ChildProcess {
  const output = outputFile === undefined ? 'pipe' : fs.openSync(outputFile, 'w', 0o600);
  try {
    return spawn(process.execPath, ['--eval', SUPERVISOR_SCRIPT], {
      stdio: ['ignore', output, output, 'ipc'],
      // In a group of its own, it outlives a signal sent to ours.
      detached: true,
      windowsHide: true,
      env: { ...process.env, NODE_OPTIONS: '', ELECTRON_RUN_AS_NODE: '1' },
    });
  } finally {
    if (output !== 'pipe') fs.closeSync(output);
  }
}

function tell(supervisor: ChildProcess, message: object | 'stop'): void {
  // A supervisor that cannot be reached has exited, which `collectReports` sees.
  if (supervisor.connected) supervisor.send(message, () => {});
}

function stopOnDemand(supervisor: ChildProcess, { signal, timeoutMs }: ProcessOptions) {
  let ending: ProcessResult['ending'] = 'exited';
  const stop = (reason: typeof ending) => {
    if (ending !== 'exited' || !supervisor.connected) return;
    ending = reason;
    tell(supervisor, 'stop');
  };
  const cancel = () => stop('cancelled');
  const timer = timeoutMs === undefined ? undefined : setTimeout(stop, Math.min(timeoutMs, MAX_TIMER_MS), 'timed_out');
  signal?.addEventListener('abort', cancel);
  return {
    ending: () => ending,
    dispose() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    },
  };
}

function collectReports(supervisor: ChildProcess): Promise<SupervisorReport> {
  const report: SupervisorReport = {};
  return new Promise((resolve) => {
    let drain: NodeJS.Timeout | undefined;
    supervisor.on('message', (message: SupervisorReport) => Object.assign(report, message));
    supervisor.on('error', (error) => resolve({ error: error.message }));
    supervisor.on('exit', (code) => {
      if (code !== 0 && report.pid) killOrphans(report.pid);
      drain = setTimeout(() => setImmediate(stopReading, supervisor), DRAIN_MS);
    });
    supervisor.on('close', () => {
      clearTimeout(drain);
      resolve(report);
    });
  });
}

function stopReading(supervisor: ChildProcess): void {
  supervisor.stdout?.destroy();
  supervisor.stderr?.destroy();
}

/** For when the supervisor itself was killed. */
function killOrphans(pid: number): void {
  // They may have gone already.
  attempt(() => process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL'));
}

function capture(stream: Readable | null): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream?.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    while (size > MAX_CAPTURED_BYTES) size -= chunks.shift()!.length;
  });
  return () => Buffer.concat(chunks).toString();
}

function notStarted(command: string, cwd: string, cause: string): ReforgeError {
  if (!fs.existsSync(cwd)) {
    return new ReforgeError(
      'COMMAND_NOT_STARTED',
      `${command} cannot run in ${cwd}, which is missing`,
      'check the folder',
    );
  }
  return cause === 'ENOENT'
    ? new ReforgeError('COMMAND_NOT_FOUND', `${command} was not found`, 'install it, or add its folder to PATH')
    : new ReforgeError('COMMAND_NOT_STARTED', `${command} could not start (${cause})`, 'check that it is executable');
}
