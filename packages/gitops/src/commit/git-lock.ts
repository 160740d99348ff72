// Replaces the index and other files of git's under git's own locking rules.
import fs from 'node:fs';
import path from 'node:path';
import { systemErrorCode, type WorkTree } from '@reforge/host/internal';
import { gitLocked } from './errors.ts';

export interface IndexSnapshot {
  /** Undefined before anything was ever staged. */
  bytes: Buffer | undefined;
  /** Rounded down. git rereads only files as new as the index, so a later time could make it miss an edit. */
  modified: Date;
}

export function snapshotIndex(tree: WorkTree, file = path.join(tree.gitDir, 'index')): IndexSnapshot {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return { bytes: stats && fs.readFileSync(file), modified: new Date(Math.floor(stats?.mtimeMs ?? Date.now()) - 1) };
}

/**
 * Returns false, having done nothing, if the index is no longer `expected`. `alongside` runs at the last moment, and
 * calls the change off by throwing.
 */
export function replaceIndex(
  tree: WorkTree,
  expected: IndexSnapshot,
  next: IndexSnapshot,
  alongside?: () => void,
): boolean {
  const file = path.join(tree.gitDir, 'index');
  return withGitLock(file, next.bytes, (lock) => {
    const { bytes } = snapshotIndex(tree);
    if (!(bytes && expected.bytes ? bytes.equals(expected.bytes) : bytes === expected.bytes)) return false;
    fs.utimesSync(lock, next.modified, next.modified);
    alongside?.();
    return true;
  });
}

/** Writes `<file>.lock`, as git does, and moves it into place if `approve` agrees. With no content, the file goes. */
export function withGitLock(
  file: string,
  content: Buffer | string | undefined,
  approve: (lock: string) => boolean,
): boolean {
  const lock = `${file}.lock`;
  const descriptor = createLock(lock);
  let moved = false;
  try {
    try {
      fs.writeFileSync(descriptor, content ?? '');
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    if (!approve(lock)) return false;
    if (content === undefined) fs.rmSync(file, { force: true });
    else fs.renameSync(lock, file);
    moved = content !== undefined;
    return true;
  } finally {
    // Once moved, the name may be another process's lock.
    if (!moved) fs.rmSync(lock, { force: true });
  }
}

function createLock(lock: string): number {
  fs.mkdirSync(path.dirname(lock), { recursive: true });
  try {
    return fs.openSync(lock, 'wx');
  } catch (error) {
    throw systemErrorCode(error) === 'EEXIST' ? gitLocked(lock) : error;
  }
}
