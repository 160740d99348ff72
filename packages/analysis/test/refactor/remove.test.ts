import fs from 'node:fs';
import path from 'node:path';
import { tempFolder, tempRepo, writeFiles } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planRemoval } from '../../src/index.ts';
import { check } from './check-removal.ts';

const APP = `
    -- package.json --
    { "private": true, "main": "main.ts" }`;

describe('TypeScript and JavaScript', () => {
  test('docs, overloads, members, re-exports, and the files that are left empty', () =>
    check(`${APP}
    -- main.ts --
    import { Cart } from './barrel';
    new Cart().total();
    -- barrel.ts --
    export { Cart } from './cart';
    ⊖export { format } from './cart';
    ⊖export * from './money';
    -- cart.ts --
    // Copyright the authors.
    ⊖import { round } from './money';
    ⊖import type { Stats } from 'node:fs';
    ⊖import { unusedBefore } from 'node:path';

    ⊖/** Formats. */
    ⊖export function format(a: Stats): string;
    ⊖export function format(a: number): string;
    ⊖export function format(a: unknown) {
    ⊖  return round(a);
    ⊖}
    ⊖
    export class Cart {
    ⊖  // Old.
    ⊖  private legacy() {}
    ⊖
      total() {
        return LIMIT;
      }
    }

    // Limits
    ⊖const SPARE = 1; // Not yet.
    ⊖const LIMIT = 2, OTHER = 3;
    ⊕const LIMIT = 2;
    -- ⊖money.ts --
    export const round = (a: unknown) => String(a);
    -- ⊖orphan.ts --
    export const lonely = 1;
    `));

  test('an import whose loading has an effect stays, and a module stays a module', async () => {
    const plan = await check(`${APP}
    -- main.ts --
    import './bare';
    ⊖import { hook } from './plugin';
    ⊕import './plugin';
    ⊖
    ⊖function unused() {
    ⊖  hook();
    ⊖}
    -- plugin.ts --
    console.log('registered');
    ⊖export function hook() {}
    ⊕
    ⊕export {};
    -- bare.ts --
    console.log('bare');
    `);
    expect(plan).toMatchObject({ needs_review: [], kept: [{ file: 'main.ts', symbol: './plugin' }] });
  });

  test('CommonJS', () =>
    check(`
    -- package.json --
    { "private": true, "main": "main.js" }
    -- main.js --
    ⊖const { used, unused } = require('./lib');
    ⊕const { used } = require('./lib');
    used();
    -- lib.js --
    ⊖const fs = require('fs');
    ⊖
    function used() {}

    ⊖function unused() {
    ⊖  return fs;
    ⊖}
    ⊖
    ⊖module.exports = { used, unused };
    ⊕module.exports = { used };
    `));
});

test('Python', () =>
  check(`
    -- main.py --
    from shop.cart import Cart, Empty, total
    from shop.cart import json

    print(total(Cart(), Empty()), json)
    -- shop/__init__.py --
    -- shop/cart.py --
    import json
    ⊖from functools import (
    ⊖    cache,
    ⊖)
    ⊖from typing import TYPE_CHECKING

    ⊖if TYPE_CHECKING:
    ⊖    from decimal import Decimal
    ⊖
    ⊖__all__ = ("legacy", "total")
    ⊕__all__ = ("total",)


    ⊖@cache
    ⊖def legacy(a: "Decimal"):
    ⊖    """Old."""
    ⊖    return json.dumps(a)
    ⊖
    ⊖
    class Cart:
        size = 1
    ⊖
    ⊖    def _spare(self):
    ⊖        return 1


    class Empty:
    ⊖    def _only(self):
    ⊖        return 1
    ⊕    pass


    def total(*carts):
        return carts[0].size
    `));

test('Python: overloads, a module that is loaded for its effect, and one that is left empty', () =>
  check(`
    -- main.py --
    from shop import used

    print(used())
    -- shop/__init__.py --
    ⊖from .cart import price, used
    ⊖from .hooks import hook
    ⊕from .cart import used
    ⊕from . import hooks  # noqa: F401
    -- shop/cart.py --
    ⊖from typing import overload
    ⊖
    ⊖from . import rates
    ⊖
    ⊖
    ⊖@overload
    ⊖def price(a: int) -> int: ...
    ⊖def price(a):
    ⊖    return rates.RATE
    ⊖
    ⊖
    # ==== In use ====
    def used():
        return 1
    -- shop/hooks.py --
    print("loaded")
    ⊖
    ⊖
    ⊖def hook(): ...
    -- ⊖shop/rates.py --
    """Rates."""

    RATE = 1
    `));

