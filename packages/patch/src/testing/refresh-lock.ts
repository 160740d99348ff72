// Has a package manager write a lock file anew, in a scratch copy of what it reads, and accepts only removals.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {
  attempt,
  cacheFolder,
  decodeText,
  encodeText,
  findWorkTree,
  isInside,
  maskSecrets,
  ReforgeError,
  runProcess,
  toSlashes,
} from '@reforge/host/internal';
import { TOOLCHAINS } from '../languages/index.ts';
import type { LockKeeper, LockRun } from '../toolchain/lock-keeper.ts';
import { isOnPath } from '../toolchain/programs.ts';
import { checkEnvironment } from './environment.ts';

/** Paths are from the root. */
export interface LockRequest {
  file: string;
  /** The dependencies that go. */
  dependencies: readonly string[];
  /** The files as the change leaves them. Null is a deletion. */
  edits: readonly { file: string; after: Uint8Array | null }[];
  /** The files of a work tree. */
  listFiles(top: string): Promise<readonly string[]>;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
}

export interface LockEdit {
  file: string;
  before: Uint8Array;
  after: Uint8Array;
}

const MAX_QUOTE = 160;

/** What a person runs in the manifest's folder to remove a dependency, if the lock file's manager is known. */
export function removalCommand(root: string, lock: string, dependency: string): string | undefined {
  return keeperOf(root, lock)?.byHand(dependency);
}

/** Why the lock file cannot be kept in step, as far as shows without running anything. */
export function whyLockIsFixed(root: string, lock: string): string | undefined {
  const run = keeperOf(root, lock)?.run ?? 'Reforge does not run the program that writes it';
  if (typeof run === 'string') return run;
  const program = run.commands('')[0]![0]!;
  return isOnPath(program) ? undefined : `${program} is not installed`;
}

