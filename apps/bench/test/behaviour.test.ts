import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { javascript } from '../src/behaviour/javascript/language.ts';
import { describe, MAX_REFUSED, shareRefused, tabulate } from '../src/behaviour/report.ts';
import { isWrong, runTrials } from '../src/behaviour/trials.ts';

const CASES = Number(process.env.REFORGE_PROPERTY_RUNS ?? 2000);

async function collect(language, count) {
  const trials = [];
  for await (const trial of runTrials(language, count, 1)) trials.push(trial);
  return trials;
}

test('a generated program prints the same after a random edit, and few edits are refused', { timeout: 0 }, async () => {
  const trials = await collect(javascript, CASES);
  expect(trials.filter(isWrong).slice(0, 1).map(describe).join(), tabulate(trials)).toBe('');
  expect(shareRefused(trials), tabulate(trials)).toBeLessThan(MAX_REFUSED);
});

test('an edit that changes the output is reported with its seed and its program', async () => {
  // This program prints the length of its own text, which any rename changes.
  const main = 'function subtotal() {}\nsubtotal();\nconsole.log(require("fs").statSync(__filename).size);\n';
  const files = new Map([
    ['package.json', '{"private":true,"scripts":{"start":"node main.js"}}'],
    ['main.js', main],
  ]);
  const generate = () => ({ files, sources: ['main.js'], symbols: [{ file: 'main.js', name: 'subtotal' }] });
  const [trial] = await collect({ ...javascript, generate }, 1);
  expect(isWrong(trial)).toBe(true);
  expect(describe(trial)).toMatch(/^seed 1\n.*"rename".*\n.*line 1 of the output was.*\n[\s\S]*function subtotal\(\)/);
});

test('a program that never finishes loading fails alone', () => {
  const folderOf = (main) =>
    tempFolder({ 'package.json': '{"type":"module","scripts":{"start":"node main.js"}}', 'main.js': main });
  expect(javascript.run(['await new Promise(() => {});', 'console.log(1);'].map(folderOf))).toEqual([
    { output: '', error: 'a top-level await never ends' },
    { output: '1\n' },
  ]);
});
