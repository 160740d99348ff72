// What git holds of a file, which decides whether a patch needs a backup, and whether the user has taken it up.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree, listFiles, openCommit, readFileAt, readStagedFile } from '@reforge/gitops/internal';
import { attempt, ReforgeError, toSlashes } from '@reforge/host/internal';

/** For the options of every call into `patch` that may recover an interrupted change. */
export const GIT_READERS = { readCommitted, readStaged, listFiles };

/** `file` is absolute. What git cannot show counts as not held. */
function readCommitted(file: string): Promise<Buffer | undefined> {
  return readFromHead(file).catch(asNotHeld);
}

/** Asking git starts three programs for each file, and most are on disk just as they were committed. */
async function readFromHead(file: string): Promise<Buffer | undefined> {
  const onDisk = attempt(() => fs.readFileSync(file));
  const top = onDisk && findWorkTree(path.dirname(file))?.top;
  // `holds` overlooks line ends.
  if (top && !onDisk.includes('\r\n') && (await openCommit(top)).holds(toSlashes(path.relative(top, file)), onDisk))
    return onDisk;
  return readFileAt(path.dirname(file), 'HEAD', file);
}

function readStaged(file: string): Promise<Buffer | undefined> {
  return readStagedFile(path.dirname(file), file).catch(asNotHeld);
}

function asNotHeld(error: unknown): undefined {
  if (error instanceof ReforgeError) return undefined;
  throw error;
}
