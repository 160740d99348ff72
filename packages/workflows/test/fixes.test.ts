import fs from 'node:fs';
import path from 'node:path';
import { loadConfig } from '@reforge/state/internal';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { Committer } from '../src/fixes/committer.ts';
import { groupFixes } from '../src/fixes/groups.ts';
import { fixRepo, generateChangelog, planFixes, readMemory, writeMemory } from '../src/internal.ts';

const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');
const subjects = (root) => git(root, 'log', '--reverse', '--format=%s').split('\n').slice(1);
const context = (more) => ({ allowedCommands: ['node'], commitBudgets: new Map(), passesCheckpoints: true, ...more });
const COMMIT = { commit: true, testCommand: 'node check.js' };

const BODIES = {
  total: '  let sum = 0;\n  for (const row of rows) {\n    if (row > 0) sum += row * 2;\n  }\n  return sum;',
  label:
    "  const seen = new Set(rows);\n  if (seen.size === 0) return 'none';\n  while (seen.has(0)) seen.delete(0);\n  return [...seen].join('-');",
  peak: '  try {\n    return rows.reduce((a, b) => Math.max(a, b));\n  } catch (error) {\n    throw new RangeError(error.message);\n  }',
};
const NAMES = Object.keys(BODIES);

/** Each function is in two files. */
function shop(more = {}) {
  const copies = NAMES.flatMap((name) =>
    ['one', 'two'].map((side) => [
      `src/${name}-${side}.js`,
      `export function ${name}(rows) {\n${BODIES[name]}\n}\n\nexport const ${name}_${side} = () => ${name}([1, 2]);\n`,
    ]),
  );
  const uses = NAMES.flatMap((name) => [`${name}_one`, `${name}_two`]);
  return {
    'package.json': '{ "private": true, "type": "module", "main": "main.js", "scripts": { "check": "node check.js" } }',
    'main.js': `${uses.map((it) => `import { ${it} } from './src/${it.replace('_', '-')}.js';\n`).join('')}
function spare() {}

console.log(${uses.map((it) => `${it}()`).join(', ')});
`,
    'check.js': "import './main.js';\n",
    ...Object.fromEntries(copies),
    ...more,
  };
}

const TANGLE = `export function tangle(a) {\n${'  if (a--) {\n'.repeat(9)}  a++;\n${'  }\n'.repeat(9)}}\n`;

test('plans calls before tasks, and writes nothing', async () => {
  const root = tempRepo(
    shop({ 'check.js': "import './main.js';\nimport { tangle } from './t.js';\ntangle(1);\n", 't.js': TANGLE }),
  );
  const { fixes } = await planFixes(root, {});
  expect(fixes.map(({ finding, tool = 'manual' }) => `${finding.kind} ${tool}`)).toEqual([
    'dead_code remove_dead_code',
    ...NAMES.map(() => 'duplicates merge_duplicates'),
    'complex_functions manual',
  ]);
  expect(fixes.every(({ score_gain }) => score_gain > 0)).toBe(true);
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
  expect(await planFixes(root, { kinds: ['duplicates'], limit: 1 })).toMatchObject({ fixes: [{}], more_findings: 2 });
  await expect(planFixes(root, { kinds: ['typos'] })).rejects.toThrow('"typos" is no kind of fix');
});

test('gives dependencies whose lock file cannot follow as one task, and no call', async () => {
  const manifest = { private: true, scripts: { start: 'node main.js' }, dependencies: { ms: '2', pad: '1' } };
  const root = tempFolder({
    'package.json': JSON.stringify(manifest),
    'package-lock.json': '{ "lockfileVersion": 3, "packages": { "node_modules/ms": {}, "node_modules/pad": {} } }',
    'bun.lockb': '\0mspad',
    'main.js': 'console.log(1);\n',
  });
  expect((await planFixes(root, {})).fixes).toMatchObject([{ manual: expect.stringContaining('`bun remove ms pad`') }]);
});

test.each([
  ['like', 'dislike', 'likeOrDislike'],
  ['readV2Rows', 'readV3Rows', 'readVRows'],
])('leaves the merge of %s and %s as a task, with the call to start from', async (a, b, name) => {
  const copy = (name, word) => `export function ${name}(rows) {\n${BODIES.label.replace('none', word)}\n}\n`;
  const main = `${copy(a, 'good')}${copy(b, 'bad')}console.log(${a}([]), ${b}([]));\n`;
  const root = tempFolder({
    'package.json': '{ "main": "main.js" }',
    'main.js': main.replaceAll('  while', '  rows.sort();\n  rows.pop();\n  while'),
  });
  expect((await planFixes(root, { kinds: ['duplicates'] })).fixes).toMatchObject([
    { manual: expect.stringContaining(`a better name than ${name}`), draft: { tool: 'merge_duplicates' } },
  ]);
});

test('keeps a fix that a check rejects as a task, and makes the rest of its group', async () => {
  const check = `import fs from 'node:fs';\nimport './main.js';
    for (const side of ['one', 'two']) if (!fs.readFileSync(\`src/lab\${'el'}-\${side}.js\`, 'utf8').includes('new Set')) process.exit(1);\n`;
  const root = tempRepo(shop({ 'check.js': check, 'reforge.toml': '[fix]\nsession_budget = 1\n' }));
  const result = await fixRepo(root, { ...COMMIT, kinds: ['duplicates'] }, context());
  expect(result).toMatchObject({ success: true, fixed: [{ verified: true }, { verified: true }] });
  expect(result.left.map(({ manual }) => manual)).toEqual([
    expect.stringMatching(/merge_duplicates was tried.*node check\.js/),
  ]);
  expect([subjects(root), git(root, 'status', '--porcelain')]).toEqual([['refactor: merge 2 duplicates in src'], '']);
});

