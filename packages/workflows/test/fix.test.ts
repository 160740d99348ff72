import fs from 'node:fs';
import path from 'node:path';
import { readMemory } from '@reforge/state/internal';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { writeFix } from '../src/index.ts';

const edit = (file, from, to) => `--- a/${file}\n+++ b/${file}\n@@ -1 +1 @@\n-${from}\n+${to}\n`;
const read = (root, file) => fs.readFileSync(path.join(root, file), 'utf8');
const fixLog = (root) => readMemory(root, 'fix_log').value ?? [];

const CHECK = `const text = require('fs').readFileSync('f.js', 'utf8');
  console.log('saw', text.trim());
  if (text.includes('bad')) process.exit(1);
  globalThis.a = globalThis.b = 1;
  require('./f.js');`;
const checked = { testCommand: 'node check.cjs' };
const context = { allowedCommands: ['node check.cjs'] };
const project = (more) => tempRepo({ 'f.js': 'a\n', 'check.cjs': CHECK, ...more });

describe('writeFix', () => {
  it('keeps and logs a patch whose tests pass', async () => {
    const root = project();
    expect(await writeFix(root, { diff: edit('f.js', 'a', 'b'), ...checked }, context)).toEqual({
      success: true,
      error: null,
      validation: { assessment: 'GO', summary: expect.stringContaining('No fault') },
      verified: true,
      verification: [{ file: 'f.js', by: 'tests' }],
      failing_before: [],
      test_output: 'saw b\n',
      rolled_back: false,
      backup: null,
      git_state: 'clean',
      files: ['f.js'],
      tests: [{ command: 'node check.cjs', folder: '.', result: 'passed' }],
    });
    expect(fixLog(root)).toMatchObject([{ message: 'modified f.js', file: 'f.js', verified: true }]);
    expect(git(root, 'status', '--short')).toBe(' M f.js');
  });

  it('gives uncommitted work back when the tests fail, and logs nothing', async () => {
    const root = project();
    writeFiles(root, { 'f.js': 'a\r\nmy day' });
    expect(await writeFix(root, { diff: edit('f.js', 'a', 'bad'), ...checked }, context)).toMatchObject({
      success: false,
      error: expect.stringContaining('TESTS_FAILED: node check.cjs exited with status 1'),
      verified: false,
      test_output: 'saw bad\r\nmy day\n',
      rolled_back: true,
      backup: null,
      git_state: 'modified',
    });
    expect([read(root, 'f.js'), fixLog(root)]).toEqual(['a\r\nmy day', []]);
  });

  it('names the backups of what git does not hold, and hides them from git', async () => {
    const root = project({ '.gitignore': '.env\n' });
    writeFiles(root, { '.env': 'a\n', 'new.js': 'a\n' });
    const diff = ['f.js', '.env', 'new.js'].map((file) => edit(file, 'a', 'b')).join('');
    expect(await writeFix(root, { diff })).toMatchObject({
      backup: expect.stringMatching(/backups\/.*\/\.env$/),
      backups: [expect.stringMatching(/\.env$/), 'new.js.reforge-bak'],
      git_state: 'untracked',
    });
    expect(git(root, 'status', '--short')).toBe(' M f.js\n?? new.js');
  });

  it('says that a change is unverified when no test ran', async () => {
    const root = tempFolder({ 'f.js': 'a\n' });
    expect(await writeFix(root, { diff: '@@\n-a\n+b\n', filePath: path.join(root, 'f.js') })).toMatchObject({
      success: true,
      verified: false,
      git_state: 'no_repo',
      backup: 'f.js.reforge-bak',
      warnings: [expect.stringContaining('The change is unverified')],
    });
  });

  it('does not take a run of no tests for proof', async () => {
    const root = project({ 'check.cjs': 'console.log("Ran 0 tests in 0.000s")' });
    expect(await writeFix(root, { diff: edit('f.js', 'a', 'b'), ...checked }, context)).toMatchObject({
      success: true,
      verified: false,
      warnings: ['The change is unverified: no passing test loads f.js; node check.cjs ran no tests.'],
    });
  });

  it('writes nothing at all on a dry run, which a read-only server allows', async () => {
    const root = project();
    const exclude = read(root, '.git/info/exclude');
    const result = await writeFix(
      root,
      { diff: edit('f.js', 'a', 'b'), ...checked, dryRun: true },
      { ...context, readOnly: true },
    );
    expect(result).toMatchObject({ success: true, dry_run: true, verified: false, tests: [{ result: 'planned' }] });
    expect([git(root, 'status', '--short', '--ignored'), read(root, '.git/info/exclude')]).toEqual(['', exclude]);
  });

  it('takes its timeout from reforge.toml', async () => {
    const root = project({
      'reforge.toml': '[fix]\ntest_timeout_seconds = 1\n',
      'check.cjs': 'setInterval(() => {}, 99)',
    });
    expect(await writeFix(root, { diff: edit('f.js', 'a', 'b'), ...checked }, context)).toMatchObject({
      error: expect.stringContaining('TESTS_TIMED_OUT: node check.cjs did not finish in 1 s'),
      rolled_back: true,
    });
  });

  it.each([
    ['a command that the repository grants itself', checked, {}, 'COMMAND_NOT_ALLOWED'],
    [
      'a command that the caller grants itself',
      { ...checked, allowedTestCommands: ['node'] },
      {},
      'COMMAND_NOT_ALLOWED',
    ],
    ['a stale diff', { diff: edit('f.js', 'x', 'y') }, {}, 'HUNK_MISMATCH'],
    ['a path outside the root', { filePath: '../f.js' }, {}, 'OUTSIDE_ROOT'],
    ['a read-only server', {}, { readOnly: true }, 'READ_ONLY'],
  ])('answers %s with a refusal', async (_, args, settings, code) => {
    const root = project({ 'reforge.toml': '[fix]\ntest_commands = ["node check.cjs"]\n' });
    const result = await writeFix(root, { diff: edit('f.js', 'a', 'b'), ...args }, settings);
    expect(result).toMatchObject({ success: false, error: expect.stringContaining(code), rolled_back: false });
    expect(git(root, 'status', '--short', '--ignored')).toBe('');
  });

  it('gives the state of the named file with a refusal', async () => {
    const root = project();
    writeFiles(root, { 'f.js': 'my day\n' });
    expect(await writeFix(root, { diff: edit('f.js', 'a', 'b'), filePath: 'f.js' })).toMatchObject({
      error: expect.stringContaining('HUNK_MISMATCH'),
      git_state: 'modified',
    });
    expect((await writeFix(root, { diff: edit('f.js', 'a', 'b'), filePath: '../f.js' })).git_state).toBeNull();
  });

  it('answers a missing root with a refusal', async () => {
    expect((await writeFix(path.join(tempFolder(), 'none'), { diff: '' })).error).toContain('ROOT_NOT_FOUND');
  });
});

