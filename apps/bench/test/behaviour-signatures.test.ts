import { expect, test } from 'vitest';
import { javascript } from '../src/behaviour/javascript/language.ts';
import { describe, shareRefused, tabulate } from '../src/behaviour/report.ts';
import { DIALECTS } from '../src/behaviour/signatures/dialects.ts';
import { signatureTrials } from '../src/behaviour/signatures/trials.ts';
import { isWrong } from '../src/behaviour/trials.ts';

const PROGRAMS = Number(process.env.REFORGE_PROPERTY_RUNS ?? 2000) / 50;
/** The programs are written to be hard: many of their arguments have effects. */
const MAX_REFUSED = 0.35;

test('a generated program prints the same after a change of a signature', { timeout: 0 }, async () => {
  const trials = await signatureTrials(javascript, DIALECTS.javascript, Math.ceil(PROGRAMS), 1);
  expect(trials.filter(isWrong).slice(0, 1).map(describe).join(), tabulate(trials)).toBe('');
  expect(shareRefused(trials), tabulate(trials)).toBeLessThan(MAX_REFUSED);
});
