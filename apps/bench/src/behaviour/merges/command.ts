// The `copies` command: does a generated program print the same once the copies of a function are merged?
import * as v from 'valibot';
import { command, flag, whole } from '../../command.ts';
import { go } from '../go/language.ts';
import { javascript } from '../javascript/language.ts';
import { python } from '../python/language.ts';
import { printTrials } from '../report.ts';
import { SCRIPT_WRITERS, writeGo, writePython } from './dialects.ts';
import { mergeTrials } from './trials.ts';

const RUNTIMES = { javascript, python, go };
const WRITERS = { javascript: SCRIPT_WRITERS, python: [writePython], go: [writeGo] };
const language = v.picklist(['javascript', 'python', 'go'], 'must be javascript, python or go');
const OPTIONS = { language, programs: whole(500), seed: whole(1, 0), refusals: flag };

export const run = command('copies LANGUAGE', OPTIONS, async ({ language, programs, seed, refusals }) => {
  return printTrials(await mergeTrials(RUNTIMES[language], WRITERS[language], programs, seed), refusals);
});
