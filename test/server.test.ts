import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { git, tempFolder, tempRepo } from '@reforge/testkit';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { CLI, connect, SERVER } from './bins.ts';

const PROJECT = `
  -- package.json --
  { "private": true, "type": "module", "scripts": { "start": "node main.js" } }
  -- main.js --
  import { add } from './sums.js';
  if (add(1, 2) !== 3) throw new Error('add is broken');
  -- sums.js --
  export function add(a, b) {
    return a + b;
  }
  function unused() {
    return 0;
  }
  -- slow.cjs --
  require('node:fs').writeFileSync('started', '');
  setInterval(() => require('node:fs').existsSync('release') && process.exit(), 20);
`;
const REMOVE_UNUSED = '--- a/sums.js\n+++ b/sums.js\n@@ -3,4 +3 @@\n }\n-function unused() {\n-  return 0;\n-}\n';
const BREAK_ADD = '--- a/sums.js\n+++ b/sums.js\n@@ -2 +2 @@\n-  return a + b;\n+  return a - b;\n';
const SLOW_FIX = { diff_str: BREAK_ADD, test_command: 'node slow.cjs' };
const ALLOW = ['--allow-command', 'node main.js', '--allow-command', 'node slow.cjs'];

const sums = (root) => fs.readFileSync(`${root}/sums.js`, 'utf8');
const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 20 });
const testsStart = (root) => until(() => fs.existsSync(`${root}/started`));

let server: Awaited<ReturnType<typeof connect>>;
beforeAll(async () => {
  server = await connect(ALLOW);
});
afterAll(() => server.client.close());

test('a patch is validated by itself, and the work tree against HEAD', async () => {
  const root = tempRepo(PROJECT);
  const diff_str =
    '--- a/sums.js\n+++ b/sums.js\n@@ -1 +1 @@\n-export function add(a, b) {\n+export function plus(a, b) {\n';
  const broken = { assessment: 'STOP', broken_imports: [{ file: 'main.js', line: 1, renamed_to: 'plus' }] };
  const fix = (args) => server.call('write_fix', { repo_path: root, allowed_test_commands: [], ...args });
  expect((await fix({ diff_str, dry_run: true })).validation).toMatchObject(broken);
  expect(await server.call('validate_change', { repo_path: root })).toMatchObject({ assessment: 'GO' });
  expect(await fix({ diff_str })).toMatchObject({ success: true, validation: broken });
  expect((await fix({ diff_str: REMOVE_UNUSED })).validation).toEqual({
    assessment: 'GO',
    summary: expect.any(String),
  });
  expect(await server.call('validate_change', { repo_path: root })).toMatchObject(broken);
});

test('the instructions are short, and they and the prompts name only tools that exist', async () => {
  const { client } = server;
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(['clean_up', 'first_look']);
  const replies = await Promise.all(prompts.map(({ name }) => client.getPrompt({ name, arguments: { path: 'src' } })));
  const texts = replies.map(({ messages }) => messages[0].content.text);
  expect(texts[0]).toContain('"src"');
  expect(client.getInstructions().length).toBeLessThan(2000);
  const named = [client.getInstructions(), ...texts].join().match(/(?<=(?:[Cc]all|then|use|with) )[a-z]+_[a-z_]+/g);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
  await expect(client.getPrompt({ name: 'other' })).rejects.toThrow('UNKNOWN_PROMPT');
});

