import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, tempRepo } from '@reforge/testkit';
import { expect, test, vi } from 'vitest';
import { run } from '../src/moves/command.ts';

const APP = `
  -- main.mjs --
  import { total } from './cart.mjs';
  console.log(total);
  -- cart.mjs --
  export const total = 1;
  export const tax = 2;
`;

async function bench(command) {
  // The checkout's name seeds its moves.
  const name = 'shop';
  const root = path.join(tempFolder(), name);
  fs.renameSync(tempRepo(APP), root);
  const folder = tempFolder({
    'checks.json': JSON.stringify({ [name]: { commands: [{ run: command }] } }),
    'sources.json': JSON.stringify({ [name]: '^cart' }),
  });
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const files = ['checks.json', 'sources.json'].map((it) => path.join(folder, it));
  const isMet = await run([root, files[0], '--sources', files[1], '--moves', '2']);
  return { isMet, total: log.mock.calls.at(-1)[0].split('\n').at(-1) };
}

test('moves that still run meet the target', async () => {
  expect(await bench('node main.mjs')).toEqual({ isMet: true, total: '| all | 2 | 0 | 0 | 0 | 2 | 0 | 1 | 1 |' });
});

test('a move that fails its check misses it', async () => {
  expect(await bench('node cart.mjs')).toMatchObject({ isMet: false });
});
