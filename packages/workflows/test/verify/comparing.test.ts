import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { moveCode, removeDeadCode, renameSymbol, writeFix } from '../../src/index.ts';
import {
  application,
  BREAKING,
  edit,
  HARMLESS,
  installed,
  logbook,
  PASSING,
  PAY,
  RENAME,
  read,
  testOfPay,
} from './kit.ts';

const OLD = `test('is old', () => assert.fail('since last year'));`;
const OLD_FAILURE = { check: 'npm test', test: 'test/a.test.js > is old', message: 'since last year' };
const red = () => application({ 'test/a.test.js': testOfPay(`${PASSING}\n${OLD}`) });

describe('a suite that is already red', () => {
  test('lets a rename through, and lists what failed', async () => {
    expect(await renameSymbol(red(), RENAME)).toMatchObject({ verified: true, failing_before: [OLD_FAILURE] });
  });

  test('lets a patch through, unless it adds a failure', async () => {
    const root = red();
    expect(await writeFix(root, BREAKING)).toMatchObject({
      rolled_back: true,
      error: expect.stringMatching(/^TESTS_FAILED: npm test has 1 new failure \(test\/a.test.js > pays\)/),
      new_failures: [{ test: 'test/a.test.js > pays' }],
      failing_before: [OLD_FAILURE],
    });
    expect(git(root, 'status', '--porcelain')).toBe('');
    expect(await writeFix(root, HARMLESS)).toMatchObject({ verified: true, failing_before: [OLD_FAILURE] });
  });

  test("does not excuse the caller's own command, whose error says what is older", async () => {
    expect(await writeFix(red(), { ...HARMLESS, testCommand: 'node --test' })).toMatchObject({
      rolled_back: true,
      error: expect.stringContaining('these are older: test/a.test.js > is old'),
    });
  });

  test('knows an old failure under its new name and in its new file', async () => {
    const root = application({ 'test/a.test.js': testOfPay(`${PASSING}\ntest(pay.name, () => assert.fail());`) });
    expect(await renameSymbol(root, { ...RENAME, acceptReview: true })).toMatchObject({
      verified: true,
      failing_before: [{ test: 'test/a.test.js > charge' }],
    });
    const move = { from: 'test/a.test.js', to: 'test/b.test.js', apply: true, acceptReview: true };
    expect(await moveCode(root, move)).toMatchObject({
      applied: true,
      failing_before: [{ test: 'test/b.test.js > charge' }],
    });
  });

  test.each([
    [
      'fails only now, under a name that varies',
      'test(`pays ${process.hrtime.bigint()}`, () => assert.equal(pay(), 1));',
      false,
    ],
    ['always failed, under a name that varies', 'test(`pays ${crypto.randomUUID()}`, () => assert.fail());', true],
    [
      'trades places with its neighbour',
      'for (const n of [1, 2]) test(`pays ${n}`, () => assert.equal(pay(), n));',
      false,
    ],
  ])('tells whether a test %s', async (_, body, success) => {
    expect(await writeFix(application({ 'test/a.test.js': testOfPay(body) }), BREAKING)).toMatchObject({ success });
  });

  test('sees a script fail in a new way', async () => {
    const root = application({ 't.js': `import './pay.js';\nthrow new RangeError('old');\n` }, { test: 'node t.js' });
    expect(await writeFix(root, { diff: edit('pay.js', PAY, 'missing();') })).toMatchObject({
      rolled_back: true,
      new_failures: [{ message: 'ReferenceError' }],
    });
  });

  test.each(['vitest --watch', 'vitest --run'])('is read from the report of %s', async (script) => {
    const tests = `import { expect, test } from 'vitest';\nimport { pay } from './pay.js';
      test('pays', () => expect(pay()).toBe(1));\ntest('is old', () => expect(1).toBe(2));`;
    const root = installed(application({ 'pay.test.js': tests }, { test: 'npm run unit', unit: script }));
    expect(await writeFix(root, HARMLESS)).toMatchObject({
      verified: true,
      failing_before: [{ test: 'pay.test.js > is old' }],
    });
  });
});

