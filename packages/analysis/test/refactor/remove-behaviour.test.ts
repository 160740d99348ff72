import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planRemoval } from '../../src/index.ts';
import { check } from './check-removal.ts';

/** Runs `main.js` before and after the removal, and returns the files that it changed. */
async function run(files, manifest = { type: 'module' }) {
  const scripts = { start: 'node main.js' };
  const root = tempFolder({ 'package.json': JSON.stringify({ private: true, scripts, ...manifest }), ...files });
  const output = () => execFileSync(process.execPath, ['main.js'], { cwd: root, encoding: 'utf8' });
  const before = output();
  const plan = await planRemoval(root);
  for (const { file, after } of plan.edits) {
    if (after) fs.writeFileSync(path.join(root, file), after);
    else fs.rmSync(path.join(root, file));
  }
  expect(output()).toBe(before);
  expect(plan.needs_review).toEqual([]);
  return Object.fromEntries(plan.edits.map(({ file, after }) => [file, after?.toString() ?? null]));
}

const loud = (name) => `console.log('${name}')\nexport const ${name} = 1\n`;

describe('statements stay apart', () => {
  test.each([
    ['const a = 1\nconst OLD = 2\n\n;(() => console.log(a))()\n', 'const a = 1\n\n;(() => console.log(a))()\n'],
    ['const a = 1\nconst OLD = 2\n\n// Go.\n;[a].map(console.log)\n', 'const a = 1\n\n// Go.\n;[a].map(console.log)\n'],
    ['const a = [1]\nfunction old() {}\n[a].map(console.log)\n', 'const a = [1]\n;[a].map(console.log)\n'],
    ['let a = 1\nfunction old() {}\n++a\nconsole.log(a)\n', 'let a = 1\n;++a\nconsole.log(a)\n'],
    ['const a = 1, old = () => {}\n(console.log)(a)\n', expect.any(String)],
    ['console.log(1)\nfunction old() {} console.log(2)\n', 'console.log(1)\nconsole.log(2)\n'],
    [
      'class A {\n  x = 1\n  #old() {}\n  *all() {}\n}\nconsole.log(new A().all())\n',
      'class A {\n  x = 1;\n  *all() {}\n}\nconsole.log(new A().all())\n',
    ],
    ["function old() {}\n'use strict';\nleak = 1;\n", "('use strict');\nleak = 1;\n"],
  ])('%j', async (before, after) => {
    const changed = await run({ 'main.js': `${before}require('fs');\n` }, {});
    expect((changed['main.js'] ?? before).replace("require('fs');\n", '')).toEqual(after);
  });

  test('Python: semicolons, and a string that would become a docstring', () =>
    check(`
    -- main.py --
    ⊖import os; import sys
    ⊖OLD = os; LIVE = sys
    ⊕import sys
    ⊕LIVE = sys
    class Cart:
    ⊖    def _old(self): ...
    ⊕    pass
        "No docstring."
    print(LIVE, Cart.__doc__)
    `));

  test('Kotlin: a constructor does not pass to the nested class above it', () =>
    check(`
    -- main.kt --
    class Outer(val n: Int) {
    ⊖    class Inner
    ⊖    private fun old() {}
    ⊕    class Inner;
        constructor() : this(1)
    }
    fun main() = println(listOf(Outer().n, Outer.Inner()))
    `));
});

