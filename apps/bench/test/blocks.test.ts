import { expect, test } from 'vitest';
import { withBlocks } from '../src/behaviour/blocks/generate.ts';
import { SYNTAXES } from '../src/behaviour/blocks/syntaxes.ts';
import { javascript } from '../src/behaviour/javascript/language.ts';
import { describe, shareRefused, tabulate } from '../src/behaviour/report.ts';
import { isWrong, runTrials } from '../src/behaviour/trials.ts';

test('a generated program prints the same after a block is extracted', async () => {
  const trials = [];
  for await (const trial of runTrials(withBlocks(javascript, SYNTAXES.javascript), 60, 1)) trials.push(trial);
  expect(trials.filter(isWrong).slice(0, 1).map(describe).join(), tabulate(trials)).toBe('');
  // Many of the blocks share variables with closures and handlers, on purpose.
  expect(shareRefused(trials), tabulate(trials)).toBeLessThan(0.6);
});
