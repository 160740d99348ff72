// The `signatures` command: does every change of a signature that is not refused still build and pass?
import * as v from 'valibot';
import { checkouts, checks, command, flag, seed, whole } from '../command.ts';
import { printRows, type Row } from '../table.ts';
import { type Trial, trySignatures } from './trials.ts';

const OPTIONS = { checkouts, checks: v.optional(checks), count: whole(15), seed, details: flag };
const MAX_REFUSED = 0.25;

export const run = command('signatures CHECKOUTS...', OPTIONS, async (options, record) => {
  const [rows, all]: [Row[], Trial[]] = [[], []];
  for (const checkout of options.checkouts) {
    const { name } = checkout;
    const own = options.checks?.get(name);
    const trials = await trySignatures(checkout, own, options.count, options.seed);
    for (const { subject: it, changes, outcome, detail } of trials.filter(({ detail }) => detail)) {
      const label = outcome === 'passes' ? 'not restored' : outcome;
      if (options.details || outcome === 'breaks')
        console.log(`${label} ${name} ${it.file}:${it.line} ${it.name} ${JSON.stringify(changes)}: ${detail}`);
    }
    record(name, countsOf(trials));
    rows.push({ repository: own ? name : `${name} (not built)`, ...countsOf(trials) });
    all.push(...trials);
  }
  const total = countsOf(all);
  printRows([...rows, { repository: 'all', ...total }]);
  return total['of those, broke'] === 0 && total.refused + total['needed review'] < MAX_REFUSED * all.length;
});

function countsOf(trials: Trial[]) {
  const having = (...outcomes: string[]) => trials.filter(({ outcome }) => outcomes.includes(outcome)).length;
  return {
    changes: trials.length,
    refused: having('refused'),
    'needed review': having('review'),
    'of those, for the compiler': trials.filter(({ isSettleable }) => isSettleable).length,
    applied: having('passes', 'breaks'),
    'of those, broke': having('breaks'),
    'not restored': trials.filter(({ isRestored }) => isRestored === false).length,
  };
}
