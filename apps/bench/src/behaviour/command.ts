// The `behaviour` command: does a generated program print the same after a random edit that was not refused?
import * as v from 'valibot';
import { command, flag, whole } from '../command.ts';
import { withBlocks } from './blocks/generate.ts';
import { SYNTAXES } from './blocks/syntaxes.ts';
import { go } from './go/language.ts';
import { javascript } from './javascript/language.ts';
import { python } from './python/language.ts';
import { describe, headline, MAX_REFUSED, shareRefused, tabulate } from './report.ts';
import { isWrong, runTrials, type Trial } from './trials.ts';

const LANGUAGES = { javascript, python, go };
const language = v.picklist(['javascript', 'python', 'go'], 'must be javascript, python or go');
const OPTIONS = { language, cases: whole(2000), seed: whole(1, 0), refusals: flag, blocks: flag };

export const run = command('behaviour LANGUAGE', OPTIONS, async (options) => {
  const trials: Trial[] = [];
  const plain = LANGUAGES[options.language];
  const subject = options.blocks ? withBlocks(plain, SYNTAXES[options.language]) : plain;
  for await (const trial of runTrials(subject, options.cases, options.seed)) {
    trials.push(trial);
    if (isWrong(trial)) console.error(describe(trial));
    else if (trial.refusal && options.refusals) console.error(headline(trial));
  }
  console.log(tabulate(trials));
  return !trials.some(isWrong) && (options.blocks || shareRefused(trials) < MAX_REFUSED);
});
