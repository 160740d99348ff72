import { describe, expect, test } from 'vitest';
import { broken } from './check.ts';

describe('a barrel', () => {
  const SHOP = `
    -- package.json --
    { "name": "app", "private": true }
    -- src/main.ts --
    import { total } from './shop';
    console.log(total([]));
    -- src/shop/index.ts --
    export * from './cart';
    export { default as round, rate as taxRate, type Tax } from './tax';
    -- src/shop/cart.ts --
    import { round, type Tax, taxRate } from '.';

    export function total(taxes: Tax[]) {
      return round(taxes.length * taxRate);
    }
    -- src/shop/tax.ts --
    export type Tax = number;
    export const rate = 2;
    export default (it: number) => Math.round(it);
  `;

  test('is passed by, with the names that the defining file has', async () => {
    expect(await broken(SHOP, 'src/shop/index.ts')).toMatchInlineSnapshot(`
      "Import from the defining files to break an import cycle
      -- src/shop/cart.ts --
      import round, { type Tax, rate as taxRate } from './tax';

      export function total(taxes: Tax[]) {
        return round(taxes.length * taxRate);
      }
      "
    `);
  });

  test('stays where a test mocks it', async () => {
    const mock = `  -- src/cart.test.ts --
    import { vi } from 'vitest';
    vi.mock('./shop');
    `;
    expect(await broken(SHOP + mock, 'src/shop/cart.ts')).toMatchInlineSnapshot(
      `"CANNOT_BREAK_CYCLE: in the cycle src/shop/cart.ts -> src/shop/index.ts -> src/shop/cart.ts, src/shop/cart.ts:1 must stop importing src/shop/index.ts (src/cart.test.ts mocks src/shop/index.ts, and would not cover an import past it); pass what is needed as an argument, or part it from the code that needs the other side, then call break_cycle again"`,
    );
  });

  test('of CommonJS is passed by too', async () => {
    const fixture = `
      -- main.js --
      require('./lib').run()
      -- lib/index.js --
      exports.log = require('./log')
      exports.run = require('./run').run
      -- lib/log.js --
      module.exports = function log() {}
      -- lib/run.js --
      const { log } = require('./index')

      exports.run = () => log()
    `;
    expect(await broken(fixture, 'lib/run.js')).toMatchInlineSnapshot(`
      "Import from the defining files to break an import cycle
      -- lib/run.js --
      const log = require('./log')

      exports.run = () => log()
      "
    `);
  });

  test('whose effects a program would lose needs review', async () => {
    const fixture = `
      -- main.js --
      import { run } from './run.js';
      run();
      -- index.js --
      import './setup.js';
      export { run } from './run.js';
      export { log } from './log.js';
      -- setup.js --
      globalThis.level = 2;
      -- log.js --
      export const log = () => console.log(globalThis.level);
      -- run.js --
      import { log } from './index.js';
      export const run = () => log();
    `;
    expect(await broken(fixture, 'run.js')).toMatchInlineSnapshot(`
      "Import from the defining files to break an import cycle
      -- run.js --
      import { log } from './log.js';
      export const run = () => log();
      review setup.js:1: this would no longer run when main.js is loaded
      "
    `);
  });
});

test("a library's setting may be lost with its only importer, but not while another file counts on it", async () => {
  const fixture = (log) => `
    -- package.json --
    { "private": true, "dependencies": { "chart.js": "4" } }
    -- main.js --
    import { run } from './run.js';
    run();
    -- index.js --
    export { run } from './run.js';
    export { log } from './log.js';
    export { draw } from './chart.js';
    -- chart.js --
    import Chart from 'chart.js';
    Chart.defaults.color = 'red';
    export const draw = () => new Chart();
    -- log.js --
    ${log}
    -- run.js --
    import { log } from './index.js';
    export const run = () => log();
  `;
  expect(await broken(fixture('export const log = () => 1;'), 'run.js')).toMatch(/from '.\/log.js';\n.*log\(\);\n$/);
  const user = "import Chart from 'chart.js'; export const log = () => new Chart();";
  expect(await broken(fixture(user), 'run.js')).toContain('review chart.js:2: this would no longer run');
});

test('an unused import goes', async () => {
  const fixture = `
    -- a.js --
    import { b } from './b.js';
    export const a = () => b();
    -- b.js --
    import { a } from './a.js';
    export const b = () => 1;
  `;
  expect(await broken(fixture, 'a.js')).toMatchInlineSnapshot(`
    "Drop the unused import of a.js to break an import cycle
    -- b.js --
    export const b = () => 1;
    "
  `);
});

