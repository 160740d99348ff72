// The `fixes` command: how much health does `reforge fix --commit` win back, and does it break anything?
import fs from 'node:fs';
import path from 'node:path';
import { checkouts, checks, command, flag, text } from '../command.ts';
import { percent, printRows, type Row, sum } from '../table.ts';
import { FIXERS, type Outcome, tryFixer } from './trial.ts';

const OPTIONS = { checkouts, checks, peers: flag, patches: text };
const TARGET = 2 / 3;

export const run = command('fixes CHECKOUTS CHECKS', OPTIONS, async (options, record) => {
  const fixers = FIXERS.slice(0, options.peers ? undefined : 1);
  const all: (Outcome & { name: string; fixer: string })[] = [];
  for (const checkout of options.checkouts.filter(({ name }) => options.checks.has(name))) {
    const { name } = checkout;
    for (const fixer of fixers) {
      const outcome = await tryFixer(fixer, checkout, options.checks.get(name)!);
      if (!outcome) continue;
      all.push({ ...outcome, name, fixer: fixer.name });
      for (const failure of outcome.failures) console.error(`NEW FAILURE ${name}, ${fixer.name}: ${failure}`);
      if (fixer !== FIXERS[0]) continue;
      record(name, { commits: outcome.commits, 'new failures': outcome.failures.length });
      if (options.patches) fs.mkdirSync(options.patches, { recursive: true });
      if (options.patches) fs.writeFileSync(path.join(options.patches, `${name}.patch`), outcome.log);
    }
  }
  printRows(all.map(({ name, fixer, ...outcome }) => ({ checkout: name, tool: fixer, ...rowOf(outcome) })));
  const own = all.filter(({ fixer }) => fixer === FIXERS[0]!.name);
  const faults = Object.keys(own[0]?.before ?? {}) as (keyof Outcome['before'])[];
  const total = (side: 'before' | 'after', kinds = faults) =>
    sum(own.flatMap((it) => kinds.map((kind) => it[side][kind])));
  console.log();
  printRows(
    [...faults.map((it) => [it]), faults].map((kinds) => {
      const [before, after] = [total('before', kinds), total('after', kinds)];
      const fault = kinds.length > 1 ? 'all' : kinds[0]!;
      return {
        fault,
        'points lost': before.toFixed(1),
        after: after.toFixed(1),
        'won back': percent(before - after, before),
      };
    }),
  );
  return own.every(({ failures }) => failures.length === 0) && total('after') <= (1 - TARGET) * total('before');
});

function rowOf({ before, after, commits, failures, seconds }: Outcome): Row {
  const [lost, left] = [sum(Object.values(before)), sum(Object.values(after))];
  return {
    before: (100 - lost).toFixed(1),
    after: (100 - left).toFixed(1),
    'won back': percent(lost - left, lost),
    commits,
    'new failures': failures.length,
    seconds,
  };
}
