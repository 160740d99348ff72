import { setTimeout as sleep } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import { tempFolder, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { openRepository } from '../src/index.ts';
import { openView } from '../src/workspace/open.ts';

const SHOP = `
  -- cart.ts --
  import fs from 'node:fs';
  import { rate } from './gone';
  export class Cart {
    total() { return fs && rate; }
  }
  -- main.ts --
  import { Cart } from './cart';
  function pay(cart: Cart) { return cart.total(); }
  pay(new Cart());
`;

test('gives files, symbols, references and imports as plain data', async () => {
  const repository = await openRepository(tempFolder(SHOP));
  expect(await repository.files()).toEqual([
    { file: 'cart.ts', language: 'typescript', role: 'source' },
    { file: 'main.ts', language: 'typescript', role: 'source' },
  ]);
  const [cart, total] = await repository.symbols('cart.ts');
  expect([cart, total]).toEqual([
    { symbol: 'Cart', kind: 'class', visibility: 'public', file: 'cart.ts', line: 3, column: 14, end_line: 5 },
    { symbol: 'Cart.total', kind: 'method', visibility: 'public', file: 'cart.ts', line: 4, column: 3, end_line: 4 },
  ]);
  expect(await repository.references(total)).toEqual([
    { file: 'main.ts', line: 2, column: 40, within: 'pay', certainty: 'exact' },
  ]);
  expect((await repository.imports()).map(({ file, line, name, target }) => [file, line, name, target])).toEqual([
    ['cart.ts', 1, 'default', { kind: 'external', name: 'node:fs' }],
    ['cart.ts', 2, 'rate', { kind: 'unresolved' }],
    ['main.ts', 1, 'Cart', { kind: 'files', files: ['cart.ts'] }],
  ]);
  expect(await repository.incomplete()).toEqual([{ file: 'cart.ts', reason: 'cannot resolve ./gone' }]);
  repository.close();
});

test('sees an edit in its very next answer', async () => {
  const root = tempFolder(SHOP);
  const repository = await openRepository(root);
  writeFiles(root, { 'main.ts': 'export const fresh = 1;\n' });
  expect((await repository.symbols('main.ts')).map(({ symbol }) => symbol)).toEqual(['fresh']);
  expect(await repository.references({ symbol: 'Cart.total' })).toEqual([]);
  repository.close();
});

test('closing cancels a running call, refuses later ones, and leaves another handle open', async () => {
  const root = tempFolder(SHOP);
  const [first, second] = [await openRepository(root), await openRepository(root)];
  const running = first.symbols();
  first.close();
  await expect(running).rejects.toMatchObject({ code: 'CLOSED' });
  await expect(first.files()).rejects.toMatchObject({ code: 'CLOSED' });
  expect(await second.files()).toHaveLength(2);
  second.close();
});

test('closing frees the graph', async () => {
  v8.setFlagsFromString('--expose-gc');
  const collect = vm.runInNewContext('gc');
  const repository = await openRepository(tempFolder(SHOP));
  const graph = await openView(repository.root, repository.optionsFor({})).then((it) => new WeakRef(it.graph));
  const survives = async () => {
    await sleep(0);
    collect();
    return graph.deref() !== undefined;
  };
  expect(await survives()).toBe(true);
  repository.close();
  expect(await survives()).toBe(false);
});
