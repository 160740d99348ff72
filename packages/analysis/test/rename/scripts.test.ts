import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planRename } from '../../src/index.ts';
import { refusal, renamed } from './check.ts';

describe('TypeScript and JavaScript', () => {
  test('a function, through barrels, aliases and shorthands, but not its namesakes', async () => {
    const fixture = `
      -- price.ts --
      /** See {@link «sumUp»}. */
      export function «sumUp»(a: number): number;
      export function «sumUp»(a: string): string;
      export function «sumUp»(a: any) { return a; }
      export const table = { «sumUp|sumUp: total» };
      -- index.ts --
      export { «sumUp», «sumUp» as sum } from './price';
      -- main.ts --
      import * as shop from './index';
      import { «sumUp», «sumUp» as add, sum } from './index';
      -- other.ts --
      import { «sumUp» } from './price';
      import * as shop from './index';
      function local(sumUp: number) { return sumUp; }
      function picked() { const { «sumUp|total: sumUp» } = shop; return sumUp; }
      console.log(«sumUp»(1), shop.«sumUp»(2), 'sumUp', \`\${«sumUp»(3)}\`);
    `;
    expect(await renamed(fixture, 'sumUp', 'total')).toEqual([]);
  });

  test('a method with its whole family, and a doubt about an untyped receiver', async () => {
    const fixture = `
      -- shapes.ts --
      export interface Shape { «area»(): number; sides: number }
      export class Square implements Shape { sides = 4; «area»() { return 1; } }
      export class Cube extends Square { «area»() { return 6 * super.«area»(); } }
      export class Field { area() { return 2; } crop() {} owner() {} }
      export const sizes = (a: Shape, b: Field, c) => [a.«area»(), b.area(), c.area()];
      export const literal: Shape = { sides: 0, «area»: () => 0 };
    `;
    expect(await renamed(fixture, 'Cube.area', 'surface')).toEqual(['shapes.ts:5']);
  });

  test('a parameter property, and accessors', async () => {
    const fixture = (a, b) => `
      -- a.ts --
      export class Cart {
        constructor(private ${a}: number) { console.log(${a}); }
        get ${b}() { return this.${a}; }
        other(limit: number) { return limit; }
        set ${b}(value) { this.${a} = value; }
      }
      new Cart(1).${b};
    `;
    expect(await renamed(fixture('«limit»', 'size'), 'Cart.limit', 'most')).toEqual([]);
    expect(await renamed(fixture('limit', '«size»'), 'Cart.size', 'count')).toEqual([]);
  });

  test('a component, as a default export and in tags', async () => {
    const fixture = `
      -- Card.tsx --
      export default function «Card»() { return <p>Card</p>; }
      -- index.ts --
      export { default as «Card» } from './Card';
      -- page.tsx --
      import { «Card» } from './index';
      import Tile from './Card';
      export const page = <«Card»><Tile /></«Card»>;
    `;
    expect(await renamed(fixture, 'Card', 'Panel')).toEqual([]);
  });

  test('CommonJS', async () => {
    const fixture = `
      -- lib.js --
      function «parseAll»() {}
      module.exports = { «parseAll» };
      -- more.js --
      const lib = require('./lib');
      exports.run = () => lib.«parseAll»();
      -- main.js --
      const { «parseAll» } = require('./lib');
      «parseAll»();
    `;
    expect(await renamed(fixture, 'parseAll', 'readAll', { file: 'lib.js' })).toEqual([]);
  });

  const TAKEN = `
    -- a.ts --
    export function first() { return fetch('/'); }
    export function second() {}
    export class Base { save() {} }
    export class Model extends Base { store() {} }
    export class Widget extends HTMLElement { override focus() {} }
    -- b.ts --
    import { first } from './a';
    const mine = 1;
    export function run(inner: number) { return first() && inner + mine; }
  `;
  test.each([
    ['first', '1st', 'INVALID_NAME'],
    ['first', 'class', 'INVALID_NAME'],
    ['first', 'first', 'INVALID_NAME'],
    ['first', 'second', 'NAME_COLLISION'],
    ['first', 'mine', 'NAME_COLLISION'],
    ['first', 'inner', 'NAME_CAPTURED'],
    ['first', 'fetch', 'NAME_CAPTURED'],
    ['store', 'save', 'NAME_COLLISION'],
    ['store', 'delete', 'planned'],
    ['focus', 'aim', 'CANNOT_RENAME'],
  ])('%s to %s: %s', async (symbol, newName, code) => {
    expect(await refusal(TAKEN, symbol, newName)).toBe(code);
  });

  test('public API carries a warning, and bytes around the name are kept', async () => {
    const root = tempFolder({
      'package.json': '{ "name": "lib", "exports": "./a.js" }',
      'a.js': '\ufeffexport const oldName = "é";\r\n',
    });
    const { warnings, edits } = await planRename(root, { symbol: 'oldName', newName: 'newName' });
    expect(warnings).toEqual([expect.stringContaining('public API')]);
    expect(Buffer.from(edits[0].after).toString()).toBe('\ufeffexport const newName = "é";\r\n');
  });
});

