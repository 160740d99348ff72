// However long a chain or wide a list, a certain reference stays certain, or the answer says that it did not.
import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { planRename, scanRepo } from '../src/index.ts';
import { users } from './check.ts';

const lines = (count, line, separator = '\n') => Array.from({ length: count }, (_, at) => line(at + 1)).join(separator);
const files = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, at) => file(at + 1)));
const CARGO = { 'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n' };
const GO = { 'go.mod': 'module a\n' };
const TARGET_TS = 'export class Target { hit() {} }\nexport class Other { hit() {} }\n';
const TARGET_PY = 'class Target:\n    def hit(self): pass\nclass Other:\n    def hit(self): pass\n';
const TARGET_RS = 'pub struct Target; impl Target { pub fn hit(&self) {} }\n';

/** `main` calls `Target.hit` through what `rest` declares. */
const typescript = (rest, call) => [
  { 'lib.ts': TARGET_TS + rest, 'main.ts': `import * as lib from './lib'; ${call}` },
  'lib.ts#Target.hit',
  'main.ts:1',
];
const python = (rest, call) => [
  { 'lib.py': `${TARGET_PY}${rest}\n`, 'main.py': `import lib\n${call}\n` },
  'lib.py#Target.hit',
  'main.py:2',
];
const rust = (rest, call) => [
  { ...CARGO, 'src/a.rs': TARGET_RS + rest, 'src/main.rs': `mod a; fn main() { ${call} }` },
  'src/a.rs#Target.hit',
  'src/main.rs:1',
];

const CASES = {
  'a wide barrel': () => [
    {
      ...files(1100, (n) => [`h/f${n}.ts`, `export function f${n}() {}`]),
      'h/index.ts': `export * from 'outside';\n${lines(1100, (n) => `export * from './f${n}';`)}`,
      'main.ts': `import { f1100 } from './h'; f1100();`,
    },
    'h/f1100.ts#f1100',
    'main.ts:1',
  ],
  'an alias that grows inside itself': () =>
    typescript(
      `type A<T> = T; type B<T> = T; type C<T> = T;
      export type Deep<T> = T | Deep<A<T>> | Deep<B<T>> | Deep<C<T>>;
      export const reads = (it: Deep<Other>) => [${lines(1000, (n) => `it.field${n}`, ', ')}];`,
      'export const use = (it: lib.Deep<lib.Target>) => it.hit()',
    ),
  'a loop of barrels': () => [
    {
      ...files(300, (n) => [`f${n}.ts`, `export * from './f${(n % 300) + 1}'; export function f${n}() {}`]),
      'main.ts': `import { f7 } from './f9'; f7();`,
    },
    'f7.ts#f7',
    'main.ts:1',
  ],
  'a chain of aliases': () =>
    typescript(`const a0 = new Target();\n${lines(3000, (n) => `export const a${n} = a${n - 1};`)}`, 'lib.a3000.hit()'),
  'a chain of inferred results': () =>
    typescript(
      `const f0 = () => new Target();\n${lines(3000, (n) => `export function f${n}() { return f${n - 1}() }`)}`,
      'lib.f3000().hit()',
    ),
  'a chain of generic wrappers': () =>
    typescript(
      `const w0 = <T,>(x: T) => x;\n${lines(30, (n) => `export function w${n}<T>(x: T) { return w${n - 1}(x) }`)}`,
      'lib.w30(new lib.Target()).hit()',
    ),
  'a chain of subclasses': () =>
    typescript(
      `class C0 extends Target {}\n${lines(3000, (n) => `export class C${n} extends C${n - 1} {}`)}`,
      'new lib.C3000().hit()',
    ),
  'a chain of intersections and spreads': () =>
    typescript(
      `const o0 = { t: new Target() };\n${lines(1000, (n) => `const o${n} = { ...o${n - 1} };`)}
       declare const last: typeof o1000; type T0 = typeof last;
       ${lines(1000, (n) => `export type T${n} = T${n - 1} & { p${n}: 1 };`)}`,
      'export const use = (x: lib.T1000) => x.t.hit()',
    ),
  'a chain of callable aliases': () =>
    typescript(
      `type F0 = () => Target;\n${lines(300, (n) => `export type F${n} = F${n - 1};`)}`,
      'export const use = (f: lib.F300) => f().hit()',
    ),
  'a wide union': () =>
    typescript(
      `${lines(500, (n) => `class U${n} { hit() {} }`)}\nexport type All = ${lines(500, (n) => `U${n}`, ' | ')} | Target;`,
      'export const use = (x: lib.All) => x.hit()',
    ),
  'many overloads': () =>
    typescript(
      `${lines(100, (n) => `export function f(a: ${n}): Other;`)}\nexport function f(a: 0, b: 0): Target;
       export function f(a: any, b?: any): any {}`,
      'lib.f(0, 0).hit()',
    ),
  'a deeply nested type argument': () =>
    typescript(
      `export declare function open<T>(x: T${'[]'.repeat(20)}): T; export declare const box: Target${'[]'.repeat(20)};`,
      'lib.open(lib.box).hit()',
    ),
  'a callback after many arguments': () =>
    typescript(
      `export declare function run<T>(${lines(20, (n) => `a${n}: 0`, ',')}, x: T, then: (x: T) => void): void;`,
      `lib.run(${'0, '.repeat(20)} new lib.Target(), (x) => x.hit())`,
    ),
  'a chain of tsconfig files': () => [
    {
      'c0.json': '{"compilerOptions":{"paths":{"@lib":["./lib.ts"]}}}',
      ...files(200, (n) => [`c${n}.json`, `{"extends":["./c${n - 1}.json","./c${Math.max(n - 2, 0)}.json"]}`]),
      'tsconfig.json': '{"extends":"./c200.json"}',
      'lib.ts': 'export function f() {}',
      'main.ts': `import { f } from '@lib'; f();`,
    },
    'lib.ts#f',
    'main.ts:1',
  ],
  'wide star imports in Python': () => [
    {
      ...files(300, (n) => [`p/m${n}.py`, `def f${n}(): pass\n`]),
      'p/__init__.py': lines(300, (n) => `from .m${n} import *`),
      'main.py': 'import p\np.f300()\n',
    },
    'p/m300.py#f300',
    'main.py:2',
  ],
  'deep star imports in Python, each with an __all__': () => [
    {
      'm0.py': 'def f(): pass\n',
      ...files(2000, (n) => [`m${n}.py`, `from m${n - 1} import *\n__all__ = ['f']\n`]),
      'main.py': 'import m2000\nm2000.f()\n',
    },
    'm0.py#f',
    'main.py:2',
  ],
  'a chain of Python subclasses': () =>
    python(`class C0(Target): pass\n${lines(1000, (n) => `class C${n}(C${n - 1}): pass`)}`, 'lib.C1000().hit()'),
  'a long Python tuple': () => python(`row = (${'Other(), '.repeat(30)} Target())`, `lib.row[30].hit()`),
  'a chain of Rust re-exports': () =>
    rust(
      `mod m0 { pub use super::Target; }\n${lines(1500, (n) => `pub mod m${n} { pub use super::m${n - 1}::Target; }`)}`,
      'a::m1500::Target.hit();',
    ),
  'deep Rust globs': () =>
    rust(
      `mod m0 { pub use super::Target; }\n${lines(3000, (n) => `pub mod m${n} { pub use super::m${n - 1}::*; }`)}`,
      'a::m3000::Target.hit();',
    ),
  'wide Rust globs': () =>
    rust(
      `${lines(300, (n) => `mod m${n} { use super::*; pub fn f${n}() -> Target { Target } } pub use m${n}::*;`)}`,
      'a::f300().hit();',
    ),
  'a chain of Rust pointers': () =>
    rust(
      `type P0 = Target;\n${lines(40, (n) => `pub struct P${n}; impl std::ops::Deref for P${n} { type Target = P${n - 1}; }`)}`,
      'let p: a::P40 = make(); p.hit();',
    ),
  'a Rust impl for a chain of aliases': () => [
    {
      ...CARGO,
      'src/a.rs': `pub struct A0;\n${lines(50, (n) => `type A${n} = A${n - 1};`)}\nimpl A50 { pub fn hit(&self) {} }`,
      'src/main.rs': 'mod a; fn main() { a::A0.hit(); }',
    },
    'src/a.rs#hit',
    'src/main.rs:1',
  ],
  'a chain of Go embeddings': () => [
    {
      ...GO,
      'a.go': `package main\ntype X struct{}\ntype E0 struct{}\nfunc (E0) hit() {}\n${lines(500, (n) => `type E${n} struct{ E${n - 1}; ${n % 2 ? '' : 'X'} }`)}\n`,
      'main.go': 'package main\nfunc main() { E500{}.hit() }\n',
    },
    'a.go#E0.hit',
    'main.go:2',
  ],
  'a chain of Java subclasses': () => [
    {
      'C0.java': `class C0 { void hit(int a) {} }\n${lines(500, (n) => `class C${n} extends C${n - 1} { void hit() {} }`)}`,
      'Main.java': 'class Main { void run() { new C500().hit(1); } }',
    },
    'C0.java#C0.hit',
    'Main.java:1',
  ],
};

