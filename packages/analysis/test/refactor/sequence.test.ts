import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { planMoveIn } from '../../src/change/move/plan-move.ts';
import { Sequence } from '../../src/change/plan/sequence.ts';
import { openView } from '../../src/workspace/open.ts';

async function planned(fixture, ...moves) {
  let steps = Sequence.from(await openView(tempFolder(fixture)));
  for (const move of moves) steps = await steps.add((view) => planMoveIn(view, move));
  return steps.plan;
}

const APP = `
-- main.js --
import { a, b } from './lib.js';
console.log(a(), b());
-- lib.js --
export function a() { return 1; }

export function b() { return __dirname; }
`;

test('later steps see what earlier ones leave, and all are given against the files on disk', async () => {
  const { edits } = await planned(
    APP,
    { from: 'lib.js', to: 'a.js', symbols: ['a'] },
    { from: 'lib.js', to: 'b.js' },
    { from: 'a.js', to: 'first.js' },
    { from: 'b.js', to: 'second.js' },
  );
  expect(edits.map(({ file, before, after }) => [file, before !== null, after !== null])).toEqual([
    ['first.js', false, true],
    ['lib.js', true, false],
    ['main.js', true, true],
    ['second.js', false, true],
  ]);
  expect(edits[3].movedFrom).toBe('lib.js');
  expect(
    String(edits[2].after)
      .match(/\w+\.js/g)
      .sort(),
  ).toEqual(['first.js', 'second.js']);
});

test('steps that undo each other leave no edit', async () => {
  const { edits } = await planned(APP, { from: 'lib.js', to: 'util.js' }, { from: 'util.js', to: 'lib.js' });
  expect(edits).toEqual([]);
});

test('a place to review is given as it is on disk', async () => {
  const { needs_review } = await planned(
    APP,
    { from: 'lib.js', to: 'a.js', symbols: ['a'] },
    { from: 'lib.js', to: 'deep/b.js' },
  );
  expect(needs_review.map(({ file, line }) => `${file}:${line}`)).toEqual(['lib.js:3']);
});
