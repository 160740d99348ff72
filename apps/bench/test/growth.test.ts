import { scanRepo } from '@reforge/analysis/internal';
import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { INPUTS, run } from '../src/growth/command.ts';
import { PROOFS } from '../src/growth/proofs.ts';
import { UNUSED } from '../src/growth/unused.ts';

test.each(Object.entries(INPUTS))('%s grows in step with its size', (_, input) => {
  const bytes = (size) => JSON.stringify([input.files(size), input.call?.(size)]).length;
  const ratio = bytes(4000) / bytes(400);
  expect(ratio).toBeGreaterThan(8);
  expect(ratio).toBeLessThan(13);
});

test.each(Object.entries({ ...UNUSED, ...PROOFS }))('%s is read, and has dead code', async (_, input) => {
  const { dead_code } = await scanRepo(tempFolder(input.files(10)), { sections: ['dead_code'] });
  expect(dead_code.length).toBeGreaterThanOrEqual(5);
});

test('a pattern that matches no input is refused', async () => {
  await expect(run(['nothing-like-it'])).rejects.toThrow('no input matches');
});
