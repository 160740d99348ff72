import { tempFolder, tempRepo } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { auditRules, planRemoval, scanRepo } from '../src/internal.ts';
import { dead } from './check.ts';

const manifest = (fields = {}) => JSON.stringify({ private: true, scripts: { start: 'node src/main.js' }, ...fields });

/** A program with a dead export, a dead local function, and a file in a folder of its own that nothing imports. */
const program = (fields = {}, files = {}) => ({
  'package.json': manifest(fields),
  'src/main.js': "import { used } from './lib.js';\nused();",
  'src/lib.js': 'export function used() {}\nexport function spare() {}\nfunction local() {}',
  'jobs/sync.js': 'export function run() {}',
  ...files,
});

const CLOSED = ['jobs/sync.js run', 'src/lib.js local', 'src/lib.js spare', 'file jobs/sync.js'];
const FILES_IN_DOUBT = [
  'jobs/sync.js run (medium)',
  'src/lib.js local',
  'src/lib.js spare',
  'file jobs/sync.js (medium)',
];
const OPEN = [
  'jobs/sync.js run (medium)',
  'src/lib.js local',
  'src/lib.js spare (medium)',
  'file jobs/sync.js (medium)',
];

const code = async (files) => (await dead(files)).filter((it) => !it.startsWith('dependency'));
const lock = (entry) => ({ 'package-lock.json': JSON.stringify({ packages: { 'node_modules/wombat': entry } }) });
const WOMBAT = { devDependencies: { wombat: '1' } };

test('each high finding names its proof, and a group has the widest that it needs', async () => {
  const scan = await scanRepo(
    tempFolder(
      program(
        {},
        {
          'src/lib.js':
            'class A { spare() {} }\nexport function used() { new A(); }\nfunction local() {}\nfunction inner() {}\nexport function outer() { inner(); }',
        },
      ),
    ),
  );
  expect(Object.fromEntries(scan.dead_code.map(({ symbol, proof }) => [symbol, proof]))).toEqual({
    spare: 'type_never_leaves',
    local: 'sealed',
    inner: 'closed_project',
    outer: 'closed_project',
    run: 'closed_project',
  });
  expect(scan.unused_files).toEqual([
    {
      file: 'jobs/sync.js',
      confidence: 'high',
      proof: 'closed_project',
      reason: 'nothing imports or names it, and all that loads its project is understood',
    },
  ]);
  expect(scan.subprojects[0]).not.toHaveProperty('unknown_loaders');
});

