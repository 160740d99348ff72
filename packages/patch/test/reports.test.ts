// Runners that the tests cannot need are played by scripts, which print what the real ones print.
import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { narrowTo, runCheck } from '../src/internal.ts';
import { readTree } from './kit.ts';

/** In `script`, `args` are the arguments, and `option(name)` is the value of one. */
async function play(command, script, files = {}) {
  const [program, ...args] = command.split(' ');
  const prelude = `const fs = require('fs'), args = process.argv.slice(2);
    const option = (name) => args.find((it) => it.startsWith(name + '='))?.slice(name.length + 1);`;
  const root = tempFolder(files);
  const bin = tempFolder({ [program]: `#!${process.execPath}\n${prelude}\n${script}` });
  fs.chmodSync(path.join(bin, program), 0o755);
  const run = await runCheck(root, { argv: [path.join(bin, program), ...args], folder: '.' });
  const tests = run.report.tests.map(({ status, suite, name }) => `${status} ${suite} ${name}`.trim());
  return { ...run, root, tests };
}

const prints = (text, status = 0) => `console.log(${JSON.stringify(text)}); process.exitCode = ${status};`;
const writes = (file, text) => `fs.writeFileSync(${file}, ${JSON.stringify(text)});`;
const lines = (...events) => events.map((it) => JSON.stringify(it)).join('\n');

describe.concurrent.skipIf(process.platform === 'win32')('the report of', () => {
  it('pytest, where a run of skipped tests is no pass', async () => {
    const suite = (cases) => writes(`option('--junitxml')`, `<testsuites><testsuite>${cases}</testsuite></testsuites>`);
    const skipped = '<testcase classname="test_a" name="test_s" file="test_a.py"><skipped message="no db"/></testcase>';
    const others = `<testcase classname="test_a.A" name="test_p[1&lt;2]" file="test_a.py"/>
      <testcase classname="" name="test_b" file="test_b.py"><error message="collection failure">E</error></testcase>`;
    expect(await play('pytest', suite(skipped + others) + prints('', 1), { 'test_a.py': '' })).toMatchObject({
      result: 'failed',
      tests: ['skipped test_a.py test_s', 'passed test_a.py A::test_p[1<2]', 'failed test_b.py'],
    });
    expect((await play('pytest', suite(skipped))).result).toBe('no_tests');
  });

  it('unittest, with what its tests print in between', async () => {
    const log = `test_a (t.A.test_a)\nIts doc. ... noise\nok\ntest_b (t.A) ... FAIL\ntest_c (t.A.test_c) ... skipped 'x'\n
${'='.repeat(70)}\nFAIL: test_b (t.A)\n${'-'.repeat(70)}\nAssertionError: old\n\n${'-'.repeat(70)}\nRan 3 tests in 0.1s`;
    const { tests } = await play('python -m unittest', prints(log, 1));
    expect(tests).toEqual(['passed t.A test_a', 'failed t.A test_b', 'skipped t.A test_c']);
  });

  it('Jest, which is told not to watch', async () => {
    const assertionResults = [
      { fullName: 'a', status: 'passed' },
      { fullName: 'b', status: 'pending' },
    ];
    const testResults = [
      { name: 'a.test.js', status: 'passed', assertionResults },
      { name: 'b.test.js', status: 'failed', assertionResults: [] },
    ];
    const script = `if (option('--watchAll') === 'false') ${writes(`option('--outputFile')`, JSON.stringify({ testResults }))}`;
    expect((await play('jest --watchAll', script)).tests).toEqual([
      'passed a.test.js a',
      'skipped a.test.js b',
      'failed b.test.js',
    ]);
  });

  it('go test, shown as it would be without -json', async () => {
    const log = lines(
      { Action: 'build-output', Output: 'q/q.go:3:9: undefined: x\n' },
      { Action: 'output', Package: 'p', Test: 'TestA', Output: 'quiet\n' },
      { Action: 'pass', Package: 'p', Test: 'TestA' },
      { Action: 'output', Package: 'p', Test: 'TestB', Output: '    p_test.go:6: old\n' },
      { Action: 'output', Package: 'p', Test: 'TestB', Output: '--- FAIL: TestB (0.00s)\n' },
      { Action: 'fail', Package: 'p', Test: 'TestB' },
      { Action: 'fail', Package: 'p' },
      { Action: 'fail', Package: 'q' },
    );
    expect(await play('go test ./...', `if (args[1] === '-json') ${prints(log, 1)}`)).toMatchObject({
      tests: ['passed p TestA', 'failed p TestB', 'failed q'],
      report: { diagnostics: [{ file: 'q/q.go', line: 3, column: 9, message: 'undefined: x' }] },
      output: 'q/q.go:3:9: undefined: x\n--- FAIL: TestB (0.00s)\n    p_test.go:6: old\n',
    });
  });

  it('cargo test, whose lock file is put back', async () => {
    const artifact = {
      reason: 'compiler-artifact',
      target: { src_path: 'src/lib.rs' },
      executable: 'target/a-1',
      filenames: ['target/a-1'],
    };
    const log = `${lines(artifact, { reason: 'build-finished', success: true })}
     Running unittests src/lib.rs (target/a-1)\ntest m::a ... ok\ntest m::b ... ignored\ntest result: ok. 1 passed; 0 failed`;
    const files = {
      'Cargo.lock': 'mine',
      'src/lib.rs': '',
      'src/m.rs': '',
      'target/a-1.d': 'src/lib.rs:\nsrc/m.rs:\n',
    };
    const run = await play('cargo test', writes(`'Cargo.lock'`, 'new') + prints(log), files);
    expect(run).toMatchObject({
      tests: ['passed src/lib.rs m::a', 'skipped src/lib.rs m::b'],
      report: { listsAllTests: true, compiledFiles: ['src/lib.rs', 'src/m.rs'] },
    });
    expect(readTree(run.root)['Cargo.lock']).toBe('mine');
  });

  it('Maven, without the reports of earlier runs', async () => {
    const report = (name) =>
      `<testsuite><testcase classname="a.${name}" name="t"><failure message="old"/></testcase></testsuite>`;
    const old = 'target/surefire-reports/TEST-Gone.xml';
    const script = `fs.utimesSync('${old}', 1, 1); ${writes(`'target/surefire-reports/TEST-A.xml'`, report('A'))}`;
    expect(await play('mvn -B test', script, { [old]: report('Gone') })).toMatchObject({
      result: 'failed',
      tests: ['failed a.A t'],
    });
  });

  it.each([
    [
      'mvn -B test-compile',
      '[ERROR] A.java:[3,9] cannot find symbol\n  symbol:   variable x',
      'A.java',
      'cannot find symbol: variable x',
    ],
    [
      'gradle testClasses',
      'A.java:3: error: cannot find symbol\n  x;\n  ^\n  symbol:   variable x',
      'A.java',
      'cannot find symbol: variable x',
    ],
    ['gradle testClasses', 'e: A.kt:3:9 Unresolved reference: x', 'A.kt', 'Unresolved reference: x'],
    ['make types', 'app:typecheck: a.ts(3,9): error TS2304: No x.', 'a.ts', 'TS2304: No x.'],
  ])('%s, for its errors', async (command, log, file, message) => {
    expect((await play(command, prints(log, 1))).report).toMatchObject({
      diagnostics: [{ file, line: 3, message }],
      isFullyCompiled: false,
    });
  });

  it('a wrapper, from its log', async () => {
    const log = 'test_a.py ..s  [ 50%]\ntest_b.py .F  [100%]\nFAILED test_b.py::test_x - assert 0';
    expect((await play('make test', prints(log, 2))).tests).toEqual(['passed test_a.py', 'failed test_b.py test_x']);
  });

  it('a runner that refuses an added option is done without', async () => {
    const script = `if (args.length > 0) { ${prints('error: unrecognized arguments: --junitxml=x', 4)} }`;
    expect((await play('pytest', script)).result).toBe('passed');
  });
});

