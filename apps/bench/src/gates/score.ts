// Asks `validateChange` about each edit and commit of a checkout's truth.
import { validateChange } from '@reforge/analysis/internal';
import type { Checkout } from '../checkouts.ts';
import { writeFiles } from '../files.ts';
import { checkOut, inScratchClone } from '../scratch.ts';
import type { GateTruth } from './truth.ts';

export interface Verdict {
  /** The kind of edit, or `commit`. */
  kind: string;
  subject: string;
  /** What the compiler said. */
  failures: string[];
  answer: Awaited<ReturnType<typeof validateChange>>;
}

export interface Verdicts {
  name: string;
  edits: Verdict[];
  commits: Verdict[];
}

export function judge(checkout: Checkout, truth: GateTruth): Promise<Verdicts> {
  return inScratchClone(checkout, async (root) => {
    checkOut(root, truth.head);
    const verdicts: Verdicts = { name: checkout.name, edits: [], commits: [] };
    for (const { files, ...breakage } of truth.breakages) {
      writeFiles(root, Object.entries(files));
      verdicts.edits.push({ ...breakage, answer: await validateChange(root) });
      checkOut(root, truth.head);
    }
    for (const commit of truth.commits) {
      checkOut(root, commit);
      const answer = await validateChange(root, { base: `${commit}^` });
      verdicts.commits.push({ kind: 'commit', subject: commit.slice(0, 10), failures: [], answer });
    }
    return verdicts;
  });
}
