// How a command that writes obeys a signal. The others set no listener, so a signal ends them at once.

// This module runs from dist/ and from a bundle's dist/: the scripts lie beside it in both.
export const CLEAN_WORKER = new URL('clean-worker.js', import.meta.url);
export const FIX_WORKER = new URL('fix-worker.js', import.meta.url);

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a job that does its work on `thread`, and closes that when the job ends or a signal comes: an unfinished change
 * is rolled back first. The same signal again ends the process at once, and leaves the rollback to the next writer.
 */
export async function untilInterrupted<T>(thread: { close(): Promise<void> }, job: () => Promise<T>): Promise<T> {
  const close = () => thread.close();
  for (const signal of SIGNALS) process.once(signal, close);
  try {
    return await job();
  } finally {
    await close();
    for (const signal of SIGNALS) process.off(signal, close);
  }
}