it.skipIf(process.platform === 'win32')('a check gets no NO_COLOR, and may install nothing', async () => {
  const { output } = await play('pnpm test', 'console.log(JSON.stringify(process.env))');
  const env = JSON.parse(output);
  expect(env).toMatchObject({ pnpm_config_verify_deps_before_run: 'false', UV_NO_SYNC: '1' });
  expect([env.NO_COLOR, env.PATH.split(':')]).toEqual([
    process.env.NO_COLOR,
    expect.arrayContaining([path.dirname(process.execPath)]),
  ]);
});

it.each([
  ['vitest run', 'vitest run test/a.test.js'],
  ['npx jest --ci', 'npx jest --ci --runTestsByPath test/a.test.js'],
  ['node --import tsx --test test/*.test.js', 'node --import tsx --test test/a.test.js'],
  ['node --test unit/*.test.js', undefined],
  ['tsc && jest', undefined],
  ['TZ=UTC jest', undefined],
  ['jest --ci 2>&1', 'jest --ci --runTestsByPath test/a.test.js'],
  ['jest\ntsc', undefined],
  ['(jest)', undefined],
  ['jest &', undefined],
])('part of the suite of %j is run by %j', (test, command) => {
  const root = tempFolder({ 'package.json': JSON.stringify({ scripts: { test } }) });
  expect(narrowTo(root, { argv: ['npm', 'test'], folder: '.' }, ['test/a.test.js'])?.argv.join(' ')).toBe(command);
});