describe('old type errors', () => {
  const project = () =>
    installed(
      tempRepo(`
        -- package.json --
        { "private": true, "scripts": { "test": "echo fine" } }
        -- .gitignore --
        node_modules
        -- tsconfig.json --
        { "compilerOptions": { "strict": true, "incremental": true, "types": [] } }
        -- cart.ts --
        export class Cart { total = 1 }
        -- main.ts --
        import { Cart } from './cart';
        export const wrong: string = new Cart();
        export const total: number = new Cart().total;`),
    );

  test('do not stop a rename that changes their words, and the compiler leaves no file', async () => {
    const root = project();
    expect(await renameSymbol(root, { symbol: 'Cart', newName: 'Basket', apply: true })).toMatchObject({
      verified: true,
      failing_before: [{ file: 'main.ts', line: 2, message: expect.stringContaining("'Basket'") }],
    });
    expect(git(root, 'status', '--porcelain')).toBe(' M cart.ts\n M main.ts');
  });

  test('of a missing package are not new in another file that imports it', async () => {
    const root = project();
    writeFiles(root, {
      'db.ts': "import { sql } from 'absent';\nexport const a = () => sql;\nexport const b = () => sql;\n",
    });
    expect(await moveCode(root, { from: 'db.ts', to: 'b.ts', symbols: ['b'], apply: true })).toMatchObject({
      verified: true,
    });
  });

  test('do not hide a new one, whatever test command is named', async () => {
    const diff = edit('cart.ts', 'export class Cart { total = 1 }', "export class Cart { total = '1' }");
    expect(await writeFix(project(), { diff, testCommand: 'npm test' })).toMatchObject({
      rolled_back: true,
      new_failures: [{ file: 'main.ts', line: 3 }],
      failing_before: [{ file: 'main.ts', line: 2 }],
    });
  });
});

describe('a test that no longer runs', () => {
  const two = () => application({ 'test/a.test.js': testOfPay(`${PASSING}\ntest('more', () => {});`) });

  test.each([
    ['is skipped', edit('test/a.test.js', PASSING, PASSING.replace('test(', 'test.skip('))],
    ['is deleted', edit('test/a.test.js', PASSING, '')],
    ['is never reached', edit('pay.js', PAY, `${PAY} process.exit(0);`)],
  ])('rejects a patch after which it %s, unless that is accepted', async (_, diff) => {
    const root = two();
    expect(await writeFix(root, { diff })).toMatchObject({
      rolled_back: true,
      error: expect.stringMatching(/^TESTS_NO_LONGER_RUN: .*pays/),
    });
    expect(await writeFix(root, { diff, acceptReview: true })).toMatchObject({ success: true });
  });

  test('is seen where the source decides which tests there are', async () => {
    const root = application({ 'test/a.test.js': testOfPay(`test('other', () => {});\nif (pay() === 1) ${PASSING}`) });
    expect((await writeFix(root, BREAKING)).error).toMatch(/^TESTS_NO_LONGER_RUN/);
  });

  test('is not one that has a new title', async () => {
    const diff = edit('test/a.test.js', PASSING, PASSING.replace('pays', 'charges'));
    expect(await writeFix(two(), { diff })).toMatchObject({ verified: true });
  });
});

test('a failure that does not come again is not blamed on the change', async () => {
  const { note } = logbook();
  const flaky = `test('flakes', () => { ${note('run')} assert.notEqual(noted, 'run run '); });`;
  expect(
    await renameSymbol(application({ 'test/a.test.js': testOfPay(`${PASSING}\n${flaky}`) }), RENAME),
  ).toMatchObject({
    verified: true,
    warnings: [expect.stringContaining('npm test is flaky')],
  });
});

