// Checks the named files against the index and the disk.
import path from 'node:path';
import { foldersAbove, ReforgeError } from '@reforge/host/internal';
import { lstatIfPresent, readFromDisk } from '../disk.ts';
import { GITLINK_MODE, type StagedEntry } from '../objects.ts';
import { notAFile, pathClash } from './errors.ts';
import type { CheckedRequest, MadeCommit } from './request.ts';

/** Entries by path. One for HEAD need hold only those on the named paths. */
export type Listing<Entry = { oid: string }> = ReadonlyMap<string, Entry>;

export interface Stored {
  mode: number;
  oid: string;
}

/** The old commit, the index before the commit, and the new commit. */
export type Versions = Record<'committed' | 'before' | 'after', Listing>;

/** Refuses any name that would bring more than one file into the commit, or none. Returns the files new to git. */
export function checkNamedFiles(
  { tree, files }: CheckedRequest,
  staged: Listing<StagedEntry>,
  committed: Listing,
): string[] {
  const named = new Set(files);
  const known = new Set([...staged.keys(), ...committed.keys()]);
  for (const file of files) {
    const entry = staged.get(file);
    const stats = lstatIfPresent(path.join(tree.top, file));
    if (entry?.stage)
      throw new ReforgeError('UNMERGED', `${file} has an unresolved conflict`, 'resolve and stage it first');
    if (!stats && !known.has(file)) {
      throw new ReforgeError('FILE_NOT_FOUND', `${file} is neither on disk nor a tracked file`, 'check the path');
    }
    if (stats && !stats.isFile() && !stats.isSymbolicLink() && entry?.mode !== GITLINK_MODE) throw notAFile(file);
  }
  const namedFolders = new Set(files.flatMap(foldersAbove));
  for (const other of known) {
    if (namedFolders.has(other) || foldersAbove(other).some((folder) => named.has(folder))) {
      throw pathClash(other);
    }
  }
  return files.filter((file) => !known.has(file));
}

/** The files that no longer hold the bytes that were given for them. */
export function savedSince({ tree, contents }: CheckedRequest): string[] {
  const differs = ([file, given]: [string, Buffer | null]) => {
    const found = readFromDisk(path.join(tree.top, file));
    return found && given ? !found.equals(given) : Boolean(found ?? given);
  };
  return [...(contents ?? [])].filter(differs).map(([file]) => file);
}

/** The staged versions of named files that were neither the old commit's nor the new one's, and so are in no commit. */
export function replacedStaging(
  files: readonly string[],
  { committed, before, after }: Versions,
): MadeCommit['restaged'] {
  return files.flatMap((file) => {
    const blob = before.get(file)?.oid;
    const isKept =
      !blob || EMPTY_BLOB.test(blob) || [committed, after].some((listing) => listing.get(file)?.oid === blob);
    return isKept ? [] : [{ file, blob }];
  });
}

export function byPath<Entry extends { path: string }>(entries: readonly Entry[]): Listing<Entry> {
  return new Map(entries.map((entry) => [entry.path, entry]));
}

/** In SHA-1 and SHA-256. It stands in for a file that is only intended to be added. */
const EMPTY_BLOB = /^(e69de29bb2d1d643|473a0f4c3be8a936)/;
