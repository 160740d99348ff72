import { expect, test } from 'vitest';
import { check, each, refusals } from './check.ts';

const PACKAGE = '-- package.json --\n{"private":true,"type":"module"}\n';
const SWAP = { order: ['b', 'a'] };
const ADD = { add: [{ name: 'c', type: 'number', value: '0' }] };

each(
  'a.ts',
  [
    [
      'adds, removes, renames and reorders at once',
      { ...ADD, remove: ['x'], rename: { a: 'z' }, order: ['c', 'b', 'z'] },
      `
export function f(«a: number, x: string, b: number|c: number, b: number, z: number») { return { «a|a: z», b, g: (a: number) => a }; }
-- b.ts --
import { f as g } from './a';
import * as all from './a';
g(«1, 'x', all.f(2, 'y', 3).b|0, all.f(0, 3, 2).b, 1»);`,
    ],
    [
      'follows an interface, its classes, its literals and a call of the base',
      { symbol: 'Shape.f', ...ADD },
      `
interface Shape { f(a: number«|, c: number»): void }
class Box implements Shape { f(size: number«|, c: number») {} }
class Cube extends Box { f(a: number«|, c: number») { super.f(a«|, c»); } }
class Dot implements Shape { f() {} }
const line: Shape = { f: «a|(a, c: number)» => {} };
export function draw(shape: Shape) { shape.f(1«|, 0»); new Cube().f(2«|, 0»); new Dot().f(); line.f(3«|, 0»); }`,
    ],
    [
      'changes overload signatures, in which a default makes it optional',
      { add: [{ name: 'c', type: 'number', default: '1' }] },
      `
export function f(a: string«|, c?: number»): string;
export function f(a: number«|, c?: number»): number;
export function f(a: unknown«|, c: number = 1») { return a; }
f(1);`,
    ],
    [
      'follows a constructor to new, super and the classes that inherit it',
      { symbol: 'A', ...SWAP },
      `
class A { constructor(«private a: number, b: string|b: string, private a: number») {} static make() { return [] as A[]; } }
class B extends A { constructor() { super(«1, 'b'|'b', 1»); } }
class C extends A {}
export const all = [new A(«1, 'a'|'a', 1»), new B(), new C(«2, 'c'|'c', 2») instanceof A];`,
    ],
    [
      'keeps the lines of a list, and each comment with its item',
      { ...ADD, remove: ['x'], order: ['b', 'a', 'c'] },
      `
/**
 * Uses \`a\`.
« * @param a - the first,
 *   at length
 * @param x - nothing
 * @param b - the second
| * @param b - the second
 * @param a - the first,
 *   at length
 * @param c
» * @returns nothing
 */
export function f(
«  a: number, // one
  x: number,
  // two
  b: number,
|  // two
  b: number,
  a: number, // one
  c: number,
») {}
f(«/* a */ 1, 2, 3 /* b */|3 /* b */, /* a */ 1, 0»);
f(
«  1, // one
  2,
  3 // three
|  3, // three
  1, // one
  0
»);`,
    ],
    [
      'drops the import and the variable that only an argument used',
      { remove: ['b'] },
      `
«import type { Unit } from './b';
|»export function f(a: number«, b: Unit|») { return a; }
-- b.ts --
export type Unit = string;
export const CM = 'cm';
export const KM = 'km';
-- c.ts --
import { f } from './a';
import { «CM, |»KM } from './b';
export function g() {
«  const unit = CM;
|»  return f(1«, unit|») + KM;
}`,
    ],
  ],
  PACKAGE,
);

