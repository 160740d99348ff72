// The `parameters` command: does a generated program print the same after a change of a signature?
import * as v from 'valibot';
import { command, flag, whole } from '../../command.ts';
import { go } from '../go/language.ts';
import { javascript } from '../javascript/language.ts';
import { python } from '../python/language.ts';
import { printTrials } from '../report.ts';
import { DIALECTS } from './dialects.ts';
import { signatureTrials } from './trials.ts';

const LANGUAGES = { javascript, python, go };
const language = v.picklist(['javascript', 'python', 'go'], 'must be javascript, python or go');
const OPTIONS = { language, programs: whole(500), seed: whole(1, 0), refusals: flag };

export const run = command('parameters LANGUAGE', OPTIONS, async ({ language, programs, seed, refusals }) =>
  printTrials(await signatureTrials(LANGUAGES[language], DIALECTS[language], programs, seed), refusals),
);
