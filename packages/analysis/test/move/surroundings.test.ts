import fs from 'node:fs';
import path from 'node:path';
import { git, tempFolder, tempRepo } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planMove } from '../../src/index.ts';
import { moved, printed, reviews } from './check.ts';

const ESM = { 'package.json': '{ "private": true, "type": "module" }' };
const CJS = { 'package.json': '{ "private": true }' };

describe('rebinding', () => {
  const a = 'from time import time\nDEBUG = False\ndef show(): return DEBUG, time()\ndef other(): return DEBUG\n';
  const moving = (main, symbols) => reviews({ 'a.py': a, 'main.py': `import a\n${main}\n` }, 'a.py', 'b.py', symbols);

  test.each([
    ['a.DEBUG = True', ['DEBUG'], 'this rebinds DEBUG, which the code that stays in a.py would not see'],
    ['a.DEBUG |= True', ['show'], 'this rebinds DEBUG in a.py, which the code in b.py would not see'],
    ['patch.object(a, "time", None)', ['show'], 'this rebinds time in a.py, which the code in b.py would not see'],
    ['setattr(a, key, 1)', ['show'], 'this takes a.py as a whole, which loses show'],
    ['sys.modules["a"].show()', ['show'], 'this reaches into a.py by its name, and not into b.py'],
    ['importlib.reload(a)', ['DEBUG'], 'this reloads a.py, and not b.py'],
  ])('%s is reviewed', async (main, symbols, reason) => {
    expect(await moving(main, symbols)).toEqual([`review main.py:2: ${reason}`]);
  });

  test('follows a variable that moves with all its readers', async () => {
    expect(await moving('a.DEBUG = True', ['DEBUG', 'show', 'other'])).toEqual([]);
  });

  test('a variable is not parted from a loop that assigns it, nor from its reader in CommonJS', async () => {
    expect(await moved({ 'a.py': 'X = 1\nfor i in (1, 2):\n    X += i\n' }, 'a.py', 'b.py', ['X'])).toContain(
      'X is assigned again',
    );
    const counter =
      'let n = 0;\nfunction bump() { n++; }\nfunction get() { return n; }\nmodule.exports = { bump, get };\n';
    expect(await moved({ ...CJS, 'a.js': counter }, 'a.js', 'b.js', ['get'])).toContain('n is assigned again');
  });

  test("a module's replaced export, and a destination that is enumerated, are reviewed", async () => {
    const files = {
      ...CJS,
      'a.js': 'function f() {}\nfunction g() {}\nmodule.exports = { f, g };\n',
      'b.js': 'exports.h = 1;\n',
    };
    const using = (main) => reviews({ ...files, 'main.js': main }, 'a.js', 'b.js', ['f']);
    expect(await using("const a = require('./a');\na.f = null;\n")).toContain(
      'review main.js:2: this replaces f in the old module, and not in b.js',
    );
    expect(await using("const b = require('./b');\nObject.keys(b);\n")).toEqual([
      'review main.js:2: this takes a module as a whole, which would gain f',
    ]);
  });

  test('a logger that is set up stays one logger', async () => {
    const code = 'import logging\nlog = logging.getLogger(__name__)\nlog.setLevel(10)\ndef f(): log.info(1)\n';
    expect(await moved({ 'a.py': code }, 'a.py', 'b.py', ['f'])).toContain('-- b.py --\nfrom a import log\n');
  });
});

