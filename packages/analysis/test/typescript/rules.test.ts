// Each framework's rule keeps what the framework loads, and closes the project, so that other dead code is `high`.
import { expect, test } from 'vitest';
import { globMatcher } from '../../src/base/globs.ts';
import { FRAMEWORKS, PLAIN_LOADERS } from '../../src/languages/typescript/frameworks/index.ts';
import { dead } from '../check.ts';
import { config, NAMED, OLD, project } from './project.ts';

test.each([
  ['vite', { modules: 'assets/widget.js', 'vite.config.ts': config("{ publicDir: 'assets' }") }],
  [
    'vite vite-plugin-pwa',
    { modules: 'web/offline.ts', 'vite.config.ts': config("pwa({ srcDir: 'web', filename: 'offline.ts' })") },
  ],
  ['vite @mdx-js/rollup', { modules: 'src/lib/chart.ts', 'src/post.md': "import chart from './lib/chart'" }],
  [
    'vite @intlify/unplugin-vue-i18n',
    {
      modules: 'src/words/en.ts',
      'vite.config.ts': `import i18n from '@intlify/unplugin-vue-i18n/vite';\n${config("i18n({ include: resolve(__dirname, './src/words/**') })")}`,
    },
  ],
  [
    'webpack copy-webpack-plugin',
    {
      modules: 'extra/widget.js',
      'webpack.config.js': `import Copy from 'copy-webpack-plugin';\n${config("new Copy({ patterns: [{ from: 'extra' }] })")}`,
    },
  ],
  ['http-server', 'static/widget.js'],
  ['@content-collections/next', 'content-collections.ts'],
  ['expo', 'app.config.ts metro.config.js'],
  ['webpack', 'webpack.prod.js public/widget.js'],
  ['react-scripts', 'src/setupProxy.js config-overrides.js'],
  ['parcel', { modules: 'web/boot.ts', '.parcelrc': '{}' }, { source: 'web/boot.ts' }],
  ['rollup', 'rollup.config.js'],
  ['eslint prettier', 'eslint.config.js .prettierrc.js'],
  ['tailwindcss', 'tailwind.config.js postcss.config.js'],
  ['mocha', '.mocharc.js'],
  ['cypress', 'cypress.config.ts cypress/support/commands.ts'],
  ['@vue/cli-service', 'vue.config.js'],
  ['next', 'renderer/pages/about.tsx', { scripts: { dev: 'next dev renderer' } }],
  [
    'nuxt',
    { modules: 'client/pages/a.ts client/composables/useCart.ts', 'nuxt.config.ts': config("{ srcDir: 'client' }") },
  ],
  [
    '@sveltejs/kit',
    { modules: 'site/a/+server.ts', 'svelte.config.js': config("{ kit: { files: { routes: 'site' } } }") },
  ],
  ['astro', { modules: 'site/pages/feed.ts', 'astro.config.mjs': config("{ srcDir: './site' }") }],
  [
    '@docusaurus/core',
    { modules: 'src/parts/Tabs/index.tsx', 'docs/a.md': "import Tabs from '@site/src/parts/Tabs';" },
  ],
  ['gatsby', { 'src/parts/author.js': 'export const query = graphql`fragment Author on Site { id }`;' }],
  ['vike', 'pages/+config.ts pages/team/+data.ts renderer/_default.page.server.ts'],
  [
    '@react-router/dev',
    { modules: 'web/root.tsx web/routes/a.tsx', 'react-router.config.ts': config("{ appDirectory: 'web' }") },
  ],
  [
    '@tanstack/react-start',
    { modules: 'src/router.tsx src/screens/a.tsx', 'tsr.config.json': '{ "routesDirectory": "./src/screens" }' },
  ],
  ['@solidjs/start', 'src/entry-server.tsx src/routes/about.tsx app.config.ts'],
  ['@builder.io/qwik-city', 'src/entry.ssr.tsx src/routes/layout.tsx'],
  ['vite-plugin-pages', 'src/pages/about.tsx'],
  [
    'vitepress',
    {
      modules: 'docs/posts.data.ts docs/[id].paths.ts docs/parts/chart.ts',
      'docs/a.md': "import chart from './parts/chart'",
    },
  ],
  [
    '@11ty/eleventy',
    {
      modules: 'site/feed.11ty.js site/facts/year.js site/js/menu.js',
      'eleventy.config.js': config(
        "(it) => { it.addPassthroughCopy({ 'site/js': 'js' }); return { dir: { input: 'site', data: 'facts' } }; }",
      ),
    },
  ],
  ['@quasar/app-vite', 'quasar.config.js src/boot/axios.js src/router/index.js src-ssr/middlewares/render.js'],
  ['ember-source', 'app/routes/posts.js app/helpers/sum.js ember-cli-build.js config/environment.js'],
  [
    'nitropack',
    { modules: 'back/routes/index.ts back/tasks/sweep.ts', 'nitro.config.ts': config("{ srcDir: 'back' }") },
  ],
  [
    'wxt',
    {
      modules: 'wxt.config.ts entrypoints/popup/index.ts',
      'entrypoints/background.ts': config('tidy()'),
      'utils/tidy.ts': 'export function tidy() {}',
    },
  ],
  ['plasmo', 'popup.tsx src/options/index.tsx contents/banner.ts background/messages/ping.ts'],
  [
    '@types/chrome',
    {
      modules: 'ext/worker/index.js ext/inject/a.js',
      'ext/manifest.json':
        '{ "background": { "service_worker": "worker/index.js" }, "web_accessible_resources": [{ "resources": ["inject/*"] }] }',
    },
  ],
  [
    '@types/vscode',
    { 'src/extension.ts': 'export function activate() {}\nexport function deactivate() {}' },
    { engines: { vscode: '1' }, contributes: {} },
  ],
  ['electron electron-vite', 'electron.vite.config.ts src/main/index.ts src/preload/index.ts'],
  ['@tauri-apps/cli', { 'tauri.conf.json': '{}' }, { scripts: { dev: 'tauri dev' } }],
  ['@capacitor/cli', 'capacitor.config.ts'],
  ['react-native', 'metro.config.js specs/NativeClock.ts'],
  ['firebase-tools', { 'firebase.json': '{ "functions": { "source": "cloud" } }', 'cloud/src/index.ts': NAMED }],
  ['convex', { 'convex.json': '{ "functions": "src/backend/" }', 'src/backend/tasks.ts': NAMED }],
  ['wrangler', { modules: 'functions/api/[id].ts edge/worker.ts', 'wrangler.toml': 'main = "edge/worker.ts"' }],
  ['vercel', { modules: 'api/hello.ts', 'vercel.json': '{}' }],
  ['netlify-cli', { modules: 'cloud/hello.ts', 'netlify.toml': '[functions]\ndirectory = "cloud"' }],
  [
    'serverless',
    {
      'serverless.yml': 'functions: ${file(jobs/all.yml)}',
      'jobs/all.yml': 'a:\n  handler: mail.send',
      'mail.js': 'exports.send = () => {};',
    },
  ],
  [
    'sst',
    {
      'sst.config.ts': config("{ run() { new sst.aws.Function('a', { handler: 'mail.send' }); } }"),
      'mail.ts': 'export function send() {}',
    },
  ],
  [
    'aws-cdk-lib',
    {
      'cdk.json': '{ "app": "npx tsx infra/stack.ts" }',
      'infra/stack.ts': "import { Code, Fn } from 'aws-cdk-lib/aws-lambda';\nnew Fn({ code: Code.fromAsset('jobs') });",
      'infra/stack.api.ts': NAMED,
      modules: 'jobs/mail.js',
    },
  ],
  ['@strapi/strapi', 'config/server.ts src/api/post/controllers/post.ts src/policies/owner.ts src/admin/app.tsx'],
  [
    '@adonisjs/core',
    'adonisrc.ts config/app.ts commands/greet.ts app/controllers/posts_controller.ts database/seeders/users.ts',
  ],
  [
    'payload',
    {
      modules: 'src/parts/Logo/index.tsx',
      'src/payload.config.ts': config("{ admin: { logo: '/parts/Logo#default' } }"),
    },
  ],
  [
    'sequelize-cli',
    {
      modules: 'db/fill/users.js config/config.js',
      '.sequelizerc': "module.exports = { 'seeders-path': path.resolve('db', 'fill') };",
    },
  ],
  [
    'typeorm',
    {
      modules: 'src/schemas/user.ts',
      'src/data-source.ts': `import { DataSource } from 'typeorm';\n${config("new DataSource({ entities: ['dist/schemas/*.js'], subscribers: [] })")}`,
    },
  ],
  [
    '@mikro-orm/core',
    {
      modules: 'src/things/user.ts src/seeders/all.ts',
      'src/mikro-orm.config.ts': config("{ entities: ['./dist/things'] }"),
    },
  ],
  [
    'drizzle-kit',
    {
      'drizzle.config.ts': config("{ schema: './src/db/tables' }"),
      'src/db/tables/users.ts': 'export const users = {};',
    },
  ],
  ['prisma', { modules: 'db/fill.ts', 'prisma.config.ts': config("{ migrations: { seed: 'tsx db/fill.ts' } }") }],
  ['knex', { modules: 'db/fill/users.js', 'knexfile.js': config('{ seeds: { directory: `${__dirname}/db/fill` } }') }],
  [
    '@types/k6',
    {
      'load/visit.js': "import http from 'k6/http';\nexport const visit = () => http.get('/');",
      'load/spike.js': `import { visit } from './visit.js';\nexport const options = {};\n${config('visit')}`,
    },
  ],
  [
    'artillery',
    {
      'load/a.yml': 'config:\n  processor: ./steps',
      'load/steps.js': NAMED,
      'load/b.ts': 'export const config = {};\nexport const scenarios = [];',
    },
  ],
  ['@cucumber/cucumber', 'cucumber.js features/support/world.js'],
  [
    'plop',
    {
      modules: 'kit/part.js',
      'plopfile.js': config("(it) => it.setGenerator('a', { actions: [{ templateFiles: 'kit/**' }] })"),
    },
  ],
  ['hygen', '_templates/part/new/prompt.js'],
  [
    'yeoman-generator',
    {
      modules: 'generators/app/templates/a.js',
      'generators/app/index.js': `import Generator from 'yeoman-generator';\n${config('class extends Generator { writing() {} }')}`,
    },
  ],
  [
    '@oclif/core',
    'src/verbs/deploy.ts src/start/check.ts',
    { oclif: { commands: './dist/verbs', hooks: { init: './dist/start/check' } } },
  ],
  ['@graphql-codegen/cli', { modules: 'codegen.ts', 'src/queries.ts': 'export const USER = gql`query User { id }`;' }],
  ['@trigger.dev/sdk', { 'trigger.config.ts': config("{ dirs: ['./src/jobs'] }"), 'src/jobs/mail.ts': NAMED }],
  [
    '@fastify/autoload',
    {
      modules: 'src/http/users.ts',
      'src/app.ts':
        "import load from '@fastify/autoload';\napp.register(load, { dir: join(import.meta.dirname, 'http') });",
    },
  ],
])('%s closes its project', async (dependencies, files, manifest = undefined) => {
  expect(await dead(project(dependencies, files, manifest))).toEqual(OLD);
});

