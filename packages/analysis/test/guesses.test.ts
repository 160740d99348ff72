import { tempFolder } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { scanRepo } from '../src/index.ts';
import { dead } from './check.ts';

const APP = { 'package.json': '{ "private": true, "main": "main.js" }' };

/** `Cart.total` is called for certain. Whether `Report.total` is depends on the other files. */
const shop = (files, report = 'def send(self): pass') =>
  dead({
    'main.py':
      'import views\nfrom cart import Cart\nfrom report import Report\nCart().total(); Cart().add(); Report().send()\nviews.show(1)',
    'cart.py': 'class Cart:\n  def total(self): pass\n  def add(self): pass',
    'report.py': `class Report:\n  def total(self): pass\n  ${report}`,
    'views.py': 'def show(it): pass',
    ...files,
  });
const IN_DOUBT = ['report.py Report.total (medium)'];

test('a call on an untyped receiver only casts doubt on a method that nothing ties to it', async () => {
  expect(await shop({ 'views.py': 'def show(basket): basket.total()' })).toEqual(IN_DOUBT);
});

test.each([
  ['the receiver is named after its class', 'def show(last_report): last_report.total()'],
  ['the receiver could be anything', 'def show(obj): obj.total()'],
  ['the file uses its class', 'from report import Report\ndef show(basket): basket.total(); Report()'],
])('such a call keeps the method alive if %s', async (_, code) => {
  expect(await shop({ 'views.py': code })).toEqual([]);
});

test('so it does if the class looks like the one that is known to be called', async () => {
  const files = { 'views.py': 'def show(basket): basket.total(); basket.add()' };
  expect(await shop(files, 'def send(self): pass\n  def add(self): pass')).toEqual([]);
});

test("an error's method is called only on what is named like an error", async () => {
  const files = (receiver) => ({
    ...APP,
    'main.js': `import { Denied } from './denied.js';\nclass Job { abort() {} }\nnew Job();\nrun((${receiver}) => { ${receiver}.abort(); throw new Denied(); });`,
    'denied.js': 'export class Denied extends Error { abort() {} }',
  });
  expect(await dead(files('task'))).toEqual(['denied.js Denied.abort (medium)']);
  expect(await dead(files('err'))).toEqual([]);
});

test('a string means the namesake that is in use, unless it names the other, and the doubt says where it stands', async () => {
  const files = (text) => ({
    ...APP,
    'main.js': "import { getUser } from './sql.js';\nimport './old.js';\ngetUser();",
    'sql.js': `export function getUser() {\n  log('${text}');\n}`,
    'old.js': 'export function getUser() { helper(); }\nfunction helper() {}',
  });
  const { dead_code } = await scanRepo(tempFolder(files('getUser')));
  expect(dead_code.map(({ confidence, reason }) => `${confidence}: ${reason}`)).toEqual([
    'medium: nothing uses it, but sql.js:2 could reach it by name; if it is used, reforge.toml can say: [scan] entry = ["old.js#getUser"]',
    'medium: only dead code uses it (getUser), but for getUser, sql.js:2 could reach it by name; if it is used, reforge.toml can say: [scan] entry = ["old.js#helper"]',
  ]);
  expect(await dead(files('old.getUser'))).toEqual([]);
  expect(await dead(files('old.getUser.cache'))).toEqual([]);
});

test('a computed name passes over underscores, unless its file has their prefix', async () => {
  const files = (code) => ({
    'main.py': `from shell import Shell\ngetattr(Shell(), ${code})()`,
    'shell.py': 'class Shell:\n  def quit(self): pass\n  def _do_help(self): pass',
  });
  expect(await dead(files('input()'))).toEqual(['shell.py Shell._do_help (medium)']);
  expect(await dead(files('pick("_do_")'))).toEqual([]);
});

test('writing a computed member calls no method', async () => {
  const code = 'class Router { constructor(verb) { this[verb] = 1; } spare() {} }\nnew Router();';
  expect(await dead({ ...APP, 'main.js': code })).toEqual(['main.js Router.spare (medium)']);
});

test("a page's template reaches a Python method only through a receiver that could have it", async () => {
  expect(await shop({ 'page.html': '<b class="total">{{ cart.total }}</b>' })).toEqual(IN_DOUBT);
  expect(await shop({ 'page.html': '{{ report.total }}' })).toEqual([]);
  expect(await shop({ '.github/workflows/ci.yml': 'if: steps.report.total' })).toEqual(IN_DOUBT);
  expect(await shop({ 'view.xml': '<button name="total"/>' })).toEqual([]);
});

test("a page's template reaches a Python function only through its module", async () => {
  const files = (page) => ({ 'main.py': 'import money', 'money.py': 'def as_euros(): pass', 'page.html': page });
  expect(await dead(files('{{ price|as_euros }}'))).toEqual(['money.py as_euros (medium)']);
  expect(await dead(files('<%! from money import as_euros %>'))).toEqual([]);
});

test('a style sheet uses nothing, and a bundle only methods and globals', async () => {
  const files = {
    ...APP,
    'reforge.toml': '[scan]\nmax_file_size_kb = 1',
    'main.js': "import { Chart } from './chart.js';\nnew Chart();",
    'chart.js': 'export class Chart { onDraw() {} }\nexport function drawPie() {}\nexport function badge() {}',
    'dist/app.js': `function drawPie(e){e.onDraw()}${'go();'.repeat(300)}`,
    'site.css': '.badge {}',
  };
  expect(await dead(files)).toEqual(['chart.js badge (medium)', 'chart.js drawPie (medium)']);
});

test("a name in a Rust macro's input means its own file's item", async () => {
  const files = {
    'Cargo.toml': '[package]\nname = "app"',
    'src/main.rs': 'mod user;\n#[get("/")]\nfn verify() {}\nfn main() { routes![verify]; }',
    'src/user.rs': 'pub fn verify() {}',
  };
  expect(await dead(files)).toEqual(['src/user.rs verify (medium)']);
});

test.each([
  ['is only ever named', 'run((pattern) => pattern.test());', ['main.js Remote.test (medium)']],
  ['is handed on', 'run(Remote, (it) => it.test());', []],
  ['has a subclass that is handed on', 'class Local extends Remote {}\nrun(Local, (it) => it.test());', []],
  ['is reached from an instance', 'run(new Remote(), (it) => it.constructor.test());', []],
])('an untyped receiver and a static method whose class %s', async (_, code, found) => {
  const main = `import { run } from 'node:test';\nclass Remote { static open() {} static test() {} }\nRemote.open();\n${code}`;
  expect(await dead({ ...APP, 'main.js': main })).toEqual(found);
});

test("a one-word method is not kept by a library's, in a file that knows nothing of its type", async () => {
  const fixture = `-- go.mod --
module shop
-- main.go --
package main
import ("shop/cloud"; "shop/disk")
func main() { cloud.Open(); disk.List() }
-- cloud/cloud.go --
package cloud
type Bucket struct{}
func Open() *Bucket { return &Bucket{} }
func (b *Bucket) Path() string { return "" }
-- disk/disk.go --
package disk
import "example.org/sftp"
func List() { walker := sftp.Dial().Walk(); println(walker.Path()) }`;
  expect(await dead(fixture)).toEqual(['cloud/cloud.go Bucket.Path (medium)']);
});