describe('a reference stays exact through', () => {
  it.each(Object.keys(CASES))('%s', async (name) => {
    const [fixture, target, site] = CASES[name]();
    expect(await users(fixture, target)).toContain(site);
  });
});

describe('overloads that cannot take the arguments are not tried', () => {
  it.each([
    ['for a result', '(...all: [0, 0]): Other; (...all: [0]): Target', 'lib.add(0).hit()'],
    [
      'for a callback',
      '(f: (x: Other) => void, n: 0): void; (f: (x: Target) => void): void',
      'lib.add((x) => x.hit())',
    ],
  ])('%s', async (_, overloads, call) => {
    const [fixture, target, site] = typescript(`interface Add { ${overloads} }\nexport declare const add: Add;`, call);
    expect(await users(fixture, target)).toEqual([site]);
    expect(await users(fixture, 'lib.ts#Other.hit')).toEqual([]);
  });
});

describe('a bound that must stay', () => {
  it.each([
    [
      'generic steps',
      `const w0 = <T,>(x: T) => x;\n${lines(200, (n) => `export function w${n}<T>(x: T) { return w${n - 1}(x) }`)}`,
      'lib.w200(new lib.Target()).hit()',
    ],
    [
      'the width of a union',
      `${lines(1200, (n) => `class U${n} { hit() {} }`)}\nexport type All = ${lines(1200, (n) => `U${n}`, ' | ')} | Target;`,
      'export const use = (x: lib.All) => x.hit()',
    ],
  ])('on %s is named in incomplete, and holds a rename back', async (_, rest, call) => {
    const root = tempFolder(typescript(rest, call)[0]);
    const { incomplete } = await scanRepo(root);
    expect(incomplete).toEqual([{ file: 'main.ts', reason: expect.stringContaining('behind hit at line 1') }]);
    const plan = await planRename(root, { symbol: 'Target.hit', newName: 'strike' });
    expect(plan.needs_review).toContainEqual(expect.objectContaining({ file: 'main.ts', line: 1 }));
  });
});