describe('the kind of module', () => {
  const app = { ...ESM, 'a.js': 'export const x = 1;\n', 'main.js': "import { x } from './a.js';\nconsole.log(x);\n" };

  test('is reviewed where it changes, and only there', async () => {
    expect(await reviews({ ...app, 'old/package.json': '{ "type": "commonjs" }' }, 'a.js', 'old/')).toContain(
      'review a.js:1: old/a.js would be loaded as CommonJS',
    );
    expect(await printed(app, 'a.js', 'a.mjs')).toEqual(['1\n', '1\n']);
  });

  test('is spelled out where Node would not find it', async () => {
    const files = { ...CJS, 'a.js': 'exports.x = 1;\n', 'main.js': "console.log({ ...require('./a') }.x);\n" };
    expect(await printed(files, 'a.js', 'a.cjs')).toEqual(['1\n', '1\n']);
  });

  test('strict mode is reviewed for code that can tell', async () => {
    const moving = (body) =>
      reviews(
        { ...CJS, 'a.js': `function f() { ${body} }\nexports.f = f;\n`, 'b.js': "'use strict';\nexports.h = 1;\n" },
        'a.js',
        'b.js',
        ['f'],
      );
    expect(await moving('return this;')).toEqual(["review b.js:1: only one of a.js and b.js says 'use strict'"]);
    expect(await moving('let n; n = 1; return n;')).toEqual([]);
  });

  test('a private function does not become a server action in silence', async () => {
    const code =
      "'use server';\nasync function wipe() {}\nexport async function f() { wipe(); }\nexport async function g() { wipe(); }\n";
    expect(await reviews({ ...ESM, 'a.js': code }, 'a.js', 'b.js', ['f'])).toEqual([
      'review a.js:1: wipe would be exported, and so open to any client as a server action',
    ]);
  });

  test('JSX takes the factory that its config names', async () => {
    const files = {
      'tsconfig.json': '{ "compilerOptions": { "jsx": "react", "jsxFactory": "el" } }',
      'dom.ts': 'export function el() {}\n',
      'a.tsx': "import { el } from './dom';\nexport const A = () => <b />;\nexport const B = 1;\n",
    };
    expect(await moved(files, 'a.tsx', 'b.tsx', ['A'])).toContain(
      "-- a.tsx --\nexport const B = 1;\n-- b.tsx --\nimport { el } from './dom';\n",
    );
  });

  test('a module is not given two exports of one name', async () => {
    const files = { ...app, 'c.js': 'export const x = 2;\n', 'b.js': "export { x } from './c.js';\n" };
    expect(await moved(files, 'a.js', 'b.js', ['x'])).toContain('b.js exports another x');
  });

  test('a new file hides no other module', async () => {
    const files = { ...CJS, 'a.js': 'exports.x = 1;\n', 'conf.json': '{}', 'main.js': "require('./conf');\n" };
    expect(await moved(files, 'a.js', 'conf.js')).toContain('conf.js would hide the ./conf that main.js:1 imports');
  });

  test('a module that leaves its package imports that by name', async () => {
    const files = { 'shop/__init__.py': '', 'shop/a.py': 'X = 1\n', 'shop/b.py': 'from .a import X\n' };
    expect(await moved(files, 'shop/b.py', 'b.py')).toContain('-- b.py --\nfrom shop.a import X\n');
  });
});