describe('Python', () => {
  test('a function, in __all__, imports and quoted places', async () => {
    const fixture = `
      -- shop/__init__.py --
      from .price import «add_up» as «add_up»
      __all__ = ["«add_up»"]
      -- shop/price.py --
      def «add_up»(items):
          return sum(items)
      -- main.py --
      import shop
      from unittest import mock

      def run(add_up=None):
          return shop.«add_up»([add_up])

      def late():
          from shop.price import «add_up»
          return f"{«add_up»([])}"

      mock.patch("shop.price.«add_up»")
    `;
    expect(await renamed(fixture, 'add_up', 'total')).toEqual([]);
  });

  test('a variable that is bound again, and through global', async () => {
    const fixture = `
      -- a.py --
      «counter» = 0
      if True:
          «counter» = 1

      def bump():
          global «counter»
          «counter» += 1
          «counter» = «counter» + 1

      def other(counter):
          return counter
    `;
    expect(await renamed(fixture, 'counter', 'hits')).toEqual([]);
  });

  test('a type variable is told its new name, and a namesake keeps its own', async () => {
    const declaration = (name) => `from typing import TypeVar\n${name} = TypeVar("${name}")\ndef f(a: ${name}): ...\n`;
    const fixture = `-- a.py --\n${declaration('«ItemT»')}-- b.py --\n${declaration('ItemT')}`;
    expect(await renamed(fixture, 'ItemT', 'RowT', { file: 'a.py' })).toEqual([]);
  });

  test('a field of a data class, and a property with its setter', async () => {
    const fixture = (a, b) => `
      -- a.py --
      from dataclasses import dataclass

      @dataclass
      class Point:
          ${a}: int

          @property
          def ${b}(self):
              return self.${a}

          @${b}.setter
          def ${b}(self, value):
              self.${a} = value

      def scale(width): ...

      scale(width=Point(${a}=1).${b})
    `;
    expect(await renamed(fixture('«width»', 'size'), 'Point.width', 'span')).toEqual([]);
    expect(await renamed(fixture('width', '«size»'), 'Point.size', 'extent')).toEqual([]);
  });

  test('a test that would no longer be collected is a doubt, and a special method is refused', async () => {
    const fixture = '-- test_a.py --\ndef «test_sum»():\n    pass\nclass A:\n    def __len__(self): return 0\n';
    expect(await renamed(fixture, 'test_sum', 'check_sum')).toEqual(['test_a.py:1']);
    expect(await refusal(fixture.replace(/[«»]/g, ''), '__len__', 'size')).toBe('CANNOT_RENAME');
  });
});

test('a variable that a pattern assigns keeps its key', async () => {
  const fixture = `
    -- main.js --
    let «size»;
    ({ «size|size: extent» } = globalThis);
    for ({ «size|size: extent» = 1 } of []);
    export {};
  `;
  expect(await renamed(fixture, 'size', 'extent', { isOneWay: true })).toEqual([]);
});
