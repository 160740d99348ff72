import { tempFolder, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { understandModule } from '../../src/index.ts';

const root = tempRepo(`
  -- package.json --
  { "private": true, "main": "main.ts", "dependencies": { "zod": "4" } }
  -- cart/README.md --
  # Cart

  [![build](badge.svg)](ci)

  Holds what a [customer](../people) is about to buy.
  -- cart/cart.ts --
  import { z } from 'zod';
  import { round } from '../money';
  import { line } from './line';
  /** A list of items. It is never shared. */
  export class Cart {
    add(price: number) { return line(round(z.number().parse(price))); }
    private recount() {}
  }
  -- cart/line.ts --
  export function line(price: number) {}
  export function forgotten() {}
  -- cart/index.ts --
  export { Cart } from './cart';
  -- money.ts --
  export const round = (amount: number) => amount;
  -- main.ts --
  import { Cart } from './cart';
  new Cart().add(1);
  -- test/cart.test.ts --
  import { Cart } from '../cart';
  new Cart();
`);

test('a folder offers only what is used outside it', async () => {
  const { history, ...summary } = await understandModule(root, { path: 'cart' });
  expect(history).toMatchObject({ commits: 1, authors: [{ commits: 1 }], recent: [{ subject: 'start' }] });
  expect(summary).toEqual({
    root,
    path: 'cart',
    kind: 'folder',
    purpose: { text: 'Holds what a customer is about to buy.', source: 'cart/README.md' },
    languages: ['typescript'],
    total_files: 3,
    total_lines: 11,
    parts: { 'cart.ts': 8, 'line.ts': 2, 'index.ts': 1 },
    public_api: [
      {
        name: 'Cart',
        kind: 'class',
        file: 'cart/cart.ts',
        line: 5,
        signature: 'export class Cart',
        doc: 'A list of items.',
        methods: ['add'],
        used_by: 1,
      },
    ],
    dependencies: { count: 1, files: ['money.ts'], external: ['zod'] },
    dependents: { count: 1, files: ['main.ts'] },
    findings: {
      counts: { dead_code: 2, unused_files: 0, duplicates: 0, god_files: 0, circular: 0 },
      dead_code: [
        { symbol: 'recount', file: 'cart/cart.ts', line: 7, confidence: 'high' },
        { symbol: 'forgotten', file: 'cart/line.ts', line: 2, confidence: 'high' },
      ],
    },
    tests: ['test/cart.test.ts'],
  });
});

test.each([
  ['cart/line.ts', ['line 1', 'forgotten 0']],
  ['cart/index.ts', ['Cart 1']],
])('%s offers all that it exports or passes on, most used first', async (path, expected) => {
  const { public_api } = await understandModule(root, { path });
  expect(public_api.map(({ name, used_by }) => `${name} ${used_by}`)).toEqual(expected);
});

test.each([
  ['a.ts', { 'a.ts': '// Copyright us\n\n// Sells things.\nimport "x";\n' }],
  ['a.ts', { 'a.ts': '"use client"\n\n// Sells things.\nimport "x"\n' }],
  ['a.py', { 'a.py': '#!/usr/bin/env python\n"""Sells things.\n\nMore."""\n' }],
  ['Shop.java', { 'Shop.java': '/* Licensed to us */\npackage a;\n/** Sells things. */\nclass Shop {}\n' }],
  ['a', { 'a/__init__.py': '"""\nShop\n====\n\nSells things.\n"""\n' }],
  ['a', { 'a/mod.rs': '//! Sells things.\n\npub fn sell() {}\n' }],
  ['src', { 'package.json': '{ "description": "Sells things." }', 'src/a.js': '' }],
  ['.', { 'package.json': '{ "description": "Sells things." }' }],
  ['.', { 'Cargo.toml': '[package]\nname = "a"\ndescription = """\nSells things.\n"""\n' }],
])('the purpose of %s comes from %j', async (path, files) => {
  expect((await understandModule(tempFolder(files), { path })).purpose.text).toBe('Sells things.');
});

test("one function's doc is not the purpose of its file", async () => {
  const folder = tempFolder({ 'a.ts': '/** Adds. */\nexport function add() {}\n' });
  expect(await understandModule(folder, { path: 'a.ts' })).toMatchObject({ purpose: null, history: null });
});

test('a path that is not there is an error with the nearest ones', async () => {
  await expect(understandModule(root, { path: 'mony.ts' })).rejects.toThrow(/FILE_NOT_FOUND.*money\.ts/);
});
