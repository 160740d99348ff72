import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { scanRepo } from '../src/index.ts';
import { dead } from './check.ts';

const APP = { 'package.json': '{ "private": true, "main": "main.ts" }' };
const LIBRARY = { 'package.json': '{ "name": "kit", "exports": "./index.ts" }' };

/** The findings of an application of one file that is not its entry, and so exports nothing that counts. */
const deadIn = (code, files = {}, options = {}) =>
  dead({ ...APP, 'main.ts': "import './a';", 'a.ts': code, ...files }, options);

test('a finding has its span, a reason, and all that must go with it', async () => {
  const root = tempFolder({
    ...APP,
    'main.ts': "import { live, inner } from './barrel';\nlive();\n",
    'barrel.ts': "export { live, inner } from './a';\n",
    'a.ts': 'export function live() {}\nexport function inner() {\n}\nfunction outer() { inner(); }\n',
  });
  expect((await scanRepo(root)).dead_code).toEqual([
    {
      symbol: 'inner',
      kind: 'function',
      file: 'a.ts',
      line: 2,
      end_line: 3,
      confidence: 'high',
      proof: 'closed_project',
      reason: 'only dead code uses it (outer), and all that loads its project is understood',
      remove_with: [
        { symbol: 'outer', kind: 'function', file: 'a.ts', line: 4, end_line: 4 },
        { symbol: 'inner', kind: 'export', file: 'barrel.ts', line: 1 },
        { symbol: 'inner', kind: 'import', file: 'main.ts', line: 1 },
      ],
    },
    {
      symbol: 'outer',
      kind: 'function',
      file: 'a.ts',
      line: 4,
      end_line: 4,
      confidence: 'high',
      proof: 'sealed',
      reason: 'nothing uses it, and no outside code can see it',
    },
  ]);
});

test('members of a dead class are not listed again, and a guess at a member does not revive it', async () => {
  expect(await deadIn('class Old { run() { help(); } }\nfunction help() {}\nthing().run();')).toEqual([
    'a.ts Old',
    'a.ts help',
  ]);
});

test('an initialiser with an effect runs, and its variable is in doubt', async () => {
  expect(await deadIn('const started = start();\nconst table = new Map();\nfunction start() {}')).toEqual([
    'a.ts started (medium)',
    'a.ts table',
  ]);
});

test('a package that no manifest declares may be an alias for a file', async () => {
  const code = "import { button } from '@ui/kit/button';\nbutton();";
  const files = { 'button.ts': 'export function button() {}' };
  expect(await deadIn(code, files)).toEqual(['button.ts button (medium)', 'file button.ts (medium)']);
  const manifest = '{ "private": true, "main": "main.ts", "dependencies": { "@ui/kit": "1" } }';
  expect(await deadIn(code, { ...files, 'package.json': manifest })).toEqual(['button.ts button', 'file button.ts']);
});

test('a group is as sure as its least sure member', async () => {
  const code =
    'export function exportReport() { helper(); }\nfunction helper() {}\nlog("could not exportReport today");';
  expect(await deadIn(code)).toEqual(['a.ts exportReport (medium)', 'a.ts helper (medium)']);
});

test('overrides live through their base, and what an interface demands lives with it', async () => {
  const code = `
    interface Sized { size(): number }
    class Base { run() {} idle() {} }
    class Job extends Base { run() {} idle() {} size() { return 1; } }
    const sized: Sized = new Job();
    const base: Base = new Job();
    base.run(); log(sized.x);`;
  expect(await deadIn(code)).toEqual(['a.ts Base.idle', 'a.ts Job.idle']);
});

test('an unknown decorator or outside base errs toward alive', async () => {
  const code = `
    import { Plugin, register } from 'host';
    @register class Registered {}
    class Mine extends Plugin { onLoad() {} private spare() {} }
    new Mine();`;
  expect(await deadIn(code)).toEqual(['a.ts Mine.spare (medium)']);
});

test('a method of an object that outside code holds is in doubt, and a fake whose namesake is called is not listed', async () => {
  const code = `
    import { pipe } from 'streams';
    class Sink { open() {} flush() {} }
    class Fake { observe() {} }
    new Sink().open();
    pipe({ to: new Sink() });
    globalThis.Observer = Fake;
    new Observer().observe(); document.observe();`;
  expect(await deadIn(code)).toEqual(['a.ts Sink.flush (medium)']);
});