test('a type that is exported again is imported as a type', async () => {
  const fixture = `
    -- a.ts --
    import { b } from './b';
    export interface Shape {}
    export const a = () => b();
    -- b.ts --
    import { Shape } from './a';
    export type { Shape };
    export const b = () => 1;
  `;
  expect(await broken(fixture, 'a.ts')).toMatchInlineSnapshot(`
    "Import types as types to break an import cycle
    -- b.ts --
    import type { Shape } from './a';
    export type { Shape };
    export const b = () => 1;
    "
  `);
});

describe('what both sides need', () => {
  const CART = `
    -- pricing.js --
    import { isBulk } from './cart.js';

    export function unitPrice(item) {
      return isBulk(item) ? item.cents - 1 : item.cents;
    }
    -- cart.js --
    import { unitPrice } from './pricing.js';

    const BULK = 10;

    export function isBulk(item) {
      return item.quantity >= BULK;
    }

    export function cartTotal(items) {
      return items.map(unitPrice);
    }
  `;

  test('goes to its only user', async () => {
    expect(await broken(CART, 'cart.js')).toMatchInlineSnapshot(`
      "Move isBulk to pricing.js to break an import cycle
      -- cart.js --
      import { unitPrice } from './pricing.js';

      export function cartTotal(items) {
        return items.map(unitPrice);
      }
      -- pricing.js --
      const BULK = 10;

      export function isBulk(item) {
        return item.quantity >= BULK;
      }

      export function unitPrice(item) {
        return isBulk(item) ? item.cents - 1 : item.cents;
      }
      "
    `);
  });

  test('goes to a new file if it has other users', async () => {
    const banner = `  -- bulk-banner.js --
    import { isBulk } from './cart.js';
    export const banner = (item) => isBulk(item);
    `;
    expect(await broken(CART + banner, 'cart.js')).toMatchInlineSnapshot(`
      "Move isBulk to is-bulk.js to break an import cycle
      -- bulk-banner.js --
      import { isBulk } from './is-bulk.js';
      export const banner = (item) => isBulk(item);
      -- cart.js --
      import { unitPrice } from './pricing.js';

      export function cartTotal(items) {
        return items.map(unitPrice);
      }
      -- is-bulk.js --
      const BULK = 10;

      export function isBulk(item) {
        return item.quantity >= BULK;
      }
      -- pricing.js --
      import { isBulk } from './is-bulk.js';

      export function unitPrice(item) {
        return isBulk(item) ? item.cents - 1 : item.cents;
      }
      "
    `);
  });
});

test('what cannot be cut is a task, and a file in no cycle is an error', async () => {
  const fixture = `
    -- a.js --
    import * as b from './b.js';
    export const a = () => Object.keys(b);
    -- b.js --
    import * as a from './a.js';
    export const b = () => Object.keys(a);
    -- c.js --
    export const c = 1;
  `;
  expect(await broken(fixture, 'a.js')).toMatchInlineSnapshot(
    `"CANNOT_BREAK_CYCLE: in the cycle a.js -> b.js -> a.js, b.js:1 must stop importing a.js (it takes the module as a whole, passes it on, or loads it for its effects); pass what is needed as an argument, or part it from the code that needs the other side, then call break_cycle again"`,
  );
  expect(await broken(fixture, 'c.js')).toMatchInlineSnapshot(
    `"NO_CYCLE: c.js is in no import cycle; scan_repo lists those that are"`,
  );
});

test('a member of exports does not enter the file that uses it by name', async () => {
  const fixture = `
    -- a.js --
    const { b } = require('./b');
    exports.rate = () => 2;
    exports.a = () => b();
    -- b.js --
    const { rate } = require('./a');
    exports.b = () => rate();
    exports.c = () => 3;
  `;
  expect(await broken(fixture, 'a.js')).toMatchInlineSnapshot(`
    "Move rate to rate.js to break an import cycle
    -- a.js --
    const { b } = require('./b');
    exports.a = () => b();
    -- b.js --
    const { rate } = require('./rate');
    exports.b = () => rate();
    exports.c = () => 3;
    -- rate.js --
    exports.rate = () => 2;
    "
  `);
});
