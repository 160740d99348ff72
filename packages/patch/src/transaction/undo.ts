// Puts files back. Safe to repeat or to interrupt: each step looks at what is there, and replaces only our own bytes.
import fs from 'node:fs';
import { attempt, flushFolders, hashContent, messageOf, ReforgeError } from '@reforge/host/internal';
import { hashOf } from '../target.ts';
import { dropBackup, ensureBackup, readBackup } from './backups.ts';
import type { Entry, JournalRecord } from './model.ts';
import { foldersOf, hasMoved, look, pruneFolders, stage, swap } from './swap.ts';
import { isOriginal, versionOf } from './versions.ts';

/** With neither conflicts nor failures, every file has been read back and is as it was before. */
export interface UndoReport {
  /** Files that someone else changed. They were left alone, and the original is at `copy`. */
  conflicts: { file: string; copy: string | null; keepsPatch?: boolean }[];
  /** What could not be done now. The journal must stay, so that it is tried again. */
  failures: string[];
  /** Entries whose backup is still there. */
  spares: Entry[];
}

/** Undefined when the journal's copy is missing or damaged. */
export type ReadOriginal = (entry: Entry) => Buffer | undefined;

/**
 * `written` narrows the work when the caller knows which entries landed. If all did, and someone has since edited the
 * patched text of one, nothing is undone: the other files alone, put back, would no longer fit that one.
 */
export function undo(record: JournalRecord, readOriginal: ReadOriginal, written?: Set<Entry>): UndoReport {
  const isBuiltOn = (entry: Entry) => attempt(() => versionOf(record, entry)) === 'built_on';
  const builtOn = written?.size === record.entries.length ? record.entries.filter(isBuiltOn) : [];
  if (builtOn.length > 0 && builtOn.length < record.entries.length) return keepWhole(record, readOriginal, builtOn);
  const report: UndoReport = { conflicts: [], failures: [], spares: [] };
  const restored: Entry[] = [];
  const isNew = (folder: string) => record.folders.some(([name, mode]) => name === folder && mode === null);
  for (const entry of record.entries.toReversed()) {
    try {
      if (written?.has(entry) === false || restore(record, entry, readOriginal)) restored.push(entry);
      else report.conflicts.unshift({ file: entry.file, copy: keepOriginal(record, entry, readOriginal) });
      if (!hasMoved(record.root, entry.file)) pruneFolders(record.root, entry.file, isNew);
    } catch (error) {
      report.failures.unshift(`${entry.file} (${messageOf(error)})`);
    }
  }
  flushFolders(foldersOf(record));
  report.spares = restored.filter((entry) => !dropBackup(record, entry));
  return report;
}

export function describeConflict({ file, copy, keepsPatch }: UndoReport['conflicts'][number]): string {
  const conflict = `${file} was changed by something else and is left as it is${copy ? `; its original is in ${copy}` : ''}`;
  return keepsPatch ? `${conflict}. The rest of the patch stays too, since undoing only that could break it` : conflict;
}

/** False when the file holds neither the old bytes nor the patched ones. */
function restore(record: JournalRecord, entry: Entry, readOriginal: ReadOriginal): boolean {
  const { file, before, after } = entry;
  const found = look(record, file);
  if (isOriginal(record, entry, found)) return true;
  const expected = after?.hash ?? null;
  if (hashOf(found) !== expected) return false;
  // A mode that someone else has set since is theirs, and stays.
  const mode = typeof found === 'object' && modeOf(found) !== after?.mode ? modeOf(found) : before?.mode;
  const staged = before && stage(record, file, original(record, entry, readOriginal), mode);
  try {
    swap(record, { file, expected, staged });
  } catch (error) {
    if (staged) fs.rmSync(staged, { force: true });
    if (error instanceof ReforgeError && error.code === 'FILE_CHANGED') return false;
    throw error;
  }
  return hashOf(look(record, file)) === (before?.hash ?? null);
}

/** Its files stay as they are. The originals of those that someone changed are kept, as the patch cannot give them back. */
export function keepWhole(record: JournalRecord, readOriginal: ReadOriginal, changed: readonly Entry[]): UndoReport {
  const report: UndoReport = { conflicts: [], failures: [], spares: [] };
  for (const entry of changed) {
    const copy = attempt(() => keepOriginal(record, entry, readOriginal)) ?? null;
    report.conflicts.push({ file: entry.file, copy, ...(entry === changed.at(-1) && { keepsPatch: true }) });
  }
  report.spares = record.entries.filter((entry) => entry.backup && !changed.includes(entry));
  return report;
}

function keepOriginal(record: JournalRecord, entry: Entry, readOriginal: ReadOriginal): string | null {
  return entry.before && ensureBackup(record, entry, () => original(record, entry, readOriginal));
}

function original(record: JournalRecord, entry: Entry, readOriginal: ReadOriginal): Buffer {
  const content = readOriginal(entry) ?? readBackup(record, entry);
  if (content && hashContent(content) === entry.before?.hash) return content;
  throw new Error("the journal's copy of it is missing or damaged");
}

function modeOf({ stats }: { stats: fs.Stats }): number {
  return stats.mode & 0o7777;
}
