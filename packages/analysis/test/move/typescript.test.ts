import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planMove } from '../../src/index.ts';
import { afterRoundTrip, moved } from './check.ts';

describe('a file', () => {
  const APP = `
    -- package.json --
    { "name": "app", "private": true, "scripts": { "seed": "tsx src/lib/cart.ts" } }
    -- tsconfig.json --
    { "compilerOptions": { "paths": { "@/*": ["./src/*"], "@lib/*": ["./src/lib/*"] } } }
    -- src/lib/cart.ts --
    import './cart.css';
    import { tax } from "./tax.js";
    import { log } from '..';
    export const worker = new URL('worker.ts', import.meta.url);
    export const words = (name: string) => import(\`./words/\${name}.js\`);
    export const total = () => log(tax);
    -- src/lib/cart.css --
    -- src/lib/tax.ts --
    export const tax = 1;
    -- src/lib/worker.ts --
    -- src/index.ts --
    export const log = (it: number) => it;
    -- src/page.ts --
    import { total } from '@/lib/cart';
    export { worker } from '@lib/cart';
    export * from './lib/cart.js';
    export const lazy = () => import('./lib/cart.ts');
    export type Cart = typeof import('./lib/cart');
    total();
    -- src/old.cjs --
    /** @type {import('./lib/cart').total} */
    const total = require("./lib/cart").total;
    -- test/cart.test.ts --
    vi.mock('../src/lib/cart', async () => await vi.importActual<object>('../src/lib/cart'));
  `;

  const sortedApp = (biome, a = 'export const a = 1;', b = 'export const b = 2;') => ({
    'package.json': '{ "type": "module", "scripts": { "start": "node src/main.js" } }',
    ...(biome && { 'biome.json': biome }),
    'src/a.js': `${a}\n`,
    'src/b.js': `${b}\n`,
    'src/main.js':
      "import fs from 'node:fs';\nimport { a } from './a.js';\nimport { b } from './b.js';\n\nfs.writeSync(1, a + b);\n",
  });
  const importOrder = async (files, to) => {
    const { edits, needs_review } = await planMove(tempFolder(files), { from: 'src/b.js', to });
    const main = String(edits.find(({ file }) => file === 'src/main.js').after);
    return [...main.match(/(?<=from ')[^']+/g), ...needs_review];
  };

  test('keeps its importers sorted where Biome sorts them', async () => {
    expect(await importOrder(sortedApp('{}'), 'lib/b.js')).toEqual(['node:fs', '../lib/b.js', './a.js']);
  });

  test.each([
    ['without Biome', sortedApp()],
    ['with its sorting off', sortedApp('{ "assist": { "actions": { "source": { "organizeImports": "off" } } } }')],
    [
      'if the order shows',
      sortedApp('{}', "console.log('a');\nexport const a = 1;", "console.log('b');\nexport const b = 2;"),
    ],
  ])('leaves the order of imports %s', async (_, files) => {
    expect(await importOrder(files, 'lib/b.js')).toEqual(['node:fs', './a.js', '../lib/b.js']);
  });

  test('is imported, and imports, in the style of each specifier', async () => {
    expect(await moved(APP, 'src/lib/cart.ts', 'src/shop/basket/index.ts')).toMatchInlineSnapshot(`
      "
      -- package.json --
      { "name": "app", "private": true, "scripts": { "seed": "tsx src/shop/basket/index.ts" } }
      -- src/lib/cart.ts is gone --
      -- src/old.cjs --
      /** @type {import('./shop/basket').total} */
      const total = require("./shop/basket").total;
      -- src/page.ts --
      import { total } from '@/shop/basket';
      export { worker } from '@/shop/basket';
      export * from './shop/basket/index.js';
      export const lazy = () => import('./shop/basket/index.ts');
      export type Cart = typeof import('./shop/basket');
      total();
      -- src/shop/basket/index.ts --
      import '../../lib/cart.css';
      import { tax } from "../../lib/tax.js";
      import { log } from '../..';
      export const worker = new URL('../../lib/worker.ts', import.meta.url);
      export const words = (name: string) => import(\`../../lib/words/\${name}.js\`);
      export const total = () => log(tax);
      -- test/cart.test.ts --
      vi.mock('../src/shop/basket', async () => await vi.importActual<object>('../src/shop/basket'));
      "
    `);
  });

  test('comes back to the same bytes', async () => {
    expect(
      await afterRoundTrip(
        APP.replace('@lib/cart', '@/lib/cart').replace('worker.ts', './worker.ts'),
        'src/lib/cart.ts',
        'src/shop/basket.ts',
      ),
    ).toBe('');
    expect(await afterRoundTrip(APP, 'src/index.ts', 'src/lib/log.ts')).toBe('');
    const crlf = { 'a.ts': '\ufeffimport { b } from "./b"\r\nb()', 'b.ts': 'export const b = () => 1' };
    expect(await afterRoundTrip(crlf, 'a.ts', 'x/a.ts')).toBe('');
  });

  test('takes its declarations along, and leaves what only a person can change', async () => {
    const fixture = `
      -- package.json --
      { "name": "kit", "exports": { "./text": "./dist/text.js" }, "files": ["src/*.js"] }
      -- README.md --
      See src/text.js.
      -- src/text.js --
      export const banner = read(__dirname + '/banner.txt');
      -- src/text.d.ts --
      export const banner: string;
      -- src/all.js --
      export const all = import.meta.glob('./*.js');
    `;
    expect(await moved(fixture, 'src/text.js', 'src/words/')).toMatchInlineSnapshot(`
      "
      -- README.md --
      See src/words/text.js.
      -- src/text.d.ts is gone --
      -- src/text.js is gone --
      -- src/words/text.d.ts --
      export const banner: string;
      -- src/words/text.js --
      export const banner = read(__dirname + '/banner.txt');
      review package.json:1: ./dist/text.js names the old place of src/text.js
      review package.json:1: src/*.js would no longer match src/text.js
      review src/all.js:1: ./*.js would no longer load src/text.d.ts
      review src/text.js:1: __dirname would be in another folder
      "
    `);
  });

  test('does not hide the index of a folder', async () => {
    const fixture = { 'a.ts': "import './b';\n", 'b/index.ts': 'export {};\n', 'c.ts': 'export {};\n' };
    expect(await moved(fixture, 'c.ts', 'b.ts')).toMatchInlineSnapshot(`
      "
      -- a.ts --
      import './b/index';
      -- b.ts --
      export {};
      -- c.ts is gone --
      "
    `);
  });

  test.each([
    ['b.ts', 'b.ts exists'],
    ['a.ts', 'where the code is already'],
    ['a.py', 'not a typescript file'],
    ['a.js', 'another kind of file'],
    ['b.ts/a.ts', 'is a file, not a folder'],
    ['node_modules/a.ts', "outside the repository's own code"],
    ['../a.ts', 'OUTSIDE_ROOT'],
  ])('is refused for %s', async (to, reason) => {
    expect(await moved({ 'a.ts': 'export {};', 'b.ts': 'export {};' }, 'a.ts', to)).toContain(reason);
  });
});

