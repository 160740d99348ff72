import fs from 'node:fs';
import path from 'node:path';
import { parseToml } from '@reforge/state/internal';
import { tempFolder, writeFiles } from '@reforge/testkit';
import { parse } from 'jsonc-parser';
import { describe, expect, test, vi } from 'vitest';
import { partsOf } from '../src/editors.ts';
import { shakeHands } from '../src/handshake.ts';
import { install, uninstall } from '../src/index.ts';
import { claudeHook } from '../src/parts/claude-hook.ts';
import { program, rewrite, snapshot, unpackAt, useScratchHome } from './scratch.ts';

useScratchHome();

const withOther = (key) =>
  `\ufeff// mine\r\n{\r\n\t"${key}": {\r\n\t\t"other": {"command": "x", "env": {"T": "s3cret"}} // keep\r\n\t},\r\n}`;
const SETTINGS = '{\n  "hooks": { "PostToolUse": [{ "hooks": [{ "type": "command", "command": "fmt" }] }] }\n}\n';
const TOML = '# mine\nmodel = "m"\n\n[mcp_servers.other] # keep\ncommand = "x"\nenv = { T = "s3cret" }';
const read = (...file) => fs.readFileSync(path.join(...file), 'utf8');
const actions = ({ changes }) => changes.map(({ action, kind }) => `${action} ${kind}`);
const forgetReceipts = () => vi.stubEnv('REFORGE_STATE_DIR', tempFolder());

