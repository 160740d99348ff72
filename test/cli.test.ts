import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { tempFolder, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { CHECKOUT, CLI, reforge } from './bins.ts';

const DEMO = path.join(CHECKOUT, 'fixtures/messy-shop');
const ESCAPE = '\x1b';

function demo() {
  const root = tempFolder();
  fs.cpSync(DEMO, root, { recursive: true });
  return root;
}

test("the demo's report is the one in its README", () => {
  const [, report] = fs.readFileSync(`${DEMO}/README.md`, 'utf8').match(/^```text\n(.*?)^```/ms);
  expect(reforge(['scan'], { cwd: DEMO })).toEqual({ status: 0, stderr: '', stdout: `${DEMO}\n${report}` });
});

test('a report says how many findings its limit hides', () => {
  expect(reforge(['scan', demo(), '--limit', '1']).stdout).toMatch(/^Dead code \(4\)\n.*\n {2}… 3 more/m);
});

test('a report counts what it leaves out, until that is asked for', () => {
  const root = tempFolder({
    'package.json': '{ "name": "pad", "version": "1.0.0", "main": "index.js" }',
    'index.js': 'export function pad() {}\n',
  });
  expect(reforge(['scan', root]).stdout).toMatch(/^Hidden\n {2}1 {2}symbols of a library's API/m);
  expect(reforge(['scan', root, '--min-confidence', 'low']).stdout).not.toContain('Hidden');
});

test('health is added to the history, unless told not to', () => {
  const root = demo();
  expect(reforge(['health', root, '--no-save']).stdout).toMatch(
    /^Health: \d+\.\d of 100\n\n( +-?\d.*\n( {6}\+\d.*\n)*){5}$/m,
  );
  const { score } = JSON.parse(reforge(['health', root, '--format', 'json']).stdout);
  const { health_history } = JSON.parse(fs.readFileSync(`${root}/reforge-state.json`, 'utf8'));
  expect(health_history).toMatchObject([{ score }]);
});

test("scan as JSON is scan_repo's uncut result", () => {
  const root = demo();
  const scan = reforge(['scan', root, '--format', 'json']);
  expect(scan).toEqual(reforge(['call', 'scan_repo', '{"max_tokens": 0}'], { cwd: root }));
  expect(JSON.parse(scan.stdout).root).toBe(root);
});

test('colour can be forced in a pipe, but not past NO_COLOR', () => {
  const isColoured = (env) => reforge(['scan', tempFolder()], { env }).stdout.includes(ESCAPE);
  expect([{ FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(isColoured)).toEqual([true, false]);
});

test.skipIf(process.platform === 'win32')('control characters in a file name reach no terminal', () => {
  const file = `a${ESCAPE}[2J\u009b\n\u202e.rb`;
  const root = tempFolder({ [file]: 'puts 1\n' });
  const spelled = 'a\\u001b[2J\\u009b\\u000a\\u202e.rb';
  expect(reforge(['scan', root]).stdout).toContain(spelled);
  expect(reforge(['scan', path.join(root, file)]).stderr).toContain(spelled);
  const json = reforge(['scan', root, '--format', 'json']).stdout;
  expect(json).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json).incomplete[0].file).toBe(file);
});

test('a reader that closes the pipe is no error', async () => {
  const child = spawn(process.execPath, [CLI, 'scan', tempFolder()]);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

test.each([
  [['scan', 'gone'], /^reforge: ROOT_NOT_FOUND: gone does not exist/],
  [['scan', '--format', 'xml'], /Allowed choices are text, json/],
  [['scna'], /Did you mean scan/],
  [['call', 'scan_repo', '{'], /^reforge: BAD_ARGUMENT: the arguments are not JSON/],
  [['call', 'scan'], /^reforge: UNKNOWN_TOOL/],
  [['mcp', '--rot'], /unknown option '--rot'/],
])('%j cannot run', (args, message) => {
  expect(reforge(args, { cwd: tempFolder() })).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('call exits with 1 for a patch that fails its tests, and 2 for one that is refused', () => {
  const root = tempRepo({ 'a.js': 'process.exit(0);\n' });
  const diff_str = '--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-process.exit(0);\n+process.exit(1);\n';
  const input = JSON.stringify({ diff_str, test_command: 'node a.js', background: true });
  const fix = (...flags) => reforge(['call', 'write_fix', '-', '--root', root, ...flags], { input });
  const failed = fix('--allow-command', 'node a.js');
  expect([failed.status, JSON.parse(failed.stdout).rolled_back]).toEqual([1, true]);
  const refused = fix();
  expect([refused.status, JSON.parse(refused.stdout).error]).toEqual([
    2,
    expect.stringMatching(/^COMMAND_NOT_ALLOWED/),
  ]);
});
