// Reads a work tree's files as they are on disk.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree, ReforgeError, toSlashes, type WorkTree } from '@reforge/host/internal';

export function requireWorkTree(folder: string): WorkTree {
  const tree = findWorkTree(folder);
  if (tree) return tree;
  throw new ReforgeError('NOT_A_REPOSITORY', `${folder} is not in a git repository`, 'run git init there first');
}

/** What git would store for a file or link, before any conversion; undefined for anything else. */
export function readFromDisk(file: string): Buffer | undefined {
  const stats = lstatIfPresent(file);
  if (stats?.isSymbolicLink()) return Buffer.from(toSlashes(fs.readlinkSync(file)));
  return stats?.isFile() ? fs.readFileSync(file) : undefined;
}

export function lstatIfPresent(file: string): fs.Stats | undefined {
  // Below a file, lstat throws where it would otherwise find no entry.
  return fs.existsSync(`${path.dirname(file)}${path.sep}`) ? fs.lstatSync(file, { throwIfNoEntry: false }) : undefined;
}
