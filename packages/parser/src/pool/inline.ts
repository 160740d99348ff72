// Parses on the calling thread, which spares a small job the cost of starting a worker.
import { attempt, runWithTimeLimit } from '@reforge/host/internal';
import { encodeFacts } from '../facts/encoding.ts';
import type { ParseJob } from './job.ts';

/** Long enough for any small file, short enough not to stall a server. */
const LIMIT = { subject: 'parsing', remedy: 'use a worker', milliseconds: 2000 };

let isSpoiled = false;

/**
 * Returns undefined if the job must go to a worker. An interrupted or crashed parse leaves this thread's
 * WASM heap in an unknown state, so after one, every job must.
 */
export async function parseInline({ dialect, text }: ParseJob): Promise<Uint8Array | undefined> {
  const { prepareExtraction } = await import('../parse.ts');
  const extract = isSpoiled ? undefined : await prepareExtraction(dialect, text);
  if (!extract || isSpoiled) return undefined;
  // That limit is the one way to stop a loop inside WASM from the same thread.
  const encoded = attempt(() => runWithTimeLimit(() => encodeFacts(extract()), LIMIT));
  isSpoiled = !encoded;
  return encoded;
}
