import { describe, expect, test } from 'vitest';
import { moved, printed, reviews } from './check.ts';

const ESM = { 'package.json': '{ "private": true, "type": "module" }' };
const CJS = { 'package.json': '{ "private": true }' };
const lines = (...all) => `${all.join('\n')}\n`;

describe('a script', () => {
  /** `first` stays in a.js, `X` moves out, and a.js goes on using it. */
  const swapping = (helpers, first, value) =>
    reviews(
      {
        ...ESM,
        'lib.js': lines(helpers),
        'a.js': lines(
          "import * as lib from './lib.js';",
          first,
          `export const X = ${value};`,
          'export const f = () => X;',
        ),
        'main.js': lines("import { f } from './a.js';", 'f();'),
      },
      'a.js',
      'b.js',
      ['X'],
    );

  test.each([
    ['output', 'export const t = () => console.log(1);', 'lib.t();', 'lib.t()', 'print'],
    ['the environment', 'export {};', "process.env.P = '1';", 'process.env.P', "may touch the process's state"],
    ['a list', 'export const all = [];', 'lib.all.push(1);', '[...lib.all]', 'use all'],
    [
      'a closure',
      'const make = () => { let n = 0; return () => ++n; };\nexport const next = make();',
      'const A = lib.next();',
      'lib.next()',
      'use next',
    ],
    [
      'a static field',
      'export class Id { static n = 0; v = Id.n++; }',
      'const A = new lib.Id();',
      'new lib.Id()',
      'use Id',
    ],
    [
      "an object's method",
      'export const s = { n: 0, take() { return ++this.n; } };',
      'const A = lib.s.take();',
      'lib.s.take()',
      'use s',
    ],
    ['a getter', 'export const s = { get now() { console.log(1); } };', 'console.log(0);', 'lib.s.now', 'print'],
    ['a callback', 'export const run = (f) => f();', 'console.log(0);', 'lib.run(() => console.log(1))', 'print'],
    [
      'a method that is called by name',
      'export class Bus { send(key) { return this[key](); } tell() { console.log(1); } }',
      'console.log(0);',
      "new lib.Bus().send('tell')",
      'print',
    ],
    [
      'a function that map calls',
      'export const t = () => console.log(1);',
      'console.log(0);',
      '[1].map(lib.t)',
      'print',
    ],
    ['a prototype', 'export {};', 'Array.prototype.last = function () {};', '[1].last()', 'use last'],
  ])('is reviewed where two statements that share %s change places', async (_, helpers, first, value, shared) => {
    expect(await swapping(helpers, first, value)).toEqual([
      `review a.js:3: this would run before a.js:2 when main.js is loaded, and both ${shared}`,
    ]);
  });

  test.each([
    ['a constant', 'export const k = 1;', 'console.log(0);', 'lib.k + 1'],
    ['a function that is not called', 'export const t = () => console.log(1);', 'lib.t();', '() => lib.t()'],
    [
      'a call that changes only its own list',
      'export function t() { const a = []; a.push(1); return a; }',
      'const A = lib.t();',
      'lib.t()',
    ],
  ])('lets %s pass', async (_, helpers, first, value) => {
    expect(await swapping(helpers, first, value)).toEqual([]);
  });

  test.each([
    [
      'the old file',
      { 'a.js': lines("import './setup.js';", 'export const f = () => globalThis.k;', 'export const g = 1;') },
    ],
    [
      'what only the moved code imported',
      {
        'a.js': lines(
          "import { s } from './setup.js';",
          'export const f = () => s;',
          'export const g = () => globalThis.k;',
        ),
        'main.js': lines("import { g } from './a.js';", 'console.log(g());'),
      },
    ],
    [
      'the new file',
      {
        'a.js': lines('export const f = console.log(1);', 'export const g = 1;'),
        'main.js': lines("import './a.js';"),
      },
    ],
  ])('goes on loading %s for its effect', async (_, files) => {
    const fixture = {
      ...ESM,
      'setup.js': lines('globalThis.k = 1;', 'export const s = 2;'),
      'main.js': lines("import { f } from './a.js';", 'console.log(f());'),
      ...files,
    };
    expect(await printed(fixture, 'a.js', 'b.js', ['f'])).toEqual(['1\n', '1\n']);
  });

  test("tells one symbol's setting from another's", async () => {
    const code = ['A', 'B'].flatMap((it) => [`export const ${it} = () => {};`, `${it}.displayName = 'x';`]);
    const main = lines("import { A, B } from './a.js';", 'A(B);');
    expect(await reviews({ ...ESM, 'a.js': lines(...code), 'main.js': main }, 'a.js', 'b.js', ['B'])).toEqual([]);
  });

  test('is reviewed where a program would load a module with effects that it did not', async () => {
    const fixture = {
      ...ESM,
      'a.js': lines('export function f() {}', 'export function g() {}'),
      'b.js': lines('export const k = 1;', "console.log('b');"),
      'main.js': lines("import { f } from './a.js';", 'f();'),
    };
    expect(await reviews(fixture, 'a.js', 'b.js', ['f'])).toEqual([
      'review b.js:2: this would now run when main.js is loaded',
    ]);
  });

  test("is reviewed where a parameter's decorator, which runs with its class, changes places", async () => {
    const files = {
      ...ESM,
      'tell.ts': lines('export const tell = () => console.log(1);'),
      'a.ts': lines(
        "import { tell } from './tell';",
        'console.log(0);',
        'export class B { constructor(@tell a) {} }',
        'export const f = () => B;',
      ),
    };
    expect(await reviews(files, 'a.ts', 'b.ts', ['B'])).toEqual([
      'review a.ts:3: this would run before a.ts:2, and both print',
    ]);
  });

  test('is reviewed where decorator metadata would name a class before it exists', async () => {
    const moving = (emitDecoratorMetadata) =>
      reviews(
        {
          ...CJS,
          'tsconfig.json': JSON.stringify({ compilerOptions: { emitDecoratorMetadata } }),
          'a.ts': lines('export class A {}', 'export const q = 1;'),
          'b.ts': lines("import { A } from './a';", '@Injectable()', 'export class B { constructor(a: A) {} }'),
          'c.ts': lines("import { B } from './b';", 'export const c = () => new B(null);'),
        },
        'a.ts',
        'c.ts',
        ['A'],
      );
    expect(await moving(true)).toEqual([
      'review b.ts:2: this would run before a.ts:1 when c.ts is loaded, and both use A',
    ]);
    expect(await moving(false)).toEqual([]);
  });

  test.each([
    [
      'takes a private counter along',
      ESM,
      {
        'a.js': lines('let n = 0;', 'export const f = () => ++n;', 'export const g = 1;'),
        'main.js': lines("import { f } from './a.js';", 'console.log(f());'),
      },
    ],
    [
      'is exported below its declaration',
      CJS,
      {
        'a.js': lines('const f = 1;', 'module.exports = { f };'),
        'b.js': lines('module.exports = { h };', 'function h() {}'),
        'main.js': lines("const { f } = require('./a');", 'console.log(f);'),
      },
    ],
    [
      'does not require the module that it enters',
      CJS,
      {
        'a.js': lines("const b = require('./b');", 'function f() { return b.k; }', 'module.exports = { f };'),
        'b.js': lines('const k = 1;', 'module.exports = { k };'),
        'main.js': lines("const { f } = require('./a');", 'console.log(f());'),
      },
    ],
    [
      'goes before a user that took its module whole',
      CJS,
      {
        'a.js': lines('const f = 1;', 'const g = 2;', 'module.exports = { f, g };'),
        'b.js': lines("const a = require('./a');", 'console.log(a.g - a.f);'),
        'main.js': lines("require('./b');"),
      },
    ],
  ])('%s', async (_, manifest, files) => {
    expect(await printed({ ...manifest, ...files }, 'a.js', 'b.js', ['f'])).toEqual(['1\n', '1\n']);
  });
});

