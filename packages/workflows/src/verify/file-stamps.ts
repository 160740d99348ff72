// Notices which of a repository's files are saved, made or deleted while a call runs.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree, listFiles } from '@reforge/gitops/internal';
import { attempt, toSlashes } from '@reforge/host/internal';
import { isReforgeFile } from '@reforge/state/internal';

/** By path from the root. The rest of its work tree is there too, since code there may use the root's. */
export type FileStamps = ReadonlyMap<string, string>;

export async function stampFiles(root: string): Promise<FileStamps> {
  const top = findWorkTree(root)?.top ?? root;
  const stamps = new Map<string, string>();
  for (const name of await listFiles(top)) {
    if (isReforgeFile(name)) continue;
    const file = path.join(top, name);
    const stats = attempt(() => fs.lstatSync(file));
    stamps.set(
      top === root ? name : toSlashes(path.relative(root, file)),
      `${stats?.size} ${stats?.ctimeMs} ${stats?.ino}`,
    );
  }
  return stamps;
}

export function changedFiles(a: FileStamps, b: FileStamps): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((file) => a.get(file) !== b.get(file));
}