describe('symbols', () => {
  const SHOP = `
    -- src/shop.ts --
    // Copyright the shop.

    import fs from 'node:fs';
    import { type Money, add, zero } from './money.js';

    export interface Item {
      price: Money;
    }

    const RATE = 2; // per cent

    /** With tax. */
    export function total(items: Item[]): Money;
    export function total(items: Item[], start = zero): Money {
      return items.reduce((sum, it) => add(sum, it.price * RATE), start);
    }

    export function save(items: Item[]) {
      fs.writeFileSync('total', String(total(items) ?? zero));
    }
    -- src/money.ts --
    export type Money = number;
    export const zero = 0;
    export const add = (a: Money, b: Money) => a + b;
    -- src/index.ts --
    export * from './shop.js';
    -- src/named.ts --
    export { save, total as sum } from "./shop.js"
    -- src/page.ts --
    import {
      save, // on leaving
      total,
    } from './shop.js';
    save([{ price: total([]) }]);
    -- src/whole.ts --
    import * as shop from './shop.js';
    shop.total([]);
  `;

  test('take their docs, imports and private helpers to a new file, and their users follow', async () => {
    expect(await moved(SHOP, 'src/shop.ts', 'src/tax/total.ts', ['total'])).toMatchInlineSnapshot(`
      "
      -- src/index.ts --
      export * from './shop.js';
      export * from './tax/total.js';
      -- src/named.ts --
      export { save } from "./shop.js"
      export { total as sum } from "./tax/total.js"
      -- src/page.ts --
      import {
        save, // on leaving
      } from './shop.js';
      import { total } from './tax/total.js';
      save([{ price: total([]) }]);
      -- src/shop.ts --
      // Copyright the shop.

      import fs from 'node:fs';
      import { type Money, zero } from './money.js';
      import { total } from './tax/total.js';

      export interface Item {
        price: Money;
      }

      export function save(items: Item[]) {
        fs.writeFileSync('total', String(total(items) ?? zero));
      }
      -- src/tax/total.ts --
      // Copyright the shop.

      import { type Money, add, zero } from '../money.js';
      import type { Item } from '../shop.js';

      const RATE = 2; // per cent

      /** With tax. */
      export function total(items: Item[]): Money;
      export function total(items: Item[], start = zero): Money {
        return items.reduce((sum, it) => add(sum, it.price * RATE), start);
      }
      -- src/whole.ts --
      import { total } from './tax/total.js';
      total([]);
      warning: Also moved, since they belong with the rest: RATE.
      "
    `);
  });

  test('go before their first user in a file that imported them', async () => {
    const fixture = `
      -- a.ts --
      import { base } from './b';
      import { x, y } from './c';

      const LIMIT = x + 1;
      export const other = y;
      export { LIMIT };
      export type Size = typeof base;
      -- b.ts --
      import { LIMIT } from './a';
      import { y } from './c';

      export const base = y;

      // Twice.
      export const double = LIMIT * 2;
      -- c.ts --
      export const x = 1, y = 2;
    `;
    expect(await moved(fixture, 'a.ts', 'b.ts', ['LIMIT'])).toMatchInlineSnapshot(`
      "
      -- a.ts --
      import { base } from './b';
      import { y } from './c';

      export const other = y;
      export type Size = typeof base;
      -- b.ts --
      import { x, y } from './c';

      export const base = y;

      export const LIMIT = x + 1;

      // Twice.
      export const double = LIMIT * 2;
      "
    `);
  });

  test("stay reachable through a library's entry", async () => {
    const fixture = `
      -- package.json --
      { "name": "kit", "exports": "./src/index.ts" }
      -- src/index.ts --
      export type Word = string;

      export default function shout(word: Word) {
        return word;
      }

      export const version = 1;
    `;
    expect(await moved(fixture, 'src/index.ts', 'src/shout.ts', ['shout', 'Word'])).toMatchInlineSnapshot(`
      "
      -- src/index.ts --
      export type { Word } from './shout';
      export { default } from './shout';

      export const version = 1;
      -- src/shout.ts --
      export type Word = string;

      export default function shout(word: Word) {
        return word;
      }
      warning: src/index.ts re-exports Word, default, since it is public API.
      "
    `);
  });

  test('keep to CommonJS', async () => {
    const fixture = `
      -- text.js --
      'use strict';

      const path = require('path');
      const { EOL } = require('os');

      function stem(file) {
        return path.parse(file).name;
      }

      function lines(text) {
        return text.split(EOL);
      }

      module.exports = { lines, stem };
      -- a.js --
      const { lines, stem } = require('./text');
      lines(stem('a'));
      -- b.js --
      const text = require('./text');
      text.lines(text.stem('a'));
    `;
    expect(await moved(fixture, 'text.js', 'files.js', ['stem'])).toMatchInlineSnapshot(`
      "
      -- a.js --
      const { lines } = require('./text');
      const { stem } = require('./files');
      lines(stem('a'));
      -- b.js --
      const text = require('./text');
      const { stem } = require('./files');
      text.lines(stem('a'));
      -- files.js --
      'use strict';

      const path = require('path');

      function stem(file) {
        return path.parse(file).name;
      }

      module.exports = { stem };
      -- text.js --
      'use strict';

      const { EOL } = require('os');

      function lines(text) {
        return text.split(EOL);
      }

      module.exports = { lines };
      "
    `);
  });

  test('leave no empty file behind, and have mocks reviewed', async () => {
    const fixture = `
      -- a.ts --
      export const one = 1;
      -- b.ts --
      export const two = 2;
      -- index.ts --
      export * from './a';
      export * from './b';
      -- a.test.ts --
      jest.mock('./a');
    `;
    expect(await moved(fixture, 'a.ts', 'b.ts', ['one'])).toMatchInlineSnapshot(`
      "
      -- a.ts is gone --
      -- b.ts --
      export const two = 2;

      export const one = 1;
      -- index.ts --
      export * from './b';
      review a.test.ts:1: this mocks, reloads or extends ./a, and would not cover what moves to b.ts
      "
    `);
  });

  test.each([
    ['export const a = () => b(); export const c = 1;\nexport const b = () => 1;', 'new.ts', 'shares a line'],
    [
      'export const a = () => b();\nexport const b = () => a();',
      'new.ts',
      'move these too, or first to a third file: b',
    ],
    ['export let a = 0;\nexport const b = () => a++;', 'new.ts', 'a would be imported by code that assigns to it'],
    ['export class A { a() {} }', 'new.ts', 'A.a is not at the top level'],
    ['export const a = () => fetch;', 'other.ts', 'fetch means something else in other.ts'],
    ['export const a = 1;\nexport const b = a;', 'other.ts', 'WOULD_MAKE_CYCLE'],
    ['export const b = 1;', 'new.ts', 'SYMBOL_NOT_FOUND'],
  ])('are refused in %j', async (text, to, reason) => {
    const fixture = { 'a.ts': text, 'other.ts': "import { b } from './a';\nexport const fetch = b;\n" };
    expect(await moved(fixture, 'a.ts', to, ['a'])).toContain(reason);
  });

  test.each([
    ["module.exports = require('./a');", 'b.js takes a.js as a whole'],
    ["const run = require('./a');\nrun();", 'imports the whole of the other as run'],
  ])('are refused for a destination that says %j', async (text, reason) => {
    const fixture = { 'a.js': 'function a() {}\nmodule.exports = a;\n', 'b.js': text };
    expect(await moved(fixture, 'a.js', 'b.js', ['a'])).toContain(reason);
  });
});