test('Go', () =>
  check(`
    -- go.mod --
    module example.com/app
    -- main.go --
    package main

    import (
    \t"fmt"
    ⊖\t"strings"
    ⊖
    ⊖\t"example.com/app/internal/old"
    )

    const (
    ⊖\ta          = 1  // first
    ⊖\tmuchLonger = 20 // unused
    ⊖\tbc         = 3  // last
    ⊕\ta  = 1 // first
    ⊕\tbc = 3 // last
    )

    ⊖// legacy is old.
    ⊖type legacy struct{}
    ⊖
    func main() {
    \tfmt.Println(a, bc)
    }
    ⊖
    ⊖func (legacy) shout() string { return strings.ToUpper(old.Name()) }
    -- ⊖spare.go --
    package main

    func spare() {}
    -- ⊖internal/old/old.go --
    package old

    func Name() string { return "" }
    `));

test('Rust', () =>
  check(`
    -- Cargo.toml --
    [package]
    name = "app"
    -- src/main.rs --
    ⊖mod old;
    ⊖
    ⊖use anyhow::anyhow;
    ⊖use std::collections::{HashMap, HashSet};
    ⊕use std::collections::HashMap;
    ⊖use std::fmt::{self, Display};
    use std::io::Write;
    ⊖use std::str::FromStr;

    struct Cart;

    ⊖impl Cart {
    ⊖    /// Old.
    ⊖    #[inline]
    ⊖    fn legacy(&self, _: impl Write, _: impl Display, _: fmt::Error) -> HashSet<u8> {
    ⊖        u8::from_str("1").map_err(|_| anyhow!("no"));
    ⊖        old::make()
    ⊖    }
    ⊖}
    ⊖
    ⊖#[derive(Debug)]
    ⊖struct Spare;
    ⊖
    ⊖impl Default for Spare {
    ⊖    fn default() -> Self {
    ⊖        Spare
    ⊖    }
    ⊖}
    ⊖
    fn main() {
        let _: HashMap<u8, Cart> = HashMap::new();
        std::io::stdout().flush();
    }
    -- ⊖src/old.rs --
    use std::collections::HashSet;

    pub fn make() -> HashSet<u8> {
        HashSet::new()
    }
    `));

test('Java and Kotlin', () =>
  check(`
    -- app/Main.java --
    package app;

    ⊖import java.util.List;
    import java.util.Map;
    ⊖import old.*;

    /** See {@link Map}. */
    public class Main {
    ⊖  private static final int BASE = 2;
    ⊖  private static final int SIZE = BASE * 2;
    ⊖  private static final Object LOCK = new Object();
    ⊖  private int count;
    ⊖
      public static void main(String[] args) {
        new Cart(new Main());
      }
    ⊖
    ⊖  /** Old. */
    ⊖  @Deprecated
    ⊖  private List<Map<Relic, String>> legacy() {
    ⊖    return count > SIZE || LOCK == null ? null : null;
    ⊖  }
    }
    -- ⊖old/Relic.java --
    package old;

    public class Relic {}
    -- app/Cart.kt --
    package app

    ⊖import java.io.File
    ⊖import kotlin.io.path.exists
    ⊖
    ⊖class Cart(main: Main) {
    ⊖    /** Old. */
    ⊖    @Suppress("x")
    ⊖    private fun spare(file: File) = file.toPath().exists() && LIMIT > 0
    ⊖
    ⊖    private companion object {
    ⊖        private const val LIMIT = 1
    ⊖    }
    ⊖}
    ⊕class Cart(main: Main)
    `));

test('Python: an `if` goes with the last of its branches, unless a condition runs code', () =>
  check(`
    -- main.py --
    import sys
    ⊖from typing import TYPE_CHECKING

    ⊖if TYPE_CHECKING:
    ⊖    # For checkers.
    ⊖    class _Info(dict[str, int]): ...
    ⊖elif sys.platform == "win32":
    ⊖    class _Info(list): ...
    ⊖else:
    ⊖    class _Info(dict): ...
    ⊖
    if sys.platform == "win32":
    ⊖    def _spare(): ...
    ⊕    pass
    elif sys.argv.pop():
    ⊖    def _spare(): ...
    ⊕    pass

    if sys.platform == "linux":
    ⊖    _OTHER = 1
    ⊕    pass
    else:
        print(1)
    `));

