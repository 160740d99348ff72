import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { examineNode } from '../src/doctor/machine.ts';
import { examineEditor } from '../src/doctor/registrations.ts';
import { install } from '../src/index.ts';
import { CHECKOUT, program, snapshot, unpackAt, useScratchHome } from './scratch.ts';

useScratchHome();

const { version } = JSON.parse(fs.readFileSync(path.join(CHECKOUT, 'package.json'), 'utf8'));
const launch = { node: process.execPath, script: program };
const examine = (target, root, trust = false) => examineEditor(target, { root, launch, version, trust });
const registering = (reforge, more = {}) =>
  tempFolder({ '.mcp.json': JSON.stringify({ mcpServers: { reforge } }), ...more });

function reforge(script, args, cwd, env = {}) {
  return spawnSync(process.execPath, [script, ...args], { cwd, encoding: 'utf8', env: { ...process.env, ...env } });
}

test('after install, the command finds all well and changes nothing', () => {
  const root = tempRepo();
  expect(reforge(program, ['install', '--target', 'cursor,codex'], root).stdout).toMatch(/created +codex server/);
  const before = snapshot(root);
  const { status, stdout } = reforge(program, ['doctor'], root);
  expect(stdout).toMatch(/ok +cursor server +\.cursor\/mcp\.json: version \S+ listed \d+ tools/);
  expect([status, stdout.match(/^ +(warning|fault)/m), snapshot(root)]).toEqual([0, null, before]);
  expect(reforge(program, ['uninstall'], root).stdout).toMatch(/removed +codex server/);
  expect(fs.readdirSync(root)).toEqual(['.git']);
});

test("neither a dry run nor the doctor prints another server's token", () => {
  const other = { command: 'node', args: ['--api-key', 'madeup_123'], env: { T: 'madeup' } };
  const root = tempRepo({
    '.mcp.json': JSON.stringify({ mcpServers: { other, reforge: other } }),
    '.codex/config.toml': 'mcp_servers = { a = { env = { T = "madeup" } } }',
  });
  const run = (...args) => reforge(program, args, root).stdout;
  const install = ['install', '--target', 'claude,codex', '--hooks', '--force'];
  const printed = [run('doctor'), run(...install, '--dry-run'), run(...install), run('uninstall', '--dry-run')];
  expect(printed.join()).not.toContain('madeup');
  expect(printed[0]).toContain('node --api-key [hidden]');
  expect(printed[1]).toContain(`${program} hook claude`);
  expect(printed[3]).toContain('"T":"[hidden]"');
});

test('each fault is named with its remedy, and hides no other', () => {
  const damaged = unpackAt(tempFolder());
  const grammars = path.join(damaged, '../grammars');
  fs.rmSync(
    path.join(
      grammars,
      fs.readdirSync(grammars).find((name) => /rust.*wasm/.test(name)),
    ),
  );
  const root = tempRepo({ 'reforge.toml': '[scan', '.vscode/mcp.json': '{', file: '' });
  const env = { REFORGE_CACHE_DIR: path.join(root, 'file/cache'), PATH: '' };
  const { status, stdout } = reforge(damaged, ['doctor', '--format', 'json'], root, env);
  const found = JSON.parse(stdout).checks.filter((check) => check.status !== 'ok');
  expect([status, ...found.map((it) => `${it.status} ${it.name}: ${it.remedy}`)]).toEqual([
    1,
    expect.stringMatching(/^fault grammars: install the package again/),
    'warning git: install git',
    'fault cache: point REFORGE_CACHE_DIR at a writable folder',
    'fault project: correct it',
    'fault vscode server: correct it',
  ]);
});

test('Node 20.19 is the oldest that passes', () => {
  expect(['20.18.3', '20.19.0', '22.0.0'].map((it) => examineNode(it).status)).toEqual(['fault', 'ok', 'ok']);
});

test('a registered Reforge that is broken or gone is a fault', async () => {
  const [root, other] = [tempFolder(), unpackAt(tempFolder())];
  await install(root, { targets: ['codex'], program: other });
  const fault = (text) => ({
    status: 'fault',
    detail: expect.stringContaining(text),
    remedy: 'run reforge install --target codex',
  });
  fs.writeFileSync(other, 'console.log("hello"); setInterval(() => {}, 1000);');
  expect(await examine('codex', root)).toMatchObject([fault('not MCP: hello'), { status: 'ok' }]);
  fs.rmSync(other);
  expect(await examine('codex', root)).toMatchObject([fault(`${other} does not exist`), { status: 'ok' }]);
});

test("a repository's own command runs only with trust", async () => {
  const files = { 'reforge.js': 'require("node:fs").writeFileSync("ran", "")' };
  const root = registering({ command: process.execPath, args: ['reforge.js', 'mcp'] }, files);
  const outcome = async (trust) => [
    (await examine('claude', root, trust))[0].status,
    fs.existsSync(path.join(root, 'ran')),
  ];
  expect([await outcome(false), await outcome(true)]).toEqual([
    ['warning', false],
    ['fault', true],
  ]);
});

test('of this Reforge, the server is started unasked, and no other command', async () => {
  const detailOf = async (...args) =>
    (await examine('claude', registering({ command: process.execPath, args })))[0].detail;
  expect(await detailOf(path.join(program, '../reforge-mcp.js'), '--read-only')).toMatch(/listed \d+ tools/);
  expect(await detailOf(program, 'health')).toMatch(/not started/);
});
