// Code that builds or runs, though it looks broken: none of it may get a STOP.
import { expect, test } from 'vitest';
import { validate } from './check.ts';

const NPM = { 'package.json': '{ "private": true }' };
const CARGO = { 'Cargo.toml': '[package]\nname = "a"\n' };
const GO = { 'go.mod': 'module shop\n' };

test.each([
  [
    'an alias of a generated folder',
    { ...NPM, 'tsconfig.json': '{"compilerOptions": {"paths": {"posts": ["./.content/generated"]}}}' },
    { 'a.ts': "import { all } from 'posts';\nall();" },
  ],
  [
    'an import in a doc comment',
    NPM,
    { 'a.js': '/** @param {import("./gone").Page} page */\nexport function show(page) {}' },
  ],
  ['an import that may fail', NPM, { 'a.js': "try {\n  require('./local');\n} catch {}" }],
  ['an import whose error is expected', NPM, { 'a.ts': "// @ts-ignore\nimport './local';" }],
  ['a stale declaration file', NPM, { 'tags.d.ts': "import Old from './Old.vue';\nexport type Tags = typeof Old;" }],
  ['a bundled library', NPM, { 'static/libs/grid.js': "(function (e) { e(require('./item')); })(alert);" }],
  [
    'an abstract method that a new class in between implements',
    {
      'Base.java': 'abstract class Base { abstract void run(int a); }',
      'Job.java': 'class Job extends Base { @Override void run(int a) {} }',
    },
    {
      'Step.java':
        'abstract class Step extends Base { @Override final void run(int a) { run(a, 0); } abstract void run(int a, int b); }',
      'Job.java': 'class Job extends Step { @Override void run(int a, int b) {} }',
    },
  ],
  [
    'new files that use the name of a removed method on something else',
    { ...NPM, 'cart.js': 'export class Cart { emptyAll() {} add() {} }' },
    {
      'cart.js': 'export class Cart { add() {} }',
      ...Object.fromEntries(
        Array.from({ length: 30 }, (_, at) => [`new${at}.js`, 'export const f = (it) => it.emptyAll();']),
      ),
    },
  ],
  [
    'an attribute that a fixture sets, once the base that had it is gone',
    {
      'conftest.py': 'def fixture(request):\n    request.instance.port = 1\n',
      'base.py': 'class Daemon:\n    port = 2\n',
      'test_ui.py':
        'from base import Daemon\nclass TestUi(Daemon):\n    def test_port(self):\n        assert self.port\n',
    },
    { 'test_ui.py': 'class TestUi:\n    def test_port(self):\n        assert self.port\n' },
  ],
  ['a project template', NPM, { 'template/main.js': "import './App.js';" }],
  ['a script with placeholders', NPM, { 'a.js': 'const user = {{ user|tojson }};' }],
  ["Qt's translations", NPM, { 'i18n/de.ts': '<?xml version="1.0"?>\n<TS></TS>' }],
  ['Flow', NPM, { 'a.js': '// @flow\nconst a: number = 1;' }],
  [
    'syntax that the repository already has',
    { ...NPM, 'a.js': "export a from 'a';" },
    { 'b.js': "export b from 'b';" },
  ],
  ['runes in a module', NPM, { 'cart.svelte.ts': 'export const cart = $state([]);' }],
  [
    'tests that no compiler sees',
    { 'e2e/package.json': '{}', 'e2e/steps.ts': 'export function open() {}' },
    { 'e2e/a.spec.ts': "import { open } from './steps';\nopen(1);" },
  ],
  [
    'a prop beside a spread',
    { ...NPM, 'Row.tsx': 'export const Row = ({ id }: { id: string }) => id;' },
    { 'a.tsx': "import { Row } from './Row';\nexport const A = (row: any) => <Row {...row} day={1} />;" },
  ],
  [
    "Vue 2's v-model",
    { ...NPM, 'Field.vue': '<script lang="ts">\nexport default { props: { value: { required: true } } };\n</script>' },
    {
      'A.vue':
        '<template><Field v-model="a" /></template>\n<script lang="ts">\nimport Field from "./Field.vue";\n</script>',
    },
  ],
  [
    'a global that a function makes',
    {},
    { 'a.py': 'def start():\n    global app\n    app = 1\n\ndef stop():\n    return app\n' },
  ],
  [
    'a package that its build completes',
    { ...GO, 'a.go': 'package shop\nvar _ Query\n' },
    { 'b.go': 'package shop\nvar _ Mutation\n' },
  ],
  [
    'another that takes names from it',
    { ...GO, 'api/a.go': 'package api\nvar A = 1\n', 'a.go': 'package shop\nimport "shop/api"\nvar _ api.Query\n' },
    { 'b.go': 'package shop\nimport "shop/api"\nvar _ api.Mutation\n' },
  ],
  [
    'an overload in an outside base',
    {},
    {
      'A.java':
        'import android.app.Fragment;\nclass A extends Fragment {\n  void setArguments(int a, int b) { setArguments(null); }\n}',
    },
  ],
  [
    'arguments behind cfg',
    CARGO,
    { 'src/main.rs': 'fn open(_: u8) {}\nfn main() {\n    open(#[cfg(unix)] 1, #[cfg(windows)] 2);\n}' },
  ],
  [
    'a derived builder',
    { ...CARGO, 'src/main.rs': 'mod a;\nuse a::EngineBuilder;\nfn main() {}', 'src/a.rs': '' },
    { 'src/a.rs': '#[derive(Builder)]\npub struct Engine {}\npub fn start() -> EngineBuilder { todo!() }' },
  ],
])('%s', async (_, base, edits) => {
  const { assessment, summary } = await validate({ 'README.md': '', ...base }, edits);
  expect(assessment, summary).not.toBe('STOP');
});

test('an open bracket is an error, whatever else cannot be parsed', async () => {
  const base = { ...NPM, 'a.js': "export a from 'a';", 'b.js': 'alert();' };
  expect((await validate(base, { 'b.js': 'alert(;' })).assessment).toBe('STOP');
});
