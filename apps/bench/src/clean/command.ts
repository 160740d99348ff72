// The `clean` command: runs `reforge clean --apply` on planted copies of checkouts, and checks what it leaves.
import { ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';
import { checkouts, checks, command, seed, text, whole } from '../command.ts';
import { printRows, type Row } from '../table.ts';
import { measureCleaning } from './measure.ts';

const level = v.optional(v.picklist(['high', 'medium', 'low'], 'must be high, medium or low'), 'high');
const OPTIONS = { checkouts, checks, count: whole(3, 0), seed, 'min-confidence': level, diffs: text };

export const run = command('clean CHECKOUTS CHECKS', OPTIONS, async (options, record) => {
  const checked = options.checkouts.filter(({ name }) => options.checks.has(name));
  if (checked.length === 0) throw new ReforgeError('NO_CHECKS', 'no checkout has checks', 'name one in --checks');
  const settings = { ...options, minConfidence: options['min-confidence'] };
  const rows: Row[] = [];
  let passed = true;
  for (const checkout of checked) {
    const cleaning = await measureCleaning(checkout, options.checks.get(checkout.name)!, settings);
    const { result, failures, faults } = cleaning;
    const { kept, verified, warnings = [] } = result;
    // A refusal still lists what was planned.
    const { removed, files, diff } = result.applied ? result : { removed: [], files: [], diff: '' };
    const counts = {
      plants: cleaning.plants,
      'plants gone': cleaning.plantsGone,
      removed: removed.length,
      'its own': cleaning.own,
      lines: diff.match(/^-(?!-- ["a/])/gm)?.length ?? 0,
      files: files.length,
      kept: kept.length,
    };
    record(checkout.name, counts);
    const outcome = { verified, 'new failures': failures.length, 'to reformat': cleaning.strayLines ?? '' };
    rows.push({ checkout: checkout.name, ...counts, ...outcome });
    const ran = result.checks?.map((it) => `ran ${it.command}`) ?? [];
    const notes = [...ran, ...kept.map((it) => `kept ${it.symbol}: ${it.reason}`), ...warnings, ...failures, ...faults];
    for (const note of notes) console.error(`${checkout.name}: ${note}`);
    if (failures.length + faults.length > 0) passed = false;
  }
  printRows(rows);
  return passed;
});
