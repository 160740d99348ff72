// The `replay` command: runs `check --base` on real commits, and counts what it blames on them wrongly.
import { ReforgeError } from '@reforge/host/internal';
import { checkouts, command, flag, whole } from '../command.ts';
import { printRows, type Row } from '../table.ts';
import { replay, type Step } from './replay.ts';

const LISTS = ['reported', 'stale', 'excused'] as const;
const OPTIONS = { checkouts, commits: whole(50), findings: flag };

export const run = command('replay CHECKOUTS...', OPTIONS, async (options, record) => {
  const rows: Row[] = [];
  for (const checkout of options.checkouts) {
    const steps = await replay(checkout, options.commits);
    if (steps.length === 0)
      throw new ReforgeError('NO_HISTORY', `${checkout.name} has no commit to replay`, 'clone it in full');
    if (options.findings) for (const step of steps) printFindings(checkout.name, step);
    const counts = {
      commits: steps.length,
      standing: steps.at(-1)!.standing,
      ...Object.fromEntries(LISTS.map((list) => [list, steps.flatMap((step) => step[list]).length])),
      'commits that fail': steps.filter(({ passed }) => !passed).length,
    };
    record(checkout.name, counts);
    rows.push({ checkout: checkout.name, ...counts });
  }
  printRows(rows);
  return rows.every(({ stale }) => stale === 0);
});

function printFindings(name: string, step: Step): void {
  for (const list of LISTS)
    for (const { file, line, message } of step[list])
      console.error(`${name} ${step.commit.slice(0, 8)} ${list} ${file}:${line} ${message}`);
}
