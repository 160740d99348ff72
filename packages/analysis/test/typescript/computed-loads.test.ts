// Files that are reached by a computed path, a glob or their text are never `high`.
import { describe, expect, test } from 'vitest';
import { dead } from '../check.ts';

const MODULE = 'export default function run() {}\n';
const manifest = (fields = {}) => JSON.stringify({ private: true, ...fields });
const app = (main, files, fields) => ({ 'package.json': manifest(fields), 'src/main.js': main, ...files });
const VITE = { devDependencies: { vite: '1' }, scripts: { build: 'vite build' } };

/** The files and symbols that may be removed unread. */
async function high(fixture) {
  return (await dead(fixture)).filter((it) => !it.endsWith(')'));
}
const highFiles = async (fixture) => (await high(fixture)).filter((it) => it.startsWith('file '));

describe('a load that is not spelled require(x)', () => {
  const files = { 'src/sqlite.js': MODULE };
  test.each([
    'const load = createRequire(import.meta.url); load(process.argv[2]);',
    "createRequire(import.meta.url)('./' + process.argv[2] + '.js');",
    'process.argv.map(require);',
    'require.call(null, process.argv[2]);',
    "require.main.require('./' + process.argv[2]);",
    "const r = typeof __non_webpack_require__ === 'function' ? __non_webpack_require__ : require; r(process.argv[2]);",
    "eval('require')(process.argv[2]);",
    "const load = new Function('p', 'return import(p)'); load(process.argv[2]);",
    'const j = createJiti(import.meta.url); await j.import(process.argv[2]);',
    "console.log(import.meta.webpackContext('.'));",
    "start(path.join(__dirname, 'sql' + process.argv[2]));",
    'console.log(fs.readdirSync(__dirname));',
    'const here = dirname(fileURLToPath(import.meta.url)); console.log(readdirSync(here));',
    "use(express.static('.'));",
    "import(process.cwd() + '/sqlite.js?fresh');",
    "import('file://' + process.argv[2]);",
    "require(path.resolve('src', process.argv[2])).default();",
    "require(process.argv[2] + 'ite');",
  ])('may reach a file: %s', async (main) => expect(await high(app(main, files))).toEqual([]));

  test.each([
    "const load = createRequire(import.meta.url); load('fs'); load.resolve('fs');",
    "if (typeof require === 'function' && require.main === module) console.log(1);",
    "require(process.argv[2] + '.json');",
    "require(process.argv[2] + '.plugin.js');",
    "console.log(path.join(__dirname, 'uploads', process.argv[2]));",
    "use(express.static('uploads'));",
    "require('../node_modules/moment/dist/' + process.argv[2]);",
  ])('cannot reach it: %s', async (main) => expect(await highFiles(app(main, files))).toEqual(['file src/sqlite.js']));
});

test('a computed load bears on the projects that use its package, and on no others', async () => {
  const site = (name, dependencies) => ({
    [`apps/${name}/package.json`]: manifest({ dependencies }),
    [`apps/${name}/src/main.js`]: dependencies ? "import { boot } from 'kit';\nboot('.');" : 'console.log(1);',
    [`apps/${name}/src/hooks.js`]: MODULE,
  });
  const fixture = {
    'package.json': manifest({ workspaces: ['apps/*', 'kit'] }),
    'kit/package.json': JSON.stringify({ name: 'kit', main: 'boot.js' }),
    'kit/boot.js': 'export const boot = (path) => import(path);',
    ...site('web', { kit: '*' }),
    ...site('other'),
  };
  expect(await highFiles(fixture)).toEqual(['file apps/other/src/hooks.js']);
});

test.each([
  "'./a/**/*.js'",
  "'./a/**/!(*.test).js'",
  "['./{a,b}/**/[A-Z]*.(ts|js)', '!**/x.js']",
  "'./a/{Foo,b/c/Bar}.js'",
  "'./@(a|a/b/c)/???.js'",
  "'./**/*.js', { base: './a' }",
])('import.meta.glob(%s) keeps all that it may match', async (glob) => {
  const files = { 'src/a/Foo.js': MODULE, 'src/a/b/c/Bar.js': MODULE, 'other/old.js': MODULE };
  const found = await dead(app(`console.log(import.meta.glob(${glob}));`, files, VITE));
  expect(found.filter((it) => !it.includes('other/old.js'))).toEqual([]);
  expect(found).toContain('file other/old.js');
});

test('a module that a config names may be there for what it passes on', async () => {
  const files = {
    'deploy/site.yaml': 'module: src/widget.js',
    'src/widget.js': "export function show() {}\nexport * from './parts';",
    'src/parts.js': 'export function attach() {}',
  };
  expect(await dead(app("import { show } from './widget';\nshow();", files, VITE))).toEqual([
    'src/parts.js attach (medium)',
  ]);
});

test("the imports in a generator's template may be real", async () => {
  const main = "fs.writeFileSync(process.argv[2], `import run from './wrap'\\nrun()`);";
  expect(await highFiles(app(main, { 'src/wrap.js': MODULE, 'src/old.js': MODULE }))).toEqual(['file src/old.js']);
});

describe('a URL in a bundle', () => {
  const files = { 'src/api/old.js': MODULE, 'src/pages/About.jsx': MODULE };
  const main = "fetch('/api/' + location.hash);\nlocation.href = '/pages/About';\n";

  test('loads no source file', async () => {
    expect(await highFiles(app(main, files, VITE))).toEqual(['file src/api/old.js', 'file src/pages/About.jsx']);
  });

  test('may, where the code makes paths', async () => {
    expect(await highFiles(app(`${main}import(location.hash);`, files, VITE))).toEqual([]);
  });
});

test('a Go program may embed scripts', async () => {
  const files = {
    'go.mod': 'module shop\n',
    'main.go': 'package main\nimport "embed"\n//go:embed web/*.js\nvar f embed.FS\nfunc main() { _ = f }\n',
    'web/render.js': MODULE,
    'src/old.js': MODULE,
  };
  expect(await highFiles(app('console.log(1);', files))).toEqual(['file src/old.js']);
});

describe('what is not sealed after all', () => {
  test.each([
    "import text from './sample.js?raw';\nconsole.log(text);",
    "console.log(import.meta.glob('./sam*.js', { query: '?raw' }));",
  ])('a file whose text is taken: %s', async (main) => {
    const files = { 'src/sample.js': 'export {};\nfunction hidden() {}' };
    expect(await dead(app(main, files, VITE))).toEqual(['src/sample.js hidden (medium)']);
  });

  test('a private method under Reflect.get', async () => {
    const api =
      'class Api { private wipe() {} run(name: string) { Reflect.get(this, name).call(this); } }\nnew Api().run(process.argv[2]);\nexport {};';
    expect(await dead(app("import './api';", { 'src/api.ts': api }))).toEqual([]);
  });

  test('the directives and tags of a Pug template', async () => {
    const card =
      '<script setup>\nconst vFocus = {}\nconst MyButton = {}\nconst userId = 1\nconst size = 1\nconst old = 1\n</script>\n<template lang="pug">\nmy-button(v-focus :user-id :width="size + 1")\n</template>';
    expect(await dead(app("import Card from './Card.vue';\nconsole.log(Card);", { 'src/Card.vue': card }))).toEqual([
      'src/Card.vue old',
    ]);
  });
});
