import { expect, it } from 'vitest';
import { readLog } from '../src/testing/log.ts';

it('reads the results around a line of millions of characters, and not that line', () => {
  const output = `not ok 1 - before\nnot ok 2 - ${'.'.repeat(7e6)}\nnot ok 3 - after\n`;
  const { tests } = readLog({ root: '.', cwd: '.' }, { commands: [] }, { output, exitCode: 1 });
  expect(tests.map(({ name }) => name.slice(0, 9))).toEqual(['before', 'after']);
});
