// Parses on the calling thread, which spares a small job the cost of starting a worker.
import vm from 'node:vm';
import { encodeFacts } from '../facts/encoding.ts';
import type { ParseJob } from './job.ts';

/** Long enough for any small file, short enough not to stall a server. */
const INLINE_TIMEOUT_MS = 2000;

let guard: { script: vm.Script; context: vm.Context } | undefined;
let isSpoiled = false;

/**
 * Returns undefined if the job must go to a worker. An interrupted or crashed parse leaves this thread's
 * WASM heap in an unknown state, so after one, every job must.
 */
export async function parseInline({ dialect, text }: ParseJob): Promise<Uint8Array | undefined> {
  const { prepareExtraction } = await import('../parse.ts');
  const extract = isSpoiled ? undefined : await prepareExtraction(dialect, text);
  if (!extract || isSpoiled) return undefined;
  // A script's timeout is the one way to stop a loop inside WASM from the same thread.
  guard ??= { script: new vm.Script('run()'), context: vm.createContext({}) };
  guard.context.run = () => encodeFacts(extract());
  try {
    return guard.script.runInContext(guard.context, { timeout: INLINE_TIMEOUT_MS });
  } catch {
    isSpoiled = true;
    return undefined;
  } finally {
    guard.context.run = undefined;
  }
}