describe.each([
  ['claude', '.mcp.json', 'mcpServers', '.claude/skills/reforge/SKILL.md'],
  ['claude-desktop', undefined, 'mcpServers', undefined],
  ['cursor', '.cursor/mcp.json', 'mcpServers', '.cursor/rules/reforge.mdc'],
  ['vscode', '.vscode/mcp.json', 'servers', '.github/skills/reforge/SKILL.md'],
  ['opencode', 'opencode.jsonc', 'mcp', '.opencode/skills/reforge/SKILL.md'],
  ['codex', '.codex/config.toml', 'mcp_servers', '.agents/skills/reforge/SKILL.md'],
])('%s', (target, name, key, skill) => {
  const options = { targets: [target], program, hooks: ['claude', 'opencode'].includes(target) };
  const everything = (root) => [snapshot(root), snapshot(process.env.HOME)];

  function project() {
    const root = tempFolder({ 'CLAUDE.md': 'mine', 'AGENTS.md': 'mine', '.claude/settings.json': SETTINGS });
    const file = name ? path.join(root, name) : partsOf(target, root)[0].file;
    writeFiles(path.dirname(file), { [path.basename(file)]: target === 'codex' ? TOML : withOther(key) });
    return { root, file };
  }

  test('registers a command that answers, beside what was there; runs twice; restores the bytes', async () => {
    const { root, file } = project();
    const before = everything(root);
    const planned = await install(root, { ...options, dryRun: true });
    expect([everything(root), snapshot(process.env.REFORGE_STATE_DIR)]).toEqual([before, {}]);
    expect(await install(root, options)).toEqual(planned);

    const text = read(file);
    const { other, reforge } = (target === 'codex' ? parseToml(text) : parse(text.slice(1)))[key];
    expect(other).toMatchObject({ command: 'x', env: { T: 's3cret' } });
    expect(text).toMatch(target === 'codex' ? /^# mine.*# keep/s : /^\ufeff\/\/ mine\r\n.*\/\/ keep\r\n\t\t"reforge"/s);
    const line = [reforge.command, reforge.args ?? []].flat();
    expect(await shakeHands(line, root)).toMatchObject({ tools: expect.toSatisfy((count) => count > 10) });
    if (skill) expect(read(root, skill)).toMatch(/^---\n(name: reforge\n)?description: .*scan_repo/s);
    else expect(line.slice(-2)).toEqual(['--root', root]);
    expect(JSON.stringify(snapshot(process.env.REFORGE_STATE_DIR))).not.toContain('s3cret');

    const installed = everything(root);
    expect(actions(await install(root, options)).filter((it) => !it.startsWith('unchanged'))).toEqual([]);
    uninstall(root, { ...options, dryRun: true });
    expect(everything(root)).toEqual(installed);
    uninstall(root, options);
    expect(everything(root)).toEqual(before);
    expect(uninstall(root, options).changes).toEqual([]);
  });

  test('leaves nothing in an empty project, even with no receipts', async () => {
    const root = tempFolder();
    const { changes } = await install(root, options);
    forgetReceipts();
    uninstall(root, options);
    expect([snapshot(root), changes.filter(({ file }) => fs.existsSync(file))]).toEqual([{}, []]);
  });

  test('keeps what the user has changed since', async () => {
    const { root, file } = project();
    const edit = (text) => text.replace('"x"', '"y"');
    const expected = edit(read(file));
    await install(root, options);
    rewrite(file, edit);
    if (skill) fs.appendFileSync(path.join(root, skill), 'Mine.\n');
    uninstall(root, options);
    expect(read(file).trimEnd()).toBe(expected);
    if (skill) expect(read(root, skill)).toMatch(/Mine\.\n$/);
  });
});

test.each([
  ['.cursor/mcp.json', '{\n  "mcpServers": {\n', /BAD_JSON: .*mcp\.json is not valid JSON at line 3/],
  ['.cursor/mcp.json', '[]', /holds no JSON object/],
  ['.cursor/mcp.json', '{"mcpServers": []}', /mcpServers in .* is not a table/],
  ['.cursor/mcp.json', '{"mcpServers": {"reforge": {"url": "x"}}}', /NAME_TAKEN/],
  ['.cursor/mcp.json', '\0\x01\x02', /it is binary/],
  ['.cursor/mcp.json', '{\0 \0 \0}\0', /UTF-16 with no byte order mark/],
  ['.cursor/mcp.json/inner', '', /is not a file/],
  ['.cursor', '', /\.cursor is not a folder/],
  ['.codex/config.toml', 'a = \n', /BAD_TOML: .*config\.toml is not valid TOML at line 1/],
  ['.claude/settings.json', '{"hooks": {"PostToolUse": {}}}', /is not a list/],
])('stops at %s holding %j, having written nothing', async (file, text, message) => {
  const root = tempFolder({ [file]: text });
  const before = snapshot(root);
  await expect(install(root, { targets: ['claude', 'cursor', 'codex'], program, hooks: true })).rejects.toThrow(
    message,
  );
  expect([snapshot(root), snapshot(process.env.REFORGE_STATE_DIR)]).toEqual([before, {}]);
});

describe('an entry that the user wrote', () => {
  const claude = { targets: ['claude'], program };
  const entryIn = (root) => JSON.parse(read(root, '.mcp.json')).mcpServers.reforge;
  const holding = (reforge) => tempFolder({ '.mcp.json': JSON.stringify({ mcpServers: { reforge }, note: 1 }) });

  test('keeps its options and environment, and comes back', async () => {
    const own = { command: 'node', args: ['/old/dist/reforge-mcp.js', '--read-only'], env: { A: '1' } };
    const root = holding(own);
    await install(root, claude);
    expect(entryIn(root)).toMatchObject({ args: [program, 'mcp', '--read-only'], env: { A: '1' } });
    rewrite(path.join(root, '.mcp.json'), (text) => text.replace('"note":1', '"note":2'));
    expect(actions(uninstall(root))).toEqual(['removed skill', 'restored server']);
    expect(JSON.parse(read(root, '.mcp.json'))).toEqual({ mcpServers: { reforge: own }, note: 2 });
  });

  test("for a whole team is not taken for an install's", () => {
    const root = holding({ type: 'stdio', command: 'node', args: ['node_modules/reforge/dist/reforge.js', 'mcp'] });
    expect(actions(uninstall(root))).toEqual(['kept server']);
  });

  test('for another program is replaced only by force, and comes back', async () => {
    const root = holding({ command: 'uvx', args: ['other'] });
    const before = snapshot(root);
    await install(root, { ...claude, force: true });
    expect(entryIn(root).args).toEqual([program, 'mcp']);
    uninstall(root);
    expect(snapshot(root)).toEqual(before);
  });

  test('by editing the installed one is removed only by force', async () => {
    const root = tempFolder();
    await install(root, claude);
    rewrite(path.join(root, '.mcp.json'), (text) => text.replace('"mcp"', '"mcp", "--read-only"'));
    expect(actions(uninstall(root))).toEqual(['removed skill', 'kept server']);
    expect(actions(uninstall(root, { force: true }))).toEqual(['removed server']);
    expect(snapshot(root)).toEqual({});
  });
});

test('links stay links, and two editors may share a file', async () => {
  const root = tempFolder({ 'shared.json': '{}\n', 'hard.toml': '', '.codex/keep': '', '.cursor/keep': '' });
  fs.symlinkSync('shared.json', path.join(root, '.mcp.json'));
  fs.symlinkSync('../shared.json', path.join(root, '.cursor/mcp.json'));
  fs.linkSync(path.join(root, 'hard.toml'), path.join(root, '.codex/config.toml'));
  const before = snapshot(root);
  await install(root, { targets: ['claude', 'cursor', 'codex'], program });
  expect(fs.readlinkSync(path.join(root, '.mcp.json'))).toBe('shared.json');
  for (const file of ['shared.json', 'hard.toml']) expect(read(root, file)).toContain('reforge');
  uninstall(root);
  expect(snapshot(root)).toEqual(before);
});

test('not even force and a link make it write CLAUDE.md', async () => {
  const root = tempFolder({ 'CLAUDE.md': 'mine', '.claude/skills/reforge/keep': '' });
  fs.symlinkSync(path.join(root, 'CLAUDE.md'), path.join(root, '.claude/skills/reforge/SKILL.md'));
  await expect(install(root, { targets: ['claude'], program, force: true })).rejects.toThrow('CLAUDE.md');
  expect(read(root, 'CLAUDE.md')).toBe('mine');
});

test.each([
  [Buffer.from('\ufeff{}', 'utf16le'), /UTF-16/],
  ['{ /* mine */ }', /comments/],
])('warns of a file that it can edit but the editor may not read', async (content, warning) => {
  const { changes } = await install(tempFolder({ '.mcp.json': content }), {
    targets: ['claude'],
    program,
    dryRun: true,
  });
  expect(changes[0]).toMatchObject({ action: 'updated', warning: expect.stringMatching(warning) });
});

test("OpenCode 2's layout is followed", async () => {
  const root = tempFolder({ '.opencode/opencode.json': '{"mcp": {"servers": {}}}' });
  await install(root, { targets: ['opencode'], program });
  const reforge = { type: 'local', command: [expect.any(String), program, 'mcp'] };
  expect(JSON.parse(read(root, '.opencode/opencode.json'))).toEqual({ mcp: { servers: { reforge } } });
});

test('on Windows the hook needs no shell', () => {
  const launch = { node: 'C:\\Program Files\\nodejs\\node.exe', script: 'C:\\a b\\dist\\reforge.js' };
  const part = claudeHook('settings.json', 'win32');
  const text = part.add(SETTINGS, launch, false);
  const handler = { command: launch.node, args: [launch.script, 'hook', 'claude'] };
  expect(JSON.parse(text).hooks.PostToolUse[1].hooks).toMatchObject([handler]);
  expect([part.add(text, launch, false), part.remove(text, {}, false)]).toEqual([text, SETTINGS]);
});

describe('where Reforge runs from', () => {
  const options = { targets: ['claude', 'opencode'], hooks: true };

  test("npx's cache is copied, and the copy goes with its last user", async () => {
    const cache = tempFolder();
    const cached = unpackAt(path.join(cache, '_npx/1a2b/node_modules/reforge'));
    const roots = [tempFolder(), tempFolder()];
    const { launch } = await install(roots[0], { ...options, program: cached });
    await install(roots[1], { ...options, program: cached });
    fs.rmSync(cache, { recursive: true });
    uninstall(roots[0]);
    expect(await shakeHands([launch.node, launch.script, 'mcp'], roots[1])).toHaveProperty('tools');
    uninstall(roots[1]);
    expect(fs.existsSync(launch.script)).toBe(false);
  });

  test("pnpm's link is used, and a later install moves the server and the hooks", async () => {
    const root = tempFolder();
    const stored = path.join(root, 'node_modules/.pnpm/reforge@1/node_modules/reforge');
    const { launch } = await install(root, { ...options, program: linked(unpackAt(stored), root) });
    expect(launch.script).toBe(path.join(root, 'node_modules/reforge/dist/reforge.js'));
    const moved = await install(root, { targets: options.targets, program });
    expect(actions(moved).join()).toBe(Array(2).fill('updated server,unchanged skill,updated hook').join());
    uninstall(root);
    expect(fs.readdirSync(root)).toEqual(['node_modules']);
  });

  test('a server that does not start is not registered', async () => {
    const broken = path.join(tempFolder({ 'dist/reforge.js': 'throw new Error("no grammar")' }), 'dist/reforge.js');
    const root = tempFolder();
    await expect(install(root, { ...options, program: broken })).rejects.toThrow(/SERVER_NOT_STARTED.*no grammar/);
    expect(snapshot(root)).toEqual({});
  });

  function linked(script, root) {
    fs.symlinkSync(path.join(script, '../..'), path.join(root, 'node_modules/reforge'), 'junction');
    return script;
  }
});
