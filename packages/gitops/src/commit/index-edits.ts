// Changes the index for the length of one commit, and takes the change back if the commit is not made.
import fs from 'node:fs';
import { attempt, temporaryPath, type WorkTree } from '@reforge/host/internal';
import { askGit, gitFailure, joinRecords, PATHS_FROM_INPUT } from '../git-program.ts';
import { changedMeanwhile, fileIgnored } from './errors.ts';
import { type IndexSnapshot, replaceIndex, snapshotIndex } from './git-lock.ts';

interface IndexEdit {
  /** Works on a copy, so that going back cannot undo what someone staged meanwhile. */
  make(indexFile: string): Promise<void>;
  /** For when someone else has changed the index since, so that its old bytes cannot be put back. */
  takeBack(): Promise<unknown>;
}

/** Makes new files known to git, since `git commit --only` takes no others. If `work` throws, git forgets them again. */
export function withIntentToAdd<T>(tree: WorkTree, files: string[], work: () => Promise<T>): Promise<T> {
  if (files.length === 0) return work();
  const input = joinRecords(files);
  const make = async (indexFile: string) => {
    const added = await askGit(tree, ['add', '--intent-to-add', ...PATHS_FROM_INPUT], { input, indexFile });
    if (added.status === 0) return;
    const ignored = /are ignored by.*\n(.+)/.exec(added.stderr)?.[1];
    throw ignored ? fileIgnored(ignored) : gitFailure('add', added.stderr);
  };
  const takeBack = () => askGit(tree, ['update-index', '--force-remove', '-z', '--stdin'], { input });
  return withIndexEdit(tree, { make, takeBack }, work);
}

export async function withIndexEdit<T>(tree: WorkTree, edit: IndexEdit, work: () => Promise<T>): Promise<T> {
  const before = snapshotIndex(tree);
  const after = await withIndexCopy(tree, before, async (indexFile) => {
    await edit.make(indexFile);
    return snapshotIndex(tree, indexFile);
  });
  if (!replaceIndex(tree, before, after)) throw changedMeanwhile('the index');
  try {
    return await work();
  } catch (error) {
    if (!restore(tree, after, before)) await edit.takeBack();
    throw error;
  }
}

export async function withIndexCopy<T>(
  tree: WorkTree,
  index: IndexSnapshot,
  work: (indexFile: string) => Promise<T>,
): Promise<T> {
  const indexFile = temporaryPath(tree.gitDir);
  try {
    if (index.bytes) {
      fs.writeFileSync(indexFile, index.bytes);
      fs.utimesSync(indexFile, index.modified, index.modified);
    }
    return await work(indexFile);
  } finally {
    fs.rmSync(indexFile, { force: true });
  }
}

function restore(tree: WorkTree, expected: IndexSnapshot, original: IndexSnapshot): boolean {
  // If the index is locked or the disk is full, the commit's own failure is the one to report.
  return attempt(() => replaceIndex(tree, expected, original)) ?? false;
}
