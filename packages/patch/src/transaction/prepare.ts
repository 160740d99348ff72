// Checks a list of changes against the tree, and works out all that undoing them would need. Writes nothing.
import fs from 'node:fs';
import path from 'node:path';
import { foldersAbove, hashContent, ReforgeError } from '@reforge/host/internal';
import { inspect, lookUp, refuseLink, resolveTarget, type Snapshot } from '../target.ts';
import { nameBackups } from './backups.ts';
import type { Entry, FileChange, GitReaders, ReadCommitted, Transaction } from './model.ts';
import { removedLines } from './versions.ts';

export async function prepare(root: string, changes: readonly FileChange[], git: GitReaders): Promise<Transaction> {
  const targets = resolveAll(root, changes);
  const entries: Entry[] = [];
  const originals = new Map<Entry, Buffer>();
  const contents = new Map<Entry, Uint8Array | string>();
  for (const change of targets.values()) {
    const original = readExpected(root, change, targets);
    const entry = describe(change, original);
    if (entry.before?.hash === entry.after?.hash && entry.before?.mode === entry.after?.mode) continue;
    if (original) refuseReadOnly(root, entry.file, original);
    entry.committed = await committedHash(root, entry.file, git.readCommitted);
    if (original) originals.set(entry, original.content);
    if (change.content !== null) contents.set(entry, change.content);
    entries.push(entry);
  }
  if (entries.length === 0)
    throw new ReforgeError('NO_CHANGE', 'the patch changes nothing', 'check that it is the right one');
  await nameBackups(root, entries, git);
  // A deleted file may be in the way of a new folder, and an emptied folder in the way of a new file.
  entries.sort((a, b) => Number(a.after !== null) - Number(b.after !== null));
  return {
    record: { root, startedAt: new Date().toISOString(), entries, folders: folderModes(root, entries) },
    originals,
    contents,
  };
}

async function committedHash(
  root: string,
  file: string,
  readCommitted: ReadCommitted | undefined,
): Promise<string | null> {
  const content = await readCommitted?.(path.join(root, file));
  return content ? hashContent(content) : null;
}

function resolveAll(root: string, changes: readonly FileChange[]): Map<string, FileChange> {
  const targets = new Map<string, FileChange>();
  for (const change of changes) {
    const file = resolveTarget(root, change.file).relative;
    if (change.content === null || change.expectedHash === null) refuseLink(root, change.file);
    if (targets.has(file))
      throw new ReforgeError('BAD_CHANGE', `${file} is changed twice`, 'give each file one change');
    targets.set(file, { ...change, file });
  }
  return targets;
}

function readExpected(
  root: string,
  { file, expectedHash }: FileChange,
  targets: Map<string, FileChange>,
): Snapshot | undefined {
  const found = inspect(path.join(root, file));
  if (expectedHash !== null) {
    if (typeof found === 'object' && found.hash === expectedHash) return found;
    throw new ReforgeError('FILE_CHANGED', `${file} is not as it was when the change was planned`, 'plan it again');
  }
  const isEmptied = () =>
    [...targets.values()].some((other) => other.content === null && other.file.startsWith(`${file}/`));
  if (found !== 'missing' && !(found === 'folder' && isEmptied())) {
    throw new ReforgeError(
      'FILE_EXISTS',
      `${file} already exists`,
      'change it with hunks that quote its lines, or choose another name',
    );
  }
  const blocker = foldersAbove(file).find((folder) =>
    targets.has(folder)
      ? targets.get(folder)!.content !== null
      : lookUp(path.join(root, folder))?.isDirectory() === false,
  );
  if (blocker)
    throw new ReforgeError(
      'BAD_PATH',
      `${file} needs ${blocker} to be a folder, but it is a file`,
      'choose another path',
    );
  return undefined;
}

function describe({ file, content, mode }: FileChange, original: Snapshot | undefined): Entry {
  const before = original ? { hash: original.hash, mode: original.stats.mode & 0o7777 } : null;
  const after = content === null ? null : { hash: hashContent(content), mode: mode ?? before?.mode };
  const removed = original ? removedLines(original.content, content) : [];
  return { file, before, after, committed: null, backup: null, removedLines: removed };
}

/** Replacing a file needs only the folder's permission, which would get round the file's own. */
function refuseReadOnly(root: string, file: string, { stats }: Snapshot): void {
  try {
    fs.accessSync(path.join(root, file), fs.constants.W_OK);
    if (stats.mode & 0o222) return;
  } catch {
    // Refused below.
  }
  throw new ReforgeError('READ_ONLY', `${file} is read-only`, 'make it writable if it is meant to change');
}

function folderModes(root: string, entries: Entry[]): [string, number | null][] {
  return [...new Set(entries.flatMap(({ file }) => foldersAbove(file)))].map((folder) => {
    const stats = lookUp(path.join(root, folder));
    return [folder, stats?.isDirectory() ? stats.mode & 0o7777 : null];
  });
}
