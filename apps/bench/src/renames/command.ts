// The `renames` command: does every rename that leaves nothing to review still build, and can it be taken back?
import * as v from 'valibot';
import { checkouts, checks, command, flag, seed, whole } from '../command.ts';
import { printRows, type Row } from '../table.ts';
import { type Trial, tryRenames } from './trials.ts';

const OPTIONS = { checkouts, checks: v.optional(checks), count: whole(60), seed, details: flag };

export const run = command('renames CHECKOUTS...', OPTIONS, async (options, record) => {
  const [rows, all]: [Row[], Trial[]] = [[], []];
  for (const checkout of options.checkouts) {
    const { name } = checkout;
    const own = options.checks?.get(name);
    const trials = await tryRenames(checkout, own, options.count, options.seed);
    for (const { subject: it, outcome, detail, isRestored } of trials) {
      const fault = outcome === 'breaks' ? 'BREAKS' : isRestored === false ? 'NOT RESTORED' : '';
      if (fault || (options.details && detail))
        console.log(`${fault || outcome} ${name} ${it.sort} ${it.file}:${it.line} ${it.name}: ${detail}`);
    }
    record(name, countsOf(trials));
    rows.push({ repository: own ? name : `${name} (not compiled)`, ...countsOf(trials) });
    all.push(...trials);
  }
  printRows([...rows, { repository: 'all', ...countsOf(all) }]);
  return all.every(({ outcome, isRestored }) => outcome !== 'breaks' && isRestored !== false);
});

function countsOf(trials: Trial[]) {
  const having = (...outcomes: string[]) => trials.filter(({ outcome }) => outcomes.includes(outcome)).length;
  return {
    renames: trials.length,
    refused: having('refused'),
    'needed review': having('review'),
    'of those, for the compiler': trials.filter(({ review }) => review?.isSettleable).length,
    'longest list': Math.max(0, ...trials.map(({ review }) => review?.length ?? 0)),
    clean: having('builds', 'breaks'),
    'of those, broke': having('breaks'),
    'not restored': trials.filter(({ isRestored }) => isRestored === false).length,
  };
}