describe('formatting', () => {
  const LONG = 'aNameThatIsLongEnoughToWrapTheLine';

  test('without settings, a list that Prettier wrapped is joined, and one laid out by hand is not', () =>
    check(`${APP}
    -- main.ts --
    ⊖import {
    ⊖  a,
    ⊖  ${LONG},
    ⊖  ${LONG}Too,
    ⊖} from './lib';
    ⊖import {
    ⊖  b as ${LONG}EvenWhenItStandsAloneInItsList,
    ⊖  old,
    ⊖} from './lib';
    ⊖import ${LONG}AsADefault, {
    ⊖  c as ${LONG}C,
    ⊖  d,
    ⊖} from './lib';
    ⊕import { a, ${LONG} } from './lib';
    ⊕import { b as ${LONG}EvenWhenItStandsAloneInItsList } from './lib';
    ⊕import { c as ${LONG}C, d } from './lib';
    import {
      e,
    ⊖  older,
    } from './lib';
    console.log(a, ${LONG}, ${LONG}EvenWhenItStandsAloneInItsList, ${LONG}C, d, e);
    -- lib.ts --
    export let a, b, c, d, e, ${LONG};
    ⊖export let old, older, ${LONG}Too;
    ⊖export default function () {}
    `));

  test("gofmt's columns widen where lines come together, and a column of types goes with the last type", () =>
    check(`
    -- go.mod --
    module app
    -- main.go --
    package main

    const (
    ⊖\ta = 1 // one
    ⊖\t// old is old.
    ⊖\told          = 2
    ⊖\tlonger       = 30 // two
    ⊖\ttyped  int32 = 4
    ⊕\ta      = 1  // one
    ⊕\tlonger = 30 // two
    )

    ⊖func f()        {}
    ⊖func veryOld()  {}
    ⊖func main() int { f(); return a + longer }
    ⊕func f()        {}
    ⊕func main() int { f(); return a + longer }
    `));

  test('a comment or a line that continues is not cut in two', () =>
    check(`
    -- main.js --
    ⊖const a = 1; /* It is
    ⊖   fixed. */
    require('fs').statSync('.');
    -- main.py --
    ⊖A = 1; \\
    ⊖    B = 2
    ⊕A = 1
    print(A)
    ⊖C = 3; \\
    ⊖    D = 4
    `));
});

describe('a doc comment goes whole, whatever words it has', () => {
  test('Rust', () =>
    check(`
    -- Cargo.toml --
    [package]
    name = "app"
    -- src/main.rs --
    ⊖/// Reads the
    ⊖/// global settings.
    ⊖///
    ⊖/// Example
    ⊖/// -------
    ⊖/// <https://example.com>
    ⊖fn settings() {}
    ⊖
    fn main() {}
    `));

  test('Go', () =>
    check(`
    -- go.mod --
    module app
    -- main.go --
    package main

    ⊖// region gives the
    ⊖// global default, for the copyright line.
    ⊖func region() {}
    ⊖
    func main() {}
    `));

  test('but a directive, a region and a licence stay', () =>
    check(`${APP}
    -- main.ts --
    export const first = 1;

    /* global fetch */
    ⊖function one() {}

    // region Helpers
    ⊖function two() {}
    // endregion

    // Copyright the authors.
    ⊖function three() {}
    `));
});

