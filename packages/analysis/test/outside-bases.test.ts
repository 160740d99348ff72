import { expect, test } from 'vitest';
import { dead } from './check.ts';

const python = (code, files = {}) => dead({ 'requirements.txt': '', 'main.py': code, ...files });
const go = (code, files = {}) =>
  dead({ 'go.mod': 'module example.com/depot\n\ngo 1.22\n', 'main.go': `package main\n\n${code}`, ...files });
const java = (code, files = {}) =>
  dead({ 'pom.xml': '<project><artifactId>depot</artifactId></project>', 'src/main/java/Main.java': code, ...files });

const PANEL = `from quokka import Widget
class Panel(Widget):
    def add_row(self): pass
    def drop_row(self): pass
    def count_rows(self): pass
    def fold_rows(self): pass
    def on_resize(self): pass
panel = Panel()
`;

test('in a type whose methods the code calls, one that is unlike a hook is in doubt', async () => {
  const calls = 'panel.add_row(); panel.drop_row(); panel.count_rows()\n';
  const more = PANEL.replace('    def on_resize', '    def sort_rows(self): pass\n    def on_resize');
  expect(await python(`${more}${calls}panel.sort_rows()`)).toEqual(['main.py Panel.fold_rows (medium)']);
  expect(await python(`${more}panel.add_row()`)).toEqual([]);
  const tests = { 'test_panel.py': `from main import panel\ndef test_it():\n    ${calls}    panel.sort_rows()` };
  expect(await python(more, tests)).toEqual([]);
});

test('TypeScript: beside a marked override, a method without the mark is in doubt', async () => {
  const code = (mark) => `import { Widget } from 'quokka';
class Panel extends Widget { ${mark} draw() {} foldRows() {} onResize() {} }\nnew Panel().show();`;
  const check = (mark) => dead({ 'package.json': '{ "private": true, "main": "main.ts" }', 'main.ts': code(mark) });
  expect(await check('override')).toEqual(['main.ts Panel.foldRows (medium)']);
  expect(await check('')).toEqual([]);
});

test("an interface of Nest's asks for its own method only", async () => {
  const manifest = '{ "private": true, "main": "main.ts", "dependencies": { "@nestjs/common": "11" } }';
  const code = `import { OnModuleInit } from '@nestjs/common';
class Mailer implements OnModuleInit { onModuleInit() {} flush() {} }\nnew Mailer();`;
  const found = await dead({ 'package.json': manifest, 'main.ts': code });
  expect(found.map((it) => it.replace(' (medium)', ''))).toEqual(['main.ts Mailer.flush']);
});

test('Java: an override of a method that is no hook is none either', async () => {
  const hooks = Array.from({ length: 10 }, (_, at) => `@Override public void hook${at}() {}`).join('\n');
  const code = `class Page extends org.quokka.Screen { ${hooks} public void oldLayout() {} }
public class Main extends Page { @Override public void oldLayout() {} public static void main(String[] args) {} }`;
  expect(await java(code)).toEqual([
    'src/main/java/Main.java Main.oldLayout (medium)',
    'src/main/java/Main.java Page.oldLayout (medium)',
  ]);
});

test.each([
  ['from PyQt6.QtWidgets import QWidget', 'QWidget', 'sizeHint'],
  ['from gi.repository import Gtk', 'Gtk.Box', 'do_snapshot'],
  ['import threading', 'threading.Thread', 'run'],
  ['from collections import UserDict', 'UserDict', 'setdefault'],
])('Python: after `%s`, only the hooks are kept', async (line, base, hook) => {
  const code = `${line}\nclass Part(${base}):
    def ${hook}(self): pass\n    def get_total(self): pass\nPart()`;
  expect(await python(code)).toEqual(['main.py Part.get_total (medium)']);
});

test('Python: a slot that nothing connects is in doubt', async () => {
  const code = `from PyQt6.QtCore import pyqtSlot
class Part:\n    @pyqtSlot()\n    def old_reload(self): pass\n    def start(self): pass\nPart().start()`;
  expect(await python(code)).toEqual(['main.py Part.old_reload (medium)']);
});

test("Python: asyncio's Protocol is a base that calls its subclass", async () => {
  const code = `import asyncio
class Line(asyncio.Protocol):
    def data_received(self, data): pass
    def eof_received(self): pass
class Echo(Line):
    def data_received(self, data): print(data)
    def eof_received(self): print()
Echo()`;
  expect(await python(code)).toEqual([]);
});

test('Python: a class is in doubt if the code names the other subclasses of its outside base', async () => {
  const classes = ['Small', 'Wide', 'Tall', 'Old'].map((it) => `class ${it}(Widget): pass\n`).join('');
  const code = (uses) => `from quokka import Widget\n${classes}print(${uses})`;
  expect(await python(code('Small, Wide, Tall'))).toEqual(['main.py Old (medium)']);
  expect(await python(code('Small, Wide, Tall, "Old"'))).toEqual([]);
  expect(await python(code('Small'))).toEqual([]);
});

