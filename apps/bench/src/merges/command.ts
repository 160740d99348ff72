// The `merges` command: does every merge of a reported duplicate that is not refused still build and pass?
import * as v from 'valibot';
import { checkouts, checks, command, flag, seed, whole } from '../command.ts';
import { printRows, type Row } from '../table.ts';
import { type Trial, tryMerges } from './trials.ts';

const OPTIONS = {
  checkouts,
  checks: v.optional(checks),
  count: whole(15),
  seed,
  all: flag,
  functions: flag,
  details: flag,
};
const MAX_REFUSED = 0.25;

export const run = command('merges CHECKOUTS...', OPTIONS, async (options, record) => {
  const [rows, all]: [Row[], Trial[]] = [[], []];
  for (const checkout of options.checkouts) {
    const { name } = checkout;
    const own = options.checks?.get(name);
    const trials = await tryMerges(checkout, own, options);
    for (const { duplicate, outcome, detail } of trials)
      if (options.details || outcome === 'breaks') console.log(`${outcome} ${name} ${duplicate.hash}: ${detail}`);
    record(name, countsOf(trials));
    rows.push({ repository: own ? name : `${name} (not built)`, ...countsOf(trials) });
    all.push(...trials);
  }
  const total = countsOf(all);
  const [functions, blocks] = [true, false].map((is) => countsOf(all.filter(({ isFunction }) => isFunction === is)));
  printRows([
    ...rows,
    { repository: 'whole functions', ...functions },
    { repository: 'blocks', ...blocks },
    { repository: 'all', ...total },
  ]);
  return total['of those, broke'] === 0 && total.refused < MAX_REFUSED * all.length;
});

function countsOf(trials: readonly Trial[]) {
  const having = (...outcomes: Trial['outcome'][]) => trials.filter(({ outcome }) => outcomes.includes(outcome));
  return {
    merges: trials.length,
    refused: having('refused').length,
    'of those, in separate packages': having('refused').filter(({ detail }) => detail.includes('published apart'))
      .length,
    'for a name': having('refused').filter(({ detail }) => detail.startsWith('NEEDS_NAME')).length,
    applied: having('passes', 'breaks').length,
    'of those, broke': having('breaks').length,
  };
}
