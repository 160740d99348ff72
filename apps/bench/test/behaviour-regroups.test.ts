import { expect, test } from 'vitest';
import { javascript } from '../src/behaviour/javascript/language.ts';
import { regroupTrials } from '../src/behaviour/regroups/trials.ts';
import { describe, tabulate } from '../src/behaviour/report.ts';
import { isWrong } from '../src/behaviour/trials.ts';

const PROGRAMS = Math.ceil(Number(process.env.REFORGE_PROPERTY_RUNS ?? 2000) / 80);

test('a generated program prints the same after a folder moves, or files are merged or split', {
  timeout: 0,
}, async () => {
  const trials = await regroupTrials(javascript, PROGRAMS, 1);
  expect(trials.filter(isWrong).slice(0, 1).map(describe).join(), tabulate(trials)).toBe('');
  const made = new Set(trials.filter(({ refusal }) => !refusal).map(({ edit }) => edit.kind));
  expect([...made].sort(), tabulate(trials)).toEqual(['folder', 'merge', 'several', 'split']);
});
