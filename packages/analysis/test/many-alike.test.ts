import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cheapestCuts } from '../src/findings/cycles/cuts.ts';
import { components } from '../src/findings/cycles/knots.ts';
import { WordIndex } from '../src/workspace/word-index.ts';
import { dead } from './check.ts';

const many = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, at) => file(at)));

test('of many files with one name, a path names only its own', async () => {
  const files = {
    'package.json': '{ "private": true, "main": "main.js" }',
    'main.js': "start('./jobs/b/task.js'); start('/srv/jobs/c/task.ts');",
    'jobs/d/run.yml': 'file: ../d/task.js',
    'jobs/e/task.js': "export default () => 'e/task.js';",
    ...many(4, (at) => [`jobs/${'abcd'[at]}/task.js`, 'export default () => 1;']),
  };
  const unused = (await dead(files)).filter((it) => it.startsWith('file '));
  expect(unused).toEqual(['file jobs/a/task.js (medium)', 'file jobs/e/task.js (medium)']);
});

test('every file of a very large Go package is loaded with it', async () => {
  const files = {
    'go.mod': 'module a.test/app',
    'main.go': 'package main\nimport _ "a.test/app/internal/big"\nfunc main() {}',
    ...many(120, (at) => [`internal/big/f${at}.go`, `package big\nvar _ = f${at}()\nfunc f${at}() int { return 1 }`]),
    'internal/big/old.go': 'package big\nfunc old() {}',
  };
  expect(await dead(files)).toEqual(['internal/big/old.go old']);
});

test('many dead methods that may call each other are all reported, and none as sure', async () => {
  const classes = Array.from({ length: 60 }, (_, at) => `class C${at}:\n  def go(self, x): x.go()\nC${at}()\n`);
  const found = await dead({ 'main.py': classes.join('') });
  expect(found).toEqual(classes.map((_, at) => `main.py C${at}.go (medium)`).sort());
});

test('the cuts of a knot too large to search through still leave no loop', () => {
  const nodes = [...Array(12_000).keys()];
  const arcs = nodes
    .flatMap((from) => [from + 1, 7 * from + 3, 31 * from + 11].map((to) => ({ from, to: to % nodes.length, cost: 1 })))
    .filter(({ from, to }) => from !== to);
  const cuts = new Set(cheapestCuts(nodes.length, arcs));
  const successors = nodes.map(() => []);
  for (const arc of arcs) if (!cuts.has(arc)) successors[arc.from].push(arc.to);
  expect(components(successors)).toHaveLength(nodes.length);
  expect(cuts.size).toBeLessThan(arcs.length / 3);
});

test('the index of words answers as a search of every file would, before and after it fills its buckets', () => {
  const hashes = (minLength) => fc.uniqueArray(fc.integer({ min: -12, max: 12 }), { minLength, maxLength: 3 });
  const property = fc.property(fc.array(hashes(0)), fc.array(hashes(1), { minLength: 10 }), (texts, questions) => {
    const index = new WordIndex(texts.map((it, at) => ({ path: `${at}`, words: Int32Array.from(it).sort() })));
    for (const words of questions) {
      const expected = texts.flatMap((text, at) => (words.every((it) => text.includes(it)) ? `${at}` : []));
      expect(index.filesWithAll(words)).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1 });
});
