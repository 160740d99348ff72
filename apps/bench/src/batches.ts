// Checks many independent edits of a clone together, and one by one only where that fails.
import type { EditPlan } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { applyEdits } from './files.ts';
import { checkOut } from './scratch.ts';

const BATCH = 20;

/** Gives the first new failure of each item that has one. `plan` may reject an item while others are applied. */
export async function findBreaking<Item>(
  root: string,
  items: readonly Item[],
  plan: (item: Item) => Promise<EditPlan>,
  newFailures: () => string[],
): Promise<Map<Item, string>> {
  const failures = new Map<Item, string>();
  const check = async (batch: readonly Item[]): Promise<void> => {
    // An earlier edit of the batch may have taken this one's family or file along.
    const alone: Item[] = [];
    for (const item of batch) await plan(item).then(write, () => alone.push(item));
    const [failure] = newFailures();
    checkOut(root, 'HEAD');
    if (batch.length === 1) {
      if (failure) failures.set(batch[0]!, failure);
      return;
    }
    const together = batch.filter((it) => !alone.includes(it));
    const halves = failure ? [together.slice(0, together.length >> 1), together.slice(together.length >> 1)] : [];
    for (const part of [...halves, alone]) if (part.length > 0) await check(part);
  };
  for (let at = 0; at < items.length; at += BATCH) await check(items.slice(at, at + BATCH));
  return failures;
}

export function write({ root, edits }: EditPlan): void {
  applyEdits(root, edits);
}

export function refusalOf(error: unknown): string {
  if (error instanceof ReforgeError) return `${error.code}: ${error.problem}`;
  throw error;
}