describe('what is chosen', () => {
  const LIB = `${APP}
    -- main.ts --
    import { live } from './lib';
    live();
    -- lib.ts --
    export function live() {}
    export function first() { helper(); shared(); }
    export function second() { shared(); }
    export const started = live();
    function helper() {}
    function shared() {}
    `;
  const outcome = async (root, options) => {
    const { removed, kept } = await planRemoval(root, options);
    return [...removed.map(({ symbol }) => symbol), ...kept.map(({ symbol, reason }) => `${symbol}: ${reason}`)];
  };

  test('a named symbol takes its dead users, and what only it used', async () => {
    const root = tempFolder(LIB);
    expect(await outcome(root, { symbols: ['first'] })).toEqual(['first', 'helper']);
    expect(await outcome(root, { symbols: ['lib.ts#helper'] })).toEqual(['first', 'helper']);
    expect(await outcome(root, { symbols: ['live', 'started'] })).toEqual([
      expect.stringMatching(/^live: it is in use/),
      expect.stringMatching(/^started: its confidence is medium/),
    ]);
    expect(await outcome(root, { symbols: ['started'], minConfidence: 'medium' })).toEqual(['started']);
    await expect(outcome(root, { symbols: ['frist'] })).rejects.toThrow(/nearest names are first/);
  });

  test('`file#name` means the top-level one of two namesakes', async () => {
    const root = tempFolder({ 'main.js': 'function total() {}\nclass G {\n  total() {}\n}\nnew G().total();\n' });
    expect(await outcome(root, { symbols: ['main.js#total'] })).toEqual(['total']);
  });

  test('what stays holds on to what it uses', async () => {
    const keep = [{ symbol: 'second', file: 'lib.ts', reason: 'needed' }];
    expect(await outcome(tempFolder(LIB), { keep })).toEqual([
      'first',
      'helper',
      'second: needed',
      'shared: second would have to go with it, and stays',
    ]);
  });

  test('uncommitted code goes only when it is named', async () => {
    const root = tempRepo(LIB);
    fs.appendFileSync(path.join(root, 'lib.ts'), 'function draft() {}\n');
    writeFiles(root, { 'new.ts': 'export function idea() {}\n' });
    expect(await outcome(root, {})).toEqual([
      'first',
      'second',
      'helper',
      'shared',
      ...['draft', '\\*', 'idea'].map((name) => expect.stringMatching(`^${name}: it is not committed`)),
    ]);
    expect(await outcome(root, { symbols: ['draft'] })).toEqual(['draft']);
  });

  test('an emptied file stays if it has uncommitted changes', async () => {
    const root = tempRepo({
      'go.mod': 'module a\n',
      'a.go': 'package main\n\nfunc main() {}\n',
      'b.go': 'package main\n\nfunc old() {}\n',
    });
    fs.appendFileSync(path.join(root, 'b.go'), '\n// Next: retries.\n');
    expect(String((await planRemoval(root)).edits[0].after)).toBe('package main\n\n// Next: retries.\n');
  });

  test('a method goes no sooner than its dead type', async () => {
    const root = tempFolder({
      'go.mod': 'module a\n',
      'a.go':
        'package main\nfunc main() {}\nfunc help() {}\ntype job struct{}\nfunc (job) run() { help() }\nfunc a() { b() }\nfunc b() { _ = job{} }\n',
    });
    const { steps } = await planRemoval(root);
    expect(steps.map((step) => step.map(({ symbol }) => symbol))).toEqual([['a'], ['b'], ['job', 'run'], ['help']]);
  });

  test('a chain too long to be sure of at once goes round by round', async () => {
    const chain = Array.from({ length: 50 }, (_, at) => `function f${at}() { ${at < 49 ? `f${at + 1}()` : ''} }`);
    const root = tempFolder({ 'main.js': `require('fs').statSync('.');\n${chain.join('\n')}\n` });
    expect(await outcome(root, {})).toHaveLength(50);
  });
});

test("a component's settings go with it", () =>
  check(`
    -- package.json --
    { "private": true, "main": "main.js", "dependencies": { "react": "19" } }
    -- main.js --
    import { Table } from './table.js';
    console.log(Table);
    -- table.js --
    import * as React from 'react';
    export const Table = React.forwardRef(() => null);
    Table.displayName = 'Table';
    ⊖export const Footer = React.forwardRef(() => null);
    ⊖Footer.displayName = 'Footer';
  `));

test('Python: the docstring below a constant goes with it', async () => {
  await check(`
    -- requirements.txt --
    -- Procfile --
    worker: python main.py
    -- main.py --
    LIMIT = 1
    ⊖_OLD = 2
    ⊖"""The limit of the first release."""

    print(LIMIT)
  `);
});

test('Rust: a variant stays that may be the last to use a lifetime', async () => {
  await check(`
    -- Cargo.toml --
    [package]
    name = "app"
    -- src/main.rs --
    enum Part<'a> { Start, Gap, End, Text(&'a str) }

    fn main() {
        let _: [Part<'static>; 3] = [Part::Start, Part::Gap, Part::End];
    }
  `);
});