describe('Python', () => {
  const moving = (a, more = {}) =>
    reviews({ 'a.py': `${a}\ndef g(): return X\n`, 'main.py': 'from a import g\ng()\n', ...more }, 'a.py', 'b.py', [
      'X',
    ]);

  test.each([
    ['a constant', 'X = os.getenv("DB")'],
    ['a default argument', 'def X(db=os.environ.get("DB")): ...'],
    ["a class's field", 'class X: db = os.environ["DB"]'],
    ["a library's client", 'X = acme.Client()'],
  ])('is reviewed where %s would be made before the environment is loaded', async (_, code) => {
    expect(await moving(`import os\nfrom dotenv import load_dotenv\nimport acme\nload_dotenv()\n${code}`)).toEqual([
      "review a.py:5: this would run before a.py:4 when main.py is loaded, and both may touch the process's state",
    ]);
    expect(await moving(`import os\nimport acme\nprint("ready")\n${code}`)).toEqual([]);
  });

  test('is reviewed where what registers itself would change places', async () => {
    const base = lines('class Base:', '    all = []', '    def __init_subclass__(cls): cls.all.append(cls)');
    expect(await moving('from base import Base\nclass A(Base): ...\nclass X(Base): ...', { 'base.py': base })).toEqual([
      'review a.py:3: this would run before a.py:2 when main.py is loaded, and both use Base',
    ]);
  });

  test('is reviewed where a method that is called by name would print in another order', async () => {
    const bus = lines(
      'class Bus:',
      '    def send(self, key): return getattr(self, "on_" + key)()',
      '    def on_tell(self): print(1)',
    );
    expect(await moving('from bus import Bus\nprint(0)\nX = Bus().send("tell")', { 'bus.py': bus })).toEqual([
      'review a.py:3: this would run before a.py:2 when main.py is loaded, and both print',
    ]);
  });

  test("is reviewed where a module's new package would run code", async () => {
    const fixture = {
      'p/__init__.py': '',
      'p/a.py': 'X = 1\n',
      'q/__init__.py': 'print(1)\n',
      'main.py': 'from p.a import X\n',
    };
    expect(await reviews(fixture, 'p/a.py', 'q/')).toEqual([
      'review q/__init__.py:1: this would now run when main.py is loaded',
    ]);
  });

  test('is refused where a star import would find its module half loaded', async () => {
    const fixture = {
      'core/__init__.py': 'from core.m import *\n',
      'core/p.py': 'R = 1\n',
      'core/m.py': 'from core.p import R\ndef f(): return R\n',
      'cat/__init__.py': '',
    };
    expect(await moved(fixture, 'core/m.py', 'cat/')).toContain('would ask for * before it is defined');
  });

  test('is refused where a dotted name would lead through a package that is still loading', async () => {
    const fixture = (use) => ({
      's/__init__.py': '',
      's/tax.py': 'R = 1\n',
      's/a/__init__.py': 'from s.a.m import X\nfrom s.tax import R\n',
      's/a/m.py': 'X = 1\n',
      's/b/__init__.py': lines('import s.a.m', use),
    });
    expect(await moved(fixture('Y = s.a.m.X'), 's/tax.py', 's/b/')).toContain(
      'would ask for s.a.m before it is defined',
    );
    expect(await moved(fixture('def f(): return s.a.m.X'), 's/tax.py', 's/b/')).not.toContain('would ask');
  });

  test('is reviewed where a function that is called through a table would read a variable before it is set', async () => {
    const fixture = {
      'taxes.py': lines('RATE = 1', 'def rate(): return RATE'),
      'mailer.py': lines(
        'import taxes',
        'def load(): return taxes.rate()',
        'TABLE = {"a": load}',
        'BASE = TABLE["a"]()',
      ),
      'money.py': lines('import taxes', 'taxes.RATE = 2'),
      'main.py': lines('import money', 'import mailer', 'print(mailer.BASE)'),
    };
    expect(await reviews(fixture, 'taxes.py', 'mailer.py', ['RATE', 'rate'])).toEqual([
      expect.stringMatching(/^review .*RATE/),
    ]);
  });

  test.each([
    ['from other import total\nfrom new import *', 1],
    ['from new import *', 1],
    ['from new import *\nfrom other import total', 0],
    ['from old import total\nfrom new import *', 0],
  ])('is reviewed where a star import of the destination would hide a name: %j', async (imports, count) => {
    const fixture = {
      'old.py': lines('def total(): return 1', 'def rest(): pass'),
      'other.py': 'def total(): return 2\n',
      'new.py': 'X = 1\n',
      'main.py': lines(imports, 'print(total())'),
    };
    const found = await reviews(fixture, 'old.py', 'new.py', ['total']);
    expect(found.filter((it) => it.includes('would also bring the moved total'))).toHaveLength(count);
  });

  test('is refused where a name in a package would be overwritten by its module', async () => {
    const fixture = (name) => ({
      'a/__init__.py': '',
      'a/prices.py': 'X = 1\n',
      'b/__init__.py': '',
      'b/prices.py': 'Y = 1\n',
      'main.py': lines(`from ${name} import prices`, 'def show(): return prices', 'show()'),
    });
    expect(await moved(fixture('a'), 'main.py', 'b/__init__.py', ['show'])).toContain(
      'prices would also be the module',
    );
    expect(await moved(fixture('b'), 'main.py', 'b/__init__.py', ['show'])).toContain('-- b/__init__.py --');
  });

  test('is refused where a package would ask itself for what a later star import brings', async () => {
    const fixture = {
      'b/__init__.py': 'from .config import *\n',
      'b/config.py': 'class Quote: pass\n',
      'users.py': lines('from b import Quote', 'def make(): return Quote()', 'def other(): pass'),
    };
    expect(await moved(fixture, 'users.py', 'b/__init__.py', ['make'])).toContain('would ask for Quote');
  });

  test('is refused where a package would import from itself too early', async () => {
    const fixture = {
      'p/__init__.py': 'from p.m import k\n',
      'p/m.py': 'k = 1\n',
      'a.py': 'from p import k as mine\ndef f(): return mine\ndef g(): ...\n',
    };
    expect(await moved(fixture, 'a.py', 'p/__init__.py', ['f'])).toContain('would ask for k before it is defined');
  });

  test('is reviewed where an import would copy a variable after it is assigned, and not before', async () => {
    const fixture = {
      'conf.py': 'MODE = 1\n',
      'p/__init__.py': '',
      'p/a.py': 'X = 1\n',
      'q/__init__.py': 'import conf\nconf.MODE = 2\n',
      'main.py': 'from p.a import X\nfrom conf import MODE\nimport q\nprint(MODE)\n',
    };
    expect(await reviews(fixture, 'p/a.py', 'q/')).toEqual([
      'review q/__init__.py:2: this would run before main.py:2 when main.py is loaded, and both use MODE',
    ]);
  });

  test('leaves imports unsorted where their order matters', async () => {
    const moving = (body) =>
      moved(
        {
          'pyproject.toml': '[tool.isort]\n',
          'a.py': body,
          'b.py': body,
          'main.py': 'from a import X\nfrom b import X as Y\n',
        },
        'a.py',
        'z.py',
      );
    expect(await moving('print(1)\nX = 1\n')).toContain('from z import X\nfrom b import X as Y\n');
    expect(await moving('X = 1\n')).toContain('from b import X as Y\nfrom z import X\n');
  });

  test('keeps the later of two imports of one name the later', async () => {
    const fixture = {
      'x.py': 'v = 1\n',
      'y.py': 'v = 2\n',
      'a.py': 'from y import v\nfrom x import v\ndef f(): return v\n',
    };
    expect(await moved(fixture, 'a.py', 'b.py', ['f'])).toContain('from y import v\nfrom x import v\n');
  });
});

