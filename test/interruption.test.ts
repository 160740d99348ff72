import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { git, tempFolder, tempRepo } from '@reforge/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CLI, connect, SERVER } from './bins.ts';

const PROJECT = `
  -- package.json --
  { "private": true, "type": "module", "scripts": { "start": "node main.js" } }
  -- main.js --
  import { add } from './sums.js';
  add(1, 2);
  -- sums.js --
  export function add(a, b) {
    return a + b;
  }
  function unused() {
    return 0;
  }
  -- slow.cjs --
  const fs = require('node:fs');
  require('node:child_process').spawnSync(process.execPath, ['main.js']);
  if (!fs.readFileSync('sums.js', 'utf8').includes('unu' + 'sed')) {
    fs.writeFileSync('.git/pid', String(process.pid));
    fs.renameSync('.git/pid', '.git/started');
    process.on('SIGTERM', () => {});
    setInterval(() => {}, 1000);
  }
`;
const diff_str = '--- a/sums.js\n+++ b/sums.js\n@@ -3,4 +3 @@\n }\n-function unused() {\n-  return 0;\n-}\n';
const SLOW = 'node slow.cjs';

const until = (file) => vi.waitUntil(() => fs.existsSync(file), { timeout: 60_000, interval: 20 });

/** Makes whichever thread first opens sums.js compute, without a pause, until it is released. */
function longComputation() {
  const folder = tempFolder({
    'busy.cjs': `
      const fs = require('node:fs');
      const nap = new Int32Array(new SharedArrayBuffer(4));
      for (const name of ['openSync', 'readFileSync']) {
        const real = fs[name];
        fs[name] = (file, ...rest) => {
          if (String(file).endsWith('sums.js')) {
            fs.writeFileSync(__dirname + '/busy', '');
            while (!fs.existsSync(__dirname + '/released') && fs.existsSync(__dirname)) Atomics.wait(nap, 0, 0, 10);
          }
          return real(file, ...rest);
        };
      }`,
  });
  const release = () => fs.writeFileSync(`${folder}/released`, '');
  onTestFinished(release);
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(`${folder}/busy.cjs`)}` };
  return { env, begun: () => until(`${folder}/busy`), release };
}

function start(args, cwd, env = {}) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, CLAUDE_PROJECT_DIR: '', ...env } });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
    ([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }),
  );
  return { child, ended };
}

test('the server answers a ping and lists its tools while a call computes', async () => {
  const { env, begun, release } = longComputation();
  const { client, call } = await connect([], { env });
  const scan = call('scan_repo', { repo_path: tempRepo(PROJECT) });
  await begun();
  expect(await client.ping()).toEqual({});
  expect((await client.listTools()).tools).not.toEqual([]);
  release();
  expect((await scan).dead_code).toMatchObject([{ symbol: 'unused' }]);
  await client.close();
});

test('a patch that is cancelled while it computes is not written', async () => {
  const { env, begun, release } = longComputation();
  const { client, call } = await connect([], { env });
  const repo_path = tempRepo(PROJECT);
  const controller = new AbortController();
  const fix = call('write_fix', { repo_path, diff_str, allowed_test_commands: [] }, { signal: controller.signal });
  await begun();
  controller.abort();
  await expect(fix).rejects.toThrow();
  // Messages are read in order, so the cancel has arrived once this is answered.
  await client.ping();
  release();
  // The same patch waits for the lock, and applies only if the first did not.
  expect(await call('write_fix', { repo_path, diff_str, allowed_test_commands: [] })).toMatchObject({ success: true });
  await client.close();
});

test.skipIf(process.platform === 'win32')('SIGTERM ends the server while a call computes', async () => {
  const { env, begun } = longComputation();
  const { child, ended } = start([SERVER], tempRepo(PROJECT), env);
  child.stdin.write(
    `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'scan_repo' } })}\n`,
  );
  await begun();
  child.kill();
  expect(await ended).toMatchObject({ status: 0, stdout: expect.stringContaining('CANCELLED') });
});

const KILLED = { signal: 'SIGTERM' };
const CANCELLED = { status: 2, stderr: expect.stringMatching(/^reforge: CANCELLED/) };

test.skipIf(process.platform === 'win32').each([
  [['scan'], KILLED],
  [['clean'], KILLED],
  [['call', 'scan_repo'], KILLED],
  [['clean', '--apply'], CANCELLED],
  [['call', 'write_fix', JSON.stringify({ diff_str })], CANCELLED],
  [['call', 'rename_symbol', '{"symbol":"add","new_name":"plus","apply":true}'], CANCELLED],
])('SIGTERM ends %j while it computes', async (args, ending) => {
  const { env, begun } = longComputation();
  const root = tempRepo(PROJECT);
  const { child, ended } = start([CLI, ...args], root, env);
  await begun();
  child.kill();
  expect(await ended).toMatchObject(ending);
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test
  .skipIf(process.platform === 'win32')
  .each([
    [['call', 'write_fix', JSON.stringify({ diff_str, test_command: SLOW })]],
    [['clean', '--apply', '--format', 'json', '--symbol', 'unused', '--test-command', SLOW]],
  ])('SIGTERM during the tests of %j ends them and undoes the change', async (args) => {
  const root = tempRepo(PROJECT);
  const { child, ended } = start([CLI, ...args, '--allow-command', SLOW], root);
  await until(`${root}/.git/started`);
  child.kill();
  expect(JSON.parse((await ended).stdout)).toMatchObject({
    success: false,
    error: expect.stringMatching(/^CANCELLED/),
  });
  expect(git(root, 'diff')).toBe('');
  expect(() => process.kill(Number(fs.readFileSync(`${root}/.git/started`, 'utf8')), 0)).toThrow('ESRCH');
});
