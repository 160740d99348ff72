import { expect, test } from 'vitest';
import { javascript } from '../src/behaviour/javascript/language.ts';
import { SCRIPT_WRITERS } from '../src/behaviour/merges/dialects.ts';
import { mergeTrials } from '../src/behaviour/merges/trials.ts';
import { describe, MAX_REFUSED, shareRefused, tabulate } from '../src/behaviour/report.ts';
import { isWrong } from '../src/behaviour/trials.ts';

const PROGRAMS = Number(process.env.REFORGE_PROPERTY_RUNS ?? 2000) / 40;

test('a generated program prints the same once its copies are merged', { timeout: 0 }, async () => {
  const trials = await mergeTrials(javascript, SCRIPT_WRITERS, Math.ceil(PROGRAMS), 1);
  expect(trials.filter(isWrong).slice(0, 1).map(describe).join(), tabulate(trials)).toBe('');
  expect(shareRefused(trials), tabulate(trials)).toBeLessThan(MAX_REFUSED);
});
