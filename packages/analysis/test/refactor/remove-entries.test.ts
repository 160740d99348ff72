import { tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planRemoval } from '../../src/index.ts';
import { check } from './check-removal.ts';

const APP = `-- package.json --
{ "private": true, "scripts": { "start": "tsx main.ts" } }`;
const names = (entries) => entries.map(({ name }) => name);
const kept = ({ kept }) => kept.map(({ entry, symbol, reason }) => `${entry} ${symbol}: ${reason}`);

describe('exports', () => {
  test('one stays if a file that holds the whole module writes its name', async () => {
    const root = tempFolder({
      'package.json': '{ "private": true, "type": "module", "scripts": { "start": "node main.js" } }',
      'main.js': "import('./lib.cjs').then((loaded) => loaded.default.pad(loaded.run()));\n",
      'lib.cjs': 'function pad() {}\nexports.pad = pad;\nexports.run = () => pad();\n',
    });
    expect((await planRemoval(root)).edits).toEqual([]);
  });

  test('each form loses its keyword or its entry, and the declaration stays', async () => {
    const plan = await check(`
${APP}
-- main.ts --
import { run } from './lib';
run();
-- lib.ts --
⊖export const LIMIT = 1, STEP = 2;
⊕const LIMIT = 1, STEP = 2;
/** Sizes. */
⊖export /* all */ enum Size { Small }
⊕/* all */ enum Size { Small }
⊖export function pad(text: string): string;
⊖export function pad(text: number): string;
⊖export function pad(text: unknown) {
⊕function pad(text: string): string;
⊕function pad(text: number): string;
⊕function pad(text: unknown) {
  return String(text);
}
⊖export default async function load() {}
⊕async function load() {}
⊖export interface Box { a: number }
⊖export const Box = 1;
⊕interface Box { a: number }
⊕const Box = 1;
const listed = 1;
function run() {
  const box: Box = { a: Box };
  console.log(LIMIT, STEP, Size.Small, pad(1), load(), box, listed);
}
⊖export { listed as other, run };
⊕export { run };
`);
    expect(names(plan.removed_exports)).toEqual(['LIMIT', 'STEP', 'Size', 'pad', 'default', 'Box', 'Box', 'other']);
  });

  test('a re-export that nothing takes goes, and frees the export and the type behind it', async () => {
    await check(`
${APP}
-- main.ts --
import { pay } from './shop';
import Cart from './shop/cart';
console.log(pay(), Cart());
-- shop/index.ts --
export * from './all';
-- shop/all.ts --
⊖import { Cart } from './cart';
⊖export { join } from 'node:path';
⊖export { pay, tax } from './pay';
⊖export { Cart };
⊕export { pay } from './pay';
-- shop/pay.ts --
⊖export type Rate = number;
⊖export const tax = (rate: Rate) => rate;
⊕type Rate = number;
⊕const tax = (rate: Rate) => rate;
export const pay = () => tax(1);
-- shop/cart.ts --
⊖export function Cart() {}
⊕function Cart() {}
export default Cart;
`);
  });

  test('a name stays that a whole import, a path or loading may need', async () => {
    const plan = await check(`
${APP}
-- main.ts --
import { other } from './plugins';
import { start } from './jobs';
import { size } from './size';
import './worker';
import('./lazy').then(console.log);
console.log(other, start(), size);
-- lazy.ts --
export { size } from './size';
-- size.ts --
export const size = 1;
-- plugins.ts --
export { plugin } from './plugin';
export const other = 1;
-- plugin.ts --
export const plugin = 1;
console.log(plugin);
-- jobs.ts --
export const nightly = () => 1;
export const start = () => nightly();
-- worker.ts --
import { schedule } from 'node:cron';
schedule('./jobs.ts');
`);
    expect(kept(plan)).toEqual([expect.stringMatching(/^export plugin: .*loading \.\/plugin here may have an effect/)]);
  });

  test('what would no longer compile, or pass ESLint, is kept', async () => {
    const plan = await check(`
-- package.json --
{ "private": true, "scripts": { "start": "tsx main.ts", "lint": "eslint" }, "devDependencies": { "eslint": "9" } }
-- tsconfig.json --
{ "extends": "./base.json" }
-- base.json --
{ "compilerOptions": { "declaration": true } }
-- main.ts --
import { make, b } from './lib';
console.log(make(), b);
-- lib.ts --
export interface Shape { size: number }
export const SIZES = [1];
export const a = 1, b = a;
export function make() {
  const shape: Shape = { size: 1 as (typeof SIZES)[0] };
  return shape;
}
`);
    expect(kept(plan)).toEqual([
      expect.stringMatching(/^export Shape: the compiler writes declarations/),
      expect.stringMatching(/^export SIZES: only its type is used/),
      expect.stringMatching(/^export a: it shares its `export` with b/),
    ]);
  });

  test('CommonJS, unless the file reads its own exports', async () => {
    const plan = await check(`
-- package.json --
{ "private": true, "scripts": { "start": "node main.js" } }
-- main.js --
console.log(require('./a').run(), require('./b').go());
-- a.js --
function helper() {}
function run() {
  return helper();
}
⊖module.exports = { helper, run };
⊕module.exports = { run };
-- b.js --
exports.inner = () => 1;
exports.go = () => exports.inner();
`);
    expect(kept(plan)).toEqual(['export inner: its own file may read it from the object of exports']);
  });

  test('a file that imports itself keeps them all', async () => {
    await check(`
${APP}
-- main.ts --
import { run } from './lib';
run();
-- lib.ts --
import * as self from './lib';
export const step = () => 1;
export const run = () => self.step();
`);
  });

  test("a library's API stays", async () => {
    await check(`
-- package.json --
{ "name": "lib", "version": "1.0.0", "main": "index.js", "type": "module" }
-- index.js --
export * from './all.js';
-- all.js --
export { join } from 'node:path';
export { a, b } from './ab.js';
-- ab.js --
export const a = 1;
export const b = a;
`);
  });
});

