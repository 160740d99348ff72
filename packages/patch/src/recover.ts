// Reports and settles the journals of changes that never finished.
import fs from 'node:fs';
import path from 'node:path';
import {
  acquireWriterLock,
  attempt,
  clearTemporaries,
  isInside,
  type LockOptions,
  ReforgeError,
  resolveRoot,
  toSlashes,
  writerScope,
} from '@reforge/host/internal';
import { signOfAdoption } from './transaction/adoption.ts';
import {
  closeJournal,
  type Journal,
  listJournals,
  ownerIsAlive,
  readOriginal,
  setAside,
  sweepJournals,
} from './transaction/journal.ts';
import type { Entry, GitReaders, JournalRecord } from './transaction/model.ts';
import { hasMoved, sheltersOf } from './transaction/swap.ts';
import { describeConflict, keepWhole, undo } from './transaction/undo.ts';
import { type Version, versionOf } from './transaction/versions.ts';

/** A change that is being tested, or was interrupted. */
export interface PendingJournal {
  /** From the root. Each may hold its old or its patched bytes. */
  files: string[];
  startedAt: string;
  /** False: the process that began the change has died, and the next writing call will settle it. */
  running: boolean;
}

/** How to wait for the lock, and how to read what git holds. */
export interface RecoveryOptions extends LockOptions, GitReaders {}

/** The unfinished change to files under `root`, if there is one. Takes no lock and writes nothing. */
export function pendingJournal(root: string): PendingJournal | undefined {
  const real = fs.realpathSync.native(root);
  for (const { folder, record } of listJournals()) {
    const inside = record.entries
      .map(({ file }) => path.join(record.root, file))
      .filter((file) => isInside(real, file));
    if (inside.length === 0) continue;
    const files = inside.map((file) => toSlashes(path.relative(real, file))).sort();
    return { files, startedAt: record.startedAt, running: ownerIsAlive(folder) };
  }
  return undefined;
}

/**
 * Waits for a running change, settles an interrupted one, and returns what the user should be told.
 * Call it before any other write to the tree, and without holding the writer lock.
 */
export async function recoverJournal(root: string, options: RecoveryOptions = {}): Promise<string[]> {
  const real = resolveRoot(root);
  if (journalsAround(real).length === 0) return sweep(real);
  const lock = await acquireWriterLock(real, options);
  try {
    return await recoverUnderLock(real, options);
  } finally {
    lock.release();
  }
}

/** An owner holds its writer lock until it has closed its journal or given up, so holding that lock proves it gone. */
export async function recoverUnderLock(root: string, options: RecoveryOptions): Promise<string[]> {
  const notices = sweep(root);
  for (const journal of journalsAround(root)) {
    // A nested repository, or a nested root outside git, has a lock of its own.
    const isOurs = writerScope(journal.record.root) === writerScope(root);
    const lock = isOurs ? undefined : await acquireWriterLock(journal.record.root, options);
    try {
      if (listJournals().some(({ folder }) => folder === journal.folder))
        notices.push(...(await settle(journal, options)));
    } finally {
      lock?.release();
    }
  }
  return notices;
}

function sweep(root: string): string[] {
  return sweepJournals(root).map(
    (folder) =>
      `The journal of an interrupted patch is damaged, so the patch was not undone. The original files are in ${folder}.`,
  );
}

function journalsAround(root: string): Journal[] {
  return listJournals().filter(
    ({ record }) =>
      fs.existsSync(record.root) &&
      (writerScope(record.root) === writerScope(root) ||
        record.entries.some(({ file }) => isInside(root, path.join(record.root, file)))),
  );
}

/** The patch is undone whole or kept whole. Where neither can be, the call that found it is refused. */
async function settle(journal: Journal, git: GitReaders): Promise<string[]> {
  const { folder, record } = journal;
  const patch = `An interrupted patch to ${namesOf(record.entries)}`;
  clearStaged(record);
  const versions = record.entries.map((entry) => attempt(() => versionOf(record, entry)));
  const holding = (...wanted: Version[]) => record.entries.filter((_, at) => wanted.includes(versions[at]!));
  const [patched, builtOn, without] = [holding('patched'), holding('built_on'), holding('original', 'saved_over')];
  const sign =
    builtOn.length > 0 ? 'has been edited since' : patched.length > 0 && (await signOfAdoption(journal, git));
  if (sign) {
    const { conflicts } = keepWhole(record, (entry) => readOriginal(folder, entry), builtOn);
    const edits = conflicts.map(({ file, copy }) => ` ${describeConflict({ file, copy })}.`).join('');
    if (without.length === 0) {
      closeJournal(folder);
      return [`${patch} ${sign}, and is kept whole. Its tests never finished.${edits}`];
    }
    if (patched.length > 0) {
      throw new ReforgeError(
        'PATCH_INCOMPLETE',
        `${patch} ${sign}, but is missing from ${namesOf(without)}, so it can be neither kept nor undone whole.${edits} The originals are in ${setAside(folder)}`,
        'no file was touched: make them agree, then call again',
      );
    }
  }
  const { conflicts, failures } = undo(record, (entry) => readOriginal(folder, entry));
  if (failures.length > 0) {
    throw new ReforgeError(
      'RECOVERY_FAILED',
      `an interrupted patch cannot be undone in ${failures.join(', ')}`,
      `mend that and try again. The originals are in ${folder}; deleting that folder accepts the files as they are`,
    );
  }
  closeJournal(folder);
  return [
    conflicts.length === 0
      ? `${patch} was undone.`
      : `${patch} was undone, but ${conflicts.map(describeConflict).join('. ')}.`,
  ];
}

function namesOf(entries: readonly Entry[]): string {
  return entries
    .map(({ file }) => file)
    .sort()
    .join(', ');
}

function clearStaged({ root, folders }: JournalRecord): void {
  for (const shelter of sheltersOf(root)) attempt(() => clearTemporaries(shelter));
  for (const folder of ['.', ...folders.map(([name]) => name)]) {
    try {
      if (!hasMoved(root, `${folder}/any`)) clearTemporaries(path.join(root, folder));
    } catch {
      // It is a file now, or read-only. Litter must not hold up the undoing.
    }
  }
}
