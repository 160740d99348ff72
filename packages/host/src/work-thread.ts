// Runs calls on another thread, so that this one answers its client and its signals however long they compute.
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { messageOf, ReforgeError } from './errors.ts';
import type { CallControl, Progress } from './progress.ts';
import { type Counter, forbidBeginning, newCounter } from './unfinished.ts';

export interface ThreadData {
  settings: unknown;
  unfinished: Counter;
}

/** Requests and results travel as JSON. `cancelled` can be read by a thread that is too busy to take a message. */
export type Order = { id: number; request: string; cancelled: Counter; wantsProgress: boolean } | { cancel: number };

export type Report = { id: number } & (
  | { progress: Progress }
  | { result: string }
  | { fault: Pick<ReforgeError, 'code' | 'problem' | 'remedy'> }
  | { bug: unknown }
);

interface Pending {
  resolve(result: string): void;
  reject(error: unknown): void;
  cancel(): void;
  onProgress: CallControl['onProgress'];
}

/** How long a closed thread may go on with nothing unfinished: time to tidy up and to say how its calls ended. */
const GRACE_MS = 500;
const POLL_MS = 20;

/**
 * `script` must call `answerCalls`. If the thread crashes, so does the process: its locks would otherwise seem to have
 * a living owner.
 */
export class WorkThread<Request, Result> {
  readonly #worker: Worker;
  readonly #unfinished = newCounter();
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  #closing: Promise<void> | undefined;

  constructor(script: URL, settings?: unknown) {
    const workerData: ThreadData = { settings, unfinished: this.#unfinished };
    this.#worker = new Worker(script, { workerData });
    this.#worker.on('message', (report: Report) => this.#receive(report));
  }

  async call(request: Request, { signal, onProgress }: CallControl = {}): Promise<Result> {
    if (this.#closing) throw interrupted();
    const [id, cancelled] = [++this.#lastId, newCounter()];
    const cancel = () => {
      Atomics.store(cancelled, 0, 1);
      this.#send({ cancel: id });
    };
    if (signal?.aborted) cancel();
    this.#send({ id, request: toJson(request), cancelled, wantsProgress: onProgress !== undefined });
    signal?.addEventListener('abort', cancel);
    try {
      return JSON.parse(
        await new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, cancel, onProgress })),
      );
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#pending.delete(id);
    }
  }

  /**
   * Cancels every call and ends the thread. A call that is writing or runs a program is waited for, so that it can
   * roll back. One that only computes is stopped where it is, and fails with `CANCELLED`.
   */
  close(): Promise<void> {
    this.#closing ??= this.#stop();
    return this.#closing;
  }

  async #stop(): Promise<void> {
    for (const { cancel } of this.#pending.values()) cancel();
    let idleSince = performance.now();
    for (;;) {
      if (Atomics.load(this.#unfinished, 0) > 0) idleSince = performance.now();
      const isDue = this.#pending.size === 0 || performance.now() - idleSince > GRACE_MS;
      if (isDue && forbidBeginning(this.#unfinished)) break;
      await sleep(POLL_MS);
    }
    await this.#worker.terminate();
    for (const { reject } of this.#pending.values()) reject(interrupted());
  }

  #send(order: Order): void {
    this.#worker.postMessage(order);
  }

  #receive(report: Report): void {
    const call = this.#pending.get(report.id);
    if ('progress' in report) call?.onProgress?.(report.progress);
    else if ('result' in report) call?.resolve(report.result);
    else if ('bug' in report) call?.reject(report.bug);
    else call?.reject(new ReforgeError(report.fault.code, report.fault.problem, report.fault.remedy));
  }
}

function toJson(request: unknown): string {
  try {
    return JSON.stringify(request);
  } catch (error) {
    throw new ReforgeError(
      'BAD_ARGUMENT',
      `the arguments cannot be passed on (${messageOf(error)})`,
      'nest them less deeply',
    );
  }
}

function interrupted(): ReforgeError {
  const problem = 'the call was interrupted, at a point where no change was half made';
  return new ReforgeError('CANCELLED', problem, 'see in `git status` whether it had made any, and call it again');
}
