// Decides whether a path may be written, and reads what is there now.
import fs from 'node:fs';
import path from 'node:path';
import {
  hashContent,
  insideGit,
  isGitData,
  isInside,
  ReforgeError,
  type RootedPath,
  resolveInside,
  stateFolder,
  systemErrorCode,
} from '@reforge/host/internal';

export interface Snapshot {
  content: Buffer;
  hash: string;
  stats: fs.Stats;
}

/** `other` is a device, a pipe, a socket or a link. */
export type Found = Snapshot | 'missing' | 'folder' | 'other';

/** Follows links, and refuses whatever ends outside the root or inside git's or Reforge's own data. */
export function resolveTarget(root: string, file: string): RootedPath {
  const target = resolveInside(root, file);
  if (target.relative === '' || /[\\/]$/.test(file)) {
    throw new ReforgeError('BAD_PATH', `${JSON.stringify(file)} names a folder`, 'name a file');
  }
  // Elsewhere a drive would become a folder's name, and on Windows a later colon opens a hidden stream.
  if (process.platform === 'win32' ? target.relative.includes(':') : /^[a-z]:[\\/]/i.test(file)) {
    throw new ReforgeError('BAD_PATH', `${file} is not a path on this system`, `give it from ${root}`);
  }
  if ([path.resolve(root, file), target.absolute].some(isGitData)) throw insideGit(file, 'use git to change it');
  if (isInside(stateFolder(), target.absolute) && !isInside(stateFolder(), root)) {
    throw new ReforgeError('BAD_PATH', `${file} lies in Reforge's state folder`, 'name another file');
  }
  return target;
}

/** Removing a link by its name would remove the file that it leads to. */
export function refuseLink(root: string, file: string): void {
  if (lookUp(path.resolve(root, file))?.isSymbolicLink()) {
    throw new ReforgeError('NOT_A_FILE', `${file} is a symbolic link`, 'a patch cannot create, move or delete links');
  }
}

export function inspect(absolute: string): Found {
  const stats = lookUp(absolute);
  if (!stats) return 'missing';
  if (!stats.isFile()) return stats.isDirectory() ? 'folder' : 'other';
  const content = fs.readFileSync(absolute);
  return { content, hash: hashContent(content), stats };
}

/** Null for no file; undefined for something that is not a file, which no hash equals. */
export function hashOf(found: Found): string | null | undefined {
  return typeof found === 'object' ? found.hash : found === 'missing' ? null : undefined;
}

export function lookUp(absolute: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(absolute, { throwIfNoEntry: false });
  } catch (error) {
    if (systemErrorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}