describe('modules load as before', () => {
  const OLD = 'function old() { return first }\n';
  const AGAIN = "import { a } from './again.js'\nconsole.log(a)\n";

  test.each([
    ['a statement', loud('a'), loud('b')],
    ['an initialiser', "export const a = console.log('a')\n", loud('b')],
    ['reading the environment', 'export const a = process.env.MODE\n', "process.env.MODE = 'set'\n"],
    [
      'reading what another module changes',
      "import { all } from './all.js'\nexport const a = all.length\n",
      "import { all } from './all.js'\nall.push(1)\n",
    ],
  ])('%s keeps its place', async (_, a, b) => {
    const changed = await run({
      'a.js': a,
      'b.js': b,
      'all.js': 'export const all = [0]\n',
      'again.js': "export { a } from './a.js'\n",
      'main.js': `import { a as first } from './a.js'\nimport './b.js'\n${AGAIN}${OLD}`,
    });
    expect(changed['main.js']).toBe(`import './a.js'\nimport './b.js'\n${AGAIN}`);
  });

  test.each([
    ['is loaded next anyway', loud('a'), ''],
    [
      'only builds values',
      'const twice = (n) => n * 2\nexport const a = [1].map(twice)\na.push(twice(2))\n',
      "import './b.js'\n",
    ],
  ])('no bare import is left of a module that %s', async (_, a, between) => {
    const changed = await run({
      'a.js': a,
      'b.js': "console.log('b')\n",
      'again.js': "export { a } from './a.js'\n",
      'main.js': `import { a as first } from './a.js'\n${between}${AGAIN}${OLD}`,
    });
    expect(changed['main.js']).toBe(between + AGAIN);
  });

  test.each([
    'const holder = { all }\nholder.all.push(1)\nexport const first = 1',
    '[all].forEach((it) => it.push(1))\nexport const first = 1',
    'const put = (list) => list.push(1)\nexport const first = put(all)',
    'class Maker { constructor() { all.push(1) } }\nexport const first = new Maker()',
  ])('an effect is seen in %j', async (code) => {
    const changed = await run({
      'all.js': 'export const all = []\n',
      'a.js': `import { all } from './all.js';\n${code}\n`,
      'main.js': `import { all } from './all.js'\nimport { first } from './a.js'\n${OLD}console.log(all)\n`,
    });
    expect(changed['main.js']).toContain("import './a.js'\n");
  });

  test('Python: importing a harmless submodule does not make calls of its package harmless', () =>
    check(
      `
      -- setup_disk.py --
      import os.path
      STATUS = os.system("mkdir out")
      ⊖def size():
      ⊖    return STATUS
      -- main.py --
      ⊖from setup_disk import size
      ⊕import setup_disk  # noqa: F401
      ⊖def old():
      ⊖    return size()
      print(1)
    `,
      { symbols: ['main.py#old'] },
    ));

  test('a module still waits for a top-level `await`', async () => {
    const changed = await run({
      'slow.js': 'await null\nexport const first = 1\n',
      'a.js': `import { first } from './slow.js'\n${OLD}console.log('a')\n`,
      'b.js': "console.log('b')\n",
      'main.js': "import './slow.js'\nimport './a.js'\nimport './b.js'\n",
    });
    expect(changed['a.js']).toBe("import './slow.js'\nconsole.log('a')\n");
  });

  test('a module that is loaded on demand counts on nothing that may not have been loaded', async () => {
    const changed = await run({
      'first.js': loud('first'),
      'page.js': `import { first } from './first.js'\n${OLD}`,
      'main.js': "if (process.argv[5]) await import('./first.js')\nimport('./page.js').then(() => {})\n",
    });
    expect(changed['page.js']).toBe("import './first.js'\n");
  });

  test('a cycle is entered where it was', async () => {
    const changed = await run({
      'a.js': "import { B } from './b.js'\nexport class A extends B {}\nexport const first = 1\n",
      'b.js': "import { A } from './a.js'\nexport class B {\n  make() { return new A() }\n}\n",
      'main.js': `import { first } from './a.js'\nimport { B } from './b.js'\n${OLD}console.log(new B().make())\n`,
    });
    expect(changed['main.js']).toMatch(/^import '.\/a.js'\n/);
  });

  test('an emptied file stays if an effect is reached through it', async () => {
    const changed = await run({
      'a.js': `${loud('a')}export default a\n`,
      'old.js': "import * as unused from './a.js'\nexport function old() {}\n",
      'empty.js': 'export function older() {}\n',
      'barrel.js': "export * from './old.js'\nexport * from './empty.js'\nexport const live = 1\n",
      'main.js': "import { live } from './barrel.js'\nconsole.log(live)\n",
    });
    expect(changed).toMatchObject({ 'empty.js': null, 'old.js': "import * as unused from './a.js'\n" });
  });

  test('a file that a later round shows to lead to an effect is not deleted', async () => {
    // The end of so long a chain is found dead only once the rest has gone.
    const chain = Array.from({ length: 50 }, (_, at) => `function f${at}() { ${at < 49 ? `f${at + 1}()` : 'a'} }\n`);
    const changed = await run({
      'a.js': loud('a'),
      'via.js': "import './a.js'\nexport const first = 1\n",
      'main.js': `import { first } from './via.js'\nimport { a } from './a.js'\n${OLD}${chain.join('')}console.log(1)\n`,
    });
    expect(changed).toMatchObject({ 'main.js': "import './via.js'\nconsole.log(1)\n", 'via.js': "import './a.js'\n" });
  });

  test('`require` runs where it stands', async () => {
    const rest = "console.log('between')\nconsole.log(require('./a').first)\n";
    const files = {
      'a.js': "console.log('a')\nexports.first = 1\n",
      'main.js': `const { first } = require('./a')\n${rest}${OLD}`,
    };
    expect(await run(files, {})).toEqual({ 'main.js': `require('./a')\n${rest}` });
  });

  test('a package stays loaded, unless it is known or declared to have no effect', async () => {
    const names = ['colors', 'calm', 'react', 'fs'];
    const changed = await run({
      'node_modules/colors/index.js': "String.prototype.red = 'red'\n",
      'node_modules/calm/index.js': '',
      'node_modules/calm/package.json': '{ "sideEffects": false }',
      'node_modules/react/index.js': '',
      'main.js': `${names.map((it) => `import ${it} from '${it}'\n`).join('')}const old = () => [${names}]\nconsole.log(''.red)\n`,
    });
    expect(changed).toEqual({ 'main.js': "import 'colors'\nconsole.log(''.red)\n" });
  });

  test('TypeScript: an import that is left with only types still loads', () =>
    check(`
    -- package.json --
    { "private": true, "main": "main.ts" }
    -- main.ts --
    ⊕import './cart';
    import { Cart } from './cart';
    ⊖const old = () => new Cart();
    console.log(null as Cart | null);
    -- cart.ts --
    console.log('loaded');
    export class Cart {}
    `));

  test('Python: submodules that others reach as attributes', () =>
    check(`
    -- main.py --
    import logging, shop, urllib, xml, os, tools
    print(logging.handlers, xml.sax, urllib.error, os.path, shop.rates.RATE, tools.live)
    -- tools.py --
    ⊖import logging.handlers
    ⊖import os.path
    ⊖import urllib.request
    ⊖from xml import dom
    ⊖from xml import sax
    ⊖from shop.rates import OLD
    ⊖def old(): return logging, os, urllib, dom, sax, OLD
    ⊕import logging.handlers  # noqa: F401
    ⊕import urllib.request  # noqa: F401
    ⊕from xml import dom  # noqa: F401
    ⊕from xml import sax  # noqa: F401
    ⊕import shop.rates  # noqa: F401
    live = 1
    -- shop/__init__.py --
    -- shop/rates.py --
    ⊖OLD = 1
    RATE = 2
    `));

  test('Python: a kept import hides no name and comments out no statement', () =>
    check(`
    -- main.py --
    hooks = [1]
    ⊖from hooks import hook; print(hooks)
    ⊖def old(): hook()
    ⊕import hooks as _hooks_module; print(hooks)
    -- hooks.py --
    print("loaded")
    ⊖def hook(): ...
    `));

  test('Python: names that pytest or another module finds', () =>
    check(`
    -- requirements.txt --
    pytest
    -- tests/__init__.py --
    -- tests/support.py --
    import json
    import pytest
    @pytest.fixture(autouse=True)
    def sandbox(): ...
    class TestBase:
        def test_base(self): ...
    ⊖def helper(): return json
    -- tests/test_mode.py --
    import tests.support as shared
    ⊖from tests.support import sandbox, TestBase, helper
    ⊖def _old(): return sandbox, TestBase, helper
    ⊕from tests.support import sandbox, TestBase
    def test_mode(): assert shared.json
    `));

  test('Go: each program keeps its `init`s, and a package those that ran before its own', () =>
    check(`
    -- go.mod --
    module app
    -- cmd/a/main.go --
    package main

    ⊖import . "fmt"
    ⊖import "app/store"
    ⊕import _ "app/store"

    ⊖func old() { Println(store.Open) }
    ⊖
    func main() {}
    -- cmd/b/main.go --
    package main

    import "app/first"
    import "app/store"
    ⊖import "app/driver"

    ⊖func old() { driver.Open() }
    ⊖
    func main() { store.Open(); first.Open() }
    -- first/first.go --
    package first

    func init() {}

    func Open() {}
    -- first/old.go --
    package first

    ⊖import "app/driver"
    ⊖
    ⊖func old() { driver.Open() }
    ⊕import _ "app/driver"
    -- store/store.go --
    package store

    import "app/driver"

    func Open() { driver.Open() }
    -- driver/driver.go --
    package driver

    func init() {}

    func Open() {}
    `));
});