test('an agent scans, reads, fixes, commits, and gets a score and a changelog', async () => {
  const root = tempRepo(PROJECT);
  const call = (name, args = {}) => server.call(name, { repo_path: root, ...args });
  const before = await call('get_health_score');

  const { dead_code } = await call('scan_repo');
  expect(dead_code).toMatchObject([{ symbol: 'unused', file: 'sums.js', line: 4, end_line: 6, confidence: 'high' }]);
  const chunk = await call('get_chunk', { file_path: 'sums.js', start_line: 4, end_line: 6 });
  expect(chunk).toMatchObject({ root, language: 'javascript', start_line: 4, end_line: 6, total_lines: 6 });
  expect(chunk.source.trimEnd()).toBe('function unused() {\n  return 0;\n}');

  const original = sums(root);
  const broken = await call('write_fix', { diff_str: BREAK_ADD, test_command: 'node main.js' });
  expect(broken).toMatchObject({ success: false, rolled_back: true, test_output: expect.stringMatching(/is broken/) });
  expect(sums(root)).toBe(original);

  const fixed = await call('write_fix', { diff_str: REMOVE_UNUSED, test_command: 'node main.js' });
  expect(fixed).toMatchObject({ success: true, error: null, rolled_back: false, git_state: 'clean' });
  expect(sums(root)).toBe('export function add(a, b) {\n  return a + b;\n}\n');

  const commit = await call('git_commit', { files: ['sums.js'], message: 'Remove unused' });
  const commit_hash = git(root, 'rev-parse', 'HEAD');
  expect(commit).toMatchObject({ success: true, commit_hash, branch: 'main', files_committed: ['sums.js'] });

  const after = await call('get_health_score');
  expect(after.score).toBeGreaterThan(before.score);
  expect(await call('generate_changelog')).toEqual({ root, success: true, path: 'REFORGE_CHANGES.md' });
  const changelog = fs.readFileSync(`${root}/REFORGE_CHANGES.md`, 'utf8');
  expect(changelog).toContain('Remove unused');
  expect(changelog).toContain(after.score.toFixed(1));
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('`reforge mcp` lists the tools without touching the cache', async () => {
  const cache = tempFolder();
  const { client } = await connect(['mcp'], { bin: CLI, cwd: tempRepo(PROJECT), env: { REFORGE_CACHE_DIR: cache } });
  expect(await client.listTools()).toEqual(await server.client.listTools());
  expect(client.getInstructions().length).toBeLessThan(2000);
  await client.close();
  expect(fs.readdirSync(cache)).toEqual([]);
});

test('a bad call is an error of text alone', async () => {
  expect(await server.client.callTool({ name: 'read_memory', arguments: {} })).toEqual({
    isError: true,
    content: [{ type: 'text', text: 'BAD_ARGUMENT: key is required; call read_memory(key, repo_path?, max_tokens?)' }],
  });
});

test('progress only rises', async () => {
  const seen = [];
  const onprogress = ({ progress }) => seen.push(progress);
  // Enough that no cache has seen it, and that some of the progress comes well before the reply.
  const files = Array.from({ length: 200 }, (_, at) => [`step${at}.js`, `step(${at});\n`.repeat(400)]);
  await server.call('scan_repo', { repo_path: tempRepo(Object.fromEntries(files)) }, { onprogress });
  expect(seen).not.toEqual([]);
  expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
});

test('progress goes on through a second run of a check that is shorter than the first', async () => {
  const root = tempRepo({
    'package.json': '{ "private": true, "scripts": { "test": "node check.js" } }',
    'pay.js': 'function pay() {}\npay();\n',
    'check.js': `const fs = require('fs');
      if (!fs.existsSync('.git/ran')) setTimeout(() => fs.writeFileSync('.git/ran', ''), 3000);`,
  });
  const seen = [];
  const onprogress = ({ message }) => message === 'running npm test' && seen.push(fs.existsSync(`${root}/.git/ran`));
  const args = { repo_path: root, symbol: 'pay', new_name: 'charge', apply: true };
  expect(await server.call('rename_symbol', args, { onprogress })).toMatchObject({ applied: true });
  expect(new Set(seen)).toEqual(new Set([false, true]));
});

test('a background fix is reported to readers while it runs, and collected afterwards', async () => {
  const root = tempRepo(PROJECT);
  const { handle } = await server.call('write_fix', { repo_path: root, ...SLOW_FIX, background: true });
  await testsStart(root);
  expect(await server.call('read_more', { handle })).toMatchObject({ root, status: 'running' });
  expect((await server.call('scan_repo', { repo_path: root })).pending_patch).toMatchObject({
    files: ['sums.js'],
    running: true,
  });
  fs.writeFileSync(`${root}/release`, '');
  const outcome = await server.call('read_more', { handle, wait_seconds: 50 });
  expect(outcome).toMatchObject({ root, status: 'done', success: true });
});

test('cancelling a fix undoes it', async () => {
  const root = tempRepo(PROJECT);
  const original = sums(root);
  const controller = new AbortController();
  const fixing = server.call('write_fix', { repo_path: root, ...SLOW_FIX }, { signal: controller.signal });
  await testsStart(root);
  expect(sums(root)).not.toBe(original);
  controller.abort();
  await expect(fixing).rejects.toThrow();
  await until(() => sums(root) === original);
});

test.each([
  ['closes stdin', (child) => child.stdin.end()],
  ['sends SIGTERM', (child) => child.kill()],
])('when its client %s, the server undoes a running fix and exits', async (_, leave) => {
  const root = tempRepo(PROJECT);
  const original = sums(root);
  const child = spawn(process.execPath, [SERVER, '--root', root, ...ALLOW]);
  const params = { name: 'write_fix', arguments: { ...SLOW_FIX, background: true } };
  child.stdin.write(`not JSON\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await testsStart(root);
  leave(child);
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(sums(root)).toBe(original);
});
