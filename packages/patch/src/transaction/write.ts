// Carries out a transaction whose journal is already on disk.
import fs from 'node:fs';
import path from 'node:path';
import { flushFolders, writePrivateFile } from '@reforge/host/internal';
import type { Entry, Transaction } from './model.ts';
import { foldersOf, pruneFolders, type Swap, stage, swap } from './swap.ts';

/** Adds each entry to `written` as it lands, so that after a failure the caller knows what to undo. */
export function writeEntries({ record, originals, contents }: Transaction, written: Set<Entry>): void {
  const backups: Swap[] = [];
  const swaps = new Map<Entry, Swap>();
  try {
    // All the space is claimed first, so a full disk stops the change before any file is touched.
    for (const entry of record.entries) {
      const { file, before, after, backup } = entry;
      const original = originals.get(entry)!;
      if (backup && path.isAbsolute(backup)) writePrivateFile(backup, original);
      else if (backup)
        backups.push({ file: backup, expected: null, staged: stage(record, backup, original, before?.mode) });
      swaps.set(entry, {
        file,
        expected: before?.hash ?? null,
        staged: after && stage(record, file, contents.get(entry)!, after.mode),
      });
    }
    for (const backup of backups) swap(record, backup);
    for (const [entry, step] of swaps) {
      swap(record, step);
      written.add(entry);
      if (!entry.after) pruneFolders(record.root, entry.file, () => true);
    }
    flushFolders(foldersOf(record));
  } catch (error) {
    for (const { staged } of [...backups, ...swaps.values()]) if (staged) fs.rmSync(staged, { force: true });
    throw error;
  }
}
