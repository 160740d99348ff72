// Files that the listing leaves out keep code alive, and are edited or hold an edit back.
import fs from 'node:fs';
import path from 'node:path';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import {
  planMove,
  planRemoval,
  planRename,
  scanRepo,
  searchCode,
  traceDependents,
  validateChange,
} from '../src/index.ts';
import { openView } from '../src/workspace/open.ts';

const JS = {
  'package.json': '{"private":true,"type":"module","scripts":{"start":"node main.js"}}',
  'pay.js': 'export function pay() {}\nexport function refund() {}\nexport function unused() {}\n',
  'main.js': 'import { pay } from "./pay.js";\npay();\n',
};
const PY = {
  'requirements.txt': '',
  'base.py': 'def env(n):\n    return n\ndef unused():\n    pass\nX = 1\n',
  'main.py': 'from base import X\nprint(X)\n',
};
const USER = 'import { refund } from "../pay.js";\nrefund();\n';

const deadIn = async (root) => (await scanRepo(root, { sections: ['dead_code'] })).dead_code.map((it) => it.symbol);
const outcome = ({ edits, needs_review }) => ({
  edited: edits.map(({ file }) => file),
  reviews: needs_review.map(({ file, line }) => `${file}:${line}`),
});
const rename = async (root, symbol) => outcome(await planRename(root, { symbol, newName: 'other' }));
const parsedIn = async (root) => (await openView(root)).graph.files.map((it) => it.path);
const many = (count, folder, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/m${1000 + at}.js`, text]));

describe('a vendored folder', () => {
  test('that uses the code counts and is edited, whether or not it is imported', async () => {
    const root = tempRepo({ ...JS, 'vendor/page.js': USER });
    expect(await deadIn(root)).toEqual(['unused']);
    expect(await rename(root, 'refund')).toEqual({ edited: ['pay.js', 'vendor/page.js'], reviews: [] });
    expect((await validateChange(root)).assessment).toBe('GO');
  });

  test("of someone else's code is not parsed, even where it is imported", async () => {
    const root = tempRepo({
      ...PY,
      'main.py': 'from app.vendor import six\nfrom base import X\nprint(X, six)\n',
      'app/__init__.py': '',
      'app/vendor/__init__.py': '',
      'app/vendor/six.py': 'import os\nfrom app.vendor.seven import env\n',
      'app/vendor/seven.py': 'def env(): pass\n',
    });
    expect(await parsedIn(root)).toEqual(['app/__init__.py', 'base.py', 'main.py']);
  });

  test('holds back the rename of what it calls without an import', async () => {
    const root = tempRepo({
      'package.json': '{"private":true}',
      'main.mjs': 'import { run } from "./vendor/run.mjs";\nclass A { payout() {} }\nrun(new A());\n',
      'vendor/run.mjs': 'export const run = (it) => it.payout();\n',
      'util.js': 'function format() {}\nfunction pad() {}\n',
      'vendor/page.js': 'function pad() {}\nformat(pad());\n',
    });
    expect((await rename(root, 'A.payout')).reviews).toContain('vendor/run.mjs:1');
    expect((await rename(root, 'format')).reviews).toEqual(['vendor/page.js:2']);
    expect((await rename(root, 'pad')).reviews).toEqual([]);
  });

  test('that is too large to read for a scan is read for an edit', async () => {
    const root = tempRepo({ ...JS, ...many(450, 'vendor', 'export function refund() {}\n'), 'vendor/m1001.js': USER });
    expect(await parsedIn(root)).toEqual(['main.js', 'pay.js']);
    expect(outcome(await planRemoval(root, {})).reviews).toEqual(['vendor/m1001.js:1']);
    expect((await rename(root, 'pay')).reviews).toEqual(['vendor/m1001.js:1']);
  });
});

describe('an ignored file', () => {
  const SETTINGS = {
    ...PY,
    '.gitignore': 'local_settings.py\nscratch.py\n',
    'main.py': 'from base import X\nfrom local_settings import *\nprint(X)\n',
    'local_settings.py': '# was hunter1\nKEY = "hunter2"\nfrom base import env\nY = env("hunter3", 31337)\n',
    'scratch.py': 'from base import unused\nunused()\n',
  };

  test('counts if it is imported, and is never edited', async () => {
    const root = tempRepo(SETTINGS);
    expect(await deadIn(root)).toEqual(['unused']);
    const reviews = ['local_settings.py:3', 'local_settings.py:4'];
    expect(await rename(root, 'env')).toEqual({ edited: ['base.py'], reviews });
    const move = outcome(await planMove(root, { from: 'base.py', to: 'core.py' }));
    expect(move).toEqual({ edited: ['base.py', 'core.py', 'main.py'], reviews: ['local_settings.py:3'] });
  });

  test('shows none of its values', async () => {
    const root = tempRepo(SETTINGS);
    const trace = await traceDependents(root, { path: 'base.py', symbol: 'env' });
    expect(trace.dependents.map(({ file }) => file)).toContain('local_settings.py');
    const plan = await planRename(root, { symbol: 'env', newName: 'other' });
    const text = (await openView(root)).graph.texts.read('local_settings.py');
    const { results } = await searchCode(root, { query: 'hunter' });
    const shown = [
      trace,
      results,
      text,
      plan.needs_review,
      plan.edits.map((it) => `${it.before}`),
      await validateChange(root),
    ];
    expect(JSON.stringify(shown)).not.toMatch(/hunter|31337/);
    const moved = planMove(root, { from: 'local_settings.py', to: 'keys.py', symbols: ['KEY'] });
    await expect(moved).rejects.toThrow('local_settings.py is ignored by git');
  });

  test('is noticed when it comes, changes and goes', async () => {
    const { 'local_settings.py': settings, ...rest } = SETTINGS;
    const root = tempRepo(rest);
    expect(await deadIn(root)).toEqual(['env', 'unused']);
    writeFiles(root, { 'local_settings.py': settings });
    expect(await deadIn(root)).toEqual(['unused']);
    writeFiles(root, { 'local_settings.py': 'import base\nbase.unused()\n' });
    expect(await deadIn(root)).toEqual(['env']);
    fs.rmSync(path.join(root, 'local_settings.py'));
    expect(await deadIn(root)).toEqual(['env', 'unused']);
  });

  test('counts through an alias and other ignored files, but not as the build of a listed one', async () => {
    const root = tempRepo({
      ...JS,
      '.gitignore': 'gen\nlib.js\n',
      'jsconfig.json': '{"compilerOptions":{"paths":{"@/*":["./*"]}}}',
      'main.js': `${JS['main.js']}import "@/gen"; import "./lib";\n`,
      'lib.ts': '',
      'lib.js': 'import { unused } from "./pay.js"; unused();',
      'gen/index.js': 'export * from "./client.js";',
      'gen/client.js': USER,
    });
    expect(await deadIn(root)).toEqual(['unused']);
  });

  test.each([
    [
      'Go',
      'x_gen.go',
      'package main\nfunc init() { kept() }\n',
      { 'go.mod': 'module a\n', 'main.go': 'package main\nfunc main() {}\nfunc kept() {}\nfunc unused() {}\n' },
    ],
    [
      'Java',
      'src/main/java/a/Local.java',
      'package a; class Local { void run() { Main.kept(); } }',
      {
        'pom.xml': '<project></project>',
        'src/main/java/a/Main.java':
          'package a; public class Main { public static void main(String[] a) {} static void kept() {} static void unused() {} }',
      },
    ],
    [
      'Rust',
      'src/local.rs',
      'pub fn run() { crate::kept() }',
      {
        'Cargo.toml': '[package]\nname = "a"\n',
        'src/main.rs': 'mod local;\nfn main() { local::run() }\nfn kept() {}\nfn unused() {}\n',
      },
    ],
  ])('counts where %s compiles it', async (_, file, text, rest) => {
    const root = tempRepo({ ...rest, '.gitignore': file, [file]: text });
    expect(await deadIn(root)).toEqual(['unused']);
    expect((await rename(root, 'kept')).reviews).toEqual([expect.stringContaining(file)]);
  });
});

test('a nested repository counts, and is left for review', async () => {
  const root = tempRepo(JS);
  writeFiles(root, { 'plugin/x.js': USER, 'plugin/y.js': 'export function unused() {}' });
  git(path.join(root, 'plugin'), 'init');
  expect(await deadIn(root)).toEqual(['unused']);
  expect(await rename(root, 'refund')).toEqual({ edited: ['pay.js'], reviews: ['plugin/x.js:1', 'plugin/x.js:2'] });
});

describe('a file outside a sparse checkout', () => {
  const sparse = () => {
    const root = tempRepo({ ...JS, 'other/x.js': USER });
    git(root, 'sparse-checkout', 'set', '--cone', 'nothing');
    return root;
  };

  test('is read from git', async () => {
    const root = sparse();
    expect(await deadIn(root)).toEqual(['unused']);
    expect(await rename(root, 'refund')).toEqual({ edited: ['pay.js'], reviews: ['other/x.js:1', 'other/x.js:2'] });
    expect(await rename(root, 'pay')).toEqual({ edited: ['main.js', 'pay.js'], reviews: [] });
  });

  test('holds every edit back if the clone lacks it', async () => {
    const root = sparse();
    const id = git(root, 'rev-parse', 'HEAD:other/x.js').trim();
    fs.rmSync(path.join(root, '.git/objects', id.slice(0, 2), id.slice(2)));
    expect(outcome(await planRemoval(root, {})).reviews).toEqual(['other/x.js:1']);
    expect((await scanRepo(root)).incomplete.map(({ file }) => file)).toEqual(['other/x.js']);
  });
});

describe.skipIf(process.platform === 'win32')('a link', () => {
  const linked = (files, links) => {
    const root = tempRepo(files);
    for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(root, link));
    return root;
  };

  test('to a file or a folder is followed', async () => {
    const main = 'import { pay } from "./alias.js";\nimport { refund } from "./here/pay.js";\npay(refund);\n';
    const root = linked({ ...JS, 'main.js': main }, { 'alias.js': 'pay.js', here: '.' });
    expect(await deadIn(root)).toEqual(['unused']);
    expect(await rename(root, 'refund')).toEqual({ edited: ['main.js', 'pay.js'], reviews: [] });
    expect(outcome(await planMove(root, { from: 'pay.js', to: 'src/pay.js' })).reviews).toContain('alias.js:1');
  });

  test('to a Python package is followed', async () => {
    const { 'base.py': base, ...rest } = PY;
    const files = { ...rest, 'libs/v1/base.py': base, 'main.py': 'from shared.base import env, X\nenv(X)\n' };
    expect(await deadIn(linked(files, { shared: 'libs/v1' }))).toEqual(['unused']);
  });

  test('into another Go package makes its target part of both', async () => {
    const files = {
      'go.mod': 'module a\n',
      'a/main.go': 'package main\nfunc main() {}\n',
      'a/shared.go': 'package main\nfunc helper() {}\n',
      'b/main.go': 'package main\nfunc main() { helper() }\n',
    };
    const root = linked(files, { 'b/shared.go': '../a/shared.go' });
    expect(await deadIn(root)).toEqual([]);
    const plan = await planRename(root, { file: 'a/shared.go', symbol: 'helper', newName: 'other' });
    expect(outcome(plan).reviews).toEqual(['b/shared.go:1']);
  });

  test('that leads out is not read, and holds edits back if it is imported', async () => {
    const links = { lib: tempFolder({ 'x.js': USER }) };
    expect((await rename(linked(JS, links), 'pay')).reviews).toEqual([]);
    const root = linked({ ...JS, 'main.js': `${JS['main.js']}import "./lib/x.js";\n` }, links);
    expect((await rename(root, 'pay')).reviews).toEqual(['lib/x.js:1']);
  });
});

test.each([
  ['too large', `${USER}${'// padding\n'.repeat(50_000)}`],
  ['broken', 'import {{ refund ) frm ../pay.js\n'],
])('a file that is %s to parse holds back a move of what it names', async (_, text) => {
  const root = tempRepo({ ...JS, 'app/x.js': text });
  const { needs_review } = await planMove(root, { from: 'pay.js', to: 'src/pay.js' });
  expect(needs_review.map(({ file }) => file)).toContain('app/x.js');
});