describe('with no test_command', () => {
  const tested = (folder) => ({
    [`${folder}/package.json`]: JSON.stringify({ name: folder, scripts: { test: 'node check.cjs' } }),
    [`${folder}/check.cjs`]: CHECK,
    [`${folder}/f.js`]: 'a\n',
  });
  const monorepo = () => tempRepo({ ...tested('api'), ...tested('web'), 'web/tool.py': 'a\n' });

  it("runs each changed subproject's own tests in its folder, and undoes all if one fails", async () => {
    const root = monorepo();
    expect(await writeFix(root, { diff: edit('api/f.js', 'a', 'b') + edit('web/f.js', 'a', 'bad') })).toMatchObject({
      rolled_back: true,
      test_output: expect.stringMatching(/^api\$ npm test\n.*saw b\n.*web\$ npm test\n.*saw bad\n/s),
      tests: [
        { command: 'npm test', folder: 'api', result: 'passed' },
        { command: 'npm test', folder: 'web', result: 'failed' },
      ],
    });
    expect(git(root, 'status', '--short')).toBe('');
  });

  it("runs no other language's tests for a component", async () => {
    const root = tempRepo({
      ...tested('web'),
      'web/go.mod': 'module web\n',
      'web/a_test.go': '',
      'web/a.astro': 'a\n',
    });
    const { tests } = await writeFix(root, { diff: edit('web/a.astro', 'a', 'b') });
    expect(tests.map(({ command }) => command)).toEqual(['npm test']);
  });

  it("tests a Python project's own source with its own interpreter", async () => {
    const root = tempRepo({
      'lib/pyproject.toml': '[project]\nname = "calc"\n',
      'lib/src/calc/__init__.py': 'a\n',
      'lib/tests/test_calc.py': '',
    });
    writeFiles(root, { '.venv/bin/python': '#!/bin/sh\necho "$* in $PYTHONPATH"\n' });
    fs.chmodSync(path.join(root, '.venv/bin/python'), 0o755);
    expect(await writeFix(root, { diff: edit('lib/src/calc/__init__.py', 'a', 'b') })).toMatchObject({
      test_output: expect.stringMatching(`^-m pytest .* in ${root}/lib/src`),
      tests: [{ command: '../.venv/bin/python -m pytest', folder: 'lib', result: 'passed' }],
    });
  });

  it("does not count another language's tests as proof", async () => {
    expect(
      await writeFix(monorepo(), { diff: edit('api/f.js', 'a', 'b') + edit('web/tool.py', 'a', 'b') }),
    ).toMatchObject({
      success: true,
      verified: false,
      tests: [{ folder: 'api', result: 'passed' }],
      warnings: [
        'The change is partly unverified: no passing test loads web/tool.py; no test_command was given, and none was found for web/tool.py.',
      ],
    });
  });

  it.each([
    [[], 'no test command is allowed for this call'],
    [['pytest'], '"npm test" is not among the commands allowed for this call'],
  ])('runs nothing outside %j', async (allowedTestCommands, reason) => {
    expect(await writeFix(monorepo(), { diff: edit('api/f.js', 'a', 'bad'), allowedTestCommands })).toMatchObject({
      success: true,
      test_output: '',
      warnings: [`The change is unverified: no passing test loads api/f.js; ${reason}.`],
    });
  });
});
