import { expect, test } from 'vitest';
import { dead } from '../check.ts';

const USED = 'export default function page() {}\nexport const config = {};\n';
const exportsOf = (path) =>
  path.includes('.config.') ? 'export default {};' : path.includes('/+') ? 'export function load() {}' : USED;

/** An application with one dependency, whose only dead code is `src/lib/shared.ts old`. */
function app(dependency, files) {
  return {
    'package.json': JSON.stringify({ private: true, peerDependencies: { [dependency]: '1' } }),
    'src/main.ts': "import './lib/shared';\n",
    'src/lib/shared.ts': 'export function old() {}\n',
    ...files,
  };
}

test.each([
  ['next', ['src/app/(shop)/[id]/page.tsx', 'app/api/route.ts', 'pages/about.tsx', 'middleware.ts', 'next.config.mjs']],
  ['nuxt', ['app/middleware/auth.ts', 'server/api/items.get.ts', 'plugins/auth.ts']],
  ['@sveltejs/kit', ['src/routes/[id]/+page.server.ts', 'src/hooks.server.ts', 'src/params/id.ts']],
  ['astro', ['src/pages/feed.xml.ts', 'src/content/config.ts', 'src/middleware.ts']],
  ['@remix-run/node', ['app/routes/_index.tsx', 'app/entry.server.tsx']],
  ['expo-router', ['app/(tabs)/home.tsx']],
  ['gatsby', ['gatsby-node.js', 'src/templates/post.js']],
  ['@docusaurus/core', ['sidebars.js', 'src/theme/Footer.js']],
  ['unplugin-auto-import', ['src/composables/useCart.ts']],
  ['@fastify/autoload', ['routes/users/list.js']],
  ['@angular/core', ['src/environments/environment.prod.ts']],
  ['vite', ['vite.config.ts', 'public/widget.js']],
  ['vitest', ['vitest.setup.ts', 'src/lib/__mocks__/shared.ts', 'src/lib/shared.test-d.ts']],
  ['jest', ['jest.config.js', 'src/setupTests.ts']],
  ['@playwright/test', ['playwright.config.ts', 'e2e/global-setup.ts']],
  ['storybook', ['.storybook/preview.ts', 'src/lib/button.stories.tsx']],
  ['knex', ['knexfile.js', 'db/seeds/users.js', 'db/migrations/001.js']],
])('%s loads its files by where they are', async (dependency, paths) => {
  expect(await dead(app(dependency, Object.fromEntries(paths.map((path) => [path, exportsOf(path)]))))).toEqual([
    'src/lib/shared.ts old',
  ]);
});

test("a framework's folders mean nothing without the framework", async () => {
  expect(await dead(app('react', { 'pages/about.tsx': 'export function About() {}\n' }))).toEqual([
    'pages/about.tsx About',
    'src/lib/shared.ts old',
    'file pages/about.tsx',
  ]);
});

test.each([
  [
    'react',
    'import { Component } from "react";\nclass A extends Component { render() {} componentDidMount() {} spare() {} }\nnew A();',
  ],
  [
    '@angular/core',
    '@Component({ host: { "(drop)": "drop($event)" }, template: `<b (click)="save()">{{ title() }}</b>` })\nclass A { ngOnInit() {} drop() {} save() {} title() {} private spare() {} }',
  ],
  ['@nestjs/common', '@Controller()\nclass A { @Get() list() {} onModuleInit() {} private spare() {} }'],
  [
    'express',
    'import express from "express";\nclass A { list() {} toJSON() {} spare() {} }\nexpress().get("/", new A().list);',
  ],
])('%s calls methods that the code never does', async (dependency, code) => {
  expect(await dead(app(dependency, { 'src/app.ts': code }))).toEqual(['src/app.ts A.spare', 'src/lib/shared.ts old']);
});

test('scripts, pages, hooks and deployment files name what they run', async () => {
  expect(
    await dead(`
      -- package.json --
      { "private": true, "bin": "dist/tool.js", "scripts": { "seed": "tsx tasks/seed.ts" } }
      -- src/tool.ts --
      export const fromBin = 1;
      -- tasks/seed.ts --
      export const fromScript = 1;
      -- index.html --
      <script type="module" src="/web/boot.ts"></script>
      -- web/boot.ts --
      export const fromPage = 1;
      -- .husky/pre-commit --
      node tasks/verify.mjs
      -- tasks/verify.mjs --
      export const fromHook = 1;
      -- serverless.yml --
      handler: src/jobs/sync.handler
      -- src/jobs/sync.ts --
      export const handler = () => {};
      -- tasks/forgotten.ts --
      export const forgotten = 1;
    `),
  ).toEqual(['tasks/forgotten.ts forgotten', 'file tasks/forgotten.ts']);
});

