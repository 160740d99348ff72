// A rule says all that its tool loads, in every way that the tool can be set up, and a plain package loads nothing.
import { expect, test } from 'vitest';
import { globMatcher } from '../../src/base/globs.ts';
import { FRAMEWORKS, PLAIN_LOADERS } from '../../src/languages/typescript/frameworks/index.ts';
import { dead } from '../check.ts';
import { config, OLD, project } from './project.ts';

const vite = (plugin, options) => `import plugin from '${plugin}';\n${config(`{ plugins: [plugin(${options})] }`)}`;

test.each([
  ['@sveltejs/kit', 'src/env.ts src/params.ts src/hooks.server/index.ts'],
  [
    '@sveltejs/kit',
    {
      modules: 'src/screens/+page.ts',
      'vite.config.ts': vite('@sveltejs/kit/vite', "{ files: { routes: 'src/screens' } }"),
    },
  ],
  ['astro', 'src/fetch.ts'],
  ['astro', { modules: 'src/lib/serve.ts', 'astro.config.ts': config("{ fetchFile: 'lib/serve' }") }],
  ['astro', { 'src/lib/Post.astro': '<slot />', 'src/pages/a.md': '---\nlayout: ../lib/Post.astro\n---' }],
  ['astro', { 'src/lib/Post.astro': '<slot />', 'src/pages/a.md': "---\nlayout: '@/lib/Post.astro'\n---" }],
  ['nuxt', 'app/error.tsx app/app.root.tsx src/app/router.options.ts nuxt.schema.ts'],
  [
    'nuxt',
    { modules: 'api/index.js lib/log.js', 'nuxt.config.js': config("{ serverMiddleware: ['~/api', '~/lib/log'] }") },
  ],
  ['@react-router/dev', { modules: 'app/shop/cart.tsx', 'app/routes.ts': config("[route('cart', 'shop/cart.tsx')]") }],
  ['@remix-run/dev', 'remix.init/index.js'],
  ['@nestjs/core', { modules: 'src/lib/boot.ts', 'nest-cli.json': '{ "entryFile": "lib/boot" }' }],
  ['expo', { modules: 'src/lib/withFonts.js', 'app.json': '{ "expo": { "plugins": ["./src/lib/withFonts"] } }' }],
  ['drizzle-kit', { modules: 'src/db/shop/carts.ts', 'drizzle.config.ts': config("{ schema: './src/db' }") }],
  ['storybook', { modules: 'src/lib/swatch.ts', 'src/Intro.mdx': "import swatch from './lib/swatch'" }],
  ['storybook', { modules: 'src/demos/a.tsx', '.storybook/main.ts': config("{ stories: ['../src/demos/*.tsx'] }") }],
  ['storybook', 'kit/main.ts kit/preview.ts', { scripts: { kit: 'storybook dev -c kit' } }],
  [
    'jest',
    { modules: 'src/lib/prepare.ts', 'jest.config.js': config("{ setupFiles: ['<rootDir>/src/lib/prepare'] }") },
  ],
  ['vite vue-router', { modules: 'src/pages/about.ts', 'vite.config.ts': vite('vue-router/vite', '') }],
  ['vite', { 'src/main.ts': "import './lib/shared';\nexport function prerender() {}" }],
  ['vite', { modules: 'src/lib/pages/a.ts', 'vite.config.ts': config("{ input: globSync('src/lib/pages/*.ts') }") }],
  [
    'webpack',
    { modules: 'src/lib/pages/a.js', 'webpack.config.js': config("{ entry: glob.sync('./src/lib/pages/*.js') }") },
  ],
  ['tsup', { modules: 'src/jobs/a.ts', 'tsup.config.ts': config("{ entry: ['src/jobs/*.ts'] }") }],
  ['tsup', { modules: 'src/jobs/a.ts', 'tsup.config.ts': config("{ entry: ['src/jobs'] }") }],
  [
    '@angular/core',
    { modules: 'src/files/a.js', 'angular.json': '{ "assets": [{ "glob": "**/*", "input": "src/files" }] }' },
  ],
  ['@nestjs/core', { modules: 'src/files/a.js', 'nest-cli.json': '{ "assets": ["files/**/*", "**/*.graphql"] }' }],
  ['electron', { modules: 'extra/a.js', 'electron-builder.yml': 'extraResources:\n  - from: extra\n    to: .' }],
  ['typeorm', { modules: 'src/steps/a.ts', 'ormconfig.yml': 'default:\n  migrations:\n    - src/steps/*.ts' }],
  ['@docusaurus/core', 'plugins/tabs/theme/Tab.js'],
  ['expo', 'modules/scanner/app.plugin.js'],
  ['@oclif/core', 'commands/add.js'],
  ['vite', { modules: 'src/lib/dom.ts', 'vite.config.ts': config("{ jsxInject: `import h from '/src/lib/dom'` }") }],
  [
    'vite',
    {
      'src/main.ts': "import './lib/shared';\nimport './lib/kit';",
      'src/lib/kit.ts': "export * from './mount';",
      'src/lib/mount.ts': 'export function mount() {}',
      'vite.config.ts': config("{ build: { lib: { entry: 'src/lib/kit.ts' } } }"),
    },
  ],
  [
    'webpack',
    { modules: 'src/lib/say.js', 'webpack.config.js': config("new webpack.ProvidePlugin({ t: ['say', 'default'] })") },
  ],
  ['postcss-mixins', { modules: 'src/mixins/a.js', 'postcss.config.js': config("{ mixinsDir: 'src/mixins' }") }],
  ['eslint', { modules: 'tools/rules/a.js', '.eslintrc.js': "plugin.RULES_DIR = 'tools/rules';" }],
  ['turbo', 'turbo/generators/config.ts'],
  ['yargs', { modules: 'src/verbs/add.js', 'src/cli.js': "import yargs from 'yargs';\nyargs().commandDir('verbs');" }],
  [
    'i18next-fs-backend',
    {
      modules: 'src/words/en/shop.js',
      'src/app.js':
        "import files from 'i18next-fs-backend';\nuse(files).init({ loadPath: 'src/words/{{lng}}/{{ns}}.js' });",
    },
  ],
  [
    'kysely',
    {
      modules: 'src/steps/first.ts',
      'src/app.ts': "import { Migrator } from 'kysely';\nnew Migrator({ migrationFolder: join(__dirname, 'steps') });",
    },
  ],
])('%s, with %j', async (dependencies, files, manifest) => {
  expect(await dead(project(dependencies, files, manifest))).toEqual(OLD);
});

