// Journals on disk: a folder each, named for its owner, with the originals and `journal.json`.
//
// `journal.json` is written after the originals and removed before them. While it exists the change is unfinished,
// so its removal is the one instant at which a change becomes final.
import fs from 'node:fs';
import path from 'node:path';
import {
  attempt,
  decodeText,
  flushFolders,
  hashContent,
  newOwnerTag,
  ownerIsDead,
  ReforgeError,
  stateFolder,
  systemErrorCode,
  unlessMissing,
  writeFileAtomic,
} from '@reforge/host/internal';
import type { Entry, JournalRecord, Transaction } from './model.ts';

export interface Journal {
  folder: string;
  record: JournalRecord;
}

const RECORD_FILE = 'journal.json';
const VERSION = 1;

export function openJournal({ record, originals }: Transaction): Journal {
  const folder = path.join(journalsFolder(), `${rootKey(record.root)}_${newOwnerTag()}`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    for (const [entry, content] of originals) writeFileAtomic(originalPath(folder, entry), content, { mode: 0o600 });
    const checksum = hashContent(JSON.stringify(record));
    writeFileAtomic(path.join(folder, RECORD_FILE), JSON.stringify({ version: VERSION, checksum, record }));
    flushFolders([journalsFolder(), stateFolder()]);
  } catch (error) {
    discardJournal(folder);
    throw error;
  }
  return { folder, record };
}

/** Throws only if the journal is still in force. */
export function closeJournal(folder: string): void {
  fs.rmSync(path.join(folder, RECORD_FILE), { force: true });
  flushFolders([folder]);
  // `sweepJournals` takes what is left.
  attempt(() => fs.rmSync(folder, { recursive: true, force: true }));
}

/** For a journal that has nothing left to undo, so that it does no harm if it stays. */
export function discardJournal(folder: string): void {
  // If this fails, the next recovery tries again.
  attempt(() => closeJournal(folder));
}

/** The unfinished journals of every root, newest first. */
export function listJournals(): Journal[] {
  return journalFolders()
    .flatMap((folder) => {
      const record = readRecord(folder);
      return typeof record === 'object' ? [{ folder, record }] : [];
    })
    .sort((a, b) => b.record.startedAt.localeCompare(a.record.startedAt));
}

/** Clears what dead owners left outside any change. Returns where the root's damaged journals were set aside. */
export function sweepJournals(root: string): string[] {
  const damaged: string[] = [];
  for (const folder of journalFolders().filter((candidate) => !ownerIsAlive(candidate))) {
    const record = readRecord(folder);
    if (record === 'none') discardJournal(folder);
    if (!path.basename(folder).startsWith(rootKey(root))) continue;
    if (record === 'unreadable') {
      const problem = `the journal of an interrupted patch, in ${folder}, cannot be read`;
      throw new ReforgeError('RECOVERY_FAILED', problem, 'check its permissions');
    }
    if (record === 'damaged') damaged.push(setAside(folder));
  }
  return damaged;
}

/** Takes a journal out of force and keeps its originals. Returns where they now are. */
export function setAside(folder: string): string {
  const kept = path.join(stateFolder(), 'kept', path.basename(folder));
  fs.mkdirSync(path.dirname(kept), { recursive: true, mode: 0o700 });
  fs.renameSync(folder, kept);
  return kept;
}

export function ownerIsAlive(folder: string): boolean {
  const stats = fs.statSync(folder, { throwIfNoEntry: false });
  return stats !== undefined && !ownerIsDead(path.basename(folder), stats.mtimeMs);
}

export function readOriginal(folder: string, entry: Entry): Buffer | undefined {
  const content = readIfThere(originalPath(folder, entry));
  return content && hashContent(content) === entry.before?.hash ? content : undefined;
}

function readRecord(folder: string): JournalRecord | 'none' | 'damaged' | 'unreadable' {
  try {
    const content = readIfThere(path.join(folder, RECORD_FILE));
    if (!content) return 'none';
    const saved: { version: number; checksum: string; record: JournalRecord } = JSON.parse(
      decodeText(content)?.text ?? '',
    );
    return saved.version === VERSION && saved.checksum === hashContent(JSON.stringify(saved.record))
      ? saved.record
      : 'damaged';
  } catch (error) {
    return systemErrorCode(error) ? 'unreadable' : 'damaged';
  }
}

function readIfThere(file: string): Buffer | undefined {
  return unlessMissing(() => fs.readFileSync(file));
}

function journalFolders(): string[] {
  if (!fs.existsSync(journalsFolder())) return [];
  const names = fs.readdirSync(journalsFolder()).filter((name) => /^[0-9a-f]{16}_/.test(name));
  return names.map((name) => path.join(journalsFolder(), name));
}

function journalsFolder(): string {
  return path.join(stateFolder(), 'journals');
}

function rootKey(root: string): string {
  return hashContent(root).slice(0, 16);
}

function originalPath(folder: string, { before }: Entry): string {
  return path.join(folder, `${before?.hash}.original`);
}
