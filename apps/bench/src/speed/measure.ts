// What one process costs, its children included.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { messageOf, ReforgeError } from '@reforge/host/internal';
import type { Figures } from './runs.ts';

export const CPU = 'CPU s';
export const WALL = 'wall s';
export const BUSY = 'cores busy';
export const PEAK = 'peak MB';

export interface Launch {
  command: string[];
  cwd: string;
  env?: Record<string, string>;
  /** For its stdin. */
  input?: string;
  /** The highest exit status of a run that worked: some tools exit with 1 when they have findings. */
  maxStatus?: number;
  /** How the output of a run that worked begins, for a tool whose status does not tell. */
  outputStart?: string;
}

const REPORT = /\nmeasured ([\d.]+) ([\d.]+) (\d+)\n$/;
const KEPT_CHARACTERS = 1000;

/** Node cannot see what a child used, so GNU time reports it. */
export async function measure({ command, cwd, env, input, maxStatus = 0, outputStart = '' }: Launch): Promise<Figures> {
  const start = performance.now();
  const child = spawn('time', ['--quiet', '--format', '\nmeasured %U %S %M', ...command], {
    cwd,
    env: { ...process.env, ...env },
    stdio: [input ? 'pipe' : 'ignore', outputStart ? 'pipe' : 'ignore', 'pipe'],
  });
  // A program that ends without reading it is reported by its status.
  child.stdin?.on('error', () => {}).end(input);
  let [stdout, stderr] = ['', ''];
  child.stdout?.on('data', (chunk) => {
    stdout ||= String(chunk);
  });
  child.stderr?.on('data', (chunk) => {
    stderr = (stderr + chunk).slice(-KEPT_CHARACTERS);
  });
  const [status] = await once(child, 'close').catch((error) => {
    throw failure('time', messageOf(error));
  });
  const wall = (performance.now() - start) / 1000;
  const [, user, system, kilobytes] = REPORT.exec(stderr) ?? [];
  if (status > maxStatus || !user || !stdout.startsWith(outputStart))
    throw failure(command[0]!, `status ${status}: ${stderr.replace(REPORT, '')}`);
  const cpu = Number(user) + Number(system);
  return { [CPU]: cpu, [WALL]: wall, [BUSY]: cpu / wall, [PEAK]: (Number(kilobytes) * 1024) / 1e6 };
}

/** Runs a step of the set-up, untimed. */
export async function outputOf({ command: [program, ...args], cwd, env }: Launch): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: Number.POSITIVE_INFINITY };
  try {
    return (await promisify(execFile)(program!, args, options)).stdout;
  } catch (error) {
    throw failure(program!, messageOf(error).slice(-KEPT_CHARACTERS));
  }
}

function failure(program: string, cause: string): ReforgeError {
  return new ReforgeError(
    'RUN_FAILED',
    `${program} failed: ${cause.trim()}`,
    'apps/bench/README.md says what is needed',
  );
}