test.each([
  ['a constant', "const assets = 'web/files';\nexport default { publicDir: assets };", OLD],
  ['a shorthand', "const publicDir = resolve(root, 'web', kind, 'files');\nexport default { publicDir };", OLD],
  ['a choice', "export default { publicDir: isDev ? 'other' : 'web/files' };", OLD],
  ['a parent folder', "export default { root: 'web/site', publicDir: '../files' };", OLD],
  ['a comment', '// publicDir: pick(),\nexport default {};', [...OLD, 'web/files/a.js run', 'file web/files/a.js']],
  [
    'a computed value',
    'export default { publicDir: pick() };',
    ['src/lib/shared.ts old (medium)', 'web/files/a.js run (medium)', 'file web/files/a.js (medium)'],
  ],
])('a setting that is %s', async (_, text, found) => {
  expect(await dead(project('vite', { modules: 'web/files/a.js', 'vite.config.js': text }))).toEqual(found);
});

test('a handler whose name is computed may be any export', async () => {
  const files = { 'sst.config.ts': config('{ handler: `mail.${verb}` }'), 'mail.ts': 'export function send() {}' };
  expect(await dead(project('sst', files))).toContain('mail.ts send (medium)');
});

test("Supabase's functions share code through Deno's import maps", async () => {
  const files = {
    'supabase/config.toml': 'project_id = "club"',
    'supabase/functions/invite/deno.json': '{ "imports": { "@shared/": "../_shared/", "zod": "npm:zod@3" } }',
    'supabase/functions/invite/index.ts': `import { cors } from '@shared/cors.ts';\n${config('{ fetch: cors }')}`,
    'supabase/functions/_shared/cors.ts':
      "import 'zod';\nimport 'jsr:@supabase/supabase-js@2';\nimport { origin } from '@shared/origin.ts';\nexport const cors = () => origin;\nexport const spare = () => {};",
    'supabase/functions/_shared/origin.ts': "export const origin = '*';",
  };
  expect(await dead(project('supabase', files))).toEqual([...OLD, 'supabase/functions/_shared/cors.ts spare']);
});

