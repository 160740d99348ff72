// Tells whether HEAD has moved, without running git.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, type WorkTree } from '@reforge/host/internal';
import { Evidence } from './lister/evidence.ts';

/** Git follows no more symbolic refs than this. */
const MAX_HOPS = 5;

/** Notes each file on which the meaning of HEAD depends, however refs are stored. */
export function noteHead(tree: WorkTree): Evidence {
  const evidence = new Evidence();
  let next: string | undefined = path.join(tree.gitDir, 'HEAD');
  for (let hops = 0; next && hops <= MAX_HOPS; hops++) {
    const file: string = next;
    const ref = /^ref: (refs\/.+)/.exec(evidence.noteValue(() => readIfFile(file)) ?? '')?.[1];
    next = ref && !ref.includes('..') ? path.join(tree.commonDir, ref) : undefined;
  }
  evidence.noteFile(path.join(tree.commonDir, 'packed-refs'));
  for (const folder of new Set([tree.gitDir, tree.commonDir]))
    evidence.noteFile(path.join(folder, 'reftable', 'tables.list'));
  return evidence;
}

export function readIfFile(file: string): string | undefined {
  return attempt(() =>
    fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : undefined,
  );
}