describe('imports', () => {
  test('go in every language, and free the files that they alone loaded', async () => {
    const plan = await check(`
${APP}
-- main.ts --
⊖import fs, { readFileSync, statSync } from 'node:fs';
⊕import { readFileSync } from 'node:fs';
⊖import * as old from './old';

console.log(readFileSync);
-- ⊖old.ts --
export const old = 1;
-- py/main.py --
⊖import os, sys
⊖from typing import List
⊕import sys

print(sys.argv)
-- go/go.mod --
module app
-- go/main.go --
package main

import (
	"fmt"
⊖	"os"
)

func main() { fmt.Println() }
-- rs/Cargo.toml --
[package]
name = "app"
-- rs/src/main.rs --
⊖use std::collections::{HashMap, HashSet};
⊕use std::collections::HashSet;

fn main() {
    HashSet::<u8>::new();
}
-- jvm/Main.java --
⊖import java.util.List;
import java.util.Map;

public class Main {
  public static void main(String[] args) { Map.of(); }
}
`);
    expect(names(plan.removed_imports)).toEqual(['os', 'List', 'fs', 'statSync', 'old', 'os', 'List', 'HashMap']);
  });

  test('one that loading needs stays as it is written', async () => {
    const plan = await check(`
-- package.json --
{ "private": true, "type": "module", "scripts": { "start": "node main.js" } }
-- main.js --
⊖import { a } from './a.js';
import { b } from './b.js';
console.log(b);
-- a.js --
import { c } from './c.js';
export const a = c;
-- b.js --
import { a } from './a.js';
console.log('b');
export const b = () => a;
-- c.js --
console.log('c');
export const c = 1;
-- other.js --
#!/usr/bin/env node
import { a } from './a.js';
console.log('other');
`);
    expect(kept(plan)).toEqual([expect.stringMatching(/^import a: .*loading \.\/a\.js here may have an effect/)]);
  });
});

test('uncommitted lines stay, and so does all of it when symbols are named', async () => {
  const files = {
    'package.json': '{ "private": true, "scripts": { "start": "tsx main.ts" } }',
    'main.ts': "import { join } from 'node:path';\nfunction old() {}\nconsole.log(1);\n",
  };
  expect((await planRemoval(tempFolder(files), { symbols: ['old'] })).removed_imports).toEqual([]);
  const root = tempRepo(files);
  writeFiles(root, { 'main.ts': `import fs from 'node:fs';\n${files['main.ts']}` });
  const plan = await planRemoval(root);
  expect([names(plan.removed_imports), kept(plan)]).toEqual([
    ['join'],
    [expect.stringMatching(/^import fs: .*not committed/)],
  ]);
});

describe('no doubt holds back what a later run would take', () => {
  test('a file goes whole, though its declarations share a statement', async () => {
    await check(`
${APP}
-- main.ts --
console.log(1);
-- ⊖api.ts --
export const { client: api, server } = { client: 1, server: 2 };
`);
  });

  test("a message about a file's own class says nothing of a namesake that nothing loads", async () => {
    await check(`
-- package.json --
{ "private": true, "scripts": { "start": "node main.js" } }
-- main.js --
class Trainer {}
console.log('the Trainer has started', new Trainer(), document.createElement('script'));
-- ⊖old/models.js --
class Trainer {}
module.exports = { Trainer };
`);
  });

  test('an import that leads nowhere can only mean a file that exports its name', async () => {
    await check(`
${APP}
-- main.ts --
import { MiningTask } from './mining';
console.log(MiningTask);
-- jobs/mining.ts --
export class MiningTask {}
-- ⊖learning/mining.ts --
export class MiningAgent {}
`);
  });

  test('the last import of a Go package that is known to register nothing', async () => {
    await check(`
-- go.mod --
module app
-- main.go --
package main

⊖import "github.com/google/uuid"
⊖
⊖func old() { uuid.New() }
⊖
func main() {}
`);
  });
});
