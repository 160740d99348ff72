// The two steps that change a file in the tree: stage its bytes under a temporary name, then swap them in.
import fs from 'node:fs';
import path from 'node:path';
import {
  attempt,
  findWorkTree,
  foldersAbove,
  ReforgeError,
  resolveInside,
  stageFile,
  stateFolder,
} from '@reforge/host/internal';
import { type Found, hashOf, inspect, lookUp } from '../target.ts';
import type { JournalRecord } from './model.ts';

export interface Swap {
  file: string;
  /** The hash that must be there, or null for nothing. */
  expected: string | null;
  /** The temporary file to put there, or null to delete. */
  staged: string | null;
}

/** Returns the temporary file, which is on the target's disk. */
export function stage({ root }: JournalRecord, file: string, content: Uint8Array | string, mode?: number): string {
  const folder = foldersAbove(file).findLast((above) => lookUp(path.join(root, above))?.isDirectory());
  refuseMoved(root, file);
  return stageFile(path.join(root, folder ?? ''), content, { mode, shelters: sheltersOf(root) });
}

/** Where staged files wait, outside the tree. git's folder serves when the state folder is on another disk. */
export function sheltersOf(root: string): string[] {
  const gitDir = findWorkTree(root)?.gitDir;
  return [path.join(stateFolder(), 'staged'), ...(gitDir ? [gitDir] : [])];
}

/** What is at `file` now, if its path still leads to the same place. */
export function look({ root }: JournalRecord, file: string): Found {
  return hasMoved(root, file) ? 'other' : inspect(path.join(root, file));
}

/** Atomic. Throws `FILE_CHANGED`, with the file untouched, if it is not the expected one. */
export function swap(record: JournalRecord, { file, expected, staged }: Swap): void {
  const target = path.join(record.root, file);
  refuseMoved(record.root, file);
  if (staged) makeFolders(record, file);
  const old = staged && lookUp(target);
  if (old) succeed(staged, old);
  // Nothing may come between this look and the change: the gap is all that another writer can slip through.
  const found = inspect(target);
  if (hashOf(found) !== expected || (typeof found === 'object' && !isUntouched(target, found.stats)))
    throw changed(file);
  if (staged) fs.renameSync(staged, target);
  else fs.unlinkSync(target);
}

/** Whether a link has appeared on the way to `file`, so that its path now leads somewhere else. */
export function hasMoved(root: string, file: string): boolean {
  try {
    const folder = path.dirname(path.join(root, file));
    return resolveInside(root, folder).absolute !== folder;
  } catch (error) {
    if (error instanceof ReforgeError && error.code === 'OUTSIDE_ROOT') return true;
    throw error;
  }
}

/** Removes the empty folders above `file` for which `mayGo` holds, from the inside out. */
export function pruneFolders(root: string, file: string, mayGo: (folder: string) => boolean): void {
  for (const folder of foldersAbove(file).reverse().filter(mayGo)) {
    // It may hold something else, or never have been made.
    attempt(() => fs.rmdirSync(path.join(root, folder)));
  }
}

export function foldersOf({ root, folders }: JournalRecord): string[] {
  return [root, ...folders.map(([folder]) => path.join(root, folder))];
}

function makeFolders({ root, folders }: JournalRecord, file: string): void {
  for (const folder of foldersAbove(file).filter((above) => !lookUp(path.join(root, above)))) {
    const mode = folders.find(([name]) => name === folder)?.[1];
    fs.mkdirSync(path.join(root, folder), { mode: mode ?? undefined });
    if (mode) fs.chmodSync(path.join(root, folder), mode);
  }
}

const MAX_LEAD_SECONDS = 60;

/** Gives the staged file the old one's owner, and a modification time that caches will see as new. */
function succeed(staged: string, old: fs.Stats): void {
  const made = fs.statSync(staged);
  // Python trusts a .pyc whose source has the same size and second, which would hide a quick patch or its undoing.
  const lead = Math.floor(old.mtimeMs / 1000) - Math.floor(made.mtimeMs / 1000);
  try {
    if (made.size === old.size && lead >= 0 && lead < MAX_LEAD_SECONDS) {
      fs.utimesSync(staged, made.atime, Math.floor(old.mtimeMs / 1000) + 1);
    }
    if (made.uid === old.uid && made.gid === old.gid) return;
    fs.chownSync(staged, made.uid === 0 ? old.uid : made.uid, old.gid);
    fs.chmodSync(staged, made.mode);
  } catch {
    // Not every user may choose an owner, nor every file system a time. The bytes matter more.
  }
}

/** Reading and hashing a large file takes long enough for someone to save it. */
function isUntouched(target: string, seen: fs.Stats): boolean {
  const now = lookUp(target);
  return now?.ino === seen.ino && now.size === seen.size && now.mtimeMs === seen.mtimeMs;
}

function refuseMoved(root: string, file: string): void {
  if (hasMoved(root, file)) throw changed(file);
}

function changed(file: string): ReforgeError {
  return new ReforgeError(
    'FILE_CHANGED',
    `something else changed ${file} just before it was to be written`,
    'read it and try again',
  );
}
