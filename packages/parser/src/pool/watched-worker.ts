// One worker thread under a watchdog. A job that hangs or crashes it fails alone; the others go to a fresh thread.
import { Worker } from 'node:worker_threads';
import { messageOf } from '@reforge/host/internal';
import { WORKER_SCRIPT } from '../assets.ts';
import type { ParseJob, ParseOutcome } from './job.ts';

interface Pending {
  job: ParseJob;
  settle: (outcome: ParseOutcome) => void;
}

export class WatchedWorker {
  readonly #timeoutMs: number;
  /** In the order sent, so the first is the one being parsed. */
  readonly #pending: Pending[] = [];
  #thread: Worker | undefined;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
  }

  parse(job: ParseJob): Promise<ParseOutcome> {
    return new Promise((settle) => {
      this.#pending.push({ job, settle });
      this.#send(job);
      if (this.#pending.length === 1) this.#watch();
    });
  }

  close(): void {
    this.#stopThread();
    clearTimeout(this.#watchdog);
    for (const { settle } of this.#pending.splice(0)) settle({ failure: 'parsing was cancelled' });
  }

  #send(job: ParseJob): void {
    this.#thread ??= this.#startThread();
    this.#thread.postMessage(job);
  }

  #startThread(): Worker {
    // The parent's flags may name loaders or inputs that make no sense for this script.
    const thread = new Worker(WORKER_SCRIPT, { execArgv: [] });
    thread.on('message', (encoded: Uint8Array) => {
      if (thread === this.#thread) this.#settleFirst({ encoded });
    });
    thread.on('error', (error) => {
      // Answers sent before the crash travel on another channel, and are delivered before the exit.
      thread.once('exit', () => {
        if (thread === this.#thread) this.#restart({ failure: `the parser crashed: ${messageOf(error)}` });
      });
    });
    return thread;
  }

  #stopThread(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
  }

  #restart(outcome: ParseOutcome): void {
    this.#stopThread();
    this.#settleFirst(outcome);
    for (const { job } of this.#pending) this.#send(job);
  }

  #settleFirst(outcome: ParseOutcome): void {
    this.#pending.shift()?.settle(outcome);
    this.#watch();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    const [first] = this.#pending;
    if (!first) return;
    const failure = `parsing did not finish in ${this.#timeoutMs / 1000} s`;
    // If this thread was the busy one, the answer is already waiting: let it in before blaming the worker.
    const expire = () => first === this.#pending[0] && this.#restart({ failure });
    this.#watchdog = setTimeout(() => setImmediate(expire), this.#timeoutMs);
  }
}
