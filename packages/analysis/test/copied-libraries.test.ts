import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { scanRepo } from '../src/index.ts';

const body = (name) => `function ${name}(lines, rate) {
  let sum = 0;
  for (const line of lines) if (line.count > 0) sum += line.price * line.count;
  const tax = Math.round(sum * rate);
  ledger.record({ net: sum, tax });
  return sum + tax;
}
`;
const TWICE = body('first') + body('second');
const PACKAGE = { 'package.json': '{ "name": "corner-shop", "private": true }', 'index.js': 'run();\n' };

async function filesWithDuplicates(files) {
  const { duplicates } = await scanRepo(tempFolder({ ...PACKAGE, ...files }));
  return [...new Set(duplicates.flatMap(({ locations }) => locations.map(({ file }) => file)))];
}

describe('copied scripts', () => {
  it.each([
    ['in a folder of libraries', { 'static/js/libs/slider.js': TWICE }],
    ['with a version in its name', { 'public/slider-2.1.0.js': TWICE }],
    ['with a version in its banner', { 'public/slider.js': `/* Slider v2.1 | (c) Ann Other */\n${TWICE}` }],
    ['in an unpacked release', { 'static/slider/slider.min.js': '', 'static/slider/plugins/snap.js': TWICE }],
    [
      'under a licence of its own',
      { 'src/slider/LICENSE': 'MIT', 'src/slider/main.js': TWICE, 'src/a.js': '', 'src/b.js': '' },
    ],
  ])('passes over one %s', async (_, files) => {
    expect(await filesWithDuplicates(files)).toEqual([]);
  });

  it.each([
    ['a licence alone', 'static/js/cart.js', `/* Copyright Ann. Apache License, Version 2.0 */\n${TWICE}`],
    ["the project's own banner", 'static/js/cart.js', `/*! Corner Shop v2.1 | (c) Ann */\n${TWICE}`],
    ['an import of the project', 'static/libs/cart.js', `import '../../index.js';\n${TWICE}`],
    ['a folder of own modules', 'assets/js/lib/cart.js', TWICE],
  ])("takes a script with %s for the project's own", async (_, path, text) => {
    expect(await filesWithDuplicates({ [path]: text })).toEqual([path]);
  });

  it('lets the user claim one', async () => {
    const files = { 'static/libs/cart.js': TWICE, 'reforge.toml': '[scan]\ninclude = ["static/libs"]\n' };
    expect(await filesWithDuplicates(files)).toEqual(['static/libs/cart.js']);
  });
});

describe('a kit of components', () => {
  const files = {
    ...PACKAGE,
    'index.js': "import { first } from './src/ui/dialog.js';\nfirst();\n",
    'components.json': '{ "aliases": { "ui": "@/ui" } }',
    'src/ui/dialog.js': `export ${body('first')}export ${body('second')}`,
    'src/ui/slider.js': 'export function slide() {}\n',
  };

  it('is reported only for its unused files, and the rest is counted', async () => {
    const { dead_code, unused_files, duplicates, summary } = await scanRepo(tempFolder(files));
    expect([dead_code, duplicates, unused_files.map(({ file }) => file)]).toEqual([[], [], ['src/ui/slider.js']]);
    expect(summary.hidden).toMatchObject({ copied_files: 2, duplicates: { copied_libraries: 1 } });
  });
});