test('Vue Router loads no page without its plugin', async () => {
  expect(await dead(project('vite vue-router', 'src/pages/about.ts'))).toEqual([
    ...OLD,
    'src/pages/about.ts run',
    'file src/pages/about.ts',
  ]);
});

test('a file may be there for what its comments say', async () => {
  const files = { 'src/lib/docs.ts': '/**\n * @openapi\n * /carts: {}\n */\nexport const spare = 1;' };
  expect(await dead(project('swagger-jsdoc', files))).toEqual([
    'src/lib/docs.ts spare (medium)',
    ...OLD,
    'file src/lib/docs.ts (medium)',
  ]);
});

test.each([
  ['api/chat.js', 'POST'],
  ['middleware.js', 'middleware'],
  ['netlify/functions/chat.js', 'handler'],
  ['site/functions/chat.js', 'onRequestPost'],
])('a host with no config in the repository may deploy %s', async (path, name) => {
  const files = { [path]: `export function ${name}() {}`, 'src/api/cart.js': 'export function POST() {}' };
  expect((await dead(project('vite', files))).sort()).toEqual(
    [
      ...OLD,
      `${path} ${name} (medium)`,
      `file ${path} (medium)`,
      'src/api/cart.js POST',
      'file src/api/cart.js',
    ].sort(),
  );
});

