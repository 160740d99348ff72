// The `behaviour` command: does a generated program print the same after a random edit that was not refused?
import * as v from 'valibot';
import { command, flag, whole } from '../command.ts';
import { go } from './go/language.ts';
import { javascript } from './javascript/language.ts';
import { python } from './python/language.ts';
import { describe, headline, MAX_REFUSED, shareRefused, tabulate } from './report.ts';
import { isWrong, runTrials, type Trial } from './trials.ts';

const LANGUAGES = { javascript, python, go };
const language = v.picklist(['javascript', 'python', 'go'], 'must be javascript, python or go');
const OPTIONS = { language, cases: whole(2000), seed: whole(1, 0), refusals: flag };

export const run = command('behaviour LANGUAGE', OPTIONS, async (options) => {
  const trials: Trial[] = [];
  for await (const trial of runTrials(LANGUAGES[options.language], options.cases, options.seed)) {
    trials.push(trial);
    if (isWrong(trial)) console.error(describe(trial));
    else if (trial.refusal && options.refusals) console.error(headline(trial));
  }
  console.log(tabulate(trials));
  return !trials.some(isWrong) && shareRefused(trials) < MAX_REFUSED;
});
