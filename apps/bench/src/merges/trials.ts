// Merges random duplicates of a checkout, and builds and tests the result.
import fs from 'node:fs';
import path from 'node:path';
import { type Duplicate, planMerge, scanRepo, validateEdits } from '@reforge/analysis/internal';
import { dialectOf, findLineStarts, lineAt, readForms } from '@reforge/parser/internal';
import { findBreaking, refusalOf } from '../batches.ts';
import type { Checkout } from '../checkouts.ts';
import { type Checks, recordBaseline } from '../checks.ts';
import { Dice } from '../dice.ts';
import { inScratchClone } from '../scratch.ts';

export interface Trial {
  duplicate: Duplicate;
  /** A plan that leaves a place for review is not applied, and so counts as refused. */
  outcome: 'refused' | 'passes' | 'breaks';
  /** The refusal, the first new failure, or what the plan does. */
  detail: string;
  isFunction: boolean;
}

interface Draw {
  count: number;
  seed: string;
  /** Near copies too, and those whose merging would gain nothing. */
  all: boolean;
  /** No blocks. */
  functions: boolean;
}

/** Without `checks`, nothing is built. */
export function tryMerges(checkout: Checkout, checks: Checks | undefined, draw: Draw): Promise<Trial[]> {
  return inScratchClone(checkout, async (root) => {
    const { duplicates = [] } = await scanRepo(root, { sections: ['duplicates'] });
    const eligible = duplicates.filter(({ kind, gain }) => draw.all || (kind !== 'near' && gain > 0));
    const trials: Trial[] = [];
    for (const duplicate of new Dice(`${draw.seed} ${checkout.name}`).shuffle(eligible)) {
      if (trials.length === draw.count) break;
      const isFunction = await isOfFunctions(root, duplicate);
      if (isFunction || !draw.functions) trials.push({ duplicate, isFunction, ...(await attempt(root, duplicate)) });
    }
    const applied = trials.filter(({ outcome }) => outcome === 'passes');
    if (!checks || applied.length === 0) return trials;
    const plan = ({ duplicate: { hash } }: Trial) => planMerge(root, { hash });
    for (const [trial, detail] of await findBreaking(root, applied, plan, recordBaseline(root, checks)))
      Object.assign(trial, { outcome: 'breaks', detail });
    return trials;
  });
}

async function isOfFunctions(root: string, { locations: [first] }: Duplicate): Promise<boolean> {
  const { file, line, end_line } = first!;
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const starts = findLineStarts(text);
  const { functions } = await readForms({ dialect: dialectOf(file)!, text });
  return functions.some(
    ({ declaration, end, list, body }) =>
      lineAt(starts, declaration.start) <= line &&
      line <= lineAt(starts, (list ?? body).start) &&
      lineAt(starts, end - 1) === end_line,
  );
}

async function attempt(root: string, { hash }: Duplicate): Promise<Pick<Trial, 'outcome' | 'detail'>> {
  const plan = await planMerge(root, { hash }).catch(refusalOf);
  if (typeof plan === 'string') return { outcome: 'refused', detail: plan };
  const [doubt] = plan.needs_review;
  if (doubt) return { outcome: 'refused', detail: `NEEDS_REVIEW: ${doubt.file}:${doubt.line} ${doubt.reason}` };
  const { assessment, summary } = await validateEdits(root, { edits: plan.edits });
  if (assessment === 'STOP') return { outcome: 'refused', detail: `WOULD_BREAK: ${summary}` };
  return { outcome: 'passes', detail: plan.message };
}
