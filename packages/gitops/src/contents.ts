// What git holds for a file, and how the file on disk compares. No filter is run: bytes are compared with blobs.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError, toSlashes, type WorkTree } from '@reforge/host/internal';
import { readFromDisk, requireWorkTree } from './disk.ts';
import { askGit, gitProgram } from './git-program.ts';
import { type ObjectReader, programReader } from './objects.ts';

/** How a file on disk compares with what git holds. */
export type FileState = 'clean' | 'modified' | 'untracked' | 'no_repo';

/**
 * `clean` when HEAD, the index and the disk agree, but for line ends that git converts. A file in neither HEAD nor the
 * index is `untracked`. A repository that cannot be read counts as `no_repo`.
 */
export function fileState(root: string, file: string): Promise<FileState> {
  return whenUnreadable('no_repo', async () => {
    const { tree, name } = locate(root, file);
    const reader = await openReader(tree);
    const head = await reader.resolveCommit('HEAD');
    const [committed, staged] = await Promise.all([head && reader.committedBlob(head, name), reader.stagedBlob(name)]);
    if (!committed && !staged) return 'untracked';
    return committed && committed === staged && (await diskMatches(reader, tree, name, committed))
      ? 'clean'
      : 'modified';
  });
}

/** Whether exactly these bytes can be had back from HEAD. The index does not count: the next commit may replace it. */
export function gitHolds(root: string, file: string, content: Uint8Array): Promise<boolean> {
  return whenUnreadable(false, async () => {
    return (await readFileAt(root, 'HEAD', file))?.equals(content) ?? false;
  });
}

/** Undefined outside git, before the first commit, and in a repository that cannot be read. */
export function headCommit(root: string): Promise<string | undefined> {
  return whenUnreadable(undefined, async () => (await openReader(requireWorkTree(root))).resolveCommit('HEAD'));
}

/**
 * The file's bytes as stored in the commit that `ref` names, or undefined if it has no such file.
 * Throws `NOT_A_REPOSITORY`, `BAD_REF`, `GIT_FAILED` or `NEEDS_GIT`.
 */
export async function readFileAt(root: string, ref: string, file: string): Promise<Buffer | undefined> {
  const { tree, name } = locate(root, file);
  const reader = await openReader(tree);
  const commit = await requireCommit(reader, ref);
  const blob = commit && (await reader.committedBlob(commit, name));
  return blob === undefined ? undefined : reader.readBlob(blob);
}

/** The file's bytes in the index, or undefined if it has no such file. Throws as `readFileAt` does. */
export async function readStagedFile(root: string, file: string): Promise<Buffer | undefined> {
  const { tree, name } = locate(root, file);
  const reader = await openReader(tree);
  const blob = await reader.stagedBlob(name);
  return blob === undefined ? undefined : reader.readBlob(blob);
}

/** isomorphic-git also stands in when git refuses the repository, since it runs nothing. */
export async function openReader(tree: WorkTree): Promise<ObjectReader> {
  if (gitProgram() && (await askGit(tree, ['rev-parse', '--git-dir'])).status === 0) return programReader(tree);
  return (await import('./embedded/reader.ts')).embeddedReader(tree);
}

/** Undefined for HEAD before the first commit. */
export async function requireCommit(reader: ObjectReader, ref: string): Promise<string | undefined> {
  const commit = ref.includes('\0') ? undefined : await reader.resolveCommit(ref);
  if (commit || ref === 'HEAD') return commit;
  throw new ReforgeError(
    'BAD_REF',
    `${ref} names no commit`,
    'name a branch, a tag or a commit id that has been fetched',
  );
}

/** A file in a submodule belongs to the submodule. */
function locate(root: string, file: string): { tree: WorkTree; name: string } {
  const absolute = path.resolve(root, file);
  let folder = path.dirname(absolute);
  while (!fs.existsSync(folder) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  const tree = requireWorkTree(folder);
  const real = path.join(fs.realpathSync.native(folder), path.relative(folder, absolute));
  return { tree, name: toSlashes(path.relative(tree.top, real)) };
}

async function diskMatches(reader: ObjectReader, tree: WorkTree, name: string, blob: string): Promise<boolean> {
  const content = readFromDisk(path.join(tree.top, name));
  if (!content) return false;
  if (isBlob(content, blob)) return true;
  return isBlob(withLineFeeds(content), blob) && reader.convertsLineEnds(name);
}

export function isBlob(content: Buffer, id: string): boolean {
  const hash = createHash(id.length === 64 ? 'sha256' : 'sha1');
  return hash.update(`blob ${content.length}\0`).update(content).digest('hex') === id;
}

export function withLineFeeds(content: Buffer): Buffer {
  return Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

async function whenUnreadable<T>(fallback: T, ask: () => Promise<T>): Promise<T> {
  try {
    return await ask();
  } catch (error) {
    if (error instanceof ReforgeError) return fallback;
    throw error;
  }
}