test('Rust: a trait stays while a method of it may be called', () =>
  check(`
    -- Cargo.toml --
    [package]
    name = "app"
    -- src/main.rs --
    ⊖use std::ops::{Add, Not};
    ⊕use std::ops::Add;
    ⊖fn old() -> (u8, bool) { (Add::add(1, 2), Not::not(true)) }
    fn main() { 1.add(2); }
    `));

describe('a declaration that runs code stays', () => {
  test.each([
    "class C { static get next() { console.log('read') } }\nconst old = C.next\nconsole.log(C)",
    "const o = { get v() { console.log('read') } }\nconst old = o.v\nconsole.log(o)",
    'function* g() { yield 1 }\nconst it = g()\nconst old = [...it]\nconsole.log(it.next())',
    "function Symbol() { console.log('own') }\nconst old = Symbol()",
    'const o = {}\nconst old = Object.freeze(o)\nconsole.log(Object.isFrozen(o))',
  ])('%j', async (program) => expect(await run({ 'main.js': `${program}\n` })).toEqual({}));

  test('Python', async () => {
    const { kept } = await check(`
    -- main.py --
    import functools
    SEEN = {}
    def note(x):
        print(x)
    ⊖def twice(x):
    ⊖    return x * 2
    ⊖def plain(a=twice(1), b=dict()): ...
    def default(a=note(1)): ...
    def annotated(a: note(2)): ...
    @functools.lru_cache(maxsize=note(3))
    def decorated(): ...
    class Body:
        size = note(4)
    class Base(note(5)): ...
    class Writes:
        SEEN["a"] = 1
    SORTED = sorted([1], key=note)
    short = lambda a=note(6): a
    print(SEEN)
    `);
    expect(kept).toContainEqual({
      file: 'main.py',
      symbol: 'default',
      reason: expect.stringMatching(/effect, at main.py:8$/),
    });
  });

  test('Java and Kotlin', () =>
    check(`
    -- Main.java --
    public class Main {
      private static final int SIZE = Other.size;
    ⊖  private static int old() { return SIZE; }
      public static void main(String[] args) { new Other(); }
    }
    class Other { static int size; static { System.out.println(); } }
    -- main.kt --
    object Registry { init { println() }; val size = 1 }
    private val size = Registry.size
    private fun totalOf() = println()
    private val total = totalOf()
    ⊖private val plain = 3
    fun main() {}
    `));
});
