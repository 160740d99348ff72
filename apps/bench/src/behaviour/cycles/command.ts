// The `cycles` command: does a generated program print the same once its import cycle is broken?
import * as v from 'valibot';
import { command, flag, whole } from '../../command.ts';
import { javascript } from '../javascript/language.ts';
import { python } from '../python/language.ts';
import { describe, headline, tabulate } from '../report.ts';
import { isWrong } from '../trials.ts';
import { SCRIPT_WRITERS, writePython } from './dialects.ts';
import { cycleTrials } from './trials.ts';

const language = v.picklist(['javascript', 'python'], 'must be javascript or python');
const OPTIONS = { language, programs: whole(2000), seed: whole(1, 0), refusals: flag };

export const run = command('cycles LANGUAGE', OPTIONS, async (options) => {
  const [runtime, writers] = options.language === 'python' ? [python, [writePython]] : [javascript, SCRIPT_WRITERS];
  const trials = await cycleTrials(runtime, writers, options.programs, options.seed);
  for (const trial of trials)
    if (isWrong(trial)) console.error(describe(trial));
    else if (trial.refusal && options.refusals) console.error(headline(trial));
  console.log(tabulate(trials));
  return !trials.some(isWrong);
});
