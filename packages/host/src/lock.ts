// A lock between processes that a dead process does not keep.
//
// A held lock is a folder with one file, named for its owner. It is taken by renaming a ready-made folder into place,
// which fails while a folder with a file in it is there. A dead owner is evicted by removing that one name, so a taker
// who is late to the same corpse cannot remove the lock of the taker who came first.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { clearTemporaries, temporaryPath } from './atomic-write.ts';
import { attempt, messageOf, ReforgeError, systemErrorCode, unlessMissing } from './errors.ts';
import { stateFolder } from './folders.ts';
import { newOwnerTag, OWNER_TAG, ownerIsDead, ownerPid, SILENCE_LIMIT_MS } from './owner.ts';
import { hashContent } from './text.ts';
import { beginUnfinished } from './unfinished.ts';
import { findWorkTree } from './work-tree.ts';

export interface LockOptions {
  /** How long to wait for any one living holder before `LOCK_BUSY`. Default: 30 seconds. */
  waitMs?: number;
  signal?: AbortSignal;
  /** The holder also computes under the lock, and runs its writes in `toTheEnd`. An interrupt waits only for those. */
  marksItsWrites?: boolean;
}

export interface Lock {
  /** Never throws, and may be called twice. */
  release(): void;
}

/** Takes the lock at the path `lock`, whose parent folder must exist. It is not re-entrant. */
export async function acquireLock(lock: string, options: LockOptions = {}): Promise<Lock> {
  const { waitMs = 30_000, signal, marksItsWrites } = options;
  let waiting = { holder: '', since: performance.now() };
  const tag = newOwnerTag();
  for (let round = 1; ; round++) {
    signal?.throwIfAborted();
    const holder = tryToTake(lock, tag);
    if (holder === tag) return hold(lock, tag, marksItsWrites ? undefined : beginUnfinished());
    // A queue that moves is worth waiting in.
    if (holder && holder !== waiting.holder) waiting = { holder, since: performance.now() };
    if (performance.now() - waiting.since >= waitMs && (holder || round > RETRIES_WHEN_FREE)) throw busy(lock, holder);
    await sleep(1 + Math.random() * Math.min(4 * round, MAX_PAUSE_MS));
  }
}

/**
 * Takes the one lock that patches and commits share. Every folder of a work tree gets the same lock; outside git,
 * `root` has its own.
 */
export async function acquireWriterLock(root: string, options?: LockOptions): Promise<Lock> {
  const folder = path.join(stateFolder(), 'locks');
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    const problem = `${folder} cannot be created (${messageOf(error)})`;
    throw new ReforgeError('LOCK_FAILED', problem, 'point REFORGE_STATE_DIR at a writable folder', { cause: error });
  }
  return acquireLock(path.join(folder, hashContent(writerScope(root)).slice(0, 32)), options);
}

/** The folder that the writer lock for `root` covers: the top of its work tree, or `root` itself outside git. */
export function writerScope(root: string): string {
  return findWorkTree(root)?.top ?? fs.realpathSync.native(root);
}

const MAX_PAUSE_MS = 40;
const RETRIES_WHEN_FREE = 20;

/** Returns the holder afterwards: `tag` on success, and undefined when the lock changed hands meanwhile. */
function tryToTake(lock: string, tag: string): string | undefined {
  try {
    return livingHolder(lock) ?? (moveIntoPlace(lock, tag) ? tag : undefined);
  } catch (error) {
    if (isBeingRemoved(error)) return undefined;
    const problem = `the lock ${lock} cannot be taken (${messageOf(error)})`;
    throw new ReforgeError('LOCK_FAILED', problem, 'check permissions and free space there', { cause: error });
  }
}

/** Windows denies access to a name between its removal and the closing of its last handle. */
function isBeingRemoved(error: unknown): boolean {
  return (
    process.platform === 'win32' &&
    systemErrorCode(error) === 'EPERM' &&
    (error as NodeJS.ErrnoException).syscall !== 'mkdir'
  );
}

function livingHolder(lock: string): string | undefined {
  const found = fs.lstatSync(lock, { throwIfNoEntry: false });
  if (!found) return undefined;
  if (!found.isDirectory()) throw new Error('something else has its name');
  for (const name of namesIn(lock)) {
    if (!OWNER_TAG.test(name)) throw new Error(`it holds ${name}, which Reforge did not put there`);
    const stats = fs.lstatSync(path.join(lock, name), { throwIfNoEntry: false });
    if (stats && !ownerIsDead(name, stats.mtimeMs)) return name;
    evict(lock, name);
  }
  // Windows does not rename over an empty folder.
  removeIfEmpty(lock);
  return undefined;
}

function namesIn(folder: string): string[] {
  return unlessMissing(() => fs.readdirSync(folder)) ?? [];
}

function moveIntoPlace(lock: string, tag: string): boolean {
  clearTemporaries(path.dirname(lock));
  const ready = temporaryPath(path.dirname(lock));
  fs.mkdirSync(ready);
  try {
    fs.writeFileSync(path.join(ready, tag), '');
    fs.renameSync(ready, lock);
    return true;
  } catch (error) {
    fs.rmSync(ready, { force: true, recursive: true });
    if (['ENOTEMPTY', 'EEXIST', 'EPERM'].includes(systemErrorCode(error) ?? '')) return false;
    throw error;
  }
}

/** The heartbeat is for takers in another container or machine, who cannot look the holder up. */
function hold(lock: string, tag: string, finish?: () => void): Lock {
  const touch = () => fs.utimes(path.join(lock, tag), new Date(), new Date(), () => {});
  const heartbeat = setInterval(touch, SILENCE_LIMIT_MS / 10).unref();
  return {
    release() {
      clearInterval(heartbeat);
      // The work under the lock is done and must be reported. The lock lapses with this process.
      attempt(() => evict(lock, tag));
      removeIfEmpty(lock);
      finish?.();
    },
  };
}

function evict(lock: string, tag: string): void {
  unlessMissing(() => fs.unlinkSync(path.join(lock, tag)));
}

function removeIfEmpty(lock: string): void {
  // It may be gone, or have its next holder.
  attempt(() => fs.rmdirSync(lock));
}

function busy(lock: string, holder: string | undefined): ReforgeError {
  const who = holder ? `process ${ownerPid(holder)}` : 'another process';
  return new ReforgeError('LOCK_BUSY', `${who} is still writing (it holds ${lock})`, 'try again when it has finished');
}