test('a scaffolder ships folders that it copies, unlike one that it imports', async () => {
  const files = {
    modules: 'template-react/src/Widget.jsx kits/plain/widget.ts',
    'src/cli.ts': "import { readme } from './templates/readme.ts';\nconsole.log(readme);",
    'src/templates/readme.ts': "export const readme = '';\nexport const spare = '';",
  };
  expect(await dead(project('chalk', files, { bin: 'dist/cli.js', files: ['dist', 'kits'] }))).toEqual([
    ...OLD,
    'src/templates/readme.ts spare',
  ]);
});

test("a component's props are typed by a name that nothing refers to", async () => {
  const files = {
    'src/app.ts': "import A from './a.astro';\nimport B from './b.svelte';\nshow(A, B);",
    'src/a.astro': '---\ninterface Props {}\ninterface Spare {}\n---\n<p />',
    'src/b.svelte': '<script lang="ts">\ninterface $$Props {}\n</script>',
  };
  expect(await dead(project('astro', files))).toEqual(['src/a.astro Spare', ...OLD]);
});

test('an alias is put together from parts, and may have a target for each kind of build', async () => {
  const files = {
    'vite.config.js': config(`{ resolve: { alias: {
      stores: root + 'src/state',
      ...(isWeb ? {
        'bridge/api': \`\${root}/src/web.js\`,
      } : {}),
      bridge: fileURLToPath(new URL('./src/native', import.meta.url)),
      parts: path.resolve(__dirname, 'src', 'kit'),
    } } }`),
    'src/app.js':
      "import cart from 'stores/cart';\nimport api from 'bridge/api';\nimport tab from 'parts/tab';\ncart(api, tab);",
    modules: 'src/state/cart.js src/web.js src/native/api.js src/kit/tab.js',
  };
  expect(await dead(project('vite', files))).toEqual(OLD);
});

