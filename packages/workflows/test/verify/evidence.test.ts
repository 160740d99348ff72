import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findAffected } from '@reforge/analysis/internal';
import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { removeDeadCode, renameSymbol, writeFix } from '../../src/index.ts';
import { application, edit, evidenceOf, HARMLESS, installed, PASSING, PAY, RENAME, read, testOfPay } from './kit.ts';

describe('tests speak for a file', () => {
  const other = (code) => ({ 'test/a.test.js': `import test from 'node:test';\n${code}\n` });

  test.each([
    ['that they load', { 'test/a.test.js': testOfPay(PASSING) }, 'node --test', 'tests'],
    [
      'that they load through another',
      { ...other(`import '../main.js'; test('x', () => {});`), 'main.js': `import './pay.js';` },
      'node --test',
      'tests',
    ],
    ['that a script loads', { 't.js': `import './pay.js';` }, 'node t.js', 'tests'],
    [
      'not if they are skipped',
      { 'test/a.test.js': testOfPay(PASSING.replace('test(', 'test.skip(')) },
      'node --test',
      'none',
    ],
    [
      'not if a script skips them',
      { 'test/a.js': testOfPay(PASSING.replace('test(', 'test.skip(')) },
      'node test/a.js',
      'none',
    ],
    ['not if they never load it', other(`test('x', () => {});`), 'node --test', 'none'],
    [
      'not if only a skipped one would',
      other(`test('x', () => {}); test.skip('y', () => import('../pay.js'));`),
      'node --test',
      'none',
    ],
    [
      'not if the script only echoes',
      { 'test/a.test.js': testOfPay(PASSING) },
      'echo pay.js 3 passed && exit 0',
      'none',
    ],
    ['not if the script hides its failure', { 't.js': `import './pay.js'; throw 1;` }, 'node t.js || exit 0', 'none'],
    ['not if it is only parsed', {}, 'node --check pay.js', 'none'],
  ])('%s', async (_, files, script, by) => {
    const result = await writeFix(application(files, { test: script }), HARMLESS);
    expect([result.success, result.verified, evidenceOf(result)]).toEqual([true, by === 'tests', { 'pay.js': by }]);
  });

  test('that a chosen package of the workspace loads', async () => {
    const root = application({
      'package.json': '{ "private": true, "type": "module", "workspaces": ["web"] }',
      'web/package.json': '{ "name": "site", "type": "module", "scripts": { "test": "node --test" } }',
      'web/a.test.js': testOfPay(
        `${PASSING}\ntest('starts clean', () => assert.doesNotMatch(process.env.NODE_OPTIONS ?? '', /reporter/));`,
      ),
    });
    expect(await writeFix(root, { ...HARMLESS, testCommand: 'npm test --workspace site' })).toMatchObject({
      verified: true,
    });
  });

  test('but a validation of STOP is never verified', async () => {
    const root = application({
      'pay.js': `${PAY}\nexport const fee = 1;\n`,
      'main.js': `import { fee } from './pay.js';\nconsole.log(fee);\n`,
      'test/a.test.js': testOfPay(PASSING),
    });
    const result = await writeFix(root, { diff: edit('pay.js', 'export const fee = 1;', '') });
    expect([result.validation.assessment, result.verified, evidenceOf(result)]).toEqual([
      'STOP',
      false,
      { 'pay.js': 'tests' },
    ]);
  });
});

describe('the compiler speaks for a file', () => {
  const project = (files) =>
    installed(
      tempRepo({
        'package.json': '{ "private": true }',
        '.gitignore': 'node_modules\n',
        'tsconfig.json': '{ "compilerOptions": { "allowJs": true, "types": [] }, "include": ["src"] }',
        'src/pay.ts': `${PAY}\n`,
        'src/main.ts': `import { pay } from './pay';\npay();\n`,
        ...files,
      }),
    );
  const user = `import { pay } from '../src/pay';\npay();\n`;

  test.each([
    ['that it checks, with its users', {}, 'compiler'],
    ['not if a user is outside its project', { 'tools/run.ts': user }, 'none'],
    ['not if a user is JavaScript that it only reads', { 'src/run.js': user }, 'none'],
    ['not if a user turns it off', { 'src/run.ts': `// @ts-nocheck\n${user}` }, 'none'],
    ['not if an error of syntax stops it early', { 'src/broken.ts': 'const = ;' }, 'none'],
  ])('%s', async (_, files, by) => {
    const result = await renameSymbol(project(files), RENAME);
    expect([result.applied, result.verified, evidenceOf(result)['src/pay.ts']]).toEqual([true, by !== 'none', by]);
  });

  test.each([
    [undefined, false],
    ['npx tsc --noEmit', true],
  ])('but for a patch only if the caller names it: %s', async (testCommand, verified) => {
    const result = await writeFix(project(), { diff: HARMLESS.diff.replaceAll('/pay.js', '/src/pay.ts'), testCommand });
    expect([result.verified, evidenceOf(result)]).toEqual([verified, { 'src/pay.ts': 'compiler' }]);
  });
});

