// The `unattended` command: do cleaning and renaming, given no test command, leave a red repository no worse?
import { parseArgs } from 'node:util';
import { ReforgeError } from '@reforge/host';
import { findCheckouts } from '../checkouts.ts';
import { readChecks } from '../precision/checks.ts';
import { formatTable } from '../table.ts';
import { type Step, workOn } from './steps.ts';

const USAGE = 'unattended CHECKOUTS --checks FILE [--count N] [--seed N]';

export async function run(args: string[]): Promise<boolean> {
  const options = {
    checks: { type: 'string' },
    count: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const count = Number(values.count);
  if (positionals.length !== 1 || !values.checks || !Number.isInteger(count) || count < 0)
    throw new ReforgeError('USAGE', 'one folder, its checks and a whole count are needed', `run ${USAGE}`);
  const checks = readChecks(values.checks);

  const rows: string[][] = [];
  let isSafe = true;
  for (const checkout of findCheckouts(positionals[0]!).filter(({ name }) => checks.has(name))) {
    const report = ({ subject, result: { error, verified, warnings = [] }, seconds }: Step) =>
      console.log(
        `${checkout.name} ${subject} (${seconds} s): ${error ?? (verified ? 'verified' : warnings.join(' '))}`,
      );
    const work = await workOn(checkout, checks.get(checkout.name)!, { count, seed: values.seed, report });
    for (const failure of work.newFailures) console.log(`NEW FAILURE ${checkout.name}: ${failure}`);
    isSafe &&= work.newFailures.length === 0;
    const renames = work.renames.map(({ result }) => result);
    const having = (holds: (result: Step['result']) => boolean) => renames.filter(holds).length;
    const cells = [
      Math.max(...[work.cleaning, ...renames].map((it) => it.failing_before?.length ?? 0)),
      `${work.cleaning.removed.length}${work.cleaning.verified ? ', verified' : ''}`,
      having((it) => it.applied),
      having((it) => it.verified),
      having((it) => !it.applied && !it.rolled_back),
      having((it) => it.rolled_back),
      work.newFailures.length,
    ];
    rows.push([checkout.name, ...cells.map(String)]);
  }
  const header = ['failing before', 'symbols removed', 'renames made', 'verified', 'refused', 'undone', 'new failures'];
  console.log(formatTable(['repository', ...header], rows));
  return isSafe;
}
