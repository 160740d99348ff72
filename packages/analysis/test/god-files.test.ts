import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { scanRepo } from '../src/index.ts';

const godFiles = async (files) => (await scanRepo(tempFolder(files))).god_files;
const repeat = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('');
const loose = (count) => repeat(count, (at) => `export function f${at}() {}`);
/** Functions of which each calls the first. */
const family = (word, extra = '', steps = 0) =>
  repeat(
    6,
    (at) => `export function ${word}${at}() { ${repeat(steps, () => 'step();')}${word}0(); ${at === 1 ? extra : ''} }`,
  );
const names = (word) => [0, 1, 2, 3, 4, 5].map((at) => word + at);
const STRICT = { 'reforge.toml': '[scan]\ngod_file_definitions = 10\n' };
const paths = async (files) => (await godFiles(files)).map(({ file }) => file);

describe('god files', () => {
  it('lists long files, worst first, and no tests', async () => {
    const found = await godFiles({
      'full.js': repeat(500, () => 'run();'),
      'long.js': repeat(501, () => 'run();'),
      'longer.js': `function hidden() {}\n${loose(600)}`,
      'big.test.js': loose(600),
      'tested.rs': `#[cfg(test)]\nmod tests {\n${repeat(600, (at) => `fn t${at}() {}`)}}\n`,
    });
    expect(found).toEqual([
      { file: 'longer.js', lines: 601, definitions: 601, exports: 600 },
      { file: 'long.js', lines: 501, definitions: 0, exports: 0 },
    ]);
  });

  it('lists no long file of data, types, translations or markup', async () => {
    const files = {
      'constants.js': repeat(600, (at) => `export const C${at} = ${at};`),
      'types.ts': repeat(200, (at) => `export interface T${at} {\n  run(): void;\n}`),
      'german.py': `TEXTS = {\n${repeat(600, (at) => `  "key${at}": "Text ${at}",`)}}\n`,
      'terms.jsx': `export function Terms() { return <div>\n${repeat(600, (at) => `<p>${at}</p>`)}</div>; }\n`,
      'model.go': `package model\n${repeat(200, (at) => `type T${at} struct {\n  ID int\n}`)}`,
    };
    expect(await paths(files)).toEqual([]);
  });

  it('counts no blank lines, comments or documentation in a file of few definitions', async () => {
    const files = {
      'airy.js': repeat(300, () => '// Why.\nrun();\n'),
      'told.py': `class A:\n${repeat(60, (at) => `    def m${at}(self):\n        """\n${'Text.\n'.repeat(8)}"""\n        go()`)}`,
      'many.js': repeat(20, (at) => `export function f${at}() {\n${repeat(12, () => 'run();\n')}}`),
    };
    expect(await paths(files)).toEqual(['many.js']);
  });

  it('counts the definitions of a shorter file only if it has a real split', async () => {
    const files = {
      'small.js': loose(40),
      'tiny-halves.js': family('invoice') + family('mail'),
      'one-job.js': family('invoice', 'mail0();', 12) + family('mail', 'invoice0();', 12),
      'helped.js': family('invoice', 'mail0();', 12) + family('mail', '', 12),
      'drafts.js': family('saveDraft', '', 12) + family('sendDraft', '', 12),
      'two-jobs.js': family('invoice', '', 12) + family('mail', '', 12),
    };
    expect(await paths(files)).toEqual(['two-jobs.js']);
  });

  it('allows a file that does one job in small steps to be longer, unless the limit is set', async () => {
    const store = (count, steps = 20) =>
      `export class Store {\ndb;\n${repeat(count, (at) => `m${at}() {\n${repeat(at ? 20 : steps, () => 'this.db.run();')}}`)}}\n`;
    const files = { 'fair.js': store(30), 'long.js': store(45), 'lumpy.js': store(15, 300) };
    expect(await paths(files)).toEqual(['long.js', 'lumpy.js']);
    expect(await paths({ ...files, 'reforge.toml': '[scan]\ngod_file_lines = 500\n' })).toContain('fair.js');
  });

  it('takes its limits from reforge.toml', async () => {
    const found = await godFiles({ 'a.js': loose(3), 'reforge.toml': '[scan]\ngod_file_definitions = 2\n' });
    expect(found).toEqual([{ file: 'a.js', lines: 3, definitions: 3, exports: 3 }]);
  });

  it('splits by what refers to what, and says which group needs which', async () => {
    const [{ split }] = await godFiles({ ...STRICT, 'a.js': family('invoice', 'mail0();') + family('mail') });
    expect(split).toEqual([
      { name: 'invoice', symbols: names('invoice'), lines: 6, uses: ['mail'] },
      { name: 'mail', symbols: names('mail'), lines: 6 },
    ]);
  });

  it('splits by shared users', async () => {
    const user = (used) => `import { ${used} } from './a.js';\n${used.map((name) => `${name}();`).join('')}\n`;
    const [even, odd] = [0, 1].map((rest) => [0, 2, 4, 6, 8, 10].map((at) => `f${at + rest}`));
    const [{ split }] = await godFiles({ ...STRICT, 'a.js': loose(12), 'even.js': user(even), 'odd.js': user(odd) });
    expect(split.map(({ symbols }) => symbols)).toEqual([even, odd]);
  });

  it('splits a file that is one class by its members', async () => {
    const methods = (word) =>
      `${word} = [];\n${repeat(3, (at) => `${word}${at}() {${'\n'.repeat(90)}this.${word}.pop(); }`)}`;
    const [{ split }] = await godFiles({ 'a.js': `export class Shop {\n${methods('cart')}${methods('stock')}}\n` });
    expect(split.map(({ name, symbols }) => [name, ...symbols])).toEqual([
      ['cart', 'Shop.cart', 'Shop.cart0', 'Shop.cart1', 'Shop.cart2'],
      ['stock', 'Shop.stock', 'Shop.stock0', 'Shop.stock1', 'Shop.stock2'],
    ]);
  });

  it('leaves in a long class what all its methods share, and splits the rest', async () => {
    const steps = repeat(45, () => 'step();');
    const methods = (word) =>
      repeat(4, (at) => `${word}${at}() { ${steps}this.log(); this.db.run(this.config, this.clock); }`);
    const core = 'db; config; clock;\nlog() {}\n';
    const text = `export class Shop {\n${core}${['cart', 'stock', 'mail'].map(methods).join('')}}\n`;
    const [{ split }] = await godFiles({ 'a.js': text });
    expect(split.map(({ symbols }) => symbols)).toEqual(
      ['cart', 'stock', 'mail'].map((word) => [0, 1, 2, 3].map((at) => `Shop.${word}${at}`)),
    );
  });

  it.each([
    ['all belongs together', repeat(12, (at) => `export function f${at}() { f0(); }`)],
    ['the halves would import each other', family('invoice', 'mail0();') + family('mail', 'invoice0();')],
  ])('offers no split when %s', async (_, text) => {
    expect(await godFiles({ ...STRICT, 'a.js': text })).toEqual([
      { file: 'a.js', lines: 12, definitions: 12, exports: 12 },
    ]);
  });
});
