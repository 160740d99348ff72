import fs from 'node:fs';
import path from 'node:path';
import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { readMemory, removeDeadCode } from '../src/internal.ts';

const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');
const names = (list) => list.map(({ symbol }) => symbol);
const NODE = { allowedCommands: ['node'] };
const APPLY = { apply: true, testCommand: 'node check.js' };

/** The check reaches its names in a way that no analysis can see, and its failure names none of them. */
function project(needed, more = {}) {
  const backwards = JSON.stringify(needed.map((name) => [...name].reverse().join('')));
  return tempRepo({
    'package.json': '{ "private": true, "main": "main.js", "scripts": { "check": "node check.js" } }',
    'main.js': "const { live } = require('./lib');\nlive();\n",
    'lib.js': `${['live', 'alpha', 'beta', 'gamma', 'delta'].map((it) => `function ${it}() {}\n`).join('')}module.exports = { live };\n`,
    'check.js': `require('./lib').live();
      const text = require('fs').readFileSync('li' + 'b.j' + 's', 'utf8');
      for (const name of ${backwards}) if (!text.includes([...name].reverse().join(''))) process.exit(1);`,
    ...more,
  });
}

test('isolates the removals that fail, lands the rest, and remembers', async () => {
  const root = project(['beta', 'delta']);
  const result = await removeDeadCode(root, APPLY, NODE);
  expect(result).toMatchObject({ success: true, applied: true, verified: true, rolled_back: false });
  expect([names(result.removed), names(result.kept)]).toEqual([
    ['alpha', 'gamma'],
    ['beta', 'delta'],
  ]);
  expect(result.kept[0].reason).toBe('node check.js fails without it');
  expect(read(root, 'lib.js').match(/function \w+/g)).toEqual(['function live', 'function beta', 'function delta']);
  expect(names((await readMemory(root, { key: 'kept_removals' })).value)).toEqual(['beta', 'delta']);
  expect(await removeDeadCode(root)).toMatchObject({ removed: [], diff: '' });

  writeFiles(root, { 'check.js': '' });
  expect(names((await removeDeadCode(root, { ...APPLY, symbols: ['beta'] }, NODE)).removed)).toEqual(['beta']);
  expect(names((await readMemory(root, { key: 'kept_removals' })).value)).toEqual(['delta']);
});

test('leaves every byte when nothing can go', async () => {
  const root = project(['alpha']);
  const result = await removeDeadCode(root, { ...APPLY, symbols: ['alpha'] }, NODE);
  expect(result).toMatchObject({ applied: false, rolled_back: true, removed: [], kept: [{ symbol: 'alpha' }] });
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('blames nothing for one failure of a flaky test', async () => {
  const flaky = `const fs = require('fs'); fs.appendFileSync('.git/runs', '.');
    process.exit(Number(fs.readFileSync('.git/runs').length === 2));`;
  const result = await removeDeadCode(project([], { 'check.js': flaky }), APPLY, NODE);
  expect([result.removed.length, result.kept]).toEqual([4, []]);
});

test("commits what does not touch the user's own changes", async () => {
  const root = project([], {
    'main.js': "require('./lib').live();\nrequire('./a').a();\nrequire('./b').b();\nrequire('./c').c();\n",
    'a.js': 'exports.a = () => require("./b").old();\n',
    'b.js': 'exports.b = () => {};\nexports.old = () => {};\n',
    'c.js': 'exports.c = () => {};\nfunction spare() {}\n',
  });
  // The commit before this one still needs `old`.
  writeFiles(root, { 'a.js': 'exports.a = () => {};\n', 'c.js': `// Mine.\n\n${read(root, 'c.js')}` });
  const result = await removeDeadCode(root, { ...APPLY, commit: true }, NODE);
  expect(result).toMatchObject({ files: ['b.js', 'c.js', 'lib.js'], commit: { files_committed: ['lib.js'] } });
  expect(git(root, 'status', '--porcelain')).toBe(' M a.js\n M b.js\n M c.js');
  expect(git(root, 'log', '-1', '--format=%B')).toBe(
    'refactor: remove 4 unused declarations from lib.js\n\nDeclarations:\n- lib.js: alpha, beta, gamma, delta',
  );
});

test('splits a large removal into as many commits as the budget has before a checkpoint', async () => {
  const modules = ['a', 'b', 'c', 'd'];
  const root = project([], {
    'reforge.toml': '[fix]\nconfirm_every = 2\n',
    'main.js': ['lib', ...modules].map((it) => `require('./${it}').live();\n`).join(''),
    ...Object.fromEntries(
      modules.map((it) => [`${it}.js`, `exports.live = () => {};\nfunction long() {${'\n'.repeat(400)}}\n`]),
    ),
  });
  const { commits } = await removeDeadCode(root, { ...APPLY, commit: true, splitCommits: true }, NODE);
  expect(commits.map((it) => it.files_committed)).toEqual([
    ['a.js', 'b.js'],
    ['c.js', 'd.js', 'lib.js'],
  ]);
});
