import fs from 'node:fs';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { getOutline, planRename, readChunk, scanRepo, searchCode } from '../src/index.ts';

const PROJECT = {
  'package.json': '{ "private": true, "main": "main.ts" }\n',
  'tsconfig.json': '{\n  // café\n  "compilerOptions": { "paths": { "~/*": ["./mes écrits/*"] } }\n}\n',
  'main.ts': "// café\nimport { used } from '~/a';\nused();\n",
  'mes écrits/a.ts': '// café\nexport function used() {}\nexport function spare() {\n}\n',
};

test.each([
  ['a BOM', (text) => `\ufeff${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('sources and manifests saved with %s give the same result', async (_, save) => {
  const { root: __, ...expected } = await scanRepo(tempRepo(PROJECT));
  const root = tempRepo(Object.fromEntries(Object.entries(PROJECT).map(([name, text]) => [name, save(text)])));
  expect(expected.dead_code).toMatchObject([{ file: 'mes écrits/a.ts', symbol: 'spare', line: 3, end_line: 4 }]);
  expect(await scanRepo(root)).toEqual({ root, ...expected });
});

describe('UTF-16 with no byte order mark', () => {
  const reason = 'it is binary, or UTF-16 with no byte order mark';
  const unmarked = (text) => Buffer.from(text, 'utf16le');
  const USER = "import { spare } from './mes écrits/a';\nspare();\n";
  const sureOf = ({ dead_code, unused_files }) =>
    [...dead_code, ...unused_files].filter(({ confidence }) => confidence === 'high').map((it) => it.symbol ?? it.file);

  test.each(Object.keys(PROJECT))('is named in %s, and makes no live code dead', async (file) => {
    const scan = await scanRepo(tempRepo({ ...PROJECT, [file]: unmarked(PROJECT[file]) }));
    expect(scan.incomplete).toContainEqual({ file, reason });
    expect(sureOf(scan).filter((it) => it !== 'spare')).toEqual([]);
  });

  test.each([
    ['a page', { 'index.html': unmarked(`<script type="module">${USER}</script>`) }],
    ['an ignored file', { '.gitignore': 'local.ts', 'local.ts': unmarked(USER) }],
  ])('hides no use in %s', async (_, files) => {
    const project = { ...PROJECT, 'main.ts': `${PROJECT['main.ts']}import './local';\n` };
    expect(sureOf(await scanRepo(tempRepo({ ...project, 'local.ts': '' })))).toEqual(['spare']);
    expect(sureOf(await scanRepo(tempRepo({ ...project, 'local.ts': '', ...files })))).toEqual([]);
  });

  test('holds back a rename, and is named by those who would read it', async () => {
    const root = tempRepo({ ...PROJECT, 'user.ts': unmarked(USER) });
    const plan = await planRename(root, { symbol: 'spare', newName: 'other' });
    expect(plan.needs_review).toMatchObject([{ file: 'user.ts', reason: expect.stringContaining(reason) }]);
    expect((await searchCode(root, { query: 'spare' })).incomplete).toEqual([{ file: 'user.ts', reason }]);
    await expect(readChunk(root, { filePath: 'user.ts' })).rejects.toThrow(reason);
  });
});

test('each source file that is not read is counted and named', async () => {
  const root = tempFolder({
    'a.ts': '',
    'blob.ts': Buffer.from([0, 1, 2]),
    'big.py': '#'.repeat(600_000),
    'native.c': '',
  });
  fs.symlinkSync(`${tempFolder({ 'secret.ts': 'function secret() {}' })}/secret.ts`, `${root}/out.ts`);
  fs.symlinkSync('a.ts', `${root}/inside.ts`);
  const { summary, incomplete, dead_code } = await scanRepo(root);
  expect(summary).toMatchObject({ total_files: 1, parse_failures: 3, unscanned_source_files: 4, coverage: 0.2 });
  expect(dead_code).toEqual([]);
  expect(incomplete).toEqual([
    { file: 'big.py', reason: 'it is larger than max_file_size_kb (500)' },
    { file: 'blob.ts', reason: 'it is binary, or UTF-16 with no byte order mark' },
    { file: 'native.c', reason: '.c files are not supported' },
    { file: 'out.ts', reason: 'it is a link that leads out of the repository, or nowhere' },
  ]);
});

test('more source than the limit is refused before any of it is read', async () => {
  const root = tempFolder({ 'reforge.toml': '[scan]\nmax_file_size_kb = 2000000', 'sparse.ts': '' });
  fs.truncateSync(`${root}/sparse.ts`, 2 ** 30 + 1);
  await expect(scanRepo(root)).rejects.toThrow(/^TOO_LARGE: .* 1025 MB of source/);
  fs.rmSync(`${root}/sparse.ts`);
});

test('a subfolder narrows what is reported, and its users elsewhere still count', async () => {
  const root = tempRepo({ ...PROJECT, 'other.ts': 'function elsewhere() {}' });
  const found = async (options) =>
    (await scanRepo(`${root}/mes écrits`, options)).dead_code.map(({ file, symbol }) => `${file} ${symbol}`);
  expect(await found()).toEqual(['a.ts spare']);
  expect(await found({ allowedFolders: [`${root}/mes écrits`] })).toEqual(['a.ts spare', 'a.ts used']);
});

test('a scan runs no program and reads no folder that the repository names, and writes nothing there', async () => {
  const outside = tempFolder({ 'user.ts': "import { spare } from 'a';\nspare();", 'base.json': '{' });
  const trap = `touch ${outside}/ran`;
  const root = tempRepo({
    ...PROJECT,
    '.gitattributes': '* filter=trap diff=trap',
    'reforge.toml': `[fix]\ntest_commands = ["${trap}"]\n[[repos]]\npath = "${outside}"`,
    'jsconfig.json': JSON.stringify({ extends: `${outside}/base.json` }),
    'vite.config.js': `require('child_process').execSync('${trap}');`,
  });
  for (const key of ['core.fsmonitor', 'filter.trap.clean', 'diff.trap.textconv', 'diff.external', 'core.pager'])
    git(root, 'config', key, trap);
  writeFiles(root, { 'main.ts': `${PROJECT['main.ts']}\n` });
  const stamps = () =>
    fs.readdirSync(root, { recursive: true }).map((name) => [name, fs.lstatSync(`${root}/${name}`).mtimeMs]);
  const before = stamps();
  const { dead_code, incomplete } = await scanRepo(root);
  expect([dead_code.map(({ symbol }) => symbol), incomplete]).toEqual([['spare'], undefined]);
  expect(fs.readdirSync(outside).sort()).toEqual(['base.json', 'user.ts']);
  expect(stamps()).toEqual(before);
});

test('a file of commands that cannot be read is named by a scan, whichever query came first', async () => {
  const root = tempRepo({ ...PROJECT, 'compose.yaml': '{'.repeat(10_000) });
  // Files that were only just written are read again by each query, which makes a new graph.
  vi.setSystemTime(Date.now() + 10_000);
  onTestFinished(() => vi.useRealTimers());
  await getOutline(root, { file: 'main.ts' });
  const reason = 'it is too deeply nested to read for commands';
  expect((await scanRepo(root)).incomplete).toEqual([{ file: 'compose.yaml', reason }]);
});

test.skipIf(process.platform === 'win32')('a Dockerfile that links to another file is read there', async () => {
  const root = tempRepo({
    ...PROJECT,
    'compose.yaml': 'services: { web: { build: ., command: serve } }',
    'docker/image': 'FROM node\nCOPY . .\nENTRYPOINT ["quokka"]\n',
  });
  fs.symlinkSync('docker/image', `${root}/Dockerfile`);
  const { incomplete, subprojects } = await scanRepo(root);
  expect(incomplete).toBeUndefined();
  expect(subprojects[0].unknown_loaders).toEqual(['quokka']);
});
