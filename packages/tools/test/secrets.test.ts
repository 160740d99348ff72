// No tool's reply shows git's data or a value from a file of secrets.
import fs from 'node:fs';
import path from 'node:path';
import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { Toolbox } from '../src/index.ts';
import { serveGitHub } from './remote/github.ts';

const TRACKED = {
  '.env.production': 'PAY_URL=http://madeup.invalid/pay\nSTART=node pay.js madeup\n',
  '.mcp.json': '{"mcpServers": {"a": {"command": "node",\n"args": ["pay.js"],\n"env": {"T": "madeup"}}}}\n',
  '.codex/config.toml': '[mcp_servers.a]\nargs = ["pay", "madeup"]\n',
  'keys/a.pem': 'madeup pay\n',
};
const IGNORED = { '.env': 'API_TOKEN=madeup_123\nPLAIN=madeup pay\n', 'run.log': 'sent madeup_123\n' };
const LINKS = {
  'README.md': '.env',
  'requirements.txt': '.env',
  'docs/adr/0001-a.md': '../../.env',
  LICENSE: '.git/config',
  'notes.txt': '.env',
  meta: '.git',
};

function repoWithSecrets() {
  const root = tempRepo({
    ...TRACKED,
    '.gitignore': '.env\n*.log\n',
    'package.json': '{"type": "module", "scripts": {"start": "node main.js"}}',
    'pay.js': '/** Pays. */\nexport function pay(key = "madeup_123") {\n  return fetch(process.env.PAY_URL);\n}\n',
    'main.js': 'import { pay } from "./pay.js";\npay();\n',
  });
  writeFiles(root, IGNORED);
  git(root, 'init', '--bare', 'store');
  for (const folder of [root, path.join(root, 'store')]) git(folder, 'remote', 'add', 'origin', 'madeup:pay');
  fs.mkdirSync(path.join(root, 'docs/adr'), { recursive: true });
  for (const [name, target] of Object.entries(LINKS)) fs.symlinkSync(target, path.join(root, name));
  return root;
}

const root = repoWithSecrets();
const toolbox = new Toolbox({ root });
const answer = async (name, args) => JSON.stringify(await toolbox.call(name, { max_tokens: 0, ...args }));

const FILES = [
  ...Object.keys({ ...TRACKED, ...IGNORED, ...LINKS }),
  '.git/config',
  'meta/config',
  'store/config',
  'pay.js',
];
const onEachFile = (argumentsFor) => FILES.map(argumentsFor);
const CALLS = {
  get_chunk: [...onEachFile((file) => ({ file_path: file })), { repo_path: '.git', file_path: 'config' }],
  compress_text: onEachFile((file) => ({ file_path: file })),
  write_fix: onEachFile((file) => ({ file_path: file, diff_str: '@@\n-PLAIN=x\n+y\n', dry_run: true })),
  prepare_change: onEachFile((file) => ({ file })),
  trace_dependents: onEachFile((file) => ({ path: file })),
  file_history: [{ file: '.env.production' }],
  get_outline: onEachFile((file) => ({ file })),
  search_code: [{ query: 'pay' }, { query: '.', regex: true, limit: 500 }, { repo_path: 'store', query: 'url' }],
  search_symbols: [{ query: 'pay' }],
  explain_symbol: [{ symbol: 'pay' }],
  trace_calls: [{ symbol: 'pay' }],
  find_path: [{ from: 'main.js', to: 'pay' }],
  score_risk: [{ symbol: 'pay', file: 'pay.js' }],
  query_graph: [{ query: 'MATCH (n) RETURN n' }],
  understand_module: [{ path: '.' }, { path: 'keys' }],
  manage_adr: [{ action: 'list' }, { action: 'get', id: 1 }],
  rename_symbol: [{ symbol: 'pay', new_name: 'charge' }],
  change_signature: [{ symbol: 'pay', add: [{ name: 'fee', default: '0' }] }],
  break_cycle: [{ file: 'pay.js' }],
  merge_duplicates: ['.env', 'notes.txt'].map((file) => ({
    locations: [file, 'pay.js'].map((it) => ({ file: it, line: 2 })),
  })),
  move_code: [{ from: 'pay.js', to: 'lib/pay.js' }],
  read_memory: [{ key: 'fix_log' }],
};
/** These show no file. Hooks have a test below. */
const UNTRIED = ['read_more', 'write_memory', 'git_commit'];

test.each(toolbox.list().filter(({ name }) => !UNTRIED.includes(name)))('$name', async ({ name }) => {
  for (const args of CALLS[name] ?? [{}]) {
    const reply = await answer(name, args);
    expect(reply, JSON.stringify(args)).not.toMatch(/madeup|BAD_ARGUMENT|INTERNAL/);
  }
});

test('the names in a file of secrets can still be read and found, but a value cannot be probed', async () => {
  expect(await answer('get_chunk', { file_path: '.env' })).toContain('API_TOKEN=[hidden]');
  expect(await answer('search_code', { query: 'START' })).toContain('START=[hidden]');
  expect(await answer('search_code', { query: 'http://m', regex: true })).toContain('"total":0');
});

test("a hook's output is masked", async () => {
  const root = repoWithSecrets();
  writeFiles(root, { 'main.js': '' });
  fs.writeFileSync(path.join(root, '.git/hooks/pre-commit'), '#!/bin/sh\ncat .env; exit 1\n', { mode: 0o755 });
  const { result } = await toolbox.call('git_commit', { repo_path: root, files: ['main.js'] });
  expect(result.error).toContain('API_TOKEN=[hidden]\nPLAIN=[hidden]');
});

test('a remote repository is held to the same rule', async () => {
  const { call } = await serveGitHub(tempRepo(TRACKED));
  const replies = [await call('search_code', { query: 'pay' }), await call('search_code', { query: '.', regex: true })];
  for (const file of Object.keys(TRACKED)) replies.push(await call('get_chunk', { file_path: file }));
  expect(JSON.stringify(replies)).not.toMatch(/madeup|error/);
  expect(replies.at(-1).source).toBe('[hidden]\n');
});
