// The `unattended` command: do cleaning and renaming, given no test command, leave a red repository no worse?
import { checkouts, checks, command, seed, whole } from '../command.ts';
import { printRows, type Row } from '../table.ts';
import { type Step, workOn } from './steps.ts';

const OPTIONS = { checkouts, checks, count: whole(20, 0), seed };

export const run = command('unattended CHECKOUTS CHECKS', OPTIONS, async (options, record) => {
  const rows: Row[] = [];
  for (const checkout of options.checkouts.filter(({ name }) => options.checks.has(name))) {
    const { name } = checkout;
    const report = ({ subject, result: { error, verified, warnings = [] }, seconds }: Step) =>
      console.log(`${name} ${subject} (${seconds} s): ${error ?? (verified ? 'verified' : warnings.join(' '))}`);
    const { cleaning, renames, newFailures } = await workOn(checkout, options.checks.get(name)!, {
      ...options,
      report,
    });
    for (const failure of newFailures) console.log(`NEW FAILURE ${name}: ${failure}`);
    const results = renames.map(({ result }) => result);
    const counts = {
      'renames made': results.filter((it) => it.applied).length,
      verified: results.filter((it) => it.verified).length,
      refused: results.filter((it) => !it.applied && !it.rolled_back).length,
      undone: results.filter((it) => it.rolled_back).length,
      'new failures': newFailures.length,
    };
    record(name, counts);
    rows.push({
      repository: name,
      'failing before': Math.max(...[cleaning, ...results].map((it) => it.failing_before?.length ?? 0)),
      'symbols removed': `${cleaning.removed.length}${cleaning.verified ? ', verified' : ''}`,
      ...counts,
    });
  }
  printRows(rows);
  return rows.every((row) => row['new failures'] === 0);
});
