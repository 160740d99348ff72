import { expect, onTestFinished, test, vi } from 'vitest';
import { faults, validate } from './check.ts';

const SHOP = `
  -- package.json --
  { "name": "shop", "private": true, "main": "src/main.ts" }
  -- src/price.ts --
  export function total(items: number[], tax: number): number {
    return items.reduce((sum, item) => sum + item, 0) * tax;
  }
  export interface Priced { price(): number }
  export class Cart implements Priced {
    constructor(readonly items: number[]) {}
    price() { return total(this.items, 1); }
    clear() { this.items.length = 0; }
  }
  -- src/main.ts --
  import { Cart, type Priced, total } from './price';
  const cart = new Cart([1]);
  const priced: Priced = cart;
  console.log(total([1], 2), priced.price());
  cart.clear();
  -- test/price.test.ts --
  import { Cart } from '../src/price';
  new Cart([]).price();
`;

test('an untouched repository is a GO', async () => {
  expect(await validate(SHOP, {})).toMatchObject({ assessment: 'GO', checked_paths: [], changed_symbols: [] });
});

test('an edit of a body is a GO, and names the symbol and its tests', async () => {
  const result = await validate(SHOP, { 'src/price.ts': ['* tax', '* (1 + tax)'] });
  expect(result).toMatchObject({ assessment: 'GO', checked_paths: ['src/price.ts'], tests: ['test/price.test.ts'] });
  expect(result.changed_symbols).toEqual([
    { symbol: 'total', kind: 'function', file: 'src/price.ts', line: 1, change: 'body' },
  ]);
});

test('a renamed export breaks its import, and the new name is given', async () => {
  const result = await validate(SHOP, { 'src/price.ts': ['total', 'sumOf'] });
  expect(result.broken_imports).toEqual([
    {
      file: 'src/main.ts',
      line: 1,
      import: './price',
      name: 'total',
      reason: 'total was renamed to sumOf',
      renamed_to: 'sumOf',
    },
  ]);
  expect(result.assessment).toBe('STOP');
});

test('a rename that was carried through is a GO', async () => {
  expect(await faults(SHOP, { 'src/price.ts': ['total', 'sumOf'], 'src/main.ts': ['total', 'sumOf'] })).toEqual(['GO']);
});

test.each([
  [
    'a moved file',
    { 'src/price.ts': { move: 'src/lib/price.ts' } },
    [
      'STOP',
      'src/main.ts:1 src/price.ts was renamed to src/lib/price.ts',
      'test/price.test.ts:1 src/price.ts was renamed to src/lib/price.ts',
    ],
  ],
  [
    'a deleted file',
    { 'src/price.ts': null },
    ['STOP', 'src/main.ts:1 src/price.ts was deleted', 'test/price.test.ts:1 src/price.ts was deleted'],
  ],
  [
    'a lost export',
    { 'src/price.ts': ['export function', 'function'] },
    ['STOP', 'src/main.ts:1 src/price.ts no longer offers total'],
  ],
  [
    'a name that never was',
    { 'src/main.ts': ['{ Cart,', '{ Cart, Basket,'] },
    ['STOP', 'src/main.ts:1 src/price.ts has no Basket'],
  ],
  [
    'a file that never was',
    { 'src/main.ts': ['const cart', "import './setup';\nconst cart"] },
    ['STOP', 'src/main.ts:2 it names nothing in the repository'],
  ],
  ['a dropped import', { 'src/main.ts': [', total }', ' }'] }, ['STOP', 'src/main.ts:4 total is no longer imported']],
  [
    'a removed method',
    { 'src/price.ts': [/ {2}clear.*\n/g, ''] },
    ['STOP', 'src/main.ts:5 Cart.clear was removed from src/price.ts'],
  ],
  [
    'a method made private',
    { 'src/price.ts': ['clear()', 'private clear()'] },
    ['STOP', 'src/main.ts:5 Cart.clear is private now'],
  ],
  [
    'a new parameter',
    { 'src/price.ts': ['tax: number', 'tax: number, round: boolean'] },
    ['STOP', 'src/main.ts:4 total needs round', 'src/price.ts:7 total needs round'],
  ],
  ['a new optional parameter', { 'src/price.ts': ['tax: number', 'tax: number, round = false'] }, ['GO']],
  [
    'a constructor that takes less',
    { 'src/price.ts': ['constructor(readonly items: number[]) {}', 'items = [0];\n  constructor() {}'] },
    [
      'STOP',
      'src/main.ts:2 Cart takes 0 arguments, and is given 1',
      'test/price.test.ts:2 Cart takes 0 arguments, and is given 1',
    ],
  ],
  [
    'a parameter of another type',
    { 'src/price.ts': ['tax: number', 'tax: string'] },
    ['CAUTION', 'review src/main.ts:4'],
  ],
  [
    'an interface that asks for more',
    { 'src/price.ts': ['price(): number }', 'price(): number; weight(): number; label?(): string }'] },
    ['STOP', 'src/price.ts:5 Cart does not implement Priced.weight'],
  ],
  [
    'a syntax error',
    { 'src/main.ts': ['cart.clear();', 'cart.clear();\nif (cart {'] },
    ['STOP', expect.stringMatching(/^src\/main.ts:6 /)],
  ],
  [
    'a broken manifest',
    { 'package.json': ['"shop",', '"shop" ['] },
    ['STOP', expect.stringMatching(/^package.json:1 /)],
  ],
  [
    'a new cycle',
    { 'src/price.ts': ['export interface', "import './main';\nexport interface"] },
    ['CAUTION', 'cycle src/price.ts src/main.ts src/price.ts'],
  ],
  ['code left dead', { 'src/main.ts': ['cart.clear();', ''] }, ['CAUTION', 'dead clear']],
])('%s', async (_, edits, expected) => {
  expect(await faults(SHOP, edits)).toEqual(expected);
});

