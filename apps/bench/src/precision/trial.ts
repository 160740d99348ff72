// Removes every `high` finding in a scratch copy, and finds out which of them break its checks.
import { type Kept, planRemoval, type RemovalEdits, type Subject } from '@reforge/analysis/internal';
import type { Checkout } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { applyEdits, writeFiles } from '../files.ts';
import { inScratchCopy } from '../scratch.ts';

export interface Blame {
  /** More than one if they can only go together. */
  subjects: Subject[];
  failures: string[];
}

/** `unremoved` are findings that the removal itself leaves, so that nothing is learnt of them. */
export function tryDeleting(checkout: Checkout, checks: Checks): Promise<{ blames: Blame[]; unremoved: Kept[] }> {
  return inScratchCopy(checkout, async (root) => {
    const newFailures = recordBaseline(root, checks);
    const failuresWith = ({ edits }: RemovalEdits) => {
      applyEdits(root, edits);
      const failures = newFailures();
      for (const { file, before } of edits) writeFiles(root, [[file, before]]);
      return failures;
    };
    const blames: Blame[] = [];
    let plan = await planRemoval(root);
    const unremoved = plan.kept;
    for (
      let failures = failuresWith(plan);
      failures.length > 0 && plan.steps.length > 0;
      failures = failuresWith(plan)
    ) {
      let [good, bad] = [0, plan.steps.length];
      while (bad - good > 1) {
        const count = (good + bad) >> 1;
        const found = failuresWith(await plan.upTo(count));
        if (found.length > 0) [bad, failures] = [count, found];
        else good = count;
      }
      blames.push({ subjects: plan.steps[good]!, failures });
      const keep = blames.flatMap(({ subjects }) => subjects.map((it) => ({ ...it, reason: 'to blame' })));
      plan = await planRemoval(root, { keep });
    }
    return { blames, unremoved };
  });
}