test.each([
  ['{ input: inputs() }', ' (medium)'],
  ["{ input: Object.fromEntries(names.map((it) => [it, 'src/' + it + '.ts'])) }", ' (medium)'],
  ["{ alias: { store: './store.' + process.env.TARGET } }", ' (medium)'],
  ["{ plugins: [{ load: () => fs.readdirSync('.').map(toImport).join('') }] }", ' (medium)'],
  ["{ plugins: [{ load: () => 'export default 1' }] }", ''],
  ["{ input: { page: resolve(__dirname, 'index.html') }, alias: { kit: root + '/kit' } }", ''],
])("a bundler's config of %s", async (settings, level) => {
  const files = { modules: 'src/lib/widget.ts', 'vite.config.ts': config(settings) };
  expect(await dead(project('vite', files))).toEqual([
    ...OLD,
    `src/lib/widget.ts run${level}`,
    `file src/lib/widget.ts${level}`,
  ]);
});

test("a page's import map leads to a folder", async () => {
  const files = {
    modules: 'src/parts/drawer.js',
    'src/index.html': '<script type="importmap">{ "imports": { "ui/": "./parts/" } }</script>',
  };
  expect(await dead(project('vite', files))).toEqual([
    ...OLD,
    'src/parts/drawer.js run (medium)',
    'file src/parts/drawer.js (medium)',
  ]);
});

test('a config may add a suffix to what an import names', async () => {
  const files = {
    modules: 'src/lib/shared.desktop.ts src/lib/shared.old.ts',
    'vite.config.ts': config("{ resolve: { extensions: ['.desktop.ts', ...defaults] } }"),
  };
  expect((await dead(project('vite', files))).filter((it) => it.startsWith('file'))).toEqual([
    'file src/lib/shared.desktop.ts (medium)',
    'file src/lib/shared.old.ts',
  ]);
});

test('the functions of an inline script are globals of the page', async () => {
  const files = {
    'src/pages/index.astro':
      '<a onclick="toTop()" />\n<script is:inline>function toTop() {}</script>\n<script>function spare() {}</script>',
  };
  expect(await dead(project('astro', files))).toEqual([
    ...OLD,
    'src/pages/index.astro spare',
    'src/pages/index.astro toTop (medium)',
  ]);
});

test("a composable's class stays inside, though a component's script calls the composable", async () => {
  const files = {
    'composables/cart.ts':
      'class Cart {\n  add() {}\n  spare() {}\n}\nexport const useCart = () => new Cart();\nexport const price = () => 1;',
    'app.vue': '<script setup lang="ts">\nuseCart().add();\n</script>\n<template>{{ price() }}</template>',
  };
  expect(await dead(project('nuxt', files))).toEqual(['composables/cart.ts Cart.spare', ...OLD]);
});

const isPlain = globMatcher(PLAIN_LOADERS);

test('no list takes in a package that finds files or exports by itself', () => {
  const isCovered = globMatcher(FRAMEWORKS.flatMap(({ covers = [] }) => covers));
  const loaders = `@mui/toolpad @stripe/ui-extension-sdk @lezer/generator @elastic/synthetics @slack/cli-hooks @base44/sdk
    @better-auth/cli @polkadot/typegen pg-migrate mongoose-data-seed mongoose-tsgen postgrator @as-integrations/aws-lambda
    cosmiconfig tree-sitter-cli @total-typescript/exercise-cli remark-code-import rc-tools @primer/gatsby-theme-doctocat
    @patternfly/documentation-framework @lobehub/i18n-cli @ionic/app-scripts gatsby-transformer-javascript-frontmatter
    gatsby-remark-embed-snippet gatsby-plugin-page-creator config i18n react-email jsx-email awilix require-all require-dir
    express-openapi express-file-routing routing-controllers tsoa umzug node-pg-migrate migrate-mongo honox @generouted/react-router
    vite-plugin-mock vite-plugin-ruby next-translate nextra @azure/functions @google-cloud/functions-framework @sapphire/framework
    @graphql-tools/load-files @hapi/glue @formkit/nuxt @langchain/langgraph-cli react-cosmos @ladle/react @types/google-apps-script`;
  expect(loaders.split(/\s+/).filter((it) => isPlain(it) || isCovered(it))).toEqual([]);
});

test('a glob with an exception still takes in the rest of its family', () => {
  const plain = '@mui/material @stripe/stripe-js @lezer/lr @elastic/elasticsearch tree-sitter-go remark-gfm rc-slider';
  expect(plain.split(' ').filter((it) => !isPlain(it))).toEqual([]);
});
