// The `cycles` command: does a generated program print the same once its import cycle is broken?
import * as v from 'valibot';
import { command, flag, whole } from '../../command.ts';
import { javascript } from '../javascript/language.ts';
import { python } from '../python/language.ts';
import { printTrials } from '../report.ts';
import { SCRIPT_WRITERS, writePython } from './dialects.ts';
import { cycleTrials } from './trials.ts';

const language = v.picklist(['javascript', 'python'], 'must be javascript or python');
const OPTIONS = { language, programs: whole(2000), seed: whole(1, 0), refusals: flag };

export const run = command('cycles LANGUAGE', OPTIONS, async (options) => {
  const [runtime, writers] = options.language === 'python' ? [python, [writePython]] : [javascript, SCRIPT_WRITERS];
  const trials = await cycleTrials(runtime, writers, options.programs, options.seed);
  return printTrials(trials, options.refusals);
});