test('a module that escapes keeps its exports, and a destructured one only those taken', async () => {
  const files = { 'b.ts': 'export const one = 1;\nexport type Gone = 1;', 'c.ts': 'export const taken = 1, left = 2;' };
  const code = "import * as b from './b';\nimport * as c from './c';\nconst { taken } = c;\nrun(b, taken);";
  expect(await deadIn(code, files)).toEqual(['b.ts Gone', 'c.ts left']);
});

test('templates and configs mention, and prose does not', async () => {
  const files = {
    'page.hbs': '{{ fromTemplate }}',
    'README.md': 'fromProse',
    'locales/en.json': '{ "fromProse": "" }',
  };
  expect(await deadIn('export function fromTemplate() {}\nexport function fromProse() {}', files)).toEqual([
    'a.ts fromProse',
  ]);
});

test('a file that was not read, or only in part, can use what it names', async () => {
  const files = {
    'reforge.toml': '[scan]\nmax_file_size_kb = 1',
    'big.ts': `run(forBig);\n${'// padding\n'.repeat(200)}`,
    'broken.ts': 'run(); function ( { // forBroken',
  };
  const code = 'export function forBig() {}\nexport function forBroken() {}\nexport function unused() {}';
  expect(await deadIn(code, files)).toEqual(['a.ts forBroken (medium)', 'a.ts unused']);
});

test('generated, ignored, fixture and example code gets no findings, and what it uses lives', async () => {
  const user = (name) => `import { ${name} } from '../a';\nfunction spare() {}\n`;
  const files = {
    'reforge.toml': '[scan]\nignore = ["legacy"]',
    'gen/api.ts': `// Code generated by a tool. DO NOT EDIT.\n${user('a')}`,
    'legacy/x.ts': user('b'),
    'fixtures/x.ts': user('c'),
    'examples/x.ts': user('d'),
  };
  expect(await deadIn('export const a = 1, b = 1, c = 1, d = 1, e = 1;', files)).toEqual(['a.ts e']);
});

test('`[scan] entry` and reforge-ignore comments keep what no rule can know', async () => {
  const files = {
    'reforge.toml': '[scan]\nentry = ["jobs/*.ts", "a.ts#named"]',
    'jobs/x.ts': 'export function job() {}',
    'kept.ts': '// reforge-ignore-file\nfunction all() {}',
  };
  const code =
    'function named() {}\n// reforge-ignore: the host calls it\nfunction above() {}\nfunction beside() {} // reforge-ignore\nfunction other() {}';
  expect(await deadIn(code, files)).toEqual(['a.ts other']);
});

test('a folder whose path the code has is being scanned', async () => {
  const files = { 'commands/run.js': 'module.exports = { run() {} };', 'commands/stop.js': 'exports.stop = () => {};' };
  expect(await deadIn("readdirSync(join(__dirname, 'commands'));", files)).toEqual([]);
});

test('a scanned file that is one class is loaded for that class', async () => {
  const files = { 'models/user.js': 'export default class User { toRow() {} }\nexport function spare() {}' };
  expect(await deadIn("autoload('./models');", files)).toEqual(['models/user.js spare (medium)']);
});

test('a folder without a manifest runs every file, and a host may call into one that nothing imports', async () => {
  expect(
    await dead({
      'a.js': 'export function spare() {}',
      'b.js': "import './a.js';\nstart();\nexport function handle() {}",
    }),
  ).toEqual(['a.js spare', 'b.js handle (medium)']);
});

test("a library's API includes the types that it hands out, unless `[scan] kind` says that it is none", async () => {
  const files = {
    ...LIBRARY,
    'index.ts': "export { connect } from './a';",
    'a.ts':
      'class Link { close() {} private spare() {} }\nexport const connect = () => new Link();\nexport function inside() {}',
  };
  expect(await dead(files)).toEqual(['a.ts Link.spare', 'a.ts inside']);
  expect(
    (await scanRepo(tempFolder({ ...files, 'reforge.toml': '[scan]\nkind = "application"' }))).subprojects,
  ).toMatchObject([{ kind: 'application', kind_evidence: 'reforge.toml says so' }]);
});

