// What is known of each file on disk, brought up to date by comparing stamps.
import fs from 'node:fs';
import { attempt, type CallControl, isInside, ReforgeError } from '@reforge/host/internal';
import { dialectOf } from '@reforge/parser/internal';
import { forEachPaced } from '../base/pacer.ts';
import { readBytes } from '../base/read-file.ts';
import { type FactLoader, type SourceState, UNREAD } from './fact-loader.ts';

export interface FileRecord extends SourceState {
  size: number;
  modified: number;
  changed: number;
  inode: number;
  isLink: boolean;
  /** False while the file is so new that a further change could leave its stamp as it is. */
  isSettled: boolean;
}

/** The coarsest clock among file systems in use. */
const SETTLING_MS = 2000;
const MAX_REPOSITORY_BYTES = 2 ** 30;

function tooLarge(maxBytes: number): string {
  return `it is larger than max_file_size_kb (${maxBytes / 1024})`;
}

/** The record of contents that are not read from disk. Its facts are there once the loader has parsed what is pending. */
export function recordOfBytes(
  path: string,
  bytes: Uint8Array,
  maxBytes: number,
  loader: FactLoader,
  isPrivate: boolean,
  known?: FileRecord,
): FileRecord {
  const stamp = { size: bytes.length, modified: 0, changed: 0, inode: 0, isLink: false, isSettled: true };
  const record: FileRecord = { ...stamp, ...UNREAD };
  const dialect = dialectOf(path);
  if (dialect && bytes.length > maxBytes) record.failure = tooLarge(maxBytes);
  else if (dialect) loader.load({ dialect, state: record, isPrivate, read: () => bytes }, known);
  return record;
}

export class FileStore {
  readonly #top: string;
  #records = new Map<string, FileRecord>();
  #maxSourceBytes = 0;

  constructor(top: string) {
    this.#top = top;
  }

  get records(): ReadonlyMap<string, FileRecord> {
    return this.#records;
  }

  /** Returns the paths that are new or may have changed. If it is cancelled or fails, the store stays as it was. */
  async update(
    paths: readonly string[],
    maxSourceBytes: number,
    loader: FactLoader,
    control: CallControl,
  ): Promise<string[]> {
    const previous = maxSourceBytes === this.#maxSourceBytes ? this.#records : new Map<string, FileRecord>();
    const records = new Map<string, FileRecord>();
    const stale: string[] = [];
    let sourceBytes = 0;
    await forEachPaced('checking', paths, control, (path) => {
      const known = previous.get(path);
      const record = this.#stat(path, known);
      if (!record) return;
      records.set(path, record);
      if (record.size <= maxSourceBytes && dialectOf(path)) sourceBytes += record.size;
      if (record !== known) stale.push(path);
    });
    if (sourceBytes > MAX_REPOSITORY_BYTES) {
      const problem = `${this.#top} holds ${Math.ceil(sourceBytes / 2 ** 20)} MB of source, and the limit is ${MAX_REPOSITORY_BYTES / 2 ** 20}`;
      throw new ReforgeError('TOO_LARGE', problem, 'name one repository, or let git ignore what is generated');
    }
    await forEachPaced('reading', stale, control, (path) => {
      const [dialect, record] = [dialectOf(path), records.get(path)!];
      if (!dialect) return;
      if (record.isLink) record.failure = this.#whyLinkIsUnread(path);
      else if (record.size > maxSourceBytes) record.failure = tooLarge(maxSourceBytes);
      else loader.load({ dialect, state: record, read: () => this.#read(path, record) }, previous.get(path));
    });
    await loader.parsePending(control);
    this.#records = records;
    this.#maxSourceBytes = maxSourceBytes;
    return stale.filter(
      (path) => records.get(path)!.key === undefined || records.get(path)!.key !== previous.get(path)?.key,
    );
  }

  /** Gives `known` itself if it still holds. */
  #stat(path: string, known: FileRecord | undefined): FileRecord | undefined {
    const stats = attempt(() => fs.lstatSync(`${this.#top}/${path}`));
    if (!stats) return undefined;
    const { size, mtimeMs: modified, ctimeMs: changed, ino: inode } = stats;
    const isSame =
      known?.size === size && known.modified === modified && known.changed === changed && known.inode === inode;
    if (isSame && known.isSettled) return known;
    // A file may be dated ahead of the clock, but a write always sets its ctime to now.
    const isSettled = Date.now() - changed > SETTLING_MS && Math.abs(Date.now() - modified) > SETTLING_MS;
    return { size, modified, changed, inode, isLink: stats.isSymbolicLink(), isSettled, ...UNREAD };
  }

  #read(path: string, record: FileRecord): Uint8Array | undefined {
    const bytes = readBytes(`${this.#top}/${path}`);
    if ('reason' in bytes) record.failure = bytes.reason;
    return 'reason' in bytes ? undefined : bytes;
  }

  /** What a link inside the repository points at is read under its own name. */
  #whyLinkIsUnread(path: string): string | undefined {
    const pointsInside = attempt(() => isInside(this.#top, fs.realpathSync.native(`${this.#top}/${path}`)));
    return pointsInside ? undefined : 'it is a link that leads out of the repository, or nowhere';
  }
}
