// The `verdicts` command: asks `prepare_change` about every tracked file, to show how often it warns, and of what.
import { type Preparation, prepareChange } from '@reforge/analysis/internal';
import { dialectOf } from '@reforge/parser/internal';
import { trackedFiles } from '../checkouts.ts';
import { checkouts, command, flag } from '../command.ts';
import { formatTable, percent } from '../table.ts';

const ASSESSMENTS = ['GO', 'CAUTION', 'STOP'] as const;

/** There is no target: the right shares depend on the repository. */
export const run = command('verdicts CHECKOUTS...', { checkouts, reasons: flag }, async (options, record) => {
  const rows = [];
  for (const checkout of options.checkouts) {
    const answers: Preparation[] = [];
    for (const file of trackedFiles(checkout)) answers.push(await prepareChange(checkout.root, { file }));
    record(checkout.name, Object.fromEntries(ASSESSMENTS.map((it) => [it, count(answers, it)])));
    rows.push([checkout.name, ...shares(answers), ...shares(answers.filter(({ file }) => dialectOf(file)))]);
    for (const { file, assessment, caution_reasons } of options.reasons ? answers : [])
      if (assessment !== 'GO') console.error(`${assessment} ${checkout.name}/${file}: ${caution_reasons.join('; ')}`);
  }
  console.log(formatTable(['checkout', 'files', ...ASSESSMENTS, 'code files', ...ASSESSMENTS], rows));
  return true;
});

function count(answers: Preparation[], assessment: string): number {
  return answers.filter((it) => it.assessment === assessment).length;
}

function shares(answers: Preparation[]) {
  return [answers.length, ...ASSESSMENTS.map((it) => percent(count(answers, it), answers.length))];
}
