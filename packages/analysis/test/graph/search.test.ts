import { tempFolder, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { stemsIn } from '../../src/base/words.ts';
import { searchCode, searchSymbols } from '../../src/index.ts';
import { REGEX_LIMIT } from '../../src/queries/search/regex-limit.ts';

const root = tempFolder(`
  -- src/a-old.ts --
  export function parseConfigText() {}
  -- src/config.ts --
  /** Reads the settings from disk. */
  export function parseConfigFile(path: string) {
    return readBytes(path);
  }
  export function readBytes(path: string) { return open(path); }
  function open(path: string) {}
  export class Cache { evict() {} }
  -- src/main.ts --
  import { parseConfigFile } from './config';
  export const start = () => parseConfigFile('app.toml');
  -- src/a.test.ts --
  function parseConfigFile() {}
  -- tools/load.py --
  def parse_config_dict(data): pass
  -- README.md --
  Call parseConfigFile (once).
  -- package-lock.json --
  {"parseConfigFile": 1}
`);

test.each([
  ['parseHTTPResponse', 'parse_http_response'],
  ['loadURLs', 'load url'],
  ['parsing entries', 'PARSE_ENTRY'],
  ['matches stopped', 'match stop'],
  ['größeÄndern', 'Größe ändern'],
])('%s has the words of %s', (a, b) => expect(stemsIn(a)).toEqual(stemsIn(b)));

describe('symbols', () => {
  const found = async (options) =>
    (await searchSymbols(root, options)).symbols.map(({ name, file }) => `${file} ${name}`);

  test('are found in any convention, what is used first and tests last', async () => {
    expect(await found({ query: 'parsing the config' })).toEqual([
      'src/config.ts parseConfigFile',
      'src/a-old.ts parseConfigText',
      'tools/load.py parse_config_dict',
      'src/a.test.ts parseConfigFile',
    ]);
  });

  test('named in full come before those that are used more', async () => {
    expect((await found({ query: 'parseConfigText' }))[0]).toBe('src/a-old.ts parseConfigText');
  });

  test('are found by their doc, and counted beyond the limit', async () => {
    expect((await searchSymbols(root, { query: 'settings disk' })).symbols).toEqual([
      {
        name: 'parseConfigFile',
        kind: 'function',
        file: 'src/config.ts',
        line: 2,
        signature: 'export function parseConfigFile(path: string)',
        doc: 'Reads the settings from disk.',
      },
    ]);
    expect(await searchSymbols(root, { query: 'parse', limit: 1 })).toMatchObject({ total: 4, symbols: { length: 1 } });
  });

  test('are narrowed by pattern, kind and path', async () => {
    expect(await found({ pattern: '_dict$' })).toEqual(['tools/load.py parse_config_dict']);
    expect(await found({ pattern: '^Cache\\.' })).toEqual(['src/config.ts evict']);
    expect(await found({ query: 'cache', kind: 'class' })).toEqual(['src/config.ts Cache']);
    expect(await found({ query: 'parse', path: '**/*.py' })).toEqual(['tools/load.py parse_config_dict']);
  });

  test('are expanded breadth first or depth first', async () => {
    const walk = async (expand) =>
      (await searchSymbols(root, { query: 'disk', expand, depth: 2 })).symbols.map(
        (it) => `${it.name} ${it.depth ?? 0}`,
      );
    expect(await walk('bfs')).toEqual(['parseConfigFile 0', 'readBytes 1', 'start 1', 'open 2']);
    expect(await walk('dfs')).toEqual(['parseConfigFile 0', 'readBytes 1', 'open 2', 'start 1']);
  });

  test('may be in a file that was not read', async () => {
    const folder = tempFolder({ 'a.rb': 'def settle_bill; end\n', 'b.rb': 'def other; end\n' });
    expect((await searchSymbols(folder, { query: 'settleBill' })).incomplete).toEqual([
      { file: 'a.rb', reason: '.rb files are not supported' },
    ]);
  });

  test.each([
    [{}, /^BAD_ARGUMENT: there is nothing/],
    [{ query: 'a', kind: 'thing' }, /^BAD_ARGUMENT: thing is not a kind/],
    [{ query: 'a', limit: 0 }, /^BAD_ARGUMENT: limit is 0/],
    [{ query: 'a', path: 'nowhere' }, /^PATH_NOT_FOUND/],
    [{ pattern: '(' }, /^BAD_REGEX/],
  ])('%j is refused', (options, error) => expect(searchSymbols(root, options)).rejects.toThrow(error));
});

describe('text', () => {
  const lines = async (folder, options) =>
    (await searchCode(folder, options)).matches.map(({ file, line, symbol = '' }) =>
      `${file}:${line} ${symbol}`.trim(),
    );

  test('is ranked from the declaration down to imports and prose, without lock files', async () => {
    expect(await lines(root, { query: 'parseConfigFile' })).toEqual([
      'src/config.ts:2 parseConfigFile',
      'src/a.test.ts:1 parseConfigFile',
      'src/main.ts:2 start',
      'README.md:1',
      'src/main.ts:1',
    ]);
  });

  test('is literal, in any case and convention, or else has all the words', async () => {
    expect(await lines(root, { query: '(ONCE).' })).toEqual(['README.md:1']);
    expect(await lines(root, { query: 'read_bytes' })).toEqual([
      'src/config.ts:5 readBytes',
      'src/config.ts:3 parseConfigFile',
    ]);
    expect(await searchCode(root, { query: 'disk setting' })).toMatchObject({
      note: expect.stringContaining('all its words'),
      matches: [{ line: 1, text: '/** Reads the settings from disk. */', symbol: 'parseConfigFile' }],
    });
  });

  test.each(['\n', '\r\n', '\r'])('has the same lines when they end in %j', async (ending) => {
    const text = ['let one', '', '  let two', ''].join(ending);
    const folder = tempFolder({ 'a.ts': text, 'b.txt': text });
    const found = (query) => lines(folder, { query, regex: true });
    expect(await found('^\\s+let two$')).toEqual(['a.ts:3 two', 'b.txt:3']);
    expect(await found('^$')).toEqual(['a.ts:2', 'b.txt:2']);
  });

  test('is as it is now, and a long line is cut around the match', async () => {
    const folder = tempFolder({ 'a.ts': 'let old;\n', 'b.txt': 'old\n' });
    expect((await searchCode(folder, { query: 'old' })).total).toBe(2);
    writeFiles(folder, { 'a.ts': 'let fresh;\n', 'b.txt': `${'x '.repeat(500)}fresh${' y'.repeat(500)}\n` });
    const { matches } = await searchCode(folder, { query: 'fresh' });
    expect(matches.map(({ text }) => text)).toEqual([
      'let fresh;',
      expect.stringMatching(/^….{40,60}fresh.{130,160}…$/),
    ]);
  });
});

test('a runaway pattern is stopped in both searches', async ({ onTestFinished }) => {
  const usual = { ...REGEX_LIMIT };
  onTestFinished(() => void Object.assign(REGEX_LIMIT, usual));
  REGEX_LIMIT.milliseconds = 100;
  const folder = tempFolder({ 'a.ts': `let ${'a'.repeat(60)}b;\n` });
  await expect(searchSymbols(folder, { pattern: '(a+)+$' })).rejects.toThrow(/^TIME_LIMIT/);
  await expect(searchCode(folder, { query: '(a+)+$', regex: true })).rejects.toThrow(/^TIME_LIMIT/);
});
