// Makes a large repository out of copies of smaller ones.
import fs from 'node:fs';
import path from 'node:path';
import { type Dialect, dialectOf } from '@reforge/parser/internal';
import { type Checkout, trackedFiles } from '../checkouts.ts';
import { outputOf } from './measure.ts';

/** Each source file gains a comment that names its copy, so that a cache keyed by content shares nothing. */
export async function layOutCopies(root: string, checkouts: readonly Checkout[]): Promise<void> {
  for (const [at, checkout] of checkouts.entries()) {
    const name = `copy${at + 1}`;
    for (const file of trackedFiles(checkout)) {
      const target = path.join(root, name, file);
      const dialect = dialectOf(file);
      fs.cpSync(path.join(checkout.root, file), target);
      if (dialect) fs.appendFileSync(target, `\n${comment(dialect, name)}\n`);
    }
  }
  await outputOf({ command: ['git', 'init'], cwd: root });
  // This tracks the files without storing them.
  await outputOf({ command: ['git', 'add', '--force', '--intent-to-add', '.'], cwd: root });
}

function comment(dialect: Dialect, text: string): string {
  if (dialect === 'python') return `# ${text}`;
  return ['vue', 'svelte', 'astro'].includes(dialect) ? `<!-- ${text} -->` : `// ${text}`;
}
