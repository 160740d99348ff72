import { expect, test } from 'vitest';
import { javascript } from '../src/behaviour/javascript/language.ts';
import { describe, MAX_REFUSED, shareRefused, tabulate } from '../src/behaviour/report.ts';
import { isWrong } from '../src/behaviour/trials.ts';
import { unusedTrials } from '../src/behaviour/unused/trials.ts';

const PROGRAMS = Number(process.env.REFORGE_PROPERTY_RUNS ?? 2000) / 100;

test('a cluttered program prints the same after one removal, which leaves nothing', { timeout: 0 }, async () => {
  const trials = await unusedTrials(javascript, Math.ceil(PROGRAMS), 1);
  expect(trials.filter(isWrong).slice(0, 1).map(describe).join(), tabulate(trials)).toBe('');
  expect(shareRefused(trials), tabulate(trials)).toBeLessThan(MAX_REFUSED);
  expect(trials.some(({ edits }) => edits.some(({ file }) => file === 'package.json'))).toBe(true);
});
