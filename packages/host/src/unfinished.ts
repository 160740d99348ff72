// Counts a thread's unfinished business, such as a held lock or a running program, where another thread can read it.

/** So far below zero that no count reaches zero again. */
const STOPPING = -(2 ** 30);

export type Counter = Int32Array<SharedArrayBuffer>;

export function newCounter(): Counter {
  return new Int32Array(new SharedArrayBuffer(4));
}

let unfinished = newCounter();

export function countUnfinishedIn(counter: Counter): void {
  unfinished = counter;
}

/** Until the returned function is called, this thread is not stopped by force. It may be called twice. */
export function beginUnfinished(): () => void {
  // The thread is about to be stopped, so it must begin nothing. The wait ends with the thread.
  if (Atomics.add(unfinished, 0, 1) < 0) for (;;) Atomics.wait(newCounter(), 0, 0);
  let isOpen = true;
  return () => {
    if (isOpen) Atomics.sub(unfinished, 0, 1);
    isOpen = false;
  };
}

/** For a job that leaves something half made if it is stopped where it is. */
export async function toTheEnd<T>(job: () => Promise<T>): Promise<T> {
  const finish = beginUnfinished();
  try {
    return await job();
  } finally {
    finish();
  }
}

/** For the thread that watches. True if nothing is unfinished, and then nothing can begin any more. */
export function forbidBeginning(counter: Counter): boolean {
  return Atomics.compareExchange(counter, 0, 0, STOPPING) === 0;
}
