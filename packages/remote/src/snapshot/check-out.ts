// Writes a stranger's commit to disk: plain files only, none executable, and none outside the folder.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { systemErrorCode } from '@reforge/host/internal';
import git from 'isomorphic-git';
import type { RemoteRepository } from '../repository.ts';
import { tooLarge, translated } from './git-protocol.ts';

/** A few nested trees can name billions of entries, so each counts as a block of the disk. */
const ENTRY_BYTES = 1024;
/** Dots and separators, and each spelling that some file system takes for `.git`. */
const UNSAFE_NAME = /^[. ]*$|[/\\\0]|^(?:\.git|git~\d)[. ]*(?::|$)/i;
const UNSAFE_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
/** Two names that differ in case alone, or one that is too long. */
const REFUSED_NAME = ['EEXIST', 'ENAMETOOLONG', 'EINVAL', 'EILSEQ'];

type LeftOut = { file: string; reason: string };

interface Written {
  file: string;
  oid: string;
  size: number;
}

export async function checkOut(repo: RemoteRepository, commit: string, dir: string): Promise<LeftOut[]> {
  const { maxSnapshotBytes } = repo.client.settings;
  const store = { fs, dir, cache: {} };
  const leftOut: LeftOut[] = [];
  const written: Written[] = [];
  const folders = [{ prefix: '', oid: commit }];
  let bytes = 0;
  for (const folder of folders) {
    const { tree } = await translated(repo, git.readTree({ ...store, oid: folder.oid }));
    for (const { path: name, mode, type, oid } of tree) {
      repo.options.signal?.throwIfAborted();
      const file = folder.prefix + name;
      const obstacle = obstacleTo(name, mode);
      const blob =
        type === 'blob' && !obstacle ? (await translated(repo, git.readBlob({ ...store, oid }))).blob : undefined;
      bytes += Math.max(blob?.length ?? 0, ENTRY_BYTES);
      if (bytes > maxSnapshotBytes) throw tooLarge(repo, `${maxSnapshotBytes / 2 ** 20} MB`);
      const reason = obstacle ?? create(path.join(dir, file), blob);
      if (reason) leftOut.push({ file, reason });
      else if (blob) written.push({ file, oid, size: blob.length });
      else folders.push({ prefix: `${file}/`, oid });
    }
  }
  fs.writeFileSync(path.join(dir, '.git', 'index'), indexOf(written));
  return leftOut;
}

function obstacleTo(name: string, mode: string): string | undefined {
  // macOS ignores some invisible characters in a name.
  const isUnsafe = UNSAFE_NAME.test(name.replace(/\p{Cf}/gu, ''));
  if (isUnsafe || (process.platform === 'win32' && UNSAFE_ON_WINDOWS.test(name)))
    return 'its name is not safe to write';
  if (mode === '120000') return 'it is a link';
  return mode === '160000' ? 'it is a submodule' : undefined;
}

/** A file, or without `blob` a folder. Never replaces anything; returns the reason if it could not. */
function create(target: string, blob: Uint8Array | undefined): string | undefined {
  try {
    if (blob) fs.writeFileSync(target, blob, { flag: 'wx', mode: 0o444 });
    else fs.mkdirSync(target);
    return undefined;
  } catch (error) {
    if (REFUSED_NAME.includes(systemErrorCode(error) ?? '')) return 'this file system cannot hold its name';
    throw error;
  }
}

/**
 * Git's index, version 2, without times. It makes the files tracked, so that they count even where `.gitignore` matches
 * them. isomorphic-git writes one only in a checkout of its own, which makes links and has no limit.
 */
function indexOf(written: Written[]): Buffer {
  const named = written.map((it) => ({ ...it, name: Buffer.from(it.file) })).sort((a, b) => a.name.compare(b.name));
  const entries = named.map(({ name, oid, size }) => {
    const entry = Buffer.alloc((62 + name.length + 8) & ~7);
    entry.writeUInt32BE(0o100644, 24);
    entry.writeUInt32BE(size, 36);
    entry.write(oid, 40, 'hex');
    entry.writeUInt16BE(Math.min(name.length, 0xfff), 60);
    name.copy(entry, 62);
    return entry;
  });
  const header = Buffer.from('DIRC\0\0\0\x02\0\0\0\0', 'latin1');
  header.writeUInt32BE(entries.length, 8);
  const body = Buffer.concat([header, ...entries]);
  return Buffer.concat([body, createHash('sha1').update(body).digest()]);
}
