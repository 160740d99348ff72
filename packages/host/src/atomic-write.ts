// Replaces a file so that a reader, or a crash, finds it wholly old or wholly new.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, systemErrorCode } from './errors.ts';
import { newOwnerTag, OWNER_TAG, ownerIsDead } from './owner.ts';

/** How a file is replaced. */
export interface AtomicWriteOptions {
  /** Permission bits. By default a file keeps its own, and a new one gets the usual ones. */
  mode?: number;
  /** `false` skips the waits for the disk that make the write survive a power cut. For caches. */
  durable?: boolean;
}

/**
 * The folder must exist. A link at `file` is replaced, never followed.
 * On failure the system's error is thrown, and `file` is as it was.
 */
export function writeFileAtomic(file: string, content: Uint8Array | string, options: AtomicWriteOptions = {}): void {
  const { durable = true } = options;
  const folder = path.dirname(file);
  const temporary = temporaryPath(folder);
  const found = fs.lstatSync(file, { throwIfNoEntry: false });
  const old = found?.isFile() ? found : undefined;
  const mode = options.mode ?? old?.mode;
  try {
    fill(createEmpty(temporary, mode), content, { mode, durable, old });
    replace(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
  if (durable) flushFolders([folder]);
}

/** For its owner's eyes only, as are the folders that it makes on the way. */
export function writePrivateFile(file: string, content: Uint8Array | string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomic(file, content, { mode: 0o600 });
}

/**
 * Returns a flushed temporary file that can be renamed into `folder`. It waits in the first of `shelters` that is on the
 * same disk, so that a kill leaves none of its content in `folder`; if none is, it waits in `folder`.
 */
export function stageFile(
  folder: string,
  content: Uint8Array | string,
  { mode, shelters }: { mode: number | undefined; shelters: readonly string[] },
): string {
  // It starts out empty in `folder`, whose group and default ACL it so inherits. Moving it shows that it can move back.
  let staged = temporaryPath(folder);
  try {
    fs.closeSync(createEmpty(staged, mode));
    staged = moveToFirst(staged, shelters) ?? staged;
    fill(fs.openSync(staged, 'w'), content, { mode, durable: true });
    return staged;
  } catch (error) {
    fs.rmSync(staged, { force: true });
    throw error;
  }
}

/** Whether a file name is one that `writeFileAtomic` or a lock uses while it works. */
export function isTemporaryName(name: string): boolean {
  return TEMPORARY_NAME.test(name);
}

/** Removes from one folder the temporary files that a killed Reforge process left, and nothing else. */
export function clearTemporaries(folder: string): void {
  if (!fs.existsSync(folder)) return;
  for (const name of fs.readdirSync(folder).filter(isTemporaryName)) {
    const file = path.join(folder, name);
    try {
      if (ownerIsDead(name, fs.lstatSync(file).mtimeMs)) fs.rmSync(file, { force: true, recursive: true });
    } catch {
      // It has gone, or is another user's. Litter must not hold up a write.
    }
  }
}

/** An unused name in `folder`, which `clearTemporaries` clears once this process is dead. */
export function temporaryPath(folder: string): string {
  return path.join(folder, `.reforge-tmp-${newOwnerTag()}`);
}

const TEMPORARY_NAME = new RegExp(`^\\.reforge-tmp-${OWNER_TAG.source}$`);
const WINDOWS_RENAME_TRIES = 20;

function createEmpty(file: string, mode: number | undefined): number {
  return fs.openSync(file, 'wx', mode === undefined ? 0o666 : 0o600);
}

/** Closes the descriptor. */
function fill(
  descriptor: number,
  content: Uint8Array | string,
  { mode, durable, old }: AtomicWriteOptions & { old?: fs.Stats | undefined },
): void {
  try {
    fs.writeFileSync(descriptor, content);
    if (old) keepOwner(descriptor, old);
    if (mode !== undefined) setMode(descriptor, mode & 0o7777);
    if (durable) fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function moveToFirst(file: string, folders: readonly string[]): string | undefined {
  for (const folder of folders) {
    const moved = attempt(() => {
      const target = temporaryPath(folder);
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      fs.renameSync(file, target);
      return target;
    });
    if (moved) return moved;
  }
  return undefined;
}

function keepOwner(descriptor: number, old: fs.Stats): void {
  const made = fs.fstatSync(descriptor);
  if (made.uid === old.uid && made.gid === old.gid) return;
  // Only root may give a file away, and only a member may choose its group.
  attempt(() => fs.fchownSync(descriptor, process.getuid?.() === 0 ? old.uid : made.uid, old.gid));
}

function setMode(descriptor: number, mode: number): void {
  try {
    fs.fchmodSync(descriptor, mode);
  } catch (error) {
    // FAT and some network file systems have no permission bits.
    if (!['EPERM', 'ENOTSUP', 'ENOSYS'].includes(systemErrorCode(error) ?? '')) throw error;
  }
}

/** On Windows, virus scanners and indexers hold a new file open for a moment. */
function replace(temporary: string, file: string): void {
  for (let tries = 1; ; tries++) {
    try {
      fs.renameSync(temporary, file);
      return;
    } catch (error) {
      const held = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(systemErrorCode(error) ?? '');
      if (!held || tries === WINDOWS_RENAME_TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * tries);
    }
  }
}

/** Makes renames and deletions in these folders survive a power cut, where the system can. */
export function flushFolders(folders: readonly string[]): void {
  for (const folder of folders) {
    // It may have been pruned, and Windows cannot flush a folder.
    const descriptor = attempt(() => fs.openSync(folder, 'r'));
    if (descriptor === undefined) continue;
    attempt(() => fs.fsyncSync(descriptor));
    attempt(() => fs.closeSync(descriptor));
  }
}