test('a page runs its imports, and only shows its samples', async () => {
  const files = {
    modules: 'src/lib/shown.ts src/lib/run.ts',
    'docs/a.md':
      "```js\nimport a from '@site/src/lib/shown';\n```\n```mdx-code-block\nimport b from '@site/src/lib/run';\n```",
  };
  expect(await dead(project('@docusaurus/core', files))).toEqual([
    ...OLD,
    'src/lib/shown.ts run',
    'file src/lib/shown.ts',
  ]);
});

test.each([
  ['{ "manifest_version": 3 }', 'src/lib/shared.ts old'],
  ['{ "minAppVersion": "1" }', 'src/lib/shared.ts old (medium)'],
])('a manifest.json of %s', async (text, found) => {
  expect(await dead(project('chalk', { 'manifest.json': text }))).toEqual([found]);
});

/** A name for each choice of a glob. */
function examples(glob) {
  const [choice, items] = /\{([^{}]*)\}/.exec(glob) ?? [];
  return choice ? items.split(',').flatMap((it) => examples(glob.replace(choice, it))) : [glob.replace(/\*+/g, 'x')];
}

test('a package that turns a rule on is not understood without that rule', () => {
  const isPlain = globMatcher(PLAIN_LOADERS);
  const overlaps = FRAMEWORKS.flatMap((rule) =>
    (rule.enabledBy?.packages ?? []).flatMap(examples).flatMap((name) => {
      const others = FRAMEWORKS.filter((it) => it !== rule && globMatcher(it.covers ?? [])(name));
      return [...(isPlain(name) ? ['plain'] : []), ...others.map((it) => it.name)].map((it) => `${name}: ${it}`);
    }),
  );
  // Each of these sets up the package's host or tool itself, and says what that loads.
  expect(overlaps.sort()).toEqual([
    '@types/chrome: Plasmo',
    '@types/chrome: WXT',
    '@types/webextension-polyfill: WXT',
    'jest: Create React App',
  ]);
});
