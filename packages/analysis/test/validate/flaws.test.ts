import { describe, expect, test } from 'vitest';
import { cases, faults } from './check.ts';

const nested = (name, depth) =>
  `export function ${name}(a) {\n${'if (a) {\n'.repeat(depth)}a();\n${'}\n'.repeat(depth)}}\n`;

const APP = {
  'package.json': '{ "private": true, "main": "ui/main.ts", "dependencies": { "nanoid": "5", "zod": "4" } }',
  'reforge.toml': '[[layers]]\nname = "domain"\npaths = ["domain"]\n[[layers]]\nname = "ui"\npaths = ["ui"]\n',
  'domain/cart.ts': `import { nanoid } from 'nanoid';\nimport { z } from 'zod';\nimport hoisted from 'hoisted';\nhoisted(nanoid());\n${nested('tangled', 9)}`,
  'ui/theme.ts': 'export const dark = 1;\n',
  'ui/main.ts': `import { tangled } from '../domain/cart';\nimport { dark } from './theme';\ntangled(dark);\n${nested('plain', 1)}plain(1);\n`,
};
const REMOVED = { 'package.json': ['"nanoid": "5", ', ''] };
const using = (name) => ({ 'ui/theme.ts': `import it from '${name}';\nexport const dark = it;\n` });

cases(APP, [
  ['what the base had is not new', { 'domain/cart.ts': ['a();', 'a(1);'] }, ['GO']],
  [
    'nor is it after a move',
    { 'domain/cart.ts': { move: 'domain/basket.ts' }, 'ui/main.ts': ['/cart', '/basket'] },
    ['GO'],
  ],
  ['a dependency is removed', REMOVED, ['CAUTION', 'undeclared domain/cart.ts nanoid']],
  ['a package is not declared', using('dayjs'), ['CAUTION', 'undeclared ui/theme.ts dayjs']],
  ['one that the project used undeclared before', using('hoisted'), ['GO']],
  ['an import loses its use', { 'domain/cart.ts': ['nanoid()', '1'] }, ['CAUTION', 'unused import nanoid']],
  [
    'an import has none yet',
    { 'domain/cart.ts': ['{ z }', '{ z, ZodError }'] },
    ['CAUTION', 'unused new import ZodError'],
  ],
  [
    'a function grows',
    { 'ui/main.ts': [nested('plain', 1), nested('plain', 8).replaceAll('if', 'while')] },
    ['CAUTION', 'complex plain'],
  ],
  [
    'a layer is crossed',
    { 'domain/cart.ts': ['hoisted(', "import { dark } from '../ui/theme';\nhoisted(dark, "] },
    ['CAUTION', 'boundary domain/cart.ts domain may not import ui'],
  ],
]);

test("a removed dependency is the manifest's doing", async () => {
  const edits = { ...REMOVED, 'ui/theme.ts': ['1', '2'] };
  expect(await faults(APP, edits, { paths: ['package.json'] })).toEqual([
    'CAUTION',
    'undeclared domain/cart.ts nanoid',
  ]);
  expect(await faults(APP, edits, { paths: ['ui/theme.ts'] })).toEqual(['GO']);
});

describe.each([
  ['requirements.txt', 'flask\nrequests\n', 'requests\n', 'main.py', 'import requests\nrequests.get("")\n', 'requests'],
  [
    'Cargo.toml',
    '[package]\nname = "a"\n[dependencies]\nrand = "1"\n',
    'rand = "1"\n',
    'src/main.rs',
    'fn main() { rand::random(); }\n',
    'rand',
  ],
  [
    'go.mod',
    'module a\nrequire x.org/id v1.0.0\n',
    'require x.org/id v1.0.0\n',
    'main.go',
    'package main\nimport "x.org/id"\nfunc main() { id.New() }\n',
    'x.org/id',
  ],
])('%s', (manifest, text, line, file, code, name) => {
  cases({ [manifest]: text, [file]: code }, [
    ['loses a dependency', { [manifest]: [line, ''] }, ['CAUTION', `undeclared ${file} ${name}`]],
  ]);
});
