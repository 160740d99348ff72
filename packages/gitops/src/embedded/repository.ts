// Opens a repository for isomorphic-git.
import fs from 'node:fs';
import path from 'node:path';
import { type WorkTree, writeFileAtomic } from '@reforge/host/internal';
import git, { type PromiseFsClient } from 'isomorphic-git';
import { readGitText } from './git-config.ts';

/** The arguments that every isomorphic-git call takes. */
export interface Repository {
  fs: PromiseFsClient;
  gitdir: string;
  cache: object;
}

export function openRepository(tree: WorkTree): Repository {
  // isomorphic-git writes an object in place, and would take one that a crash cut short for whole.
  const writeFile = async (file: string, content: Uint8Array) => writeFileAtomic(file, content);
  return { fs: { promises: { ...fs.promises, writeFile } }, gitdir: tree.commonDir, cache: {} };
}

/** A branch's full name, or a commit id when detached. isomorphic-git would miss a linked worktree's own HEAD. */
export function readHead(tree: WorkTree): string {
  return readGitText(path.join(tree.gitDir, 'HEAD'))
    .trim()
    .replace(/^ref: */, '');
}

export function unlessNotFound<T>(lookup: Promise<T>): Promise<T | undefined> {
  return lookup.catch((error: unknown) => {
    if (error instanceof git.Errors.NotFoundError) return undefined;
    throw error;
  });
}