describe('Go', () => {
  const moving = (code, to, symbol) =>
    reviews(
      {
        'go.mod': 'module shop\n',
        'm.go': `package main\n\n${code}\n`,
        'n.go':
          'package main\n\nvar all []int\n\nfunc add(n int) int { all = append(all, n); return n }\nfunc init() { add(9) }\n',
      },
      'm.go',
      to,
      [symbol],
    );

  test('is reviewed where initialisers that share a variable change places', async () => {
    expect(await moving('var A = add(1)\nvar B = add(2)', 'a.go', 'B')).toEqual([
      'review m.go:4: this would run before m.go:3, and both use all',
    ]);
    expect(await moving('var A = add(1)\nvar B = add(2)', 'z.go', 'B')).toEqual([]);
  });

  test('follows a variable that waits for one which moves', async () => {
    expect(await moving('var k = 1\nvar A = add(k)\nvar B = add(2)', 'z.go', 'k')).toEqual([
      'review m.go:5: this would run before m.go:4, and both use all',
    ]);
  });

  test('lets an init function move as long as it passes no other', async () => {
    expect(await moving('func init() { add(1) }', 'a.go', 'init')).toEqual([]);
    expect(await moving('func init() { add(1) }', 'z.go', 'init')).toEqual([
      'review n.go:6: this would run before m.go:3, and both use all',
    ]);
  });
});