test("the build's output speaks for the files of its bundle, and the user's own build stays", async () => {
  const root = installed(
    application(
      {
        'web/app.js': `import { pay } from '../pay.js';\nconsole.log(pay());\n`,
        'pay.js': `${PAY}\nexport function spare() {}\n`,
        'server.js': 'function idle() {}\nconsole.log(1);\n',
      },
      { start: 'node server.js', build: 'esbuild web/app.js --bundle --outfile=dist/app.js && echo > deployed' },
    ),
  );
  writeFiles(root, { 'dist/app.js': 'mine' });
  expect(evidenceOf(await removeDeadCode(root, { apply: true }))).toEqual({
    'pay.js': 'same_output',
    'server.js': 'none',
  });
  expect([read(root, 'dist/app.js'), fs.existsSync(path.join(root, 'deployed'))]).toEqual(['mine', false]);
  git(root, 'checkout', '.');
  expect(evidenceOf(await renameSymbol(root, RENAME))).toEqual({ 'pay.js': 'none', 'web/app.js': 'none' });
});

const hasPython = spawnSync('python3', ['--version']).status === 0;

test.skipIf(!hasPython)("Python's check of names speaks for a file that only uses what is renamed", async () => {
  const root = tempRepo(`
    -- app.py --
    def pay():
        return 1
    -- main.py --
    import app
    from app import pay
    print(pay(), app.pay(), app.absent, missing)`);
  const result = await renameSymbol(root, RENAME);
  expect(evidenceOf(result)).toEqual({ 'app.py': 'none', 'main.py': 'compiler' });
  expect(result.failing_before.map(({ message }) => message)).toEqual([
    'undefined name missing',
    'module app has no attribute absent',
  ]);
});

describe('a test that a runner reports is tied to the files that it loads', () => {
  async function testedBy(fixture, changed, suite, name) {
    const root = tempRepo(fixture);
    const edits = changed.map((file) => ({ file, before: null, after: fs.readFileSync(path.join(root, file)) }));
    return [...(await findAffected(root, edits)).testedBy([{ suite, name, status: 'passed' }], '.')];
  }

  test('in Go, by its package, without files of other builds', async () => {
    const fixture = `
      -- go.mod --
      module example.com/a
      -- p/p.go --
      package p
      -- p/tagged.go --
      //go:build integration

      package p
      -- p/p_test.go --
      package p
      func TestP() {}
      -- q/q.go --
      package q`;
    expect(await testedBy(fixture, ['p/p.go', 'p/tagged.go', 'q/q.go'], 'example.com/a/p', 'TestP/sub')).toEqual([
      'p/p.go',
    ]);
  });

  test('in Python, by its module, with the packages above', async () => {
    const fixture = `
      -- shop/__init__.py --
      -- shop/cart.py --
      def later():
          import shop.tax
      if WINDOWS:
          from shop import (
              tax,
          )
      -- shop/tax.py --
      -- tests/test_cart.py --
      import shop.cart`;
    const changed = ['shop/__init__.py', 'shop/cart.py', 'shop/tax.py'];
    expect(await testedBy(fixture, changed, 'tests.test_cart.CartTest', 'test_a')).toEqual(changed.slice(0, 2));
  });

  test('in Java, by its class', async () => {
    const fixture = `
      -- pom.xml --
      <project/>
      -- src/main/java/a/A.java --
      package a; class A {}
      -- src/main/java/a/B.java --
      package a; class B {}
      -- src/test/java/a/ATest.java --
      package a; class ATest { A a; }`;
    const changed = ['src/main/java/a/A.java', 'src/main/java/a/B.java'];
    expect(await testedBy(fixture, changed, 'a.ATest$Empty', 'adds')).toEqual(changed.slice(0, 1));
  });

  test('in TypeScript, without what is mocked or only a type', async () => {
    const fixture = `
      -- src/a.ts --
      import './db';
      import './mail';
      import './clock';
      import { T } from './types';
      let t: T;
      -- src/db.ts --
      export {};
      -- src/mail.ts --
      export {};
      -- src/clock.ts --
      export {};
      -- setup.ts --
      jest.mock('@/mail');
      -- jest.config.js --
      module.exports = { moduleNameMapper: { '/clock$': '<rootDir>/still.js' } };
      -- src/types.ts --
      export type T = 1;
      -- src/a.test.ts --
      import './a';
      vi.mock('./db');`;
    expect(
      await testedBy(
        fixture,
        ['src/a.ts', 'src/db.ts', 'src/mail.ts', 'src/clock.ts', 'src/types.ts'],
        'src/a.test.ts',
        'a',
      ),
    ).toEqual(['src/a.ts']);
  });
});