test('unused API and code that only tests use are low, and hidden by default', async () => {
  const files = {
    ...LIBRARY,
    'index.ts': 'export function tested() {}\nexport function untouched() {}',
    'a.ts': 'export function forTests() {}',
    'a.test.ts':
      "import { forTests } from './a';\nimport { tested } from './index';\nforTests(tested);\ntype Check = Expect<true>;",
  };
  expect(await dead(files)).toEqual([]);
  expect(await dead(files, { minConfidence: 'low' })).toEqual(['a.ts forTests (low)', 'index.ts untouched (low)']);
});

test('an export is needless if only its own file uses it, unless an exported signature does', async () => {
  const code =
    'export interface Options {}\nexport const limit = 1;\nexport function run(options: Options) { return limit; }';
  const root = tempFolder({ ...APP, 'main.ts': "import { run } from './a';\nrun({});", 'a.ts': code });
  expect((await scanRepo(root)).unused_exports).toEqual([{ symbol: 'limit', file: 'a.ts', line: 2 }]);
});

test('a class that extends or is made from a required one has no outside base', async () => {
  const files = {
    'package.json': '{ "private": true, "scripts": { "start": "node main.js" } }',
    'main.js': "const Mail = require('./mail');\nnew Mail().send();",
    'base.js': 'class Base { send() {} }\nmodule.exports = Base;',
    'mail.js':
      "const Base = require('./base');\nclass Mail extends Base { send() {} spare() {} }\nmodule.exports = Mail;",
  };
  expect(await dead(files)).toEqual(['mail.js Mail.spare']);
});

test('a file that is only launched exports nothing that counts, unlike one that a tool loads', async () => {
  const files = {
    'package.json': '{ "private": true, "scripts": { "a": "node jobs/a.js", "b": "node --import jobs/b.js x" } }',
    Dockerfile: 'CMD node jobs/c.js\nRUN cp jobs/d.js /srv',
    'index.html': '<script type="module" src="/jobs/e.js"></script>',
    ...Object.fromEntries([...'abcde'].map((it) => [`jobs/${it}.js`, `run();\nexport function ${it}Spare() {}`])),
  };
  expect(await dead(files)).toEqual(['jobs/a.js aSpare', 'jobs/c.js cSpare', 'jobs/e.js eSpare']);
});

test('a bare word in a script only casts doubt on a method, and one with its type or a receiver uses it', async () => {
  const files = { 'run.sh': 'git stash', 'jobs.yml': 'class: Job\nmethod: sweep', 'rule.json': '"{{ it.label }}"' };
  const code = 'class Job { stash() {} sweep() {} label() {} }\nnew Job();';
  expect(await deadIn(code, files)).toEqual(['a.ts Job.stash (medium)']);
});

test('only a test or a file that imports the class is taken to call a private method', async () => {
  const code =
    "import './b';\nimport './c';\nexport class Job { private near() {} private far() {} private tried() {} }\nnew Job();";
  const files = {
    'b.ts': "import type { Job } from './a';\nglobalThis.run = (it) => it.near();",
    'c.ts': 'globalThis.go = (it) => it.far();',
    'a.test.ts': 'test((it) => it.tried());',
  };
  expect(await deadIn(code, files)).toEqual(['a.ts Job.far (medium)']);
});

test('a module named by a constant is no computed path, and one named by a parameter is', async () => {
  const files = { 'plugin.ts': 'export function start() {}', 'spare.ts': 'export const spare = 1;' };
  const load = (parameters) =>
    `const where = './plugin';\nrun(async (${parameters}) => (await import(where)).start());`;
  expect(await deadIn(load(''), files)).toEqual(['spare.ts spare', 'file spare.ts']);
  expect(await deadIn(load('where'), files)).toEqual([
    'a.ts where',
    'spare.ts spare (medium)',
    'file spare.ts (medium)',
  ]);
});

test("a component's route does not scan the folder of that name", async () => {
  const files = {
    'main.ts': "import './nav';\nimport './boards/list';",
    'nav.tsx': "go('/boards');",
    'boards/list.ts': 'run();',
    'boards/old.ts': 'export const old = 1;',
  };
  expect(await dead({ ...APP, ...files })).toEqual(['boards/old.ts old', 'file boards/old.ts']);
});