describe('a loader that is not understood', () => {
  test.each([
    ['a script runs it', { scripts: { start: 'node src/main.js', dev: 'cross-env A=1 wombat dev' } }, {}],
    ['a Dockerfile runs it', {}, { Dockerfile: 'FROM node\nCOPY . .\nCMD ["wombat", "serve"]' }],
    ['it is the image that the code is copied into', {}, { Dockerfile: 'FROM acme/wombat:3\nCOPY . /app' }],
    ['a script runs it from a variable', { scripts: { start: 'node src/main.js', dev: '$RUNNER dev' } }, {}],
    ['a file with CR line ends runs it', {}, { Makefile: 'serve:\r\twombat serve\r' }],
    ['a Makefile runs it', {}, { Makefile: 'serve:\n\tnpx wombat@2 serve' }],
    ['nothing imports the dependency', WOMBAT, {}],
    ["a tool's config names the dependency", WOMBAT, { ...lock({}), '.babelrc': '{ "plugins": ["wombat"] }' }],
    ['the manifest has a section for it', { wombat: { port: 1 } }, {}],
    ['the manifest names it as an engine', { engines: { wombat: '1' } }, {}],
    [
      "a bundler's config imports it",
      WOMBAT,
      { ...lock({}), 'vite.config.js': "import wombat from 'wombat';\nexport default { plugins: [wombat()] };" },
    ],
    [
      'it is the main file',
      { ...WOMBAT, main: 'wombat/entry' },
      { ...lock({}), 'src/b.js': "import { a } from 'wombat';\na();" },
    ],
    ['a script preloads it', { ...WOMBAT, scripts: { start: 'node --import wombat/register src/main.js' } }, lock({})],
    ['only another language has a rule for it', { scripts: { start: 'node src/main.js', dev: 'encore run' } }, {}],
    ['it has a descriptor', {}, { 'plugin.json': '{ "id": "sync" }' }],
  ])('opens the project if %s', async (_, fields, files) => {
    expect(await code(program(fields, files))).toEqual(OPEN);
  });

  test.each([
    [
      'only a workflow runs it',
      {},
      { '.github/workflows/ci.yml': 'jobs:\n  a:\n    steps:\n      - run: wombat deploy' },
    ],
    ['it has a command that nothing runs', WOMBAT, lock({ bin: { wombat: 'cli.js' } })],
    ['only a batch file runs it', {}, { 'start.bat': '@echo off\r\nwombat serve' }],
    ['only a config file shows it', {}, { 'wombat.toml': 'port = 1' }],
    [
      'the program imports it',
      WOMBAT,
      {
        ...lock({}),
        'src/main.js': "import { serve } from 'wombat';\nimport { used } from './lib.js';\nserve(used());",
      },
    ],
  ])('leaves the modules that live code imports alone if %s', async (_, fields, files) => {
    expect(await code(program(fields, files))).toEqual(FILES_IN_DOUBT);
  });

  test.each([
    [
      'package-lock.json',
      '{"packages":{"node_modules/wombat":{"version":"1"},"node_modules/x":{"bin":{"x":"x"}}}}',
      CLOSED,
    ],
    [
      'pnpm-lock.yaml',
      "packages:\n\n  wombat@1.0.0:\n    resolution: {}\n\n  '@a/x@1.0.0':\n    hasBin: true\n",
      CLOSED,
    ],
    ['pnpm-lock.yaml', 'packages:\r\n\r\n  wombat@1.0.0:\r\n    hasBin: true\r\n', FILES_IN_DOUBT],
    [
      'bun.lock',
      '{\n  "packages": {\n    "wombat": ["wombat@1.0.0", "", { "bin": { "w": "w" } }],\n  }\n}',
      FILES_IN_DOUBT,
    ],
    ['yarn.lock', '__metadata:\n  version: 8\n\n"wombat@npm:1":\n  version: 1.0.0\n', CLOSED],
    ['yarn.lock', '# yarn lockfile v1\n\nwombat@1:\n  version "1.0.0"\n', OPEN],
  ])('is none if %s shows that nothing could start it', async (name, text, expected) => {
    expect(await code(program(WOMBAT, { [name]: text }))).toEqual(expected);
  });

  test.each([
    ['cities.json', '[{ "name": "Oslo" }]'],
    ['site.yml', '# Sets up a server\n---\n- hosts: all'],
    ['shop.yaml', 'openapi: 3.1.0\npaths: {}'],
    ['shop.json', '{\n  "info": {},\n  "swagger": "2.0"\n}'],
    ['web.yaml', 'apiVersion: apps/v1\nkind: Deployment'],
    ['manifest.json', '{ "name": "Shop", "start_url": "/" }'],
    ['sample-data.json', '{ "users": [] }'],
    ['compose.yaml', 'services: { a: { image: acme/wombat, volumes: ["./docs:/docs"] } }'],
  ])('is none if %s shows only data', async (name, text) => {
    expect(await code(program({}, { [name]: text, 'docs/a.md': '' }))).toEqual(CLOSED);
  });

  test("is none if it is another language's tool, a linter's plug-in, or the project's own command", async () => {
    const fields = { bin: { kiosk: 'src/main.js' }, scripts: { start: 'kiosk' }, ...WOMBAT };
    const files = {
      ...lock({}),
      'extra/probe.go': 'package main\nfunc main() {}',
      Makefile: 'test:\n\tcargo test\n\tprobe',
      'eslint.config.js': "import w from 'wombat';\nexport default [w];",
    };
    expect(await code(program({ ...fields, devDependencies: { wombat: '1', eslint: '9' } }, files))).toEqual(CLOSED);
  });

  test('keeps in doubt what the top level of a file that it may load would use', async () => {
    const files = {
      'wombat.toml': '',
      'jobs/sync.js': "import { spare } from '../src/lib.js';\nexport const result = spare();",
    };
    expect(await code(program({}, files))).toContain('src/lib.js spare (medium)');
  });

  test('may read an export that only its own file seems to use', async () => {
    const lib = { 'src/lib.js': 'export const size = 1;\nexport const used = () => size;' };
    const needless = async (fields) => (await scanRepo(tempFolder(program(fields, lib)))).unused_exports;
    expect(await needless({})).toEqual([{ symbol: 'size', file: 'src/lib.js', line: 1 }]);
    expect(await needless(WOMBAT)).toEqual([]);
  });

  test.each(['host.add(new Pump());', 'return new Pump();'])(
    'may run `%s` in a file that looks unused',
    async (body) => {
      const files = {
        'wombat.toml': '',
        'src/lib.js': 'export class Pump { onStart() {} }\nexport function used() { new Pump(); }',
        'jobs/sync.js': `import { Pump } from '../src/lib.js';\nexport function run(host) { ${body} }`,
      };
      expect(await code(program({}, files))).not.toContain('src/lib.js Pump.onStart');
    },
  );

  test.each([
    [
      'the first file imports it',
      'src/main.js',
      "import { start } from 'wombat';\nimport './lib.js';\nstart();",
      ' (medium)',
    ],
    [
      'it is told where the source lies',
      'src/lib.js',
      "import { scan } from 'wombat';\nscan(import.meta.dirname);",
      ' (medium)',
    ],
    ['a module merely calls it', 'src/lib.js', "import { pad } from 'wombat';\npad('a');", ''],
  ])('may find a file among the modules only if it starts the program: %s', async (_, path, text, doubt) => {
    const files = { ...lock({}), 'src/hooks.js': 'export function before() {}', [path]: text };
    expect(await code(program(WOMBAT, files))).toContain(`file src/hooks.js${doubt}`);
  });

  test('opens only the project that has it', async () => {
    const within = (folder, files) => Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
    const files = Object.fromEntries([...within('a', program(WOMBAT)), ...within('b', program())]);
    expect((await dead(files)).filter((it) => it.includes('spare'))).toEqual([
      'a/src/lib.js spare (medium)',
      'b/src/lib.js spare',
    ]);
  });

  test('is named in the reason and among the subprojects, with the line that settles it', async () => {
    const scan = await scanRepo(tempFolder(program({ scripts: { dev: 'wombat dev', start: 'node src/main.js' } })));
    expect(scan.unused_files).toEqual([
      {
        file: 'jobs/sync.js',
        confidence: 'medium',
        reason:
          'nothing imports or names it, but what wombat loads is not known (package.json runs it); reforge.toml can say: [[frameworks]] name = "wombat", with its entry_files',
      },
    ]);
    expect(scan.subprojects[0].unknown_loaders).toEqual(['wombat']);
  });
});