test('Go: a record that a dependency is given keeps its hooks, and its other methods are in doubt', async () => {
  const code = `import "example.org/pump"
type Crate struct { Size int \`db:"size"\` }
func (Crate) BeforeSave() {}\nfunc (Crate) ShortLabel() {}\nfunc main() { pump.Watch(Crate{}) }`;
  expect(await go(code)).toEqual(['main.go Crate.ShortLabel (medium)']);
});

const CREW = { 'crew.py': 'def muster(): pass\ndef old_roster(): pass\n' };

test('a module that is passed to a function keeps only what that may read', async () => {
  const passed = (body) => python(`import crew\ndef begin(team):\n    ${body}\nbegin(crew)`, CREW);
  expect(await passed('team.muster()')).toEqual(['crew.py old_roster (medium)']);
  expect(await passed('team.muster(); print(vars(team))')).toEqual([]);
  expect(await python('import crew, quokka\nquokka.load(crew)', CREW)).toEqual([]);
});

test('a word in a string keeps no method of a type that its file does not know', async () => {
  const files = (text) => ({
    'src/main/java/Crate.java': 'class Crate { void fill() {} public void copy() {} }',
    'src/main/java/Keys.java': `class Keys { static Object key() { return ${text}; } }`,
  });
  const main = 'public class Main { public static void main(String[] args) { new Crate().fill(); Keys.key(); } }';
  expect(await java(main, files('"copy"'))).toEqual(['src/main/java/Crate.java Crate.copy (medium)']);
  expect(await java(main, files('Crate.class.getMethod("copy")'))).toEqual([]);
});

test('Java: a bean library keeps the accessors of data, and casts doubt on those of a class that works', async () => {
  const code = (methods) => `import com.fasterxml.jackson.databind.ObjectMapper;
class Crate { int load; public int getLoad() { return load; } ${methods.map((it) => `void ${it}() {}`).join(' ')} }
public class Main { public static void main(String[] args) {
  Crate it = new Crate(); new ObjectMapper(); ${methods.map((it) => `it.${it}();`).join(' ')} } }`;
  expect(await java(code(['fill']))).toEqual([]);
  expect(await java(code(['fill', 'seal', 'ship', 'open']))).toEqual([
    'src/main/java/Main.java Crate.getLoad (medium)',
  ]);
});

test('Java: a string names a property only in a file that knows the class', async () => {
  const files = { 'src/main/java/Crate.java': 'public class Crate { public int getSize() { return 0; } }' };
  const main = (body) => `public class Main { public static void main(String[] args) { ${body} } }`;
  const keys = { 'src/main/java/Keys.java': 'class Keys { static String key() { return "size"; } }' };
  expect(await java(main('new Crate(); Keys.key();'), { ...files, ...keys })).toEqual([
    'src/main/java/Crate.java Crate.getSize (medium)',
  ]);
  expect(await java(main('org.quokka.Animator.of(new Crate(), "size");'), files)).toEqual([]);
});

test('Rust: what allow(dead_code) hides from the compiler is in doubt', async () => {
  const code = '#[allow(dead_code)] fn a() { b() } fn b() {} #[allow(unused)] mod m { fn c() {} } fn main() {}';
  expect(await dead({ 'Cargo.toml': '[package]\nname = "depot"\nversion = "0.1.0"\n', 'src/main.rs': code })).toEqual(
    ['a', 'b', 'm.c'].map((it) => `src/main.rs ${it} (medium)`),
  );
});

test('Python: a module that raises whatever happens is a program', async () => {
  const files = { 'app.py': 'def run(): pass' };
  expect(await python('from app import run\nraise SystemExit(run())', files)).toEqual([]);
});

test('Qt calls only the virtual methods of its common classes, and any camel-cased one of the rest', async () => {
  const fixture = `-- requirements.txt --
PyQt6
-- main.py --
from PyQt6.QtWidgets import QDialog, QListView
class Login(QDialog):
    def accept(self): ...
    def load(self): ...
class Songs(QListView):
    def indexAt(self, point): ...
print(Login(), Songs())`;
  expect(await dead(fixture)).toEqual(['main.py Login.load (medium)']);
});

test("a dependency's constraint and a template in a string both call a Go type's methods", async () => {
  const fixture = `-- go.mod --
module shop
require example.org/boss v1.0.0
-- main.go --
package main
import ("os"; "text/template"; "example.org/boss")
type pool[S boss.Service] struct{ head *boss.Head }
func (p *pool[S]) add(service S) { p.head.Add(service) }
type mailer struct{}
func (m *mailer) Serve() {}
type badge struct{}
func (b badge) Width() int { return 1 }
func (b badge) Height() int { return 1 }
func main() {
  all := &pool[*mailer]{}
  all.add(&mailer{})
  template.Must(template.New("").Parse(\`<svg xmlns="http://www.w3.org/2000/svg" width="{{.Width}}"></svg>\`)).Execute(os.Stdout, badge{})
}`;
  expect(await dead(fixture)).toEqual(['main.go badge.Height (medium)']);
});