describe('encodings', () => {
  const bytes = (text) => Buffer.from(text, 'latin1');
  const written = async (files, from, to) => {
    const { edits } = await planMove(tempFolder(files), { from, to, symbols: ['f'] });
    return edits.find(({ file }) => file === to).after.toString('latin1');
  };
  const latin = bytes('# coding: latin-1\ndef f(): return "caf\xe9"\ndef g(): ...\n');
  const stray = bytes('// Jos\xe9\n\nexport const f = "caf\xc3\xa9";\nexport const g = 1;\n');

  test('a new file is in the encoding of the old', async () => {
    expect(await written({ 'a.py': latin }, 'a.py', 'b.py')).toMatch(/^# coding: latin-1\n.*"caf\xe9"/s);
    expect(await written({ 'a.js': stray }, 'a.js', 'b.js')).toContain('"caf\xc3\xa9"');
    const wide = Buffer.from('\ufeffexport const f = "é";\nexport const g = 1;\n', 'utf16le');
    expect(await written({ 'a.ts': wide }, 'a.ts', 'b.ts')).toBe(
      Buffer.from('\ufeffexport const f = "é";\n', 'utf16le').toString('latin1'),
    );
  });

  test('a file in UTF-8 gets the text that the compiler read', async () => {
    expect(await written({ 'a.py': latin, 'b.py': 'X = 1\n' }, 'a.py', 'b.py')).toContain('"caf\xc3\xa9"');
    expect(await written({ 'a.js': stray, 'b.js': 'export {};\n' }, 'a.js', 'b.js')).toContain('"caf\xc3\xa9"');
  });

  test('a file in another encoding takes no new character', async () => {
    const files = { 'a.py': 'def f(): return "é"\n', 'b.py': '# coding: cp1251\nX = 1\n' };
    expect(await moved(files, 'a.py', 'b.py', ['f'])).toMatch(/^BAD_ENCODING/);
    const importer = bytes('// Jos\xe9\nimport "./a.js";\n');
    expect(await moved({ 'a.js': 'export {};\n', 'main.js': importer }, 'a.js', 'café.js')).toMatch(/^BAD_ENCODING/);
  });
});

describe('what finds a file by its path', () => {
  const tags = {
    ...ESM,
    'tag/tag.entity.js': 'export class Tag {}\nexport const z = 1;\n',
    'db.js': 'export const entities = [`${root}/**/*.entity{.ts,.js}`];\n',
  };

  test('a glob in code is reviewed if the code leaves it', async () => {
    expect(await reviews(tags, 'tag/tag.entity.js', 'tag/tag.model.js')).toEqual([
      'review db.js:1: /**/*.entity{.ts,.js} would no longer match tag/tag.entity.js',
    ]);
    expect(await reviews(tags, 'tag/tag.entity.js', 'tag/model.js', ['Tag'])).toContain(
      'review db.js:1: /**/*.entity{.ts,.js} matches tag/tag.entity.js, and not tag/model.js',
    );
    expect(await reviews(tags, 'tag/tag.entity.js', 'label/')).toEqual([]);
  });

  test('a computed import is reviewed when the name that it is given would change', async () => {
    const files = { ...CJS, 'l/en.js': 'exports.x = 1;\n', 'main.js': 'require(`./l/${key}.js`);\n' };
    expect(await reviews(files, 'l/en.js', 'l/us.js')).toContain(
      'review main.js:1: ./l/*.js would know l/en.js by another name',
    );
  });

  test("a linter's glob is a warning", async () => {
    const files = { ...ESM, 'lib/a.js': 'export {};\n', 'biome.json': '{ "files": { "includes": ["lib/*.js"] } }' };
    expect(await moved(files, 'lib/a.js', 'src/')).toMatch(
      /export \{\};\nwarning: In biome.json, lib\/\*.js would no longer match lib\/a.js.\n$/,
    );
  });

  test.each([
    'os.listdir(os.path.join(os.path.dirname(__file__), "jobs"))',
    '(Path(__file__).parent / "jobs").glob("*.py")',
  ])('%s is reviewed for what leaves the folder or enters it', async (scan) => {
    const files = { 'jobs/a.py': 'X = 1\n', 'lib/b.py': 'Y = 1\n', 'main.py': `names = ${scan}\n` };
    const review = 'review main.py:1: this lists jobs, whose files change';
    expect(await reviews(files, 'jobs/a.py', 'lib/')).toContain(review);
    expect(await reviews(files, 'lib/b.py', 'jobs/')).toContain(review);
    expect(await reviews(files, 'lib/b.py', 'lib/c.py')).toEqual([]);
  });

  test.each(['gen/a.js', 'nested/a.js'])('%s is no place for code that git has', async (to) => {
    const root = tempRepo({ ...ESM, '.gitignore': 'gen/\n', 'a.js': 'export const f = 1;\n' });
    git(root, 'init', '--quiet', 'nested');
    await expect(planMove(root, { from: 'a.js', to })).rejects.toThrow(`${to} is ignored by git, in a submodule`);
  });

  test('a link to a file that loses a symbol is reviewed', async () => {
    const root = tempRepo({ ...ESM, 'a.js': 'export const f = 1;\nexport const g = 1;\n' });
    fs.symlinkSync('a.js', path.join(root, 'alias.js'));
    expect((await planMove(root, { from: 'a.js', to: 'b.js', symbols: ['f'] })).needs_review).toContainEqual({
      file: 'alias.js',
      line: 1,
      reason: 'this is a link to a.js, which loses code',
    });
  });
});

describe('a Java class that changes package', () => {
  const moving = (files, to = 'src/org/b/') =>
    reviews(
      { 'src/org/a/A.java': 'package org.a;\n@Service public class A {}\n', ...files },
      'src/org/a/A.java',
      to,
      undefined,
      { allowPackageCycle: true },
    );

  test("is reviewed if it leaves a framework's search", async () => {
    const app = { 'src/org/a/App.java': 'package org.a;\n@SpringBootApplication public class App {}\n' };
    expect(await moving(app)).toEqual([
      'review src/org/a/App.java:2: this searches its own package, which src/org/a/A.java would leave or enter',
    ]);
    expect(await moving(app, 'src/org/a/inner/')).toEqual([]);
  });

  test('is reviewed where a string or a file names it by its package', async () => {
    expect(
      await moving({ 'src/org/L.java': 'package org;\nclass L { Object o = Class.forName("org.a." + name); }\n' }),
    ).toEqual(['review src/org/L.java:2: org.a names a package that A.java leaves']);
    expect(await moving({ 'META-INF/services/org.a.A': 'x.Impl\n' })).toEqual([
      'review META-INF/services/org.a.A:1: this file is named after a class that is now in org.b',
    ]);
  });

  test('is reviewed where a method would begin to override another', async () => {
    const files = {
      'src/org/a/A.java': 'package org.a;\nimport org.b.B;\npublic class A extends B { void v() {} }\n',
      'src/org/b/B.java': 'package org.b;\npublic class B { void v() {} }\n',
    };
    expect(await moving(files)).toEqual(['review src/org/a/A.java:3: this may now override B.v']);
  });
});
