import { countTokens } from '@reforge/compress/internal';
import { tempFolder } from '@reforge/testkit';
import { afterEach, expect, test, vi } from 'vitest';
import { Toolbox } from '../src/index.ts';

const MODULES = 150;
const modules = Array.from({ length: MODULES }, (_, n) => [
  `features/feature${n}.js`,
  `import './feature${Math.min(n + 1, MODULES - 1)}.js';\nconsole.log(${n});\nfunction forgotten${n}() {}\n`,
]);
const LONG = Array.from({ length: 400 }, (_, n) => `console.log('ligne numéro ${n}');\n`).join('');
const root = tempFolder({ ...Object.fromEntries(modules), 'long.js': LONG });

const toolbox = new Toolbox({ root });
const call = async (name, args, box = toolbox) => (await box.call(name, args)).result;
const tokens = (result) => countTokens(JSON.stringify(result));
const at = (result, path) => path.split('.').reduce((value, key) => value[key], result);

async function completed(result, list, max_tokens) {
  let whole = at(result, list);
  for (let offset: number | null | undefined; offset !== null; ) {
    const page = await call('read_more', { handle: result.handle, list, offset, max_tokens });
    expect(await tokens(page)).toBeLessThanOrEqual(max_tokens);
    whole = whole.concat(page.items ?? page.text);
    offset = page.next_offset;
  }
  return whole;
}

afterEach(() => vi.unstubAllEnvs());

test('a cut scan keeps its counts, and its pages give exactly the uncut lists', async () => {
  const whole = await call('scan_repo', { max_tokens: 0 });
  const cut = await call('scan_repo', { max_tokens: 900 });
  expect(await tokens(cut)).toBeLessThanOrEqual(900);
  expect(cut.summary).toEqual(whole.summary);
  expect(Object.keys(cut.truncated)).toContain('dep_graph.edges');
  for (const [list, length] of Object.entries(cut.truncated)) {
    expect([length, at(cut, `${list}_total`)]).toEqual([at(whole, list).length, length]);
    expect(await completed(cut, list, 900)).toEqual(at(whole, list));
  }
});

test('by default a scan spends 8,000 tokens, on findings before edges', async () => {
  const scan = await call('scan_repo', {});
  expect(await tokens(scan)).toBeLessThanOrEqual(8000);
  expect(await tokens(scan)).toBeGreaterThan(7000);
  expect(scan.dead_code.length).toBeGreaterThan(MODULES / 2);
  expect(scan.dep_graph.edges.length).toBeLessThan(MODULES / 2);
});

test('a cut chunk stops at a whole line, and says which', async () => {
  const args = { file_path: 'long.js', start_line: 11 };
  const whole = await call('get_chunk', { ...args, max_tokens: 0 });
  const cut = await call('get_chunk', { ...args, max_tokens: 500 });
  expect(cut).toMatchObject({
    start_line: 11,
    total_lines: 400,
    truncated: { source: Buffer.byteLength(whole.source) },
  });
  expect(cut.source).toBe((await call('get_chunk', { ...args, end_line: cut.end_line })).source);
  expect(await completed(cut, 'source', 500)).toBe(whole.source);
});

test('read_more searches a list, by its own key or its path', async () => {
  const { handle } = await call('scan_repo', { max_tokens: 900 });
  expect(await call('read_more', { handle, list: 'nodes', query: 'FEATURE149' })).toEqual({
    root,
    handle,
    list: 'dep_graph.nodes',
    offset: 0,
    total: 1,
    next_offset: null,
    items: ['features/feature149.js'],
  });
  expect((await toolbox.call('read_more', { handle, list: 'x' })).error).toMatch(/^BAD_ARGUMENT: .*dep_graph\.edges/);
});

test('the oldest handle expires, and says so', async () => {
  const handles = [];
  for (let n = 0; n <= 100; n++) {
    handles.push((await call('get_chunk', { file_path: 'long.js', end_line: 30, max_tokens: 1 + n })).handle);
  }
  expect((await toolbox.call('read_more', { handle: handles[0] })).error).toMatch(/^HANDLE_EXPIRED: /);
  expect(await call('read_more', { handle: handles[1] })).toMatchObject({ list: 'source' });
});

test('a handle outlives a one-shot toolbox, and cannot name another file', async () => {
  vi.stubEnv('REFORGE_CACHE_DIR', tempFolder({ other: '{"root": "", "cuts": []}' }));
  const oneShot = () => new Toolbox({ root, oneShot: true });
  const { handle } = await call('scan_repo', { max_tokens: 900 }, oneShot());
  const page = await call('read_more', { handle, list: 'nodes', offset: 0 }, oneShot());
  expect(page.items).toHaveLength(MODULES + 1);
  expect((await oneShot().call('read_more', { handle: '../other' })).error).toMatch(/^HANDLE_EXPIRED: /);
});

test('a long list of decisions is cut, and a body that does not fit is left out whole', async () => {
  const record = (n) => `# ${n}. Use store ${n}\n\n## Status\n\nAccepted\n\n## Context\n\n${n === 1 ? LONG : 'Why.'}`;
  const files = Array.from({ length: 60 }, (_, n) => [`docs/adr/${1001 + n}-store.md`, record(n + 1)]);
  const repo_path = tempFolder(Object.fromEntries(files));
  const adr = (args) => call('manage_adr', { repo_path, max_tokens: 600, ...args });
  const list = await adr({ action: 'list' });
  expect(list).toMatchObject({ count: 60, truncated: { records: 60 } });
  expect(await completed(list, 'records', 600)).toEqual((await adr({ action: 'list', max_tokens: 0 })).records);
  const long = await adr({ action: 'get', id: 1001 });
  expect(long).not.toHaveProperty('body');
  expect((await call('read_more', { handle: long.handle })).text).toContain(LONG.trim());
  expect((await adr({ action: 'get', id: 1002 })).body).toContain('Why.');
});
