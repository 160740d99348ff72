// Small applications whose checks are real: Node's test runner, and this checkout's TypeScript, Vitest and esbuild.
import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, tempRepo } from '@reforge/testkit';

export const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');
export const edit = (file, from, to) => `--- a/${file}\n+++ b/${file}\n@@\n-${from}\n+${to}\n`;
export const evidenceOf = ({ verification }) => Object.fromEntries(verification.map(({ file, by }) => [file, by]));

export const PAY = 'export function pay() { return 1; }';
export const RENAME = { symbol: 'pay', newName: 'charge', apply: true };
export const HARMLESS = { diff: edit('pay.js', PAY, 'export function pay() { return 0 + 1; }') };
export const BREAKING = { diff: edit('pay.js', PAY, 'export function pay() { return 2; }') };

/** A file of `node:test` in test/, which imports `pay`. */
export const testOfPay = (body) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport { pay } from '../pay.js';\n${body}\n`;
export const PASSING = `test('pays', () => assert.equal(pay(), 1));`;

export function application(files, scripts = { test: 'node --test' }) {
  return tempRepo({
    'package.json': JSON.stringify({ private: true, type: 'module', scripts }),
    '.gitignore': 'node_modules\ndist\n',
    'pay.js': `${PAY}\n`,
    ...files,
  });
}

export function installed(root) {
  fs.symlinkSync(
    path.resolve(import.meta.dirname, '../../../../node_modules'),
    path.join(root, 'node_modules'),
    'junction',
  );
  return root;
}

/** `note(word)` is code that logs the word outside the repository, and leaves all words so far in `noted`. */
export function logbook() {
  const file = JSON.stringify(path.join(tempFolder({ log: '' }), 'log'));
  const fileSystem = `process.getBuiltinModule('fs')`;
  return {
    note: (word) =>
      `${fileSystem}.appendFileSync(${file}, '${word} '); const noted = ${fileSystem}.readFileSync(${file}, 'utf8');`,
    words: () => fs.readFileSync(JSON.parse(file), 'utf8').trim(),
  };
}
