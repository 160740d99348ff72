// Puts back a lock file that a runner rewrites or creates, where no option stops that without stopping the run.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, findWorkTree, isInside, writeFileAtomic } from '@reforge/host/internal';

/** Notes each file called `name` from `cwd` up to the top of the work tree. The function that it gives restores them. */
export function keepLockFiles(root: string, cwd: string, name: string): () => void {
  const read = (file: string) => attempt(() => fs.readFileSync(file));
  const top = findWorkTree(root)?.top ?? root;
  const kept = new Map<string, Buffer | undefined>();
  for (let folder = cwd; isInside(top, folder); folder = path.dirname(folder)) {
    kept.set(path.join(folder, name), read(path.join(folder, name)));
    if (folder === top) break;
  }
  return () => {
    for (const [file, bytes] of kept) {
      const now = read(file);
      if (now && !bytes) fs.rmSync(file);
      else if (now && bytes && !now.equals(bytes)) writeFileAtomic(file, bytes);
    }
  };
}
