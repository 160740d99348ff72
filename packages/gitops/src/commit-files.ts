// The files of one commit, for comparing a work tree with it.
import fs from 'node:fs';
import path from 'node:path';
import { toSlashes } from '@reforge/host/internal';
import { isBlob, openReader, requireCommit, withLineFeeds } from './contents.ts';
import { requireWorkTree } from './disk.ts';
import { noteHead } from './head.ts';
import type { Evidence } from './lister/evidence.ts';
import type { CommittedFile, ObjectReader } from './objects.ts';

const LINK_MODE = 0o120000;
const MAX_KEPT = 8;

/** Paths are from the folder that was asked about. Links and submodules are left out. */
export class CommitFiles {
  /** Undefined before the first commit. */
  readonly commit: string | undefined;
  /** Blob ids by path. */
  readonly blobs = new Map<string, string>();
  readonly #reader: ObjectReader;
  readonly #prefix: string;

  constructor(reader: ObjectReader, prefix: string, commit: string | undefined, files: readonly CommittedFile[]) {
    this.#reader = reader;
    this.#prefix = prefix;
    this.commit = commit;
    for (const { path: file, mode, oid } of files)
      if (mode !== LINK_MODE && file.startsWith(prefix)) this.blobs.set(file.slice(prefix.length), oid);
  }

  /** Whether the commit has the file with this content, or with the same but for CRLF line ends. */
  holds(file: string, content: Buffer): boolean {
    const blob = this.blobs.get(file);
    if (blob === undefined) return false;
    return isBlob(content, blob) || (content.includes('\r\n') && isBlob(withLineFeeds(content), blob));
  }

  /** The files' bytes as stored. One whose blob the repository lacks, as a partial clone may, is left out. */
  async read(files: readonly string[]): Promise<Map<string, Buffer>> {
    const blobs = await this.#reader.readBlobs([...new Set(files.map((file) => this.blobs.get(file)!))]);
    const contents = files.map((file) => [file, blobs.get(this.blobs.get(file)!)] as const);
    return new Map(contents.filter((entry): entry is [string, Buffer] => entry[1] !== undefined));
  }

  /** The files that git does not expect on disk, as outside a sparse checkout. */
  async hidden(): Promise<Set<string>> {
    const inside = (await this.#reader.hiddenFiles()).filter((file) => file.startsWith(this.#prefix));
    return new Set(inside.map((file) => file.slice(this.#prefix.length)));
  }
}

/** By folder; least recently used first. `head` is there if HEAD was asked for. */
const lastOpened = new Map<string, { files: CommitFiles; head: Evidence | undefined }>();

/**
 * It is the same object for as long as `ref` names the same commit, and while HEAD stays where it is, asking for that
 * runs no program. Throws `NOT_A_REPOSITORY`, `BAD_REF`, `GIT_FAILED` or `NEEDS_GIT`.
 */
export async function openCommit(folder: string, ref = 'HEAD'): Promise<CommitFiles> {
  const real = fs.realpathSync.native(folder);
  const tree = requireWorkTree(real);
  let opened = lastOpened.get(real);
  if (ref !== 'HEAD' || !opened?.head?.holds()) {
    const head = ref === 'HEAD' ? noteHead(tree) : undefined;
    const reader = await openReader(tree);
    const commit = await requireCommit(reader, ref);
    const prefix = tree.top === real ? '' : `${toSlashes(path.relative(tree.top, real))}/`;
    const known = opened && opened.files.commit === commit ? opened.files : undefined;
    const files = known ?? new CommitFiles(reader, prefix, commit, commit ? await reader.listCommit(commit) : []);
    opened = { files, head };
  }
  lastOpened.delete(real);
  lastOpened.set(real, opened);
  if (lastOpened.size > MAX_KEPT) lastOpened.delete(lastOpened.keys().next().value!);
  return opened.files;
}