describe('a framework that reforge.toml declares', () => {
  const kiosk = (rule, files = {}) =>
    program(
      {
        scripts: { dev: 'wombat dev && burrow', start: 'node src/main.js' },
        devDependencies: { 'wombat-kit': '1', '@wombat/cli': '1' },
      },
      { 'wombat.toml': '', 'reforge.toml': `[[frameworks]]\nname = "wombat"\n${rule}`, ...files },
    );

  test('keeps its files, and closes the project once it covers every loader', async () => {
    expect(await code(kiosk('entry_files = ["jobs/**"]'))).toEqual(['src/lib.js local', 'src/lib.js spare (medium)']);
    expect(await code(kiosk('entry_files = ["jobs"]\ncovers = ["burrow"]'))).toEqual([
      'src/lib.js local',
      'src/lib.js spare',
    ]);
    expect(await code(kiosk('covers = ["bur*"]'))).toEqual(CLOSED);
  });

  test('says which exports, symbols and methods it uses', async () => {
    const files = {
      'jobs/sync.js': 'export function run() {}\nexport function other() {}',
      'src/lib.js':
        'class A { onTick() {} spare() {} }\nexport function used() { new A(); }\nexport function setUpAll() {}',
    };
    const rule =
      'covers = ["burrow"]\nentry_files = ["jobs"]\nexports = ["run"]\nsymbols = ["setUp*"]\nmethods = ["on*"]';
    expect(await code(kiosk(rule, files))).toEqual(['jobs/sync.js other (medium)', 'src/lib.js A.spare']);
  });

  test('settles nothing if its files are not there, and the reason says so', async () => {
    const { unused_files } = await scanRepo(tempFolder(kiosk('covers = ["burrow"]\nentry_files = ["job/**"]')));
    expect(unused_files[0].reason).toContain('its entry_files in reforge.toml match no file');
  });

  test("counts in a subproject's own file, as its entries do", async () => {
    const own = kiosk(
      'covers = ["burrow"]\nentry_files = ["jobs"]\n[scan]\nentry = ["src/lib.js#spare", "src/a#b.js"]',
      { 'src/a#b.js': 'export const a = 1;' },
    );
    const files = Object.fromEntries(Object.entries(own).map(([path, text]) => [`web/${path}`, text]));
    expect(await code(files)).toEqual(['web/src/lib.js local']);
  });

  test('holds for a scan of a subfolder too', async () => {
    const root = tempRepo(kiosk('covers = ["burrow"]'));
    expect((await scanRepo(`${root}/jobs`)).unused_files).toMatchObject([{ file: 'sync.js', confidence: 'high' }]);
  });
});

