import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { git, tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { answerHook, install, reviewEdit } from '../src/index.ts';
import { program, rewrite, unpackAt, useScratchHome } from './scratch.ts';

useScratchHome();

const CART = 'export function total(items) {\n  return items.length;\n}\n';
const SHOP = {
  '.gitignore': 'out/\n',
  'cart.js': CART,
  'main.js': "import { total } from './cart.js';\nconsole.log(total([]));\n",
};
const STOP = 'Reforge: STOP. 1 broken import from 1 changed file.\n- main.js:1: total was renamed to sum';
const rename = (root) => writeFiles(root, { 'cart.js': CART.replace('total', 'sum') });

test("Claude Code's hook, as registered, is quiet on GO and names what broke", async () => {
  const root = tempRepo(SHOP);
  const awkward = unpackAt(path.join(tempFolder(), "it's $HOME"));
  await install(root, { targets: ['claude'], program: awkward, hooks: true });
  const [{ hooks }] = JSON.parse(fs.readFileSync(path.join(root, '.claude/settings.json'), 'utf8')).hooks.PostToolUse;
  const [{ command, args }] = hooks;
  const run = (input) => spawnSync(command, args ?? [], { shell: !args, input, encoding: 'utf8', cwd: root });
  const event = JSON.stringify({ cwd: root, tool_name: 'Edit', tool_input: { file_path: path.join(root, 'cart.js') } });

  writeFiles(root, { 'cart.js': `// Sums.\n${CART}` });
  for (const input of [event, '{"cut": ']) expect(run(input)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  rename(root);
  const { status, stdout } = run(event);
  const hookSpecificOutput = { hookEventName: 'PostToolUse', additionalContext: STOP };
  expect([status, JSON.parse(stdout)]).toEqual([0, { hookSpecificOutput }]);
});

test('a helper or an import that is written before its use is no news, but one that loses its use is', async () => {
  const root = tempRepo({ ...SHOP, 'package.json': '{"private": true, "main": "main.js"}' });
  const review = (file) => reviewEdit(root, [path.join(root, file)]);
  writeFiles(root, { 'cart.js': `${CART}export function tax() {}\n` });
  expect(await review('cart.js')).toBe('');
  writeFiles(root, { 'main.js': SHOP['main.js'].replace('{ total }', '{ tax, total }') });
  expect(await review('main.js')).toBe('');
  writeFiles(root, { 'cart.js': CART, 'main.js': SHOP['main.js'].replace('total([])', '0') });
  expect(await review('main.js')).toContain('- main.js:1: the import of total is now unused');
});

test('the plugin adds to the result of an edit in OpenCode 1 and 2, and survives the loss of Reforge', async () => {
  const root = tempRepo({ ...SHOP, '.opencode/package.json': '{"type": "module"}' });
  await install(root, { targets: ['opencode'], program, hooks: true });
  const file = path.join(root, '.opencode/plugins/reforge.js');
  const load = async (name) => (await import(pathToFileURL(name).href)).default;
  const inVersion1 = async (plugin, tool) => {
    const result = { output: 'Done.' };
    const hooks = await plugin.server({ directory: root });
    await hooks['tool.execute.after']({ tool, args: { filePath: 'cart.js' } }, result);
    return result.output;
  };
  const plugin = await load(file);
  rename(root);
  expect([await inVersion1(plugin, 'edit'), await inVersion1(plugin, 'read')]).toEqual([`Done.\n\n${STOP}`, 'Done.']);

  const hooks = {};
  await plugin.setup({ location: { directory: root }, tool: { hook: (name, handler) => (hooks[name] = handler) } });
  const event = { tool: 'write', status: 'completed', input: { path: 'cart.js' }, result: { content: 'Done.' } };
  await hooks['execute.after'](event);
  expect(event.result.content.map(({ text }) => text)).toEqual(['Done.', STOP]);

  const orphan = path.join(root, '.opencode/orphan.js');
  fs.copyFileSync(file, orphan);
  rewrite(orphan, (text) => text.replace('reforge.js"', 'gone.js"'));
  expect(await inVersion1(await load(orphan), 'edit')).toBe('Done.');
});

test('a patch is judged by every file in it, deleted or ignored', async () => {
  const root = tempRepo(SHOP);
  fs.rmSync(path.join(root, 'cart.js'));
  writeFiles(root, { 'out/a.js': '(' });
  const patchText = '*** Begin Patch\n*** Add File: out/a.js\n+(\n*** Delete File: cart.js\n*** End Patch';
  const answer = await answerHook('opencode', JSON.stringify({ cwd: root, tool_input: { patchText } }));
  expect(answer).toMatch(/^Reforge: STOP.*\n- main\.js:1: /);
});

test('a file in a linked worktree is judged there; one of another project is not judged', async () => {
  const root = tempRepo(SHOP);
  const [linked, stranger] = [path.join(tempFolder(), 'linked'), tempRepo(SHOP)];
  git(root, 'worktree', 'add', linked);
  for (const folder of [linked, stranger]) rename(folder);
  expect(await reviewEdit(root, [path.join(linked, 'cart.js')])).toBe(STOP);
  expect(await reviewEdit(root, [path.join(stranger, 'cart.js')])).toBe('');
});

test('many findings are cut short', async () => {
  const users = Array.from({ length: 11 }, (_, n) => [`user${n}.js`, SHOP['main.js']]);
  const root = tempRepo({ ...SHOP, ...Object.fromEntries(users) });
  rename(root);
  const lines = (await reviewEdit(root, [path.join(root, 'cart.js')])).split('\n');
  expect([lines.length, lines.at(-1)]).toEqual([10, '4 more: validate_change lists them.']);
});

test('a failure does not pass for GO', async () => {
  const root = tempRepo({ ...SHOP, 'reforge.toml': '[scan' });
  expect(await reviewEdit(root, [path.join(root, 'cart.js')])).toMatch(/^Reforge could not validate.*reforge\.toml/);
});
