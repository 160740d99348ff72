import fs from 'node:fs';
import path from 'node:path';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import * as v from 'valibot';
import { expect, test, vi } from 'vitest';
import { readTruth } from '../src/accuracy/truth.ts';
import { runBenchmark } from '../src/benchmarks.ts';
import { CORPUS, readCorpus } from '../src/corpus.ts';
import { Labels } from '../src/findings/command.ts';
import { repeat } from '../src/repeat.ts';

const APP = {
  'package.json': '{ "private": true, "scripts": { "start": "node main.js" } }',
  'main.js': "import { total } from './cart.js';\nconsole.log(total);\n",
  'cart.js': 'export const total = 1;\nfunction spare() {}\n',
  'old.js': 'export const old = 1;\n',
};
const COUNTS = { high: 3, medium: 0, 'high files': 1, false: 0 };
const SET = { command: 'findings --labels ./labels.json' };

/** A folder with the checkouts `shop` and `till`, and a corpus that lists them. */
function setUp(files = {}) {
  const folder = tempFolder();
  const rows = [
    ['shop', 'dead/tuned'],
    ['till', 'dead/unseen'],
  ].map(([name, set]) => {
    fs.renameSync(tempRepo(APP), path.join(folder, name));
    return [name, `acme/${name}`, git(path.join(folder, name), 'rev-parse', 'HEAD'), set];
  });
  const corpus = tempFolder({
    'repositories.tsv': [['folder', 'repository', 'commit', 'sets'], ...rows].map((it) => it.join('\t')).join('\n'),
    'sets.json': JSON.stringify({ 'dead/tuned': SET, 'dead/unseen': SET }),
    'expected.json': JSON.stringify({ 'dead/tuned shop': COUNTS, 'dead/unseen till': COUNTS }),
    'labels.json': JSON.stringify({ shop: { unusedFiles: ['old.js'] } }),
    ...files,
  });
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const run = async (set, ...args) => {
    const held = await repeat([set, folder, '--corpus', corpus, ...args]);
    return [held, ...log.mock.calls.at(-1)[0].trim().split('\n')];
  };
  return { folder, corpus, run, till: path.join(folder, 'till'), commit: rows[1][2] };
}

test('runs every set of a name, or one, or some checkouts', async () => {
  const { run, till } = setUp();
  expect(await run('dead')).toEqual([true, 'held (checkouts: 2 of 2; rows of counts compared: 2)']);
  fs.rmSync(till, { recursive: true });
  const alone = [true, 'held (checkouts: 1 of 1; rows of counts compared: 1)'];
  expect(await run('dead/tuned')).toEqual(alone);
  expect(await run('dead', '--only', 'shop')).toEqual(alone);
  await expect(run('dea')).rejects.toThrow('name one of: dead/tuned, dead/unseen');
  await expect(run('dead/tuned', '--only', 'till')).rejects.toThrow('till is not in dead/tuned');
});

test('names a checkout that is edited, at another commit or missing, and measures the rest', async () => {
  const { run, till, commit } = setUp();
  const outcome = (fault) => [
    false,
    `till ${fault}: check out acme/till at ${commit}`,
    'NOT HELD (checkouts: 1 of 2; rows of counts compared: 1)',
  ];
  writeFiles(till, { 'old.js': '' });
  expect(await run('dead')).toEqual(outcome('has uncommitted changes'));
  git(till, 'commit', '--all', '--message', 'later');
  expect(await run('dead')).toEqual(outcome(`is at ${git(till, 'rev-parse', 'HEAD')}`));
  fs.rmSync(till, { recursive: true });
  expect(await run('dead')).toEqual(outcome('is missing'));
});

test('knows a linked checkout by the name of the link', async () => {
  const { run, till } = setUp();
  const elsewhere = path.join(tempFolder(), 'other');
  fs.renameSync(till, elsewhere);
  fs.symlinkSync(elsewhere, till);
  expect(await run('dead/unseen')).toEqual([true, 'held (checkouts: 1 of 1; rows of counts compared: 1)']);
});

test('names a count that differs, until it is updated', async () => {
  const stale = { 'dead/tuned shop': { ...COUNTS, high: 9 }, 'dead/unseen till': COUNTS };
  const { run, corpus } = setUp({ 'expected.json': JSON.stringify(stale) });
  expect((await run('dead')).slice(0, -1)).toEqual([false, 'dead/tuned shop: high is 3, not 9']);
  await run('dead/tuned', '--update');
  expect(readCorpus(corpus).expected).toEqual({ 'dead/tuned shop': COUNTS, 'dead/unseen till': COUNTS });
});

