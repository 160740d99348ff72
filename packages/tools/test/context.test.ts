import fs from 'node:fs';
import { countTokens } from '@reforge/compress/internal';
import { tempFolder, tempRepo } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { Handles } from '../src/handles.ts';
import { Toolbox } from '../src/index.ts';

const noise = Array.from({ length: 3000 }, (_, n) => `request ${n} served\n`).join('');
const LOG = noise + fs.readFileSync(new URL('../../../fixtures/logs/pytest.txt', import.meta.url), 'utf8') + noise;
const tokens = (result) => countTokens(JSON.stringify(result));

function open(options = {}) {
  const toolbox = new Toolbox({ root: tempFolder({ 'run.log': LOG, 'a.png': '\0\0\0' }), ...options });
  return async (name, args = {}) => {
    const reply = await toolbox.call(name, args);
    return reply.result ?? reply.error;
  };
}

async function original(call, handle) {
  let text = '';
  for (let offset: number | null | undefined; offset !== null; ) {
    const page = await call('read_more', { handle, offset });
    [text, offset] = [text + page.text, page.next_offset];
  }
  return text;
}

describe('compress_text', () => {
  test('leaves the original one read_more away: by page, by lines and by search', async () => {
    const call = open();
    const { text, handle, tokens_before } = await call('compress_text', { file_path: 'run.log' });
    expect(text).toContain('L3031 FAILED test_cart.py::test_total');
    expect(tokens_before).toBe(await countTokens(LOG));
    expect(await original(call, handle)).toBe(LOG);
    expect((await call('read_more', { handle, lines: 'L2-3' })).text).toBe('request 1 served\nrequest 2 served\n');
    expect((await call('read_more', { handle, query: 'OPENING the till', lines: '3035-4000' })).items).toMatchObject([
      { line: 3041, text: 'opening the till' },
    ]);
    expect(await call('read_more', { handle, lines: '3-2' })).toMatch(/^BAD_ARGUMENT: "3-2" is not a range/);
  });

  test('keeps its whole reply within the budget', async () => {
    expect(await tokens(await open()('compress_text', { text: LOG, hint: 'code', max_tokens: 300 }))).toBeLessThan(300);
  });

  test.each([
    [{}, 'BAD_ARGUMENT'],
    [{ text: 'a', file_path: 'run.log' }, 'BAD_ARGUMENT'],
    [{ file_path: '../run.log' }, 'OUTSIDE_ROOT'],
    [{ file_path: 'gone.log' }, 'FILE_NOT_FOUND'],
    [{ file_path: '.' }, 'NOT_A_FILE'],
    [{ file_path: 'a.png' }, 'BINARY_FILE'],
  ])('refuses %j', async (args, code) => {
    expect(await open()('compress_text', args)).toMatch(new RegExp(`^${code}: `));
  });
});

test("the failure in the middle of a test run's or a hook's output is what comes back", async () => {
  const print = `require('fs').writeSync(1, require('fs').readFileSync('run.log')); process.exitCode = 1;`;
  const root = tempRepo({ 'run.log': LOG, 'print.js': print, 'a.txt': 'a\n' });
  const call = open({ root, allowedCommands: ['node print.js'] });
  const diff_str = '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-a\n+b\n';
  const fix = await call('write_fix', { diff_str, test_command: 'node print.js' });
  expect(fix).toMatchObject({ rolled_back: true, test_output: expect.stringContaining('assert 6 == 5') });
  expect(await tokens(fix)).toBeLessThan(500);
  expect(await original(call, fix.handle)).toBe(LOG);

  fs.writeFileSync(`${root}/.git/hooks/pre-commit`, '#!/bin/sh\ncat run.log\nexit 1\n', { mode: 0o755 });
  fs.writeFileSync(`${root}/a.txt`, 'b\n');
  const commit = await call('git_commit', { files: ['a.txt'] });
  expect(commit.error).toMatch(/^COMMIT_REFUSED: .*assert 6 == 5.*then commit again/s);
  expect(await tokens(commit)).toBeLessThan(500);
  expect(await original(call, commit.handle)).toContain(LOG.trim());
});

test('get_stats counts what was cut and never read back, and nothing else', async () => {
  const call = open();
  const whole = await tokens(await open()('get_chunk', { file_path: 'run.log', max_tokens: 0 }));
  const small = await call('get_chunk', { file_path: 'run.log', end_line: 2 });
  expect((await call('get_stats', { reset: true })).tools).toEqual({
    get_chunk: {
      calls: 1,
      errors: 0,
      time_ms: expect.any(Number),
      tokens_returned: await tokens(small),
      tokens_saved: 0,
    },
  });

  const cut = await call('get_chunk', { file_path: 'run.log' });
  const page = await call('read_more', { handle: cut.handle });
  const short = await call('compress_text', { text: LOG });
  await call('compress_text', {});
  const { tools, total, overall_compression_ratio } = await call('get_stats');
  expect(tools.get_chunk.tokens_saved).toBeCloseTo(whole - (await tokens(cut)) - (await tokens(page)), -2);
  expect(tools.read_more).toMatchObject({ calls: 1, tokens_saved: 0 });
  expect(tools.compress_text).toMatchObject({
    calls: 2,
    errors: 1,
    tokens_saved: short.tokens_before - short.tokens_after,
  });
  expect(overall_compression_ratio).toBeCloseTo(total.tokens_saved / (total.tokens_saved + total.tokens_returned));

  await original(call, short.handle);
  expect((await call('get_stats')).tools.compress_text.tokens_saved).toBe(0);
});

test('handles hold no more than their bytes, and the outcome of a write is the last to go', () => {
  const handles = new Handles(undefined, 3500);
  const keep = (handle) => handles.keepRemainder(handle, { cuts: [{ value: 'é'.repeat(500) }] });
  handles.keepCall('done', { isRunning: false, byteLength: 1000 });
  keep('a');
  keep('b');
  handles.find('a');
  keep('c');
  expect(() => handles.find('b')).toThrow(/^HANDLE_EXPIRED/);
  for (const handle of ['done', 'a', 'c']) expect(handles.find(handle)).toBeDefined();
});

describe('the tool list', () => {
  const namesIn = (toolset) => new Toolbox({ toolsets: [toolset] }).list().map(({ name }) => name);

  test('costs at most 10,000 tokens', async () => {
    const tools = new Toolbox()
      .list()
      .map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    expect(await tokens(tools)).toBeLessThanOrEqual(10_000);
  });

  test('has each tool in the toolset that the manual gives it', () => {
    const manual = fs.readFileSync(new URL('../../../docs/context.md', import.meta.url), 'utf8');
    const rows = [
      ...manual
        .split('## Toolsets')[1]
        .split('\n## ')[0]
        .matchAll(/^\| `(\w+)` +\|(.*)/gm),
    ];
    const documented = rows.map(([, toolset, tools]) => [toolset, tools.match(/(?<=`)\w+(?=`)/g)]);
    expect(documented.flatMap(([, tools]) => tools).sort()).toEqual(
      new Toolbox()
        .list()
        .map(({ name }) => name)
        .sort(),
    );
    for (const [toolset, tools] of documented) {
      expect(namesIn(toolset).sort()).toEqual([...new Set([...tools, 'read_more'])].sort());
    }
  });

  test('refuses a tool that is off, and a toolset that does not exist', async () => {
    expect(await open({ toolsets: ['gates'] })('write_memory', { key: 'k', value: 1 })).toMatch(/^TOOL_OFF: .*core/);
    expect(() => namesIn('grpah')).toThrow(/^BAD_ARGUMENT: there is no toolset "grpah"; .*graph/);
  });
});