/** Nothing in the repository is written. Gives the files that the manager keeps, or why there are none. */
export async function refreshLock(root: string, request: LockRequest): Promise<LockEdit[] | string> {
  const obstacle = whyLockIsFixed(root, request.file);
  if (obstacle) return obstacle;
  const run = keeperOf(root, request.file)!.run as LockRun;
  const top = findWorkTree(root)?.top ?? root;
  // Below the repository, a manager would take that for its workspace. The cache is likelier on its store's disk.
  const parent = isInside(top, cacheFolder()) ? os.tmpdir() : path.join(cacheFolder(), 'builds');
  fs.mkdirSync(parent, { recursive: true, mode: 0o700 });
  const scratch = fs.mkdtempSync(path.join(parent, 'lock-'));
  try {
    const copy = path.join(scratch, path.basename(top));
    const inputs = (await request.listFiles(top)).filter((it) => run.inputs.test(it));
    const job = { root, request, run, inputs: inputs.map((it) => toSlashes(path.relative(root, path.join(top, it)))) };
    return await runManager({ ...job, copy: path.join(copy, path.relative(top, root)) });
  } catch (error) {
    if (!(error instanceof ReforgeError) || request.signal?.aborted) throw error;
    return error.problem;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

interface Job {
  root: string;
  /** What stands for the root. */
  copy: string;
  request: LockRequest;
  run: LockRun;
  inputs: readonly string[];
}

async function runManager(job: Job): Promise<LockEdit[] | string> {
  const { root, copy, request, run } = job;
  const beside = (name: string) => path.posix.join(path.posix.dirname(request.file), name);
  const outputs = [request.file, ...(run.companions ?? []).map(beside)];
  const cwd = path.join(copy, beside('.'));
  const start = ([program, ...args]: readonly string[]) => {
    const env = { ...checkEnvironment(copy, cwd, program!), ...run.environment, NO_COLOR: '1' };
    return runProcess(program!, args, {
      cwd,
      env,
      timeoutMs: request.timeoutMs,
      signal: request.signal,
      endLeftovers: true,
    });
  };
  const contents = new Map(request.edits.map(({ file, after }) => [file, after]));
  // A manifest that is its own lock file is the manager's to edit, so that it still knows the versions.
  for (const file of outputs) contents.delete(file);
  const layOut = (files: readonly string[]) => {
    for (const file of files) {
      const bytes = contents.has(file) ? contents.get(file) : bytesOf(root, file);
      if (!bytes) continue;
      fs.mkdirSync(path.dirname(path.join(copy, file)), { recursive: true });
      fs.writeFileSync(path.join(copy, file), bytes);
    }
  };
  layOut([...job.inputs, ...(run.settings ?? []).map(beside), ...outputs]);
  if (run.probe && !run.probe.prints.test((await start(run.probe.argv)).stdout)) return `it needs ${run.probe.needs}`;
  const faults: string[] = [];
  for (const argv of run.commands(textOf(bytesOf(root, request.file)))) {
    const { exitCode, ending, stdout, stderr } = await start(argv);
    request.signal?.throwIfAborted();
    const result = exitCode === 0 ? readResult(job, outputs) : undefined;
    if (Array.isArray(result)) return result;
    const failure = ending === 'timed_out' ? 'timed out' : `failed offline (${quoteOf(root, `${stderr}\n${stdout}`)})`;
    faults.push(`${argv[0]} ${result ? `would also ${result}` : failure}`);
    layOut(outputs);
  }
  return faults[0]!;
}

/** A string says what else the manager did. */
function readResult({ root, copy, request, run }: Job, outputs: readonly string[]): LockEdit[] | string {
  const edits: LockEdit[] = [];
  for (const file of outputs) {
    const [before, written] = [bytesOf(root, file), bytesOf(copy, file)];
    if (!before && !written?.length) continue;
    const original = before && decodeText(before);
    if (!original || !written) return `${original ? 'delete' : 'create'} ${path.basename(file)}`;
    const [old, raw] = [textOf(before), textOf(written)];
    const now = run.laidOutAs?.(old, raw) ?? raw;
    const fault = (file === request.file && run.faultIn?.(old, now, request.dependencies)) || addition(run, old, now);
    if (fault) return fault;
    const text = original.text.includes('\r\n') ? now.replaceAll('\n', '\r\n') : now;
    edits.push({ file, before, after: encodeText({ ...original, text })! });
  }
  return edits;
}

/** A new version, checksum or address is a word that the file did not have, in any format. */
function addition({ fixedLines, marks = [] }: LockRun, before: string, after: string): string | undefined {
  if (String(before.match(fixedLines)) !== String(after.match(fixedLines))) return 'change its format';
  const wordsOf = (text: string) => text.split(/[\s"',()[\]{}]+|:(?=\s|$)/);
  const known = new Set(['', ...marks, ...wordsOf(before)]);
  const word = wordsOf(after).find((it) => !known.has(it));
  return word && `add ${word.slice(0, MAX_QUOTE / 2)}`;
}

function quoteOf(root: string, output: string): string {
  const lines = output.split('\n').map((it) => it.trim());
  const line = lines.find((it) => /err|fail|cannot|disabled/i.test(it)) ?? lines.find(Boolean) ?? 'it said nothing';
  return maskSecrets(root, line).slice(0, MAX_QUOTE);
}

function keeperOf(root: string, lock: string): LockKeeper | undefined {
  const text = textOf(bytesOf(root, lock));
  return TOOLCHAINS.flatMap(({ lockKeepers }) => lockKeepers).find((it) => it.owns(path.basename(lock), text));
}

function bytesOf(folder: string, file: string): Buffer | undefined {
  return attempt(() => fs.readFileSync(path.join(folder, file)));
}

/** With line feeds. */
function textOf(bytes: Uint8Array | undefined): string {
  return (bytes && decodeText(bytes)?.text.replaceAll('\r\n', '\n')) ?? '';
}