test('what was broken, dead or circular before is not blamed', async () => {
  const fixture = `
    -- a.ts --
    import { gone } from './gone';
    import { b, absent } from './b';
    export const a = () => gone(b(1, 2), absent);
    function unused() {}
    a();
    -- b.ts --
    import { a } from './a';
    export function b() { return a; }
  `;
  expect(await faults(fixture, { 'a.ts': ['a();', '\n\na();\na();'] })).toEqual(['GO']);
});

test('a barrel is blamed, and not those who import through it', async () => {
  const fixture = `
    -- lib.ts --
    export function parse() {}
    export function print() {}
    -- index.ts --
    export { parse, print } from './lib';
    -- main.ts --
    import { parse } from './index';
    parse();
  `;
  expect(await faults(fixture, { 'lib.ts': ['export function parse() {}', ''] })).toEqual([
    'STOP',
    'index.ts:1 parse was removed from lib.ts',
  ]);
});

test('an untyped receiver and a JavaScript call are doubts', async () => {
  const fixture = `
    -- lib.js --
    export class Store { flushAll() { return 1; } }
    export function open(name) { return new Store(name); }
    -- main.js --
    import { open } from './lib.js';
    export const close = (store) => store.flushAll();
    close(open('a'));
  `;
  expect(
    await faults(fixture, {
      'lib.js': [/flushAll|\(name\) /g, (it) => (it === 'flushAll' ? 'drain' : '(name, mode) ')],
    }),
  ).toEqual([
    'CAUTION',
    '? main.js:2 Store.flushAll was renamed to drain',
    '? main.js:3 open needs mode',
    'dead drain',
  ]);
});

test('a pasted function is a new duplicate', async () => {
  const body = (name) => `export function ${name}(rows: number[][]) {
    const sums = [];
    for (const row of rows) {
      if (row.length === 0) continue;
      sums.push(row.reduce((sum, cell) => sum + Math.abs(cell), 0) / row.length);
    }
    return sums.sort((a, b) => b - a);
  }\n${name}([]);\n`;
  expect(await faults({ 'a.ts': body('means') }, { 'b.ts': body('averages') })).toEqual([
    'CAUTION',
    'copy means averages',
  ]);
  expect(
    await faults({ 'a.ts': body('means'), 'b.ts': body('averages') }, { 'b.ts': ['averages', 'middles'] }),
  ).toEqual(['GO']);
});

test('a script that runs a moved file is a doubt', async () => {
  const fixture = {
    'package.json': '{ "scripts": {\n"seed": "node tools/seed.js" } }',
    'tools/seed.js': 'console.log(process.argv);\n',
  };
  expect(await faults(fixture, { 'tools/seed.js': { move: 'scripts/seed.js' } })).toEqual([
    'CAUTION',
    '? package.json:2 tools/seed.js was renamed to scripts/seed.js',
  ]);
});

test("the globals of Reforge's own process change no verdict", async () => {
  const dropsImport = { 'src/main.ts': [', total }', ' }'] };
  const verdict = ['STOP', 'src/main.ts:4 total is no longer imported'];
  expect(await faults(SHOP, dropsImport)).toEqual(verdict);
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal('total', () => 0);
  expect(await faults(SHOP, dropsImport)).toEqual(verdict);
});

test('a name that only a newer Node has as a global may be that global', async () => {
  const shop = SHOP.replaceAll('total', 'WebSocket');
  expect(await faults(shop, { 'src/main.ts': [', WebSocket }', ' }'] })).toEqual([
    'CAUTION',
    '? src/main.ts:4 WebSocket is no longer imported',
  ]);
});
