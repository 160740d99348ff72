import { git, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { reforge } from './bins.ts';

const project = (test) =>
  tempRepo({
    'package.json': JSON.stringify({ private: true, main: 'main.js', scripts: { test } }),
    'main.js': "function spare() {\n  return '\x1b[2J';\n}\n\nconsole.log('started');\n",
  });

test('shows the plan, writes nothing, and keeps control characters from the terminal', () => {
  const root = project('node main.js');
  const { status, stdout } = reforge(['clean', root]);
  expect(status).toBe(0);
  expect(stdout).toContain("-function spare() {\n-  return '\\u001b[2J';");
  expect(stdout).toMatch(/This would remove 4 lines from 1 file\. Add --apply/);
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});

test('--commit ends with the health before and after', () => {
  const root = project('node main.js');
  const { status, stdout } = reforge(['clean', root, '--commit']);
  expect(stdout).toMatch(/Removed 4 lines from 1 file, verified\.\nHealth: [\d.]+ before, 100\.0 after\.\n$/);
  expect([status, git(root, 'log', '-1', '--format=%s'), git(root, 'status', '--porcelain')]).toEqual([
    0,
    'refactor: remove unused spare',
    '',
  ]);
});

test('says what failed before, and that the change is not verified', () => {
  const { status, stdout } = reforge(['clean', project('node missing.js'), '--apply']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/Failing before the change too.*npm test.*not verified/s),
  ]);
});

test('could not run, if the named command is not allowed', () => {
  const { status, stderr } = reforge(['clean', project('node main.js'), '--apply', '--test-command', 'make']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('COMMAND_NOT_ALLOWED')]);
});
