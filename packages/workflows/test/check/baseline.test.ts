import fs from 'node:fs';
import { tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { checkRepo, updateBaseline } from '../../src/index.ts';
import { edit, SHOP } from './shop.ts';

const FILE = 'reforge-baseline.json';
const read = (file) => fs.readFileSync(file, 'utf8');

/** As it was first released: users have it in their repositories. */
const FORMAT_1 = `{
  "reforge_baseline": 1,
  "findings": [
    {"kind":"circular","parts":[
      {"file":"ping.js"},
      {"file":"pong.js"}
    ]},
    {"kind":"dead_code","file":"cart.js","name":"legacy"},
    {"kind":"dead_code","file":"stray.js","name":"stray"},
    {"kind":"duplicates","parts":[
      {"file":"cart.js","name":"cartTotal","lines":9,"hash":"00000000"},
      {"file":"invoice.js","name":"invoiceTotal","lines":9,"hash":"00000000"}
    ]},
    {"kind":"god_files","file":"steps.js"},
    {"kind":"unused_dependencies","file":"package.json","name":"left-pad"},
    {"kind":"unused_files","file":"stray.js"}
  ]
}
`;

test('the file is sorted, and does not change when lines move', async () => {
  const root = tempRepo(SHOP);
  const { baseline } = await updateBaseline(root);
  const first = read(baseline);
  expect(first.replace(/"hash":"\w{8}"/g, '"hash":"00000000"')).toBe(FORMAT_1);
  edit(root, 'cart.js', (it) => `\n\n${it}`);
  await updateBaseline(root);
  expect(read(baseline)).toBe(first);
});

test('a broken boundary fails by default, until a baseline of format 2 accepts it', async () => {
  const root = tempRepo({
    'reforge.toml': 'layers = [{ name = "core", paths = ["cart.js"] }, { name = "ui", paths = ["page.js"] }]\n',
    'cart.js': "import './page.js';\nconsole.log(1);\n",
    'page.js': 'console.log(2);\n',
  });
  expect((await checkRepo(root)).failures).toEqual(['1 boundary_violations finding']);
  await updateBaseline(root);
  expect(JSON.parse(read(`${root}/${FILE}`))).toEqual({
    reforge_baseline: 2,
    findings: [{ kind: 'boundary_violations', file: 'cart.js', name: 'core may not import ui' }],
  });
  expect(await checkRepo(root)).toMatchObject({ passed: true, known_findings: 1 });
});

test('it is read however it was saved, and under any name keeps nothing alive', async () => {
  const { findings, reforge_baseline } = JSON.parse(FORMAT_1);
  const sorted = JSON.stringify({ findings, reforge_baseline }, null, '\t');
  for (const text of [FORMAT_1, `\ufeff${FORMAT_1.replaceAll('\n', '\r\n')}`, sorted]) {
    const root = tempRepo({ ...SHOP, 'ci/accepted.json': text });
    const baseline = `${root}/ci/accepted.json`;
    expect(await checkRepo(root, { baseline })).toMatchObject({ findings: [], known_findings: 7 });
    expect((await checkRepo(root)).findings.filter(({ fails }) => fails)).toHaveLength(4);
  }
});

test.each([
  ['', /BAD_BASELINE.*is empty/],
  [FORMAT_1.slice(0, 200), /BAD_BASELINE.*not valid JSON/],
  [FORMAT_1.replace('    {"kind":"god', '<<<<<<< HEAD\n$&'), /BAD_BASELINE.*merge conflict/],
  [FORMAT_1.replace('"file":"steps.js"', '"file":7'), /BAD_BASELINE.*number 5/],
  [FORMAT_1.replace(',"name":"legacy"', ''), /BAD_BASELINE.*number 2/],
  [`<<<<<<< HEAD\n${FORMAT_1}`, /BAD_BASELINE.*merge conflict/],
  [FORMAT_1.replace(': 1,', ': "one",'), /BAD_BASELINE.*format number/],
])('a damaged one is refused, and can be written again: %#', async (text, error) => {
  const root = tempRepo({ ...SHOP, [FILE]: text });
  await expect(checkRepo(root)).rejects.toThrow(error);
  expect((await checkRepo(root, { baseline: false })).known_findings).toBe(0);
  expect((await updateBaseline(root)).warnings).toEqual([expect.stringContaining('written afresh')]);
  expect(await checkRepo(root)).toMatchObject({ findings: [], known_findings: 7 });
});

test.each([
  [FORMAT_1.replace(': 1,', ': 3,'), /BASELINE_TOO_NEW.*format 3.*upgrade/],
  ['{"name": "shop"}', /NOT_A_BASELINE/],
  [FORMAT_1.replace(/./gs, '$&\0'), /NOT_A_BASELINE.*UTF-16 with no byte order mark/],
])('a newer one or another file is neither read nor replaced: %#', async (text, error) => {
  const root = tempRepo({ ...SHOP, [FILE]: text });
  await expect(checkRepo(root)).rejects.toThrow(error);
  await expect(updateBaseline(root)).rejects.toThrow(error);
  expect(read(`${root}/${FILE}`)).toBe(text);
});

test('one that was named must exist', async () => {
  const root = tempRepo(SHOP);
  await expect(checkRepo(root, { baseline: `${root}/none.json` })).rejects.toThrow('BASELINE_NOT_FOUND');
});

test('an update from a subfolder keeps the entries of the others', async () => {
  const root = tempRepo({ 'a/main.py': 'def one():\n    pass\n', 'b/main.py': 'def two():\n    pass\n' });
  const { baseline } = await updateBaseline(root);
  writeFiles(root, { 'a/main.py': 'print(1)\n' });
  await updateBaseline(`${root}/a`, { baseline });
  expect(JSON.parse(read(baseline)).findings).toEqual([{ kind: 'dead_code', file: 'b/main.py', name: 'two' }]);
  expect((await checkRepo(`${root}/b`, { baseline })).passed).toBe(true);
});
