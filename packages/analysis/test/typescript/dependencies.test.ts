// An unused npm dependency is `high` only if nothing could load it unnamed.
import { describe, expect, test } from 'vitest';
import { dead } from '../check.ts';

const versions = (names) => Object.fromEntries(names.match(/\S+/g)?.map((it) => [it, '1']) ?? []);

/** The findings of an application that imports `used` and declares the others too. */
function unused({ used = '', idle = '', dev = '', locked = {}, files = {}, manifest = {} }) {
  const installed = Object.keys(versions(`${used} ${idle} ${dev}`));
  const packages = Object.fromEntries(installed.map((it) => [`node_modules/${it}`, locked[it] ?? {}]));
  const lists = { dependencies: versions(`${used} ${idle}`), devDependencies: versions(dev) };
  return dead({
    'package.json': JSON.stringify({ private: true, ...lists, ...manifest }),
    'package-lock.json': JSON.stringify({ packages }, null, 2),
    'index.js': `${Object.keys(versions(used))
      .map((it) => `import '${it}';\n`)
      .join('')}start();`,
    ...files,
  });
}

test.each([
  ['a plain sibling', { used: '@radix-ui/react-tabs', idle: '@radix-ui/react-menu' }, ['@radix-ui/react-menu']],
  ['a plain namesake', { used: 'react', idle: 'react-wombat' }, ['react-wombat']],
  ['an unknown host', { used: 'wombat', idle: 'wombat-redis' }, ['wombat-redis (medium)']],
  ["a framework's part", { used: 'next', idle: '@next/mdx lodash sharp' }, ['@next/mdx (medium)', 'lodash']],
  ["another framework's need", { used: 'chalk', idle: 'sharp rxjs' }, ['rxjs', 'sharp']],
  ['a framework that links', { used: 'react-native', idle: 'wombat lodash' }, ['lodash', 'wombat (medium)']],
  [
    'development',
    { dev: 'lodash wombat marked', locked: { marked: { bin: {} } } },
    ['lodash', 'marked (medium)', 'wombat (medium)'],
  ],
  [
    'an optional peer',
    { used: 'ws', idle: 'zod yup', locked: { ws: { peerDependenciesMeta: { joi: {}, zod: { optional: true } } } } },
    ['yup'],
  ],
  ['an adapter', { used: 'keyv', idle: '@keyv/redis pino-pretty' }, ['@keyv/redis (medium)', 'pino-pretty']],
  [
    'a stale lock file',
    { used: 'chalk', idle: 'zod', files: { 'package-lock.json': '{ "packages": { "node_modules/zod": {} } }' } },
    ['zod (medium)'],
  ],
  ['a framework itself', { idle: 'express next', locked: { next: { bin: {} } } }, ['express', 'next (medium)']],
  ['a template', { idle: 'ejs pug', files: { 'views/home.ejs': '<p></p>' } }, ['pug']],
  [
    'a page',
    { idle: 'zod yup', files: { 'docs/a.md': "import z from 'zod'\n```\nimport y from 'yup'\n```" } },
    ['yup'],
  ],
  ["a tool's section", { idle: 'zod yup', manifest: { 'release-it': { plugins: { zod: {} } } } }, ['yup']],
])('%s', async (_, project, found) => {
  expect(await unused(project)).toEqual(found.map((it) => `dependency ${it}`));
});

describe('a name that is also a word', () => {
  const script = (code) => ({ 'index.js': `${code}\nstart();` });
  test.each([
    ['a label', script("show('del');"), ['del (medium)']],
    ['a folder and a wrapper', { ...script("import './del/del.js';"), 'del/del.js': 'start();' }, ['del']],
    ['data', { 'public/languages.json': '{ "del": "Delaware" }' }, ['del']],
    ['a page', { 'index.html': '<del>1</del>' }, ['del (medium)']],
    ['a workflow', { '.github/workflows/ci.yml': 'name: del old caches' }, ['del']],
    ['a variable in a config', { 'vite.config.js': 'const del = 1;\nexport default { x: del };' }, ['del']],
    ['an option that picks a module', script("log({ target: 'del' });"), []],
    ['a style sheet', { 'a.scss': '@use "pkg:del";' }, []],
    ['a served file', { 'index.html': '<script src="/vendor/del/dist/del.js"></script>' }, []],
    ['a preloaded module', { Dockerfile: 'FROM node\nCMD node -r del index.js' }, []],
    ["a tool's config", { '.mocharc.yml': 'require: del' }, []],
  ])('%s', async (_, files, found) => {
    const dependencies = (await unused({ idle: 'del', files })).filter((it) => it.startsWith('dependency'));
    expect(dependencies).toEqual(found.map((it) => `dependency ${it}`));
  });

  test("a script's name runs nothing", async () => {
    const manifest = { scripts: { serve: 'node index.js', clean: 'rimraf dist' } };
    expect(await unused({ dev: 'serve rimraf', manifest })).toEqual(['dependency serve (medium)']);
  });

  test("only a command line shortens the name of a bundler's plugin", async () => {
    const found = await unused({
      dev: 'rollup rollup-plugin-copy @rollup/plugin-json eslint eslint-plugin-copy',
      manifest: { scripts: { build: 'rollup -c -p json' } },
      files: { 'rollup.config.js': "export default { name: 'copy' };", '.eslintrc.json': '{ "plugins": ["copy"] }' },
    });
    expect(found).toEqual(['dependency rollup-plugin-copy (medium)']);
  });
});

test('a sibling package may rely on a dependency that it does not declare', async () => {
  const files = {
    'api/package.json': JSON.stringify({ private: true, dependencies: versions('zod yup') }),
    'api/index.js': 'start();',
    'web/package.json': '{ "private": true }',
    'web/index.js': "import 'zod';\nstart();",
  };
  const lock = { packages: { 'node_modules/zod': {}, 'node_modules/yup': {} } };
  expect(await unused({ files: { ...files, 'package-lock.json': JSON.stringify(lock) } })).toEqual([
    'dependency yup',
    'dependency zod (medium)',
  ]);
});