test('the last commit of the budget takes all that is left', async () => {
  const root = tempRepo(shop({ 'reforge.toml': '[fix]\nsession_budget = 1\n' }));
  const result = await fixRepo(root, COMMIT, context());
  expect(result).toMatchObject({ success: true, health: { after: 100 }, left: [] });
  expect([subjects(root), git(root, 'status', '--porcelain')]).toEqual([
    [expect.stringMatching(/clean up in \d steps/)],
    '',
  ]);
});

test('a commit leaves out a file that one of its steps made and another deleted', async () => {
  const root = tempRepo({ 'a.js': '1', 'reforge.toml': '[fix]\nsession_budget = 1\n' });
  const [one, two] = ['1', '2'].map((it) => Buffer.from(it));
  writeFiles(root, { 'a.js': two });
  const committer = new Committer(root, loadConfig(root).config, context());
  await committer.add({ message: 'make', edits: [{ file: 'b.js', before: null, after: one }] });
  const edits = [
    { file: 'a.js', before: one, after: two },
    { file: 'b.js', before: one, after: null },
  ];
  await committer.add({ message: 'merge', edits });
  await committer.flush();
  expect(committer.commits).toMatchObject([{ success: true, files_committed: ['a.js'] }]);
});

test('stays short of a checkpoint that nobody has answered', async () => {
  const root = tempRepo(shop({ 'reforge.toml': '[fix]\nconfirm_every = 2\n' }));
  const unanswered = context({ passesCheckpoints: false });
  expect(await fixRepo(root, COMMIT, unanswered)).toMatchObject({ success: true, health: { after: 100 } });
  expect(subjects(root)).toHaveLength(2);
  await expect(fixRepo(root, COMMIT, unanswered)).rejects.toThrow('BUDGET_EXCEEDED');
});

test("leaves the user's uncommitted work alone, and says so", async () => {
  const root = tempRepo(shop());
  const mine = Object.fromEntries(
    ['one', 'two'].map((it) => `src/peak-${it}.js`).map((it) => [it, `${read(root, it)}// mine\n`]),
  );
  writeFiles(root, mine);
  const { left } = await fixRepo(root, { ...COMMIT, kinds: ['duplicates'] }, context());
  expect(left.map(({ manual }) => manual)).toEqual([expect.stringMatching(/Commit your changes to src\/peak-/)]);
  expect(Object.keys(mine).map((it) => read(root, it))).toEqual(Object.values(mine));
  expect(git(root, 'diff', '--name-only').split('\n')).toEqual(Object.keys(mine));
  expect(subjects(root)).toHaveLength(2);
});

test('stops at a commit that a hook refuses', async () => {
  const root = tempRepo(shop());
  fs.writeFileSync(path.join(root, '.git/hooks/pre-commit'), '#!/bin/sh\necho not today\nexit 1\n', { mode: 0o755 });
  const result = await fixRepo(root, COMMIT, context());
  expect(result).toMatchObject({
    success: false,
    error: expect.stringContaining('not today'),
    fixed: [{ kind: 'dead_code' }],
  });
  expect(subjects(root)).toEqual([]);
});

test("replaces its own pending fixes, keeps an agent's, and the changelog shows them", async () => {
  const root = tempFolder({ 'package.json': '{ "main": "t.js" }', 't.js': TANGLE });
  await writeMemory(root, { key: 'pending_fixes', value: ['ask about the logo'] });
  await fixRepo(root, {}, context());
  await fixRepo(root, {}, context());
  await fixRepo(root, { kinds: ['duplicates'] }, context());
  await generateChangelog(root);
  expect(read(root, 'REFORGE_CHANGES.md')).toMatch(
    /Pending Fixes\n\n- ask about the logo\n- tangle has complexity 45.*`t\.js`\n$/,
  );

  writeFiles(root, { 't.js': 'export function tangle() {}\n' });
  await fixRepo(root, {}, context());
  expect((await readMemory(root, { key: 'pending_fixes' })).value).toEqual(['ask about the logo']);
  await expect(fixRepo(root, { commit: true }, context())).rejects.toThrow('NOT_A_REPOSITORY');
});

test('groups the smallest neighbours of one kind, and keeps the ranking', () => {
  const fixes = [
    ['circular', 'a', 5],
    ['duplicates', 'z', 4],
    ['duplicates', 'b', 1],
    ['god_files', 'a', 1],
    ['duplicates', 'a', 1],
  ].map(([kind, file, score_gain]) => ({ fix: { finding: { kind, file }, score_gain } }));
  const ranks = (most) => groupFixes(fixes, most).map((group) => group.map((it) => fixes.indexOf(it)));
  expect([ranks(5), ranks(4), ranks(1)]).toEqual([
    [[0], [1], [2], [3], [4]],
    [[0], [1], [2, 4], [3]],
    [[0], [1, 2, 4], [3]],
  ]);
});