describe('a file that calls require and exports nothing', () => {
  const script = {
    'src/main.js': "const util = require('./util.js');\nfunction enable() {}\nutil.go();",
    'src/util.js': "require('fs');\nfunction go() {}",
  };

  test('is not sealed, since a host other than Node may read what it declares', async () => {
    const found = await dead({ ...script, 'src/metadata.json': '{}' });
    expect(found.filter((it) => !it.endsWith('(medium)'))).toEqual([]);
    expect(found).toContain('src/main.js enable (medium)');
  });

  test('has dead code all the same in a closed project', async () => {
    expect(await dead({ ...script, 'package.json': manifest() })).toContain('src/main.js enable');
  });
});

describe('the entry points', () => {
  test('of a package with no manifest, which nothing imports, are for a host to call', async () => {
    const files = {
      'code/__init__.py': 'from . import util\nutil.go()\ndef Start(): ...',
      'code/util.py': 'def go(): ...\ndef spare(): ...',
    };
    expect(await dead(files)).toEqual(['code/__init__.py Start (medium)', 'code/util.py spare']);
  });

  const modules = (folder, names) =>
    Object.fromEntries(names.map((it) => [`${folder}/${it}.js`, `export function ${it}() {}`]));

  test('must be known', async () => {
    expect(
      await dead({
        'package.json': '{ "private": true }',
        'hooks.js': 'export function boot() {}\nfunction local() {}',
      }),
    ).toEqual(['hooks.js boot (medium)', 'hooks.js local', 'file hooks.js (medium)']);
  });

  test('must reach the bulk of the code', async () => {
    const { unused_files } = await scanRepo(tempFolder(program({}, modules('steps', ['a', 'b']))));
    expect(unused_files.map(({ reason }) => reason.match(/but (.*?);/)[1])).toEqual(
      Array(3).fill("the known entry points reach only 2 of its project's 5 files"),
    );
  });

  test("are not unknown for a site generator's note on the application", async () => {
    expect(await dead(program({}, { 'metadata.json': '{ "name": "Shop", "requestFramePermissions": [] }' }))).toEqual(
      CLOSED,
    );
  });

  test('need not reach a copied kit of components', async () => {
    const kit = { 'components.json': '{ "aliases": { "ui": "@/ui" } }', ...modules('ui', ['badge', 'card', 'tabs']) };
    const { unused_files } = await scanRepo(tempFolder(program({}, kit)));
    expect(unused_files.map(({ confidence }) => confidence)).toEqual(Array(4).fill('high'));
  });

  test.each([
    ['mise exec -- node main.js', 'high'],
    ['asdf exec node main.js', 'high'],
    ['direnv exec . quokka', 'medium'],
    ['mise run dev', 'medium'],
  ])('are known or not behind `%s`', async (dev, confidence) => {
    const { unused_files } = await scanRepo(tempFolder(program({ scripts: { dev } })));
    expect(unused_files.map((it) => it.confidence)).toEqual([confidence]);
  });
});

