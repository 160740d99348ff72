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
    [
      'that imports another such library',
      {
        'libs/slider/LICENSE': 'MIT',
        'libs/slider/main.js': `import '../easing/main.js';\n${TWICE}`,
        'libs/easing/LICENSE': 'MIT',
        'libs/easing/main.js': '',
        'a.js': '',
      },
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

describe('long copied files', () => {
  const godFiles = async (files) => (await scanRepo(tempFolder(files))).god_files.map(({ file }) => file).sort();
  const steps = 'run();\n'.repeat(600);

  it("passes over a package in another's namespace and under another's copyright", async () => {
    const long = (name, holder) =>
      `/* Copyright (C) 2013 ${holder} */\npackage ${name};\nclass Long { void go() {\n${steps}} }\n`;
    const own = [...'ABCDEFGH'].map((it) => [`shop/${it}.java`, `package org.shop;\nclass ${it} {}\n`]);
    const files = {
      ...Object.fromEntries(own),
      LICENSE: 'Copyright 2020 Ann Keeper',
      'shop/Long.java': long('org.shop', 'Bob Helper'),
      'picker/Long.java': long('com.other.picker', 'The Other Project'),
      'util/Long.java': long('me.ann.util', 'Ann Keeper'),
    };
    expect(await godFiles(files)).toEqual(['shop/Long.java', 'util/Long.java']);
  });

  it("passes over a script under another's copyright that no tool checks", async () => {
    const unchecked = '/* eslint-disable */\n// @ts-nocheck\n';
    const files = { 'codec.ts': `${unchecked}/* Copyright 2014 Other */\n${steps}`, 'own.ts': unchecked + steps };
    expect(await godFiles({ ...PACKAGE, ...files })).toEqual(['own.ts']);
  });
});
