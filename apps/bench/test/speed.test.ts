import fs from 'node:fs';
import path from 'node:path';
import { dialectOf, parseText } from '@reforge/parser/internal';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { expect, it } from 'vitest';
import { layOutCopies } from '../src/speed/copies.ts';
import { formatTargets, isMet } from '../src/speed/report.ts';
import { median, percentile95, runInTurn } from '../src/speed/runs.ts';
import { Workload } from '../src/speed/workload.ts';

/** Gives each value in turn, and fails when they run out. */
function trial(label, ...values) {
  const run = async () => {
    if (values.length === 0) throw new Error('broke');
    return { s: values.shift() };
  };
  return { label, prepare: async () => run };
}

it('takes medians, and percentiles by nearest rank', () => {
  const hundred = Array.from({ length: 100 }, (_, at) => 100 - at);
  expect([median([10, 9, 1]), median(hundred), percentile95(hundred), percentile95([2, 10])]).toEqual([
    9, 50.5, 95, 10,
  ]);
});

it('runs trials in turn, and goes on without one that fails', async () => {
  const log = [];
  await runInTurn([trial('a', 1, 2, 3), trial('b', 1)], 3, (line) => log.push(line));
  expect(log).toEqual([
    'preparing: a',
    'preparing: b',
    'run 1: a',
    'run 1: b',
    'run 2: b',
    'broke',
    'run 2: a',
    'run 3: a',
  ]);
});

it('judges ratios of medians, and tells a failed tool from one that is not installed', async () => {
  const [ours, theirs, broken] = [trial('ours', 4, 90, 2), trial('theirs', 2, 1, 3), trial('broken', 100)];
  const outcomes = await runInTurn([ours, theirs, broken], 3, () => {});
  const targets = [
    { against: theirs, atMost: 2 },
    { atLeast: 5 },
    { against: broken, atMost: 1 },
    { against: 'absent', atMost: 1 },
  ].map((target) => ({ trial: ours, figure: 's', ...target }));
  expect(targets.map((target) => isMet(target, outcomes))).toEqual([true, false, false, undefined]);
  expect(formatTargets(targets, outcomes).split('\n').slice(2)).toEqual([
    '| ours | s | theirs | ≤ 2× | 2.00× | met |',
    '| ours | s |  | ≥ 5 | 4.00 | missed |',
    '| ours | s | broken | ≤ 1× | - | failed |',
    '| ours | s | absent | ≤ 1× | - | not installed |',
  ]);
});

it('makes edits of every kind that parse, and that never repeat a text', { timeout: 60_000 }, async () => {
  const files = {
    'a.ts': 'export function first<T>(value: T): T {\n  return value;\n}\n',
    'lib/b.js': 'export async function second(...rest) {}\n',
  };
  const root = tempFolder(files);
  const workload = await Workload.read(root, Object.keys(files), '1');
  const edits = [];
  for (let number = 0; number < 16; number++) {
    const edit = await workload.edit(number);
    writeFiles(root, { [edit.path]: edit.text });
    expect((await parseText({ dialect: dialectOf(edit.path), text: edit.text })).gaps).toEqual([]);
    edits.push(edit);
  }
  const distinct = (key) => new Set(edits.map((edit) => edit[key])).size;
  expect([distinct('text'), distinct('kind'), distinct('path')]).toEqual([16, 4, 2]);
});

it('lays out tracked copies whose source files all differ', async () => {
  const checkout = { name: 'one', root: tempRepo({ 'a.py': 'x = 1', 'data.json': '{}' }) };
  const root = tempFolder();
  await layOutCopies(root, [checkout, checkout]);
  const tracked = git(root, 'ls-files').split('\n');
  expect(Object.fromEntries(tracked.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')]))).toEqual({
    'copy1/a.py': 'x = 1\n# copy1\n',
    'copy1/data.json': '{}',
    'copy2/a.py': 'x = 1\n# copy2\n',
    'copy2/data.json': '{}',
  });
});