test('a module that is imported stays open to findings when a mock, a linter or a config names its path', async () => {
  const code = 'export default function start() {}\nexport function spare() {}';
  const scripts = '{ "private": true, "main": "main.ts", "scripts": { "lint": "eslint ./a.ts" } }';
  expect(await deadIn(code, { 'a.test.ts': "vi.mock('./a');" })).toEqual(['a.ts spare']);
  expect(await deadIn(code, { 'package.json': scripts })).toEqual(['a.ts spare']);
  expect(await deadIn(code, { 'pool.yml': 'worker: ./a.ts' })).toEqual(['a.ts spare (medium)']);
});

test('a private package offers only what its siblings take', async () => {
  const files = {
    'package.json': '{ "private": true, "workspaces": ["*"] }',
    'app/package.json': '{ "private": true, "dependencies": { "kit": "*" } }',
    'app/index.ts': "import { taken } from 'kit';\ntaken();",
    'kit/package.json': '{ "name": "kit", "private": true, "main": "index.ts" }',
    'kit/index.ts': 'export function taken() {}\nexport function spare() {}',
  };
  expect(await dead(files)).toEqual(['kit/index.ts spare']);
});

test('a Python module whose dotted name explains its loading does not keep all of its functions', async () => {
  const files = {
    'requirements.txt': 'django',
    'manage.py':
      "import django\nfrom importlib import import_module\nimport_module(input())\nprint('transport', 'shop.transport.Mail')",
    'settings.py': "INSTALLED_APPS = ['apps.blog']\nROOT_URLCONF = 'shop.urls'",
    'apps/blog/__init__.py': 'def unasked(): pass',
    'shop/__init__.py': '',
    'shop/urls.py': 'urlpatterns = []\ndef handler404(): pass\ndef unrouted(): pass',
    'shop/transport.py': 'class Mail: pass\ndef spare(): pass',
  };
  expect(await dead(files)).toEqual([
    'apps/blog/__init__.py unasked (medium)',
    'shop/transport.py spare (medium)',
    'shop/urls.py unrouted (medium)',
  ]);
});

test('what jsr.json exports is public API too', async () => {
  const files = {
    ...LIBRARY,
    'jsr.json': '{ "exports": { "./a": "./a.ts" } }',
    'index.ts': "export { both } from './a';",
    'a.ts': 'export const both = 1;\nexport const onJsr = 2;\nconst spare = 3;',
  };
  expect(await dead(files)).toEqual(['a.ts spare']);
});

test("a component's settings live and go with it", async () => {
  const code = `const shape = {};
    function Live() {}
    Live.propTypes = { shape };
    export const Old = () => null;
    Old.displayName = 'Old';
    Live();`;
  const { dead_code } = await scanRepo(tempFolder({ ...APP, 'main.ts': "import './a';", 'a.ts': code }));
  expect(dead_code.map(({ symbol, remove_with }) => [symbol, remove_with])).toEqual([
    ['Old', [{ symbol: 'displayName', kind: 'field', file: 'a.ts', line: 5, end_line: 5 }]],
  ]);
});

test("an ES module's own `require` is used by its calls", async () => {
  const own = 'const require = createRequire(import.meta.url);\n';
  expect(await deadIn(`${own}const path = require('node:path');`)).toEqual([]);
  expect(await deadIn(`${own}log(require('node:path'));`)).toEqual([]);
  expect(await deadIn(own)).toEqual(['a.ts require (medium)']);
});

test('a variable that only a pattern assigns must stay declared', async () => {
  expect(await deadIn('let a, b, c, spare;\n({ a, b = 1 } = run());\nfor ({ c } of run());\nexport {};')).toEqual([
    'a.ts spare',
  ]);
});

test.each(['svelte', 'astro'])(
  'a path in a .%s component is a route, and names no folder to scan',
  async (extension) => {
    const script = "const next = 'jobs/daily';\nconsole.log(next);\n";
    const files = {
      'package.json': '{ "private": true, "main": "main.js" }',
      'main.js': `import './Menu.${extension}';`,
      [`Menu.${extension}`]: extension === 'astro' ? `---\n${script}---\n` : `<script>\n${script}</script>\n`,
      'jobs/daily/sync.js': 'export function sync() {}',
    };
    expect(await dead(files)).toEqual(['jobs/daily/sync.js sync', 'file jobs/daily/sync.js']);
  },
);
