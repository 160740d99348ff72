// Parses many files: a few on this thread, more on as many workers as they are worth.
import os from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { ReforgeError } from '@reforge/host/internal';
import { decodeFacts } from '../facts/encoding.ts';
import type { FileFacts } from '../facts/facts.ts';
import { parseInline } from './inline.ts';
import type { ParseJob, ParseOutcome } from './job.ts';
import { WatchedWorker } from './watched-worker.ts';

/** How many threads parse, and for how long. */
export interface ParseOptions {
  /** The size of all the jobs together, which decides how many workers start. */
  totalBytes?: number;
  /** Overrides that decision; 0 parses on the calling thread. */
  workers?: number | undefined;
  /** The watchdog's limit for one file. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** A worker costs about as much to start and warm up as parsing this much. */
const BYTES_PER_WORKER = 600_000;
/** Below this, one core is better left to this thread and to the compilers that optimise the workers' code. */
const BYTES_FOR_EVERY_CORE = 8_000_000;
const MAX_WORKERS = 8;
/** Jobs sent ahead to each worker, so that it never waits for this thread. */
const JOBS_IN_FLIGHT = 8;
const DEFAULT_TIMEOUT_MS = 30_000;

/** Takes jobs only as fast as they are parsed, so their texts are never all in memory. Outcomes come in any order. */
export async function parseAll<Job extends ParseJob>(
  jobs: Iterable<Job>,
  onParsed: (job: Job, outcome: ParseOutcome) => void,
  options: ParseOptions = {},
): Promise<void> {
  const { totalBytes = 0, timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  const count = options.workers ?? workersWorth(totalBytes);
  const workers = Array.from({ length: Math.max(count, 1) }, () => new WatchedWorker(timeoutMs));
  const queue = jobs[Symbol.iterator]();
  let isClosed = false;
  const close = () => {
    isClosed = true;
    for (const worker of workers) worker.close();
  };

  const drain = async (worker: WatchedWorker) => {
    while (!isClosed) {
      const next = queue.next();
      if (next.done) return;
      const job = { dialect: next.value.dialect, text: next.value.text };
      const encoded = count === 0 ? await nextTurn().then(() => parseInline(job)) : undefined;
      if (isClosed) return;
      const outcome = encoded ? { encoded } : await worker.parse(job);
      if (!isClosed) onParsed(next.value, outcome);
    }
  };

  signal?.throwIfAborted();
  signal?.addEventListener('abort', close);
  try {
    const rounds = Array.from({ length: count === 0 ? 1 : JOBS_IN_FLIGHT });
    await Promise.all(rounds.flatMap(() => workers.map(drain)));
    signal?.throwIfAborted();
  } finally {
    signal?.removeEventListener('abort', close);
    close();
  }
}

/** The facts of one text. */
export async function parseText(job: ParseJob, options?: ParseOptions): Promise<FileFacts> {
  const outcomes: ParseOutcome[] = [];
  await parseAll([job], (_, outcome) => outcomes.push(outcome), options);
  const outcome = outcomes[0]!;
  if ('failure' in outcome) throw new ReforgeError('PARSE_FAILED', outcome.failure, 'check the text and its dialect');
  return decodeFacts(outcome.encoded);
}

function workersWorth(totalBytes: number): number {
  const cores = os.availableParallelism() - (totalBytes < BYTES_FOR_EVERY_CORE ? 1 : 0);
  return Math.min(Math.floor(totalBytes / BYTES_PER_WORKER), Math.max(cores, 1), MAX_WORKERS);
}
