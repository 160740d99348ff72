// The `clones` command: plants copies of real functions in a copy of each checkout, and counts those that are found.
import { ReforgeError } from '@reforge/host/internal';
import { checkouts, command, flag, seed, whole } from '../command.ts';
import { percent, printRows, type Row } from '../table.ts';
import { measureRecall } from './recall.ts';

const TARGETS = { renamed: 0.95, near: 0.85 };
const OPTIONS = { checkouts, count: whole(100), seed, misses: flag };

export const run = command('clones CHECKOUTS...', OPTIONS, async (options, record) => {
  const rows: Row[] = [];
  let passed = true;
  for (const checkout of options.checkouts) {
    const results = await measureRecall(checkout, options.count, options.seed);
    if (results.length === 0)
      throw new ReforgeError('TOO_SMALL', `${checkout.name} has too few functions to copy`, 'lower --count');
    const counts: Record<string, number> = {};
    for (const { language, kind, planted, missed } of results) {
      const found = planted - missed.length;
      counts[`${language}, ${kind}, of ${planted}`] = found;
      const recall = percent(found, planted, TARGETS[kind]);
      rows.push({ checkout: checkout.name, language, kind, found, planted, recall });
      if (options.misses) for (const miss of missed) console.error(`missed ${kind} copy of ${miss}`);
      passed &&= found / planted >= TARGETS[kind];
    }
    record(checkout.name, counts);
  }
  printRows(rows);
  return passed;
});
