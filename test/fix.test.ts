import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { git, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { CHECKOUT, connect, reforge } from './bins.ts';

const DEMO = path.join(CHECKOUT, 'fixtures/messy-shop');

function demo() {
  const files = git(DEMO, 'ls-files').split('\n');
  return tempRepo(Object.fromEntries(files.map((it) => [it, fs.readFileSync(path.join(DEMO, it), 'utf8')])));
}

const receipt = (root) => execFileSync(process.execPath, ['web/src/main.js'], { cwd: root, encoding: 'utf8' });

test('shows the plan, and writes nothing', () => {
  const root = demo();
  const { status, stdout } = reforge(['fix', root]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Fixes \(3\)\n.*Health: 67\.7\. Add --apply/s)]);
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});

test('--commit makes the demo healthy, as the README shows, and it prints the same', () => {
  const root = demo();
  const before = receipt(root);
  const { status, stdout, stderr } = reforge(['fix', root, '--commit']);
  const shown = /```text\n(.*?)```/s.exec(fs.readFileSync(path.join(CHECKOUT, 'README.md'), 'utf8'))[1];
  const commits = (report) => report.match(/(?<=^ {2}[\da-f]{8} {2}).*/gm);
  expect([status, commits(stdout), stdout.split('\n').at(-2)]).toEqual([0, commits(shown), shown.split('\n').at(-2)]);
  expect(stderr).toMatch(/^done: Remove /);
  expect([receipt(root), git(root, 'status', '--porcelain')]).toEqual([before, '']);
  expect(reforge(['check', root, '--fail-on', 'all']).status).toBe(0);
  expect(reforge(['fix', root, '--commit']).stdout).toContain('Made no fix.');
});

test('an agent gets there by making the calls that plan_fixes gives', async () => {
  const root = demo();
  const { client, call } = await connect(['--root', root]);
  for (const fix of (await call('plan_fixes', {})).fixes)
    expect(await call(fix.tool, fix.arguments)).toMatchObject({ applied: true });
  expect(await call('plan_fixes', {})).toMatchObject({ score: 100 });
  await client.close();
});

test.each([
  [['--only', 'typos'], 'is no kind of fix'],
  [['--apply', '--path', 'nowhere'], 'PATH_NOT_FOUND'],
  [['--apply', '--test-command', 'make'], 'COMMAND_NOT_ALLOWED'],
])('could not run with %s', (args, error) => {
  const root = demo();
  const { status, stderr } = reforge(['fix', root, ...args]);
  expect([status, stderr, git(root, 'status', '--porcelain')]).toEqual([2, expect.stringContaining(error), '']);
});
