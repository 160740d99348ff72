// Copies of originals. One lies beside its file, unless the file is kept from git: then the copy lies in the state
// folder, where no package, image or upload made from the tree can take it.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { backupsFolder, clearTemporaries, holdsSecrets, isInside, writePrivateFile } from '@reforge/host/internal';
import { hashOf, inspect, lookUp } from '../target.ts';
import type { Entry, GitReaders, JournalRecord } from './model.ts';
import { look, pruneFolders } from './swap.ts';

/** Sets `backup` where the last commit does not hold the original. An earlier one may be the only copy, so none is reused. */
export async function nameBackups(root: string, entries: readonly Entry[], { listFiles }: GitReaders): Promise<void> {
  const needing = entries.filter(({ before, committed }) => before && before.hash !== committed);
  if (needing.length === 0) return;
  const unignored = listFiles && new Set(await listFiles(root));
  const folder = newBackupFolder(root);
  const changed = new Set(entries.map(({ file }) => file));
  const beside = (file: string, number = 1): string => {
    const name = `${file}.reforge-bak${number === 1 ? '' : `.${number}`}`;
    return changed.has(name) || lookUp(path.join(root, name)) ? beside(file, number + 1) : name;
  };
  for (const entry of needing) {
    const isPrivate = holdsSecrets(entry.file) || unignored?.has(entry.file) === false;
    entry.backup = isPrivate ? path.join(folder, entry.file) : beside(entry.file);
  }
}

function newBackupFolder(root: string): string {
  const time = new Date().toISOString().replace(/[-:]|\..*/g, '');
  return path.join(backupsFolder(root), `${time}-${randomBytes(3).toString('hex')}`);
}

/** Undefined unless the backup is there and whole. */
export function readBackup(record: JournalRecord, { backup, before }: Entry): Buffer | undefined {
  if (backup === null) return undefined;
  const found = path.isAbsolute(backup) ? inspect(backup) : look(record, backup);
  return typeof found === 'object' && found.hash === before?.hash ? found.content : undefined;
}

/** Returns the backup's path. A secret's that an older journal put in the tree is moved out. */
export function ensureBackup(record: JournalRecord, entry: Entry, original: () => Buffer): string {
  const existing = readBackup(record, entry) && entry.backup;
  if (existing && (path.isAbsolute(existing) || !holdsSecrets(entry.file))) return existing;
  const backup = path.join(newBackupFolder(record.root), entry.file);
  writePrivateFile(backup, original());
  if (existing) fs.unlinkSync(path.join(record.root, existing));
  return backup;
}

/** Only while the file itself holds the same bytes, so the last copy never goes. False if the backup stays. */
export function dropBackup(record: JournalRecord, entry: Entry): boolean {
  if (entry.backup === null) return true;
  const [backup, home] = [path.resolve(record.root, entry.backup), backupsFolder(record.root)];
  try {
    if (readBackup(record, entry)) {
      if (hashOf(look(record, entry.file)) !== entry.before?.hash) return false;
      fs.unlinkSync(backup);
    }
    if (!isInside(home, backup)) return true;
    clearTemporaries(path.dirname(backup));
    pruneFolders(home, path.relative(home, backup).replaceAll(path.sep, '/'), () => true);
    return true;
  } catch {
    // A spare copy is no reason to call the rollback a failure.
    return false;
  }
}
