// One way to read a repository's files, whether they are in a folder or behind an API.
import fs from 'node:fs';
import { surveyFiles } from '@reforge/gitops/internal';
import { attempt, leadsToSecrets, resolveInside, resolveRoot } from '@reforge/host/internal';
import { isReforgeFile } from '@reforge/state/internal';
import { type BlindSpot, FileTree } from '../../base/file-tree.ts';
import { compareText } from '../../base/paths.ts';
import { readBytes, type Unreadable } from '../../base/read-file.ts';

export interface RepoFiles {
  /** What results echo. */
  root: string;
  /** Sorted, from the root, with `/`. */
  paths: readonly string[];
  /** The folders that were not listed. */
  skipped: readonly BlindSpot[];
  /** A caller's path as one of `paths` would spell it. Throws if it lies outside the root. */
  locate(path: string): string;
  sizeOf(path: string): number;
  read(path: string): Promise<Uint8Array | Unreadable>;
}

/** A folder, or files from elsewhere. */
export type RepoSource = string | RepoFiles;

export async function openFiles(source: RepoSource): Promise<RepoFiles> {
  if (typeof source !== 'string') return source;
  const root = resolveRoot(source);
  const { files, skipped } = await surveyFiles(root);
  return {
    root,
    paths: files.filter((path) => !isReforgeFile(path)),
    skipped,
    locate: (path) => resolveInside(root, path).relative,
    sizeOf: (path) => attempt(() => fs.lstatSync(`${root}/${path}`).size) ?? 0,
    async read(path) {
      if (leadsToSecrets(root, path)) return { reason: "it is a file of secrets, or leads to one or into git's data" };
      const target = attempt(() => resolveInside(root, path).absolute);
      return target ? readBytes(target) : { reason: 'it is a link that leaves the root' };
    },
  };
}

/**
 * Runs a reader of a `FileTree` on files that must be awaited. It runs again until it asks for nothing new, so only
 * what it asks for is fetched, and it must have no effects.
 */
export async function readThrough<Result>(
  files: RepoFiles,
  paths: readonly string[],
  read: (tree: FileTree) => Result | Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const contents = new Map<string, Uint8Array | Unreadable>();
  for (;;) {
    const tree = new FetchedTree(paths, contents);
    const result = await read(tree);
    if (tree.wanted.size === 0) return result;
    for (const path of [...tree.wanted].sort(shallowestFirst)) {
      signal?.throwIfAborted();
      contents.set(path, await files.read(path));
    }
  }
}

export function shallowestFirst(a: string, b: string): number {
  return a.split('/').length - b.split('/').length || compareText(a, b);
}

/** Never looks at the disk. */
class FetchedTree extends FileTree {
  readonly wanted = new Set<string>();
  readonly #contents: ReadonlyMap<string, Uint8Array | Unreadable>;

  constructor(paths: readonly string[], contents: ReadonlyMap<string, Uint8Array | Unreadable>) {
    super('', paths);
    this.#contents = contents;
  }

  override bytesOf(path: string): Uint8Array | Unreadable {
    if (!this.#contents.has(path)) this.wanted.add(path);
    return this.#contents.get(path) ?? { reason: 'it has not been fetched' };
  }
}
