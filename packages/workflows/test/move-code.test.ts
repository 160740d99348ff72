import fs from 'node:fs';
import path from 'node:path';
import { git, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { moveCode } from '../src/index.ts';

const APP = `
  -- package.json --
  { "private": true, "type": "module", "scripts": { "test": "node main.js" } }
  -- main.js --
  import { total } from './lib/cart.js';
  console.log(total);
  -- lib/cart.js --
  export const total = 1;
`;
const MOVE = { from: 'lib/cart.js', to: 'shop/' };

test('a move is shown as a rename, and applied, tested and committed on request', async () => {
  const root = tempRepo(APP);
  expect((await moveCode(root, MOVE)).diff).toContain('rename from lib/cart.js\nrename to shop/cart.js\n');
  expect(git(root, 'status', '--porcelain')).toBe('');
  const result = await moveCode(root, { ...MOVE, apply: true, commit: true });
  expect(result).toMatchObject({ success: true, verified: true, needs_review: [] });
  expect(git(root, 'show', '--name-status', '--format=%s')).toBe(
    'Move lib/cart.js to shop/cart.js\n\nM\tmain.js\nR100\tlib/cart.js\tshop/cart.js',
  );
  expect(fs.existsSync(path.join(root, 'lib'))).toBe(false);
});

test('a move that fails the tests is undone', async () => {
  const root = tempRepo(APP.replace('node main.js', 'cd . && node lib/cart.js'));
  const result = await moveCode(root, { ...MOVE, apply: true, acceptReview: true });
  expect(result).toMatchObject({ success: false, rolled_back: true });
  expect(result.needs_review.map(({ file }) => file)).toContain('package.json');
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('a refusal is a result', async () => {
  const result = await moveCode(tempRepo(APP), { from: 'lib/cart.js', to: 'main.py', apply: true });
  expect(result).toMatchObject({ success: false, error: expect.stringMatching(/^CANNOT_MOVE: main.py is not/) });
});

test('several moves are one transaction, and each sees what those before it leave', async () => {
  const root = tempRepo(`${APP}  export const rate = 2;\n`);
  const moves = [MOVE, { from: 'shop/cart.js', to: 'shop/tax.js', symbols: ['rate'] }];
  const refused = await moveCode(root, { moves: [...moves, MOVE], apply: true });
  expect(refused.error).toMatch(/^\w+: move 3 of 3: .*lib\/cart.js/);
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect(await moveCode(root, { moves, apply: true, commit: true })).toMatchObject({ success: true });
  expect(git(root, 'ls-files', '*.js')).toBe('main.js\nshop/cart.js\nshop/tax.js');
  expect(git(root, 'show', 'HEAD:shop/tax.js')).toBe('export const rate = 2;');
});

test.each([
  [{}, 'from is missing'],
  [{ from: 'main.js' }, 'to is missing'],
  [{ moves: [] }, 'moves is empty'],
  [{ ...MOVE, moves: [MOVE] }, 'moves is given with from'],
])('%j is a bad argument', async (args, problem) => {
  await expect(moveCode(tempRepo(APP), args)).rejects.toThrow(`BAD_ARGUMENT: ${problem}`);
});

test('a folder is committed as renames, with its images and the modes of its scripts', async () => {
  const root = tempRepo(APP);
  fs.writeFileSync(path.join(root, 'lib/logo.png'), Buffer.from([0x89, 0, 0xff, 0]));
  fs.writeFileSync(path.join(root, 'lib/run'), '#!/bin/sh\n', { mode: 0o755 });
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'More');
  const blobs = (folder) => git(root, 'ls-tree', `HEAD:${folder}`);
  const before = blobs('lib');
  expect(await moveCode(root, { from: 'lib', to: 'shop', apply: true, commit: true })).toMatchObject({ success: true });
  expect(blobs('shop')).toBe(before);
  expect(fs.existsSync(path.join(root, 'lib'))).toBe(false);
});
