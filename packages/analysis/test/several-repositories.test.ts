import fs from 'node:fs';
import path from 'node:path';
import { loadConfig } from '@reforge/state/internal';
import { git, tempFolder, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import * as analysis from '../src/index.ts';

const QUESTIONS = { ...analysis };

/** Each top folder becomes a repository. The result asks about `lib`, whose config names the others. */
function system(fixture, repos = '[[repos]]\npath = "../app"\n') {
  const top = tempFolder(fixture);
  writeFiles(top, {
    'lib/reforge.toml': `[scan]\nkind = "application"\n${repos}`,
    'bystander/x.ts': "import 'lib';\n",
  });
  for (const name of ['lib', 'app']) {
    git(path.join(top, name), 'init');
    git(path.join(top, name), 'add', '--all');
    git(path.join(top, name), 'commit', '--message', 'start');
  }
  const root = path.join(top, 'lib');
  const { config } = loadConfig(root, { allowedFolders: [top] });
  return { top, ask: (question, options) => QUESTIONS[question](root, { config, ...options }) };
}

const SCRIPTS = `
  -- lib/package.json --
  { "name": "@shop/lib", "version": "1.0.0", "main": "index.ts" }
  -- lib/index.ts --
  export function used() {}
  -- lib/extra.ts --
  export function extra() {}
  export function unused() {}
  -- app/package.json --
  { "name": "app", "private": true, "main": "main.ts", "dependencies": { "@shop/lib": "^1.0.0" } }
  -- app/main.ts --
  import { used } from '@shop/lib';
  import { extra } from '@shop/lib/extra';
  export function start() { used(); extra(); }
  function leftover() {}
  start();
`;

test.each([
  ['npm', SCRIPTS, 'index.ts', '../app/main.ts'],
  [
    'Python',
    `-- lib/pyproject.toml --\n[project]\nname = "shop"\n-- lib/src/shop/__init__.py --\ndef used(): ...\n-- app/requirements.txt --\nshop==1.0\n-- app/main.py --\nfrom shop import used\nused()\n`,
    'src/shop/__init__.py',
    '../app/main.py',
  ],
  [
    'Go',
    `-- lib/go.mod --\nmodule example.com/lib\n-- lib/a.go --\npackage lib\nfunc Used() {}\n-- app/go.mod --\nmodule example.com/app\nrequire example.com/lib v1.0.0\n-- app/main.go --\npackage main\nimport "example.com/lib"\nfunc main() { lib.Used() }\n`,
    'a.go',
    '../app/main.go',
  ],
  [
    'Rust',
    `-- lib/Cargo.toml --\n[package]\nname = "shop-lib"\n-- lib/src/lib.rs --\npub fn used() {}\n-- app/Cargo.toml --\n[package]\nname = "app"\n[dependencies]\nshop-lib = "1"\n-- app/src/main.rs --\nfn main() { shop_lib::used(); }\n`,
    'src/lib.rs',
    '../app/src/main.rs',
  ],
  [
    'Java',
    `-- lib/src/shop/Used.java --\npackage shop;\npublic class Used {}\n-- app/src/Main.java --\nimport shop.Used;\nclass Main { Used it; }\n`,
    'src/shop/Used.java',
    '../app/src/Main.java',
  ],
])('%s imports cross over by name', async (_, fixture, file, user) => {
  const { dependents } = await system(fixture).ask('traceDependents', { path: file });
  expect(dependents).toMatchObject([{ file: user, certainty: 'exact' }]);
});

test('what only a sibling uses is alive, and findings stay in the root', async () => {
  const { dead_code } = await system(SCRIPTS).ask('scanRepo');
  expect(dead_code.map(({ file, symbol }) => `${file} ${symbol}`)).toEqual(['extra.ts unused']);
});

test('a change is told what it broke in a sibling, whose own changes are not its', async () => {
  const { top, ask } = system(SCRIPTS);
  fs.appendFileSync(path.join(top, 'app/main.ts'), 'start();\n');
  expect(await ask('validateChange')).toMatchObject({ assessment: 'GO', checked_paths: [] });
  writeFiles(top, { 'lib/index.ts': 'export function needed() {}\n' });
  expect(await ask('validateChange')).toMatchObject({
    checked_paths: ['index.ts'],
    broken_imports: [{ file: '../app/main.ts', renamed_to: 'needed' }],
  });
});

test("a sibling's files can be read and asked about, with their own history, but not written", async () => {
  const { ask } = system(SCRIPTS);
  expect(await ask('readChunk', { filePath: '../app/main.ts', symbol: 'start' })).toMatchObject({
    file: '../app/main.ts',
    start_line: 3,
  });
  expect((await ask('prepareChange', { file: '../app/main.ts' })).git).toMatchObject({ churn_30d: 1 });
  await expect(ask('readChunk', { filePath: '../bystander/x.ts' })).rejects.toThrow('OUTSIDE_ROOT');
  await expect(ask('planRename', { symbol: 'used', newName: 'needed' })).rejects.toThrow(
    /OUTSIDE_ROOT.*one repository/,
  );
});

test.each([true, false])('with link = %s, search finds a sibling and can be narrowed to it', async (link) => {
  const { ask } = system(SCRIPTS, `[[repos]]\nname = "web"\npath = "../app"\nlink = ${link}\n`);
  const names = async (options) =>
    (await ask('searchSymbols', { pattern: '^(start|used)$', ...options })).symbols
      .map((it) => `${it.file} ${it.repo}`)
      .sort();
  expect(await names()).toEqual(['../app/main.ts web', 'index.ts undefined']);
  expect(await names({ repo: 'web' })).toEqual(['../app/main.ts web']);
  expect(await names({ repo: 'lib' })).toEqual(['index.ts undefined']);
  await expect(names({ repo: 'other' })).rejects.toThrow('choose from lib, web');
  expect((await ask('traceDependents', { path: 'index.ts' })).count).toBe(Number(link));
  expect((await ask('indexStatus')).repositories.map(({ name }) => name)).toEqual(['lib', 'web']);
});

test('a folder of clones can be the root', async () => {
  const { top } = system(SCRIPTS);
  fs.rmSync(path.join(top, 'bystander'), { recursive: true });
  writeFiles(top, { 'reforge.toml': '[[repos]]\npath = "lib"\n[[repos]]\npath = "app"\n' });
  const scan = await analysis.scanRepo(top);
  expect(scan.dep_graph.edges.map(({ from, to }) => `${from} ${to}`)).toContain('app/main.ts lib/index.ts');
  expect(scan.incomplete).toBeUndefined();
});

test('a repository that is not there is an error that names it', async () => {
  const { ask } = system(SCRIPTS, '[[repos]]\nname = "api"\npath = "../gone"\n');
  await expect(ask('scanRepo')).rejects.toThrow(/BAD_CONFIG: repos entry "api"/);
});
