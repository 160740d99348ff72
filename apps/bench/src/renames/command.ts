// The `renames` command: does every rename that leaves nothing to review still build, and can it be taken back?
import { parseArgs } from 'node:util';
import { ReforgeError } from '@reforge/host';
import { findCheckouts } from '../checkouts.ts';
import { readChecks } from '../precision/checks.ts';
import { type Trial, tryRenames } from './trials.ts';

const USAGE = 'renames CHECKOUTS [--checks FILE] [--count N] [--seed N] [--details]';

export async function run(args: string[]): Promise<boolean> {
  const options = {
    checks: { type: 'string' },
    count: { type: 'string', default: '60' },
    seed: { type: 'string', default: '1' },
    details: { type: 'boolean' },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const count = Number(values.count);
  if (positionals.length !== 1 || !Number.isInteger(count) || count < 1)
    throw new ReforgeError('USAGE', 'one folder and a whole count are needed', `run ${USAGE}`);
  const checks = values.checks === undefined ? undefined : readChecks(values.checks);

  const rows: [string, Trial[]][] = [];
  for (const checkout of findCheckouts(positionals[0]!)) {
    const own = checks?.get(checkout.name);
    const trials = await tryRenames(checkout, own, count, values.seed);
    for (const { subject, outcome, detail, isRestored } of trials) {
      const fault = outcome === 'breaks' ? 'BREAKS' : isRestored === false ? 'NOT RESTORED' : '';
      if (fault || (values.details && detail))
        console.log(
          `${fault || outcome} ${checkout.name} ${subject.sort} ${subject.file}:${subject.line} ${subject.name}: ${detail}`,
        );
    }
    rows.push([own ? checkout.name : `${checkout.name} (not compiled)`, trials]);
  }
  const all = rows.flatMap(([, trials]) => trials);
  console.log(
    '| repository | renames | refused | needed review | of those, for the compiler | longest list | clean | of those, broke | not restored |',
  );
  console.log('| --- | --- | --- | --- | --- | --- | --- | --- | --- |');
  for (const [name, trials] of [...rows, ['all', all] as const]) {
    const having = (...outcomes: string[]) => trials.filter(({ outcome }) => outcomes.includes(outcome)).length;
    const settleable = trials.filter(({ review }) => review?.isSettleable).length;
    const longest = Math.max(0, ...trials.map(({ review }) => review?.length ?? 0));
    const counts = [
      having('refused'),
      having('review'),
      settleable,
      longest,
      having('builds', 'breaks'),
      having('breaks'),
    ];
    console.log(
      `| ${[name, trials.length, ...counts, trials.filter((it) => it.isRestored === false).length].join(' | ')} |`,
    );
  }
  return all.every(({ outcome, isRestored }) => outcome !== 'breaks' && isRestored !== false);
}
