import { expect, test } from 'vitest';
import { formatMisses, formatScores } from '../src/accuracy/report.ts';
import { scoreAnswers } from '../src/accuracy/score.ts';

const truth = {
  files: ['a.py', 'b.py', 'c.py', 'd.py'],
  imports: [
    ['b.py', 'a.py'],
    ['c.py', 'a.py'],
  ],
  references: [
    { file: 'a.py', name: 'load', line: 1, kind: 'function', used_in: ['b.py'], undecided_in: ['c.py'] },
    { file: 'a.py', name: 'save', line: 5, kind: 'method', used_in: ['b.py', 'c.py'], undecided_in: [] },
  ],
};

const answers = {
  edges: [
    { from: 'b.py', to: 'a.py' },
    { from: 'd.py', to: 'a.py' },
    { from: 'b.py', to: 'uncovered.py' },
    { from: 'uncovered.py', to: 'a.py' },
  ],
  dependentsOf: async ({ name }) =>
    name === 'load'
      ? ['a.py', 'b.py', 'c.py', 'uncovered.py'].map((file) => ({ file, certainty: 'exact' }))
      : [
          { file: 'b.py', certainty: 'exact' },
          { file: 'c.py', certainty: 'name' },
          { file: 'd.py', certainty: 'dispatch' },
        ],
};

test('counts no answer about a symbol’s own file, an undecided file or an uncovered one', async () => {
  expect(formatMisses(await scoreAnswers(truth, answers))).toEqual([
    'import edges: missed c.py -> a.py',
    'import edges: extra d.py -> a.py',
    'users of methods, exact: missed a.py:5 save <- c.py',
    'users at any certainty: extra a.py:5 save <- d.py',
  ]);
});

test('marks each figure that is below its target', async () => {
  expect(formatScores(await scoreAnswers(truth, answers)).split('\n')).toEqual([
    '|  | precision | recall | right | missed | extra |',
    '| --- | --- | --- | --- | --- | --- |',
    '| import edges | 50.0% (below target) | 50.0% (below target) | 1 | 1 | 1 |',
    '| users of top-level symbols, exact | 100.0% | 100.0% | 1 | 0 | 0 |',
    '| users of methods, exact | 100.0% | 50.0% (below target) | 1 | 1 | 0 |',
    '| users at any certainty | 75.0% | 100.0% | 3 | 0 | 1 |',
  ]);
});

test('gives silence no precision and no recall', async () => {
  const scores = await scoreAnswers(truth, { edges: [], dependentsOf: async () => [] });
  expect(formatScores(scores)).toContain('| import edges | - | 0.0% (below target) | 0 | 2 | 0 |');
});

test('compares Go imports by package', async () => {
  const edges = ['store/a.go', 'store/b.go'].map((to) => ({ from: 'main.go', to }));
  const go = { files: ['main.go'], imports: [['main.go', 'store']], references: [] };
  const [imports] = await scoreAnswers(go, { ...answers, edges });
  expect(imports).toEqual({ measure: 'import edges', right: 1, missed: [], extra: [] });
});
