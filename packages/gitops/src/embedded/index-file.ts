// Reads and writes git's index. isomorphic-git hides its extensions, and loses the flags of entries that it rewrites.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError, type WorkTree } from '@reforge/host/internal';
import type { StagedEntry } from '../objects.ts';

export interface IndexEntry extends StagedEntry {
  /** Marked assume-unchanged or skip-worktree. */
  hidden: boolean;
  /** The entry as stored: file times, mode, id and flags, then the path. */
  header: Buffer;
  name: Buffer;
}

export interface IndexFile {
  version: number;
  entries: IndexEntry[];
  /** Four-letter names, such as `link` for a split index and `sdir` for a sparse one. */
  extensions: string[];
}

/** Versions 2 to 4, with SHA-1 ids. */
export function readIndexFile(tree: WorkTree): IndexFile {
  const file = path.join(tree.gitDir, 'index');
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return { version: 2, entries: [], extensions: [] };
  const bytes = fs.readFileSync(file);
  if (!isWhole(bytes)) {
    throw new ReforgeError('GIT_FAILED', `${file} is damaged, or is not a SHA-1 index`, 'check it with git status');
  }
  const cursor = { bytes, version: bytes.readUInt32BE(4), at: HEADER_BYTES, name: bytes.subarray(0, 0) };
  const entries = Array.from({ length: bytes.readUInt32BE(8) }, () => readEntry(cursor));
  const extensions: string[] = [];
  for (let { at } = cursor; at < bytes.length - HASH_BYTES; at += 8 + bytes.readUInt32BE(at + 4)) {
    extensions.push(bytes.toString('latin1', at, at + 4));
  }
  return { version: cursor.version, entries, extensions };
}

/** Version 2 or 3, without the optional extensions, which git rebuilds. */
export function formatIndex(entries: readonly IndexEntry[]): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, 'DIRC');
  header.writeUInt32BE(entries.some((entry) => entry.header.length > ENTRY_BYTES) ? 3 : 2, 4);
  header.writeUInt32BE(entries.length, 8);
  const records = entries
    .toSorted((a, b) => a.name.compare(b.name) || a.stage - b.stage)
    .map(({ header, name }) => Buffer.concat([header, name], padded(header.length + name.length)));
  const body = Buffer.concat([header, ...records]);
  return Buffer.concat([body, createHash('sha1').update(body).digest()]);
}

/** `stats` are those of a file that holds this very blob. Without them, git compares the contents. */
export function newIndexEntry(
  file: string,
  { mode, oid }: { mode: number; oid: string },
  stats = NO_STATS,
): IndexEntry {
  const name = Buffer.from(file);
  const times = [stats.ctimeMs, stats.mtimeMs].flatMap((ms) => [ms / 1000, (ms % 1000) * 1e6]);
  const header = Buffer.alloc(ENTRY_BYTES);
  for (const [at, word] of [...times, stats.dev, stats.ino, mode, stats.uid, stats.gid, stats.size].entries()) {
    header.writeUInt32BE(word >>> 0, 4 * at);
  }
  header.write(oid, 40, 'hex');
  header.writeUInt16BE(Math.min(name.length, 0xfff), 60);
  return { path: file, mode, oid, stage: 0, hidden: false, header, name };
}

const NO_STATS = { ctimeMs: 0, mtimeMs: 0, dev: 0, ino: 0, uid: 0, gid: 0, size: 0 };
const ENTRY_BYTES = 62;
const HEADER_BYTES = 12;
const HASH_BYTES = 20;

interface Cursor {
  bytes: Buffer;
  version: number;
  at: number;
  /** The last entry's, which version 4 builds on. */
  name: Buffer;
}

/** With `index.skipHash`, git writes zeros for the checksum. */
function isWhole(bytes: Buffer): boolean {
  if (bytes.length < HEADER_BYTES + HASH_BYTES || bytes.toString('latin1', 0, 4) !== 'DIRC') return false;
  const checksum = bytes.subarray(-HASH_BYTES);
  const actual = createHash('sha1').update(bytes.subarray(0, -HASH_BYTES)).digest();
  return checksum.equals(actual) || checksum.every((byte) => byte === 0);
}

function readEntry(cursor: Cursor): IndexEntry {
  const { bytes, at: start } = cursor;
  const flags = bytes.readUInt16BE(start + 60);
  const extended = (flags & 0x4000) !== 0;
  const moreFlags = extended ? bytes.readUInt16BE(start + 62) : 0;
  const header = bytes.subarray(start, start + ENTRY_BYTES + (extended ? 2 : 0));
  cursor.at = start + header.length;
  const shared = cursor.version === 4 ? cursor.name.subarray(0, cursor.name.length - readVarint(cursor)) : undefined;
  const end = bytes.indexOf(0, cursor.at);
  const rest = bytes.subarray(cursor.at, end);
  cursor.name = shared ? Buffer.concat([shared, rest]) : rest;
  cursor.at = shared ? end + 1 : start + padded(end - start);
  return {
    path: cursor.name.toString(),
    mode: bytes.readUInt32BE(start + 24),
    oid: bytes.toString('hex', start + 40, start + 60),
    stage: (flags >> 12) & 3,
    hidden: (flags & 0x8000) !== 0 || (moreFlags & 0x4000) !== 0,
    header,
    name: cursor.name,
  };
}

/** An entry ends in one to eight zero bytes. */
function padded(length: number): number {
  return (length + 8) & ~7;
}

function readVarint(cursor: Cursor): number {
  for (let value = -1; ; ) {
    const byte = cursor.bytes.readUInt8(cursor.at++);
    value = (value + 1) * 128 + (byte & 0x7f);
    if (byte < 0x80) return value;
  }
}