describe('a veto', () => {
  const ran = (file, lines) => ({
    'coverage/lcov.info': `SF:${file}\n${lines.map((it) => `DA:${it}\n`).join('')}end_of_record\n`,
  });
  const LIB = {
    'src/lib.js': 'function old() {\n  return 1;\n}\nconst local = () => {\n  return 2;\n};\nexport function used() {}',
  };

  test('a coverage report in which the body ran, though not one in which only the declaration did', async () => {
    expect(await code(program({}, { ...LIB, ...ran('src/lib.js', ['1,1', '2,0', '4,1', '5,3']) }))).toEqual([
      'jobs/sync.js run',
      'src/lib.js local (medium)',
      'src/lib.js old',
      'file jobs/sync.js',
    ]);
    expect(await code(program({}, ran('jobs/sync.js', ['1,1'])))).toEqual(FILES_IN_DOUBT);
  });

  test('it holds in the later rounds of a removal, where lines have moved', async () => {
    const { edits } = await planRemoval(tempFolder(program({}, { ...LIB, ...ran('src/lib.js', ['2,0', '5,3']) })));
    expect(Buffer.from(edits.find(({ file }) => file === 'src/lib.js').after).toString()).toMatch(/^const local/);
  });

  test('unused methods of one name in unrelated classes', async () => {
    const parts = (names) => ({
      'package.json': manifest(),
      'src/main.js': names.map((it) => `import { ${it} } from './${it}.js';\nnew ${it}();`).join('\n'),
      ...Object.fromEntries(names.map((it) => [`src/${it}.js`, `export class ${it} { wake() {} }`])),
    });
    expect(await dead(parts(['A', 'B']))).toEqual(['src/A.js A.wake', 'src/B.js B.wake']);
    expect(await dead(parts(['A', 'B', 'C']))).toEqual([...'ABC'].map((it) => `src/${it}.js ${it}.wake (medium)`));
  });

  test('files of one folder that export the same', async () => {
    const busy = Object.fromEntries([...'abcd'].map((it) => [`src/${it}.js`, 'start();']));
    const jobs = {
      'jobs/a.js': 'export default 1;',
      'jobs/b.js': 'export default 2;',
      'jobs/sync.js': 'export default 3;',
    };
    expect((await dead(program({}, { ...busy, ...jobs }))).filter((it) => it.startsWith('file'))).toEqual(
      Object.keys(jobs).map((it) => `file ${it} (medium)`),
    );
  });

  test('a name that is made from that of a live type', async () => {
    const lib =
      'class Order {}\nexport function used() { new Order(); }\nexport class OrderImpl {}\nexport class OtherImpl {}';
    expect((await dead(program({}, { 'src/lib.js': lib }))).filter((it) => it.includes('Impl'))).toEqual([
      'src/lib.js OrderImpl (medium)',
      'src/lib.js OtherImpl',
    ]);
  });

  test('a class that is kept under its old name, and a comment that forbids removal', async () => {
    const main = `
class View:
    def show(self): ...
class OldView(View): pass
class Shape:
    """Backward compatibility only."""
    size = 1
class Spare(View):
    size = 1
def _hook():
    """Do not remove."""
def _spare():
    """Do not remove the first item."""
# For backwards compatibility:
_old = View
_other = View
View().show()`;
    expect(await dead({ 'main.py': main })).toEqual([
      'main.py OldView (medium)',
      'main.py Shape (medium)',
      'main.py Spare',
      'main.py _hook (medium)',
      'main.py _old (medium)',
      'main.py _other',
      'main.py _spare',
    ]);
  });

  test('source that is not text, and has the name among its bytes', async () => {
    expect(await code(program({}, { 'src/blob.js': Buffer.from('\0\0other\0\0\0') }))).toEqual(CLOSED);
    expect(await code(program({}, { 'src/blob.js': Buffer.from('\0\0spare(sync, local)\0\0\0') }))).toEqual(OPEN);
  });
});