test('a dependency is used by an import, a script, a config or a package that needs it as a peer', async () => {
  expect(
    await dead(`
      -- package.json --
      { "private": true, "scripts": { "release": "changeset publish && notes -p terse" },
        "dependencies": { "zod": "4", "left-pad": "1", "needed": "1", "pino-pretty": "1" },
        "devDependencies": { "@changesets/cli": "2", "eslint-plugin-import": "2", "@types/left-pad": "1", "ts-morph": "1", "notes": "1", "notes-terse": "1" } }
      -- package-lock.json --
      { "packages": { "node_modules/zod": { "peerDependencies": { "needed": "1" } }, "node_modules/needed": {}, "node_modules/left-pad": {},
        "node_modules/pino-pretty": {}, "node_modules/@changesets/cli": {}, "node_modules/eslint-plugin-import": {}, "node_modules/@types/left-pad": {},
        "node_modules/ts-morph": {}, "node_modules/notes": {}, "node_modules/notes-terse": {} } }
      -- reforge.toml --
      [[frameworks]]
      name = "notes"
      -- .eslintrc.json --
      { "plugins": ["import"] }
      -- index.js --
      import 'zod/v4';
      log({ target: 'pino-pretty' });
    `),
  ).toEqual(['dependency @types/left-pad (medium)', 'dependency left-pad', 'dependency ts-morph']);
});

test("Nuxt's auto-imports are used where their names are", async () => {
  const files = {
    'pages/index.vue': '<script setup>\nuseCart(); useUser();\n</script>\n<template>{{ price(1) }}</template>',
    'plugins/log.ts': "import { log as write } from '#imports';\nwrite();",
    'composables/cart.ts': 'export function useCart() {}\nexport function useOld() {}',
    'composables/useUser.ts': 'export default function () {}',
    'utils/index.ts': "export { format as price } from '../src/money';\nexport function log() {}",
    'src/money.ts': 'export function format() {}',
  };
  expect(await dead(app('nuxt', files))).toEqual(['composables/cart.ts useOld', 'src/lib/shared.ts old']);
});

test('a script that reads the manifest uses the dependencies that it picks by a part of their names', async () => {
  const manifest = { private: true, devDependencies: { 'font-serif': '1', '@kit/font-mono': '1', chalk: '1' } };
  const script = (list) => ({
    'package.json': JSON.stringify(manifest),
    'scripts/assets.js': `for (const name of ${list}) if (name.includes('font-')) copy(name);`,
  });
  expect(await dead(script("Object.keys(read('package.json').devDependencies)"))).toEqual([
    'dependency chalk (medium)',
  ]);
  expect(await dead(script('process.argv'))).toHaveLength(3);
});

test.each([
  ['next', 'app/api/route.ts', 'export function GET() {}\nexport const maxDuration = 5;'],
  ['next', 'pages/about.tsx', 'export default function About() {}\nexport function getStaticProps() {}'],
  ['@sveltejs/kit', 'src/routes/+page.ts', 'export function load() {}\nexport const ssr = false;'],
  ['rollup', 'rollup.widget.config.js', 'const config = {};\nexport default config;'],
])('%s reads only some exports of %s', async (dependency, path, code) => {
  const found = await dead(app(dependency, { [path]: `${code}\nexport function spare() {}` }));
  expect(found.filter((it) => it.startsWith(path))).toEqual([`${path} spare (medium)`]);
});

test('a config without a default export, or of an unknown tool, keeps all of its exports', async () => {
  const files = {
    'jest.config.js': 'exports.transform = () => {};',
    'source.config.ts': `${USED}export const docs = {};`,
  };
  expect(await dead(app('vite', files))).toEqual(['src/lib/shared.ts old']);
});

test("a page's script exports nothing that counts, unlike a library's entry", async () => {
  const files = (build) => ({
    'vite.config.js': `export default { build: { ${build}: { entry: 'web/list.js' } } };`,
    'web/list.js': 'start();\nexport function spare() {}',
  });
  expect(await dead(app('vite', files('rollupOptions')))).toEqual([
    'src/lib/shared.ts old',
    'web/list.js spare (medium)',
  ]);
  expect(await dead(app('vite', files('lib')))).toEqual(['src/lib/shared.ts old']);
});

test('a program that is watched, or that no manifest names, is not imported', async () => {
  const files = {
    'package.json': '{ "private": true, "scripts": { "dev": "node --watch jobs/run.js" } }',
    'jobs/run.js': 'start();\nexport function spare() {}',
    'src/main.js': 'start();\nexport function handler() {}\nexport function spare() {}',
  };
  expect(await dead(files)).toEqual(['jobs/run.js spare', 'src/main.js spare (medium)']);
});

test('an event emitter calls only its own methods', async () => {
  const code =
    "import { EventEmitter } from 'node:events';\nclass Bus extends EventEmitter { emit() {} spare() {} }\nnew Bus();";
  expect(await dead(app('express', { 'src/app.ts': code }))).toEqual([
    'src/app.ts Bus.spare (medium)',
    'src/lib/shared.ts old',
  ]);
});
