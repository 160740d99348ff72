// An unused npm dependency is `high` only if nothing could load it unnamed.
import { expect, test } from 'vitest';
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
