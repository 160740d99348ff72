import fs from 'node:fs';
import path from 'node:path';
import { tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { breakCycle } from '../src/index.ts';

test('a cycle is untied and verified, though a document and an untested comment follow the move', async () => {
  const root = tempRepo(`
    -- package.json --
    { "type": "module", "private": true, "scripts": { "test": "node --test" } }
    -- README.md --
    \`import { isBulk } from './src/cart.js'\`
    -- src/banner.js --
    // Try \`import { isBulk } from './cart.js'\`.
    export const banner = 'Sale';
    -- src/pricing.js --
    import { isBulk } from './cart.js';
    export function unitPrice(item) {
      return isBulk(item) ? 9 : 10;
    }
    export const currency = 'EUR';
    -- src/cart.js --
    import { unitPrice } from './pricing.js';
    export const isBulk = (item) => item.count >= 10;
    export const total = (item) => unitPrice(item) * item.count;
    -- test/cart.test.js --
    import assert from 'node:assert';
    import test from 'node:test';
    import { total } from '../src/cart.js';
    test('bulk', () => assert.equal(total({ count: 10 }), 90));
  `);
  expect(await breakCycle(root, { file: 'src/cart.js', apply: true })).toMatchObject({
    applied: true,
    verified: true,
    files: ['README.md', 'src/banner.js', 'src/cart.js', 'src/pricing.js'],
  });
  expect(fs.readFileSync(path.join(root, 'src/banner.js'), 'utf8')).toContain("from './pricing.js'");
  expect((await breakCycle(root, { file: 'src/cart.js' })).error).toMatch(/^NO_CYCLE/);
});