each(
  'a.js',
  [
    [
      'fills a gap with undefined',
      { order: ['a', 'c', 'b'] },
      `
export function f(a, «b = 1, c = 2|c = 2, b = 1», ...rest) {}
f(0); f(0, «5|undefined, 5»); f(0, «5, 6|6, 5», ...[7]); f.call(null, 0, «5, 6|6, 5»);`,
    ],
    [
      'lists arguments whose effects would be lost or change places',
      { remove: ['x'], ...SWAP },
      `
export function f(«a, b, x|b, a») {}
let n = 0;
const next = () => ++n;
const box = { get size() { return next(); }, plain: 1 };
export function g(own) {
  f(«next(), own, box.plain|own, next()»);
  f(«next(), () => n, 1|() => n, next()»);
  f(«1, 2, next()|2, 1»);⚑
  f(«1, 2, box.size|2, 1»);⚑
  f(«next(), n|n, next()»);⚑
  f(«own++, own|own, own++»);⚑
}`,
    ],
    [
      'lists values, spreads and arguments',
      SWAP,
      `
export function f(«a, b|b, a») {
  return arguments.length;⚑
}
[1].map(f);⚑
f(...[1, 2]);⚑`,
    ],
    [
      'lists a callback that would be given one more argument',
      { add: [{ name: 'c', default: '10' }] },
      `
export const f = «a|(a, c = 10)» => a;
f(1);
[1].map(f);⚑`,
    ],
    [
      'lists a call of which only the name is known',
      { symbol: 'A.shift', ...SWAP },
      `
export class A { shift(«a, b|b, a») {} }
export function g(make) { make(new A()).shift(1, 2); }⚑`,
    ],
    [
      'tells a default export from a method of that name',
      { symbol: 'A.default', ...SWAP },
      `
export class A { default(«a, b|b, a») {} }
export function g(make) { make(new A()).default(1, 2); }⚑`,
    ],
    [
      'follows a default export',
      { symbol: 'default', ...SWAP },
      `
export default function («a, b|b, a») {}
-- b.js --
import g from './a.js';
g(«1, 2|2, 1»);`,
    ],
    [
      'renames without a word about the calls',
      { rename: { a: 'b', b: 'a' } },
      `
/** @param {number} «a|b» */
export function f(«a, b|b, a») { return «a - b|b - a»; }
[1].map(f);`,
    ],
    [
      'follows the own name of a function expression',
      SWAP,
      `
export const f = function again(«a, b|b, a») { return a && again(«0, b|b, 0»); };`,
    ],
    [
      'lists a value that a local would capture',
      { add: [{ name: 'c', value: 'LIMIT' }] },
      `
const LIMIT = 1;
export function f(«|c») {}
f(«|LIMIT»);
export function g(LIMIT) { f(«|LIMIT»); }⚑`,
    ],
  ],
  PACKAGE,
);

each('a.cjs', [
  [
    'follows require',
    SWAP,
    `
function f(«a, b|b, a») {}
module.exports = { f };
-- b.cjs --
const { f } = require('./a.cjs');
f(«1, 2|2, 1»);
function g() { const { f } = require('./a.cjs'); f(«1, 2|2, 1»); require('./a.cjs').f(«3, 4|4, 3»); }
function h() { const { f: k } = require('./a.cjs'); k(«1, 2|2, 1»); }
async function i() { const { f } = await import('./a.cjs'); f(«1, 2|2, 1»); }`,
  ],
]);

refusals(
  'a.ts',
  [
    [
      'a parameter in use',
      { remove: ['a'] },
      'function f(a) { return () => ({ a }); }',
      /^PARAMETER_IN_USE: f \(a.ts:1\) uses a at a.ts:1/,
    ],
    [
      'a name that the body uses',
      { rename: { a: 'n' } },
      'const n = 1; function f(a) { return a + n; }',
      /^NAME_CAPTURED/,
    ],
    ['a name that a local has', ADD, 'function f() { const c = 1; }', /^NAME_CAPTURED/],
    ['a name that a parameter has', ADD, 'function f(c) {}', /^NAME_COLLISION/],
    ['a keyword', { rename: { a: 'class' } }, 'function f(a) {}', /^INVALID_NAME/],
    [
      'a value that is not in scope',
      { add: [{ name: 'c', type: 'number', value: 'nowhere' }] },
      'export function f() {} f();',
      /^NAME_NOT_IN_SCOPE/,
    ],
    [
      'a value that is no expression',
      { add: [{ name: 'c', type: 'number', value: '1), g(2' }] },
      'function f() {}',
      /not one expression/,
    ],
    [
      'a call with nothing to pass',
      { add: [{ name: 'c', type: 'number' }] },
      'function f() {} f();',
      /nothing to pass for c/,
    ],
    ['a default before what it uses', SWAP, 'function f(a = 1, b = a) {}', /default of b uses a/],
    ['an optional parameter before a required one', SWAP, 'function f(a: 1, b?: 2) {}', /cannot follow b/],
    ['an incomplete order', { order: ['b'] }, 'function f(a, b) {}', /each parameter once/],
    ['an unknown parameter', { remove: ['z'] }, 'function f(a, b) {}', /^BAD_ARGUMENT: z/],
    ['a field', { symbol: 'A', remove: ['a'] }, 'class A { constructor(private a: 1) {} }', /declares a field/],
    ['a declared type', SWAP, 'type F = (a: 1, b: 2) => void; const f: F = (a, b) => {};', /declared type/],
    ['an outside override', SWAP, "import { B } from 'b'; class A extends B { override f(a, b) {} }", /from outside/],
  ],
  PACKAGE,
);

test('line ends, a byte order mark and other scripts make no difference', async () => {
  const fixture = `-- a.js --
/**
 * Größe 😀
« * @param a
 * @param b
| * @param b
 * @param a
 * @param c
» */
export function f(
«\ta, // é
\tb
|\tb,
\ta, // é
\tc
») {}
f(«'😀', 2|2, '😀', 0»);`;
  const encode = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const { message } = await check(fixture, { symbol: 'f', ...ADD, order: ['b', 'a', 'c'] }, encode);
  expect(message).toBe('refactor: change the signature of f');
});
