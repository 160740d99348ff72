// What git holds of a file, which decides whether a patch needs a backup, and whether the user has taken it up.
import path from 'node:path';
import { listFiles, readFileAt, readStagedFile } from '@reforge/gitops';
import { ReforgeError } from '@reforge/host';

/** For the options of every call into `patch` that may recover an interrupted change. */
export const GIT_READERS = { readCommitted, readStaged, listFiles };

/** `file` is absolute. What git cannot show counts as not held. */
export function readCommitted(file: string): Promise<Buffer | undefined> {
  return readFileAt(path.dirname(file), 'HEAD', file).catch(asNotHeld);
}

function readStaged(file: string): Promise<Buffer | undefined> {
  return readStagedFile(path.dirname(file), file).catch(asNotHeld);
}

function asNotHeld(error: unknown): undefined {
  if (error instanceof ReforgeError) return undefined;
  throw error;
}