test.each([{ unusedFiles: [] }, { inUse: ['cart.js spare'] }, { inUse: ['old.js old'] }])(
  'a finding against the labels %j, given after --, misses the target',
  async (shop) => {
    const labels = path.join(tempFolder({ 'own.json': JSON.stringify({ shop }) }), 'own.json');
    expect((await setUp().run('dead/tuned', '--', '--labels', labels)).slice(0, -1)).toEqual([
      false,
      'dead/tuned misses its target',
      'dead/tuned shop: false is 1, not 0',
    ]);
  },
);

test('a set that is known to miss its target holds by its counts, and cannot hold without any', async () => {
  const { run } = setUp({
    'sets.json': JSON.stringify({ 'dead/tuned': { ...SET, missesTarget: true }, 'dead/unseen': SET }),
    'labels.json': '{ "shop": { "unusedFiles": [] } }',
    'expected.json': '{}',
  });
  expect(await run('dead/tuned')).toContain('dead/tuned shop has no expected counts to be judged by');
  await run('dead/tuned', '--update');
  expect((await run('dead/tuned'))[0]).toBe(true);
});

test('a set that needs checks does not hold without them', async () => {
  const set = { command: 'unattended', needsChecks: true };
  const { run } = setUp({ 'sets.json': JSON.stringify({ 'dead/tuned': set, 'dead/unseen': SET }) });
  expect((await run('dead/tuned')).slice(0, -1)).toEqual([false, 'dead/tuned was not run: add -- --checks FILE']);
  const checks = path.join(tempFolder({ 'checks.json': '{}' }), 'checks.json');
  expect((await run('dead/tuned', '--', '--checks', checks)).slice(0, -1)).toEqual([
    false,
    'dead/tuned shop was not measured: it may need an entry in --checks',
  ]);
});

test.each([
  ['0.commit', `a\tacme/a\tabc1234\tdead/tuned`],
  ['0.repository', `a\ta\t${'0'.repeat(40)}\tdead/tuned`],
  ['0.sets.1', `a\tacme/a\t${'0'.repeat(40)}\tdead/tuned dead/other`],
  ['1: a folder is repeated', `a\tacme/a\t${'0'.repeat(40)}\tdead/tuned\n`.repeat(2)],
])('refuses a list that is wrong at %s', async (place, rows) => {
  const { run } = setUp({ 'repositories.tsv': `folder\trepository\tcommit\tsets\n${rows}` });
  await expect(run('dead')).rejects.toThrow(`repositories.tsv at ${place}`);
});

test('a benchmark runs on checkouts that are not listed, and says what is wrong with its arguments', async () => {
  const { folder } = setUp();
  const record = vi.fn();
  expect(await runBenchmark(['findings', folder], record)).toBe(true);
  expect(Object.fromEntries(record.mock.calls)).toEqual({ shop: COUNTS, till: COUNTS });
  await expect(runBenchmark(['findings'])).rejects.toThrow('--checkouts is missing; run findings CHECKOUTS...');
  await expect(runBenchmark(['clones', folder, '--count', '0'])).rejects.toThrow('--count must be a whole number');
  await expect(runBenchmark(['accuracy', folder, 'truth', 'more'])).rejects.toThrow('more is one too many');
  await expect(runBenchmark(['tokens', folder])).rejects.toThrow('no such benchmark');
});

test('the committed sets, counts and labels belong to the listed repositories', () => {
  const { sets, repositories, expected } = readCorpus(CORPUS);
  expect(new Set(repositories.flatMap((it) => it.sets))).toEqual(new Set(Object.keys(sets)));
  const pairs = repositories.flatMap(({ folder, sets }) => sets.map((set) => `${set} ${folder}`));
  expect(Object.keys(expected).filter((it) => !pairs.includes(it))).toEqual([]);

  const commits = new Map(repositories.map(({ folder, commit }) => [folder, commit]));
  const labels = v.parse(Labels, JSON.parse(fs.readFileSync(path.join(CORPUS, 'labels/dead-code.json'), 'utf8')));
  expect(Object.keys(labels).filter((it) => !commits.has(it))).toEqual([]);
  const truths = fs.readdirSync(path.join(CORPUS, 'labels/accuracy'));
  expect(truths).not.toEqual([]);
  for (const file of truths)
    expect(readTruth(path.join(CORPUS, 'labels/accuracy', file)).commit).toBe(commits.get(path.parse(file).name));
});