describe('a doubt that cannot be true', () => {
  const vite = (files) => ({
    'package.json': JSON.stringify({ private: true, scripts: { dev: 'vite' }, devDependencies: { vite: '6' } }),
    'index.html': '<script type="module" src="/src/main.tsx"></script>',
    'src/main.tsx': "import { Badge } from './kit/badge';\nshow(Badge, 'slider', 'the Slider moves');",
    'src/kit/badge.tsx': 'export const Badge = () => null;',
    ...files,
  });

  test('in a bundle, no word and no effect loads a file', async () => {
    const files = {
      'src/kit/slider.tsx': 'export const Slider = make();',
      'data/menu.json': '{ "Slider": "slider" }',
      'src/kit/blank.ts': '\n',
    };
    expect(await dead(vite(files))).toEqual([
      'src/kit/slider.tsx Slider',
      'file src/kit/blank.ts',
      'file src/kit/slider.tsx',
    ]);
  });

  test('a word in a workflow, a build cache or a label uses no file', async () => {
    const files = {
      '.github/workflows/ci.yml': 'jobs:\n  a:\n    steps:\n      - with:\n          sync: npm',
      'tsconfig.tsbuildinfo': '{"root":["./jobs/sync.js"]}',
      'src/main.js': "import { used } from './lib.js';\nused('jobs', 'sync');",
    };
    expect(await dead(program({}, files))).toEqual(CLOSED);
  });

  test('but a word does where a path is made of it', async () => {
    const main = (line) => ({ 'src/main.js': `import { used } from './lib.js';\nused();\n${line}` });
    expect(await dead(program({}, main("load(path.join(root, 'jobs'));")))).toEqual([
      'src/lib.js local',
      'src/lib.js spare',
    ]);
    expect(await dead(program({}, main("for (const it of ['sync']) new Worker(pathOf(it));")))).toEqual(FILES_IN_DOUBT);
  });

  test('a file that exports nothing and has an effect may be run by hand', async () => {
    expect(await dead(program({}, { 'jobs/sync.js': "import 'node:fs';\nconst done = await sync();" }))).not.toContain(
      'file jobs/sync.js',
    );
  });

  test("what an unused file's top level uses cannot go before the file", async () => {
    const files = { 'jobs/sync.js': 'const paths = [];\nmodule.exports = { exclude: [paths] };' };
    expect((await dead(program({}, files))).filter((it) => it.includes('jobs/'))).toEqual([
      'jobs/sync.js paths (medium)',
      'file jobs/sync.js',
    ]);
  });

  test('a file that only unused files import goes with them, and is as sure as they are', async () => {
    const chain = {
      'src/kit/a.tsx': "import { B } from './b';\nexport const A = () => B;",
      'src/kit/b.tsx': "import { C } from './c';\nexport const B = () => C;",
      'src/kit/c.tsx': 'export const C = () => null;',
    };
    expect((await scanRepo(tempFolder(vite(chain)))).unused_files.at(-1)).toMatchObject({
      confidence: 'high',
      remove_with: [{ file: 'src/kit/b.tsx' }, { file: 'src/kit/a.tsx' }],
    });
    const ran = { 'lcov.info': 'SF:src/kit/a.tsx\nDA:2,1\nend_of_record\n' };
    expect((await dead(vite({ ...chain, ...ran }))).filter((it) => it.startsWith('file'))).toEqual(
      Object.keys(chain).map((it) => `file ${it} (medium)`),
    );
  });
});

test('the audit sees what a rule keeps alive, and finds it falsely high if the user vouches for the loader', async () => {
  const site = {
    'package.json': JSON.stringify({ private: true, scripts: { dev: 'next dev' }, dependencies: { next: '15' } }),
    'src/main.js': 'start();',
    'pages/about.js': 'export default function About() {}',
  };
  const withoutNext = async (files) =>
    (await auditRules(tempFolder(files))).find(({ without }) => without === 'Next.js');
  expect(await withoutNext(site)).toEqual({ without: 'Next.js', kept_alive: 2, falsely_high: [] });
  const vouched = await withoutNext({ ...site, 'reforge.toml': '[[frameworks]]\nname = "next"' });
  expect(vouched.falsely_high).toHaveLength(2);
});
