// The `unused` command: does a cluttered program print the same once all that is unused has gone?
import * as v from 'valibot';
import { command, whole } from '../../command.ts';
import { javascript } from '../javascript/language.ts';
import { python } from '../python/language.ts';
import { describe, tabulate } from '../report.ts';
import { isWrong } from '../trials.ts';
import { unusedTrials } from './trials.ts';

const language = v.picklist(['javascript', 'python'], 'must be javascript or python');
const OPTIONS = { language, programs: whole(500), seed: whole(1, 0) };

export const run = command('unused LANGUAGE', OPTIONS, async (options) => {
  const trials = await unusedTrials({ javascript, python }[options.language], options.programs, options.seed);
  for (const trial of trials.filter(isWrong)) console.error(describe(trial));
  console.log(tabulate(trials));
  return !trials.some(isWrong);
});
