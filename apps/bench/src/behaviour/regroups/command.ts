// The `regroups` command: does a generated program print the same once folders, files or groups of symbols have moved?
import * as v from 'valibot';
import { command, flag, whole } from '../../command.ts';
import { go } from '../go/language.ts';
import { javascript } from '../javascript/language.ts';
import { python } from '../python/language.ts';
import { describe, headline, tabulate } from '../report.ts';
import { isWrong } from '../trials.ts';
import { regroupTrials } from './trials.ts';

const LANGUAGES = { javascript, python, go };
const language = v.picklist(['javascript', 'python', 'go'], 'must be javascript, python or go');
const OPTIONS = { language, programs: whole(200), seed: whole(1, 0), refusals: flag };

export const run = command('regroups LANGUAGE', OPTIONS, async (options) => {
  const trials = await regroupTrials(LANGUAGES[options.language], options.programs, options.seed);
  for (const trial of trials.filter((it) => isWrong(it) || (it.refusal && options.refusals)))
    console.error(isWrong(trial) ? describe(trial) : headline(trial));
  console.log(tabulate(trials));
  return !trials.some(isWrong);
});
