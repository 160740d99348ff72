import { git, tempRepo } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { checkRepo, updateBaseline } from '../../src/index.ts';
import { brief, edit } from './shop.ts';

const APP = {
  'package.json': '{ "private": true, "main": "main.js", "dependencies": { "chalk": "5" } }\n',
  'main.js': "import { page } from './page.js';\nconsole.log(page);\n",
  'page.js': [
    "import { join, sep } from 'node:path';",
    "import chalk from 'chalk';",
    "import pad from 'left-pad';",
    'export const page = chalk.red(pad(sep));\n',
  ].join('\n'),
};

test('unused imports and undeclared dependencies are listed, and fail only when named', async () => {
  const root = tempRepo(APP);
  const result = await checkRepo(root);
  expect(result.findings.map(({ line, message }) => `${line} ${message}`)).toEqual([
    '1 Unused import join, from node:path',
    '3 Undeclared dependency left-pad: package.json lacks it',
  ]);
  expect(result.passed).toBe(true);
  expect((await checkRepo(root, { failOn: ['all'] })).failures).toHaveLength(2);
  await updateBaseline(root);
  expect(await checkRepo(root, { failOn: ['all'] })).toMatchObject({ passed: true, known_findings: 2 });
});

test('they are not new in a moved file, but dropping a declaration makes one in a file that did not change', async () => {
  const root = tempRepo(APP);
  git(root, 'mv', 'page.js', 'view.js');
  edit(root, 'main.js', (it) => it.replace('page.js', 'view.js'));
  expect(brief(await checkRepo(root, { base: 'HEAD' }))).toEqual([]);
  git(root, 'commit', '-am', 'Move the page');
  edit(root, 'package.json', (it) => it.replace('"chalk": "5"', ''));
  expect(brief(await checkRepo(root, { base: 'HEAD' }))).toEqual(['undeclared_dependencies view.js chalk']);
});