describe('the order of runs', () => {
  function project() {
    const { note, words } = logbook();
    const files = { 'test/near.test.js': testOfPay(`${note('near')}\n${PASSING}`), 'test/far.test.js': note('far') };
    return { root: application(files, { test: 'node --test test/*.test.js' }), words };
  }

  test('a patch that fails its nearest tests never runs the rest', async () => {
    const { root, words } = project();
    expect(await writeFix(root, BREAKING)).toMatchObject({ rolled_back: true });
    expect(words()).toBe('near near near');
  });

  test('a patch that passes runs the whole suite once, at the end', async () => {
    const { root, words } = project();
    expect(await writeFix(root, HARMLESS)).toMatchObject({ verified: true, tests: [{ command: 'npm test' }] });
    expect(words()).toMatch(/^near near (far near|near far)$/);
  });

  test("one change's runs are the next one's baseline, until a file changes", async () => {
    const { note, words } = logbook();
    const root = application({ 'test/a.test.js': testOfPay(`${note('run')}\n${PASSING}\n${OLD}`) });
    await renameSymbol(root, RENAME);
    await renameSymbol(root, { ...RENAME, symbol: 'charge', newName: 'bill' });
    expect(words()).toBe('run run run');
    writeFiles(root, { 'notes.json': '{}' });
    await renameSymbol(root, { ...RENAME, symbol: 'bill', newName: 'settle' });
    expect(words()).toBe('run run run run run');
  });

  test('a remembered failure does not hide one with another cause', async () => {
    const needsData = `test('needs data', async () => { await import('../dist/data.js'); assert.equal(pay(), 1); });`;
    const root = application({ 'test/a.test.js': testOfPay(needsData) });
    await writeFix(root, { diff: `--- /dev/null\n+++ b/other.js\n@@ -0,0 +1 @@\n+1;\n` });
    writeFiles(root, { 'dist/data.js': '' });
    expect(await writeFix(root, BREAKING)).toMatchObject({ rolled_back: true });
  });
});

test.each([
  ['before it is written', 'run '],
  ['while it is tested', 'run run '],
])('a removal is not made if a use is saved %s', async (_, moment) => {
  const use = `import { old } from './pay.js'; old();`;
  // Encoded, or the name in it would keep the function from being called dead.
  const text = `atob('${btoa(use)}')`;
  const save = `${logbook().note('run')} if (noted === '${moment}') process.getBuiltinModule('fs').writeFileSync('new.js', ${text});`;
  const root = application(
    {
      'pay.js': `${PAY}\nexport function old() {}\n`,
      't.js': `import { pay } from './pay.js';\npay();\n${save}`,
    },
    { test: 'node t.js' },
  );
  expect(await removeDeadCode(root, { apply: true })).toMatchObject({ error: expect.stringMatching(/^FILE_CHANGED/) });
  expect([read(root, 'new.js'), read(root, 'pay.js')]).toEqual([use, expect.stringContaining('old')]);
});

test('a patch to data runs the tests of the packages that depend on its readers', async () => {
  const root = tempRepo(`
    -- lib/package.json --
    { "name": "lib" }
    -- lib/rates.json --
    1
    -- lib/index.js --
    module.exports = require('./rates.json');
    -- app/package.json --
    { "scripts": { "test": "node check.js" } }
    -- app/check.js --
    require('assert').equal(require('../lib'), 1);`);
  expect(await writeFix(root, { diff: edit('lib/rates.json', 1, 2) })).toMatchObject({
    rolled_back: true,
    tests: [{ folder: 'app', result: 'failed' }],
  });
});

test('a package is checked against the source of one that it refers to, and gets no build output', async () => {
  const config = (more) => JSON.stringify({ compilerOptions: { composite: true, outDir: 'dist', types: [] }, ...more });
  const root = installed(
    tempRepo({
      '.gitignore': 'node_modules\n',
      'package.json': '{ "private": true }',
      'lib/package.json': '{ "private": true }',
      'lib/tsconfig.json': config(),
      'lib/pay.ts': `${PAY}\n`,
      'app/package.json': '{ "private": true }',
      'app/tsconfig.json': config({ references: [{ path: '../lib' }] }),
      'app/main.ts': `import { pay } from '../lib/pay';\nexport const total: number = pay();\n`,
    }),
  );
  expect(await writeFix(root, { diff: edit('lib/pay.ts', PAY, PAY.replace('1', "'1'")) })).toMatchObject({
    new_failures: [{ file: 'app/main.ts', line: 2 }],
  });
  expect(await renameSymbol(root, RENAME)).toMatchObject({ verified: true });
  expect(git(root, 'status', '--porcelain')).toBe(' M app/main.ts\n M lib/pay.ts');
});

test('progress is sent while one long command runs', async () => {
  const root = application({ 't.js': 'setInterval(() => {}, 99)' }, { test: 'node t.js' });
  const stop = new AbortController();
  const onProgress = ({ phase, done }) => phase === 'running npm test' && done > 0 && stop.abort();
  expect(await writeFix(root, HARMLESS, { onProgress, signal: stop.signal })).toMatchObject({
    error: expect.stringMatching(/^CANCELLED/),
    rolled_back: true,
  });
});
