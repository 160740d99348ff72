// A public member is `high` only if its type never reaches outside code. In each program, only `Kept` stays inside.
import { tempFolder } from '@reforge/testkit';
import { describe, expect, it } from 'vitest';
import { verdictsOf } from '../src/findings/dead-code/verdicts.ts';
import { scanRepo } from '../src/index.ts';
import { openView } from '../src/workspace/open.ts';
import { dead } from './check.ts';

const LEAVES = ['Gone.hook leaves', 'Kept.spare stays'];
const STAYS = ['Gone.hook stays', 'Kept.spare stays'];

/** An unknown library may also open the project. A finding then names that doubt, so the type is asked about apart. */
async function members(files) {
  const root = tempFolder(files);
  const { dead_code } = await scanRepo(root, { sections: ['dead_code'] });
  const view = await openView(root, {});
  const { program } = view.graph;
  const leaves = ({ parent, symbol }) =>
    program.byName
      .get(symbol)
      .filter((it) => program.definition(program.parent(it)).name === parent)
      .some((it) => verdictsOf(view).proofs.doubts.aboutEscape(it));
  const stays = (it) => it.proof === 'type_never_leaves' || (/ loads is not known/.test(it.reason) && !leaves(it));
  return dead_code
    .filter(({ parent }) => parent === 'Gone' || parent === 'Kept')
    .map((it) => `${it.parent}.${it.symbol} ${stays(it) ? 'stays' : 'leaves'}`)
    .sort();
}

const script = (code, name = 'main.ts') =>
  members({
    'package.json': `{ "private": true, "main": "${name}" }`,
    [name]: `import { give, host, Base, Widget, mark } from 'outside';
      class Gone { run() {} hook() {} }
      class Kept { run() {} spare() {} }
      new Gone().run(); new Kept().run();
      ${code}`,
  });

const python = (code) =>
  members({
    'main.py': `import json\nfrom typing import Any\nfrom outside import give, host, Base, mark
class Gone:\n  def run(self): pass\n  def hook(self): pass
class Kept:\n  def run(self): pass\n  def spare(self): pass
Gone().run()\nKept().run()\n${code}\n`,
  });

const POM = '<project><groupId>a</groupId><artifactId>a</artifactId><version>1</version></project>';

const java = (body, rest = '', resources = {}) =>
  members({
    ...resources,
    'pom.xml': POM,
    'src/main/java/a/Main.java': `package a; import java.util.*; import org.outside.Host; import org.outside.Table; import org.outside.Mark;
      class Gone { void run() {} public void hook() {} }
      class Kept { void run() {} public void spare() {} }
      public class Main { public static void main(String[] args) { new Gone().run(); new Kept().run(); ${body} } ${rest} }`,
  });

const kotlin = (body, rest = '') =>
  members({
    'pom.xml': POM,
    'src/main/kotlin/a/Main.kt': `package a\nimport org.outside.Host\nimport org.outside.Base\nimport org.outside.outsideExtension
open class Gone {\n fun go() {}\n fun hook() {}\n}\nclass Kept {\n fun go() {}\n fun spare() {}\n}
fun main() {\n Gone().go()\n Kept().go()\n ${body}\n}\n${rest}\n`,
  });

describe('TypeScript', () => {
  it.each([
    'give(new Gone())',
    'give(Gone)',
    'give({ plugins: [() => new Gone()] })',
    'give(...[new Gone()])',
    'class Sub extends Gone { go() { give(this) } } new Sub().go()',
    'class Box { part = new Gone() } give(new Box())',
    'class Box { get part() { return new Gone() } } give(new Box())',
    'function pass(it: any) { give(it) } pass(new Gone())',
    'function a(it: unknown) { b(it) } function b(it: unknown) { give(it) } a(new Gone())',
    'function pass(options: any) { give(options.part) } pass({ part: new Gone() })',
    'function call(back: any) { back(new Gone()) } call(give)',
    'function make(): any { return new Gone() } give(make())',
    'function* make() { yield new Gone() } give(make())',
    'function go() { const it: any = new Gone(); give(it) } go()',
    'function go() { give(new Gone() as unknown as Base) } go()',
    'const all: any[] = []; all.push(new Gone()); give(all)',
    'const all = new Map(); all.set(1, new Gone()); give(all.get(1))',
    'const all: any = {}; function go(key: string) { all[key] = new Gone() } go("a"); give(all)',
    'let it: any; function go() { it = new Gone() } go(); give(it)',
    'class Box { constructor(private it: any) {} go() { give(this.it) } } new Box(new Gone()).go()',
    'interface Job { run(): void } function pass(job: Job) { give(job) } pass(new Gone())',
    'function pass(job: Base) { give(job) } pass(new Gone())',
    'window.app = new Gone()',
    'Object.assign(globalThis, { app: new Gone() })',
    'host.plugins.push(new Gone())',
    'function go() { throw new Gone() } go()',
    'export default { plugins: [new Gone()] }',
    'export function handler() { return new Gone() }',
    'export function handler(done: (it: Gone) => void) { done(new Gone()) }',
    '@mark class Sub extends Gone {}',
    'class Box extends Base { part = new Gone() } new Box()',
    'class Box extends Base {} new Box(new Gone())',
    'class Factory { run() {} create() { return new Gone() } } const it = new Factory(); it.run(); new Proxy({}, it)',
    'new Promise((resolve) => resolve(new Gone())).then((it) => give(it))',
    'function go() { const all = []; all.push(new Gone()); all.forEach((it) => give(it)) } go()',
    'const all: any[] = []; all.push(new Gone()); all.forEach((it) => give(it))',
    '[new Gone()].forEach(give)',
    'async function make() { return new Gone() } make().then(give)',
    'function go(...all: any[]) { give(...all) } go(1, new Gone())',
    'function go({ it }: any) { give(it) } go({ it: new Gone() })',
    'function go(it: any = new Gone()) { give(it) } go()',
    'function go() { const options: any = {}; options.part = new Gone(); give(options) } go()',
    'function go() { const options = { a: 1 }; options.part = new Gone(); give(options) } go()',
    'const options = { a: 1 }; function go() { options.part = new Gone() } go(); give(options)',
    'class Box { run() {} } const box = new Box(); box.extra = new Gone(); give(box)',
    'function go(back: (it: Gone) => void) { back(new Gone()) } go(give)',
    'function go(back: (it: any) => void) { back(new Gone()) } go((it) => give(it))',
    'give((done: (it: Gone) => void) => done(new Gone()))',
    'give({ setup(api) { api.add(new Gone()) } })',
    'class Sub extends Gone { static go() { give(this) } } Sub.go()',
    'class Box { set it(it: any) { give(it) } } new Box().it = new Gone()',
    'give`a${new Gone()}`',
    'give(Object.create(Gone.prototype))',
    'Object.assign(Base.prototype, Gone.prototype)',
    'give(new Proxy(new Gone(), {}))',
    'function wrap<T>(it: T) { give(it) } wrap(new Gone())',
    'function go() { give(make()); function make() { return new Gone() } } go()',
    'type Part = { it: Gone }; function go(part: Part) { give(part) } go(host)',
    'module.exports.make = () => new Gone()',
    'class Box { all = new Set(); add(it: any) { this.all.add(it) } go() { for (const it of this.all) give(it) } } const box = new Box(); box.add(new Gone()); box.go()',
  ])('leaves by %s', async (code) => expect(await script(code)).toEqual(LEAVES));

  it.each([
    'console.log(new Gone(), JSON.stringify(new Gone()))',
    'const all = [new Gone()]; all.push(new Gone()); give(all.length, all.map((it) => it.run()))',
    'const gone = new Gone(); give(gone.run.bind(gone), () => gone.run())',
    'function use(it: Gone, other: any) { it.run(); give(other) } use(new Gone(), 1)',
    'function keep(it: any) { return [it] } keep(new Gone()); function pass(it: any) { give(it) } pass(1)',
    'class Box { part = new Gone(); run() {} } const box = new Box(); box.part = new Gone(); new Proxy({}, box)',
  ])('stays after %s', async (code) => expect(await script(code)).toEqual(STAYS));

  it('leaves by an attribute of an outside component, and not by one of its own', async () => {
    const code =
      'const Own = ({ it }: { it: Kept }) => <p />; give(<Widget it={new Gone()} />, <Own it={new Kept()} />)';
    expect(await script(code, 'main.tsx')).toEqual(LEAVES);
  });

  it('has its getters read by a serialiser, and those of its parts', async () => {
    const code = `class Part { get size() { return 1 } spare() {} } class Box { part = new Part() } JSON.stringify(new Box());`;
    expect(await dead({ 'package.json': '{ "private": true, "main": "a.ts" }', 'a.ts': code })).toEqual([
      'a.ts Part.size (medium)',
      'a.ts Part.spare',
    ]);
  });

  it('keeps `private` from neither an unknown decorator nor an unknown base, but `#name` from both', async () => {
    const code = `import { mark, Base } from 'outside';
      @mark class A { private soft() {} #hard() {} } class B extends Base { private soft() {} } new B();`;
    expect(await dead({ 'package.json': '{ "private": true, "main": "a.ts" }', 'a.ts': code })).toEqual([
      'a.ts A.#hard',
      'a.ts A.soft (medium)',
      'a.ts B.soft (medium)',
    ]);
  });
});

describe('Python', () => {
  it.each([
    'give(handler=Gone())',
    'give(Gone(), *host.rest)',
    'def a(it): b(it)\ndef b(it): give(it)\na(Gone())',
    'def make() -> Any: return Gone()\ngive(make())',
    'def make(): yield Gone()\ngive(make())',
    'class Box:\n  def __init__(self, it): self.it = it\ngive(Box(Gone()))',
    'class Box:\n  def __init__(self): self.it: Any = Gone()\n  def go(self): give(self.it)\nBox().go()',
    'class Box:\n  it: Any\ngive(Box(it=Gone()).it)',
    'class Box:\n  def __init__(self): self.it = Gone()\ndef go(box): give(box.it)\ngo(Box())',
    'ALL = {}\ndef add(): ALL["a"] = Gone()\nadd()\ngive(ALL)',
    'ALL = []\ndef add(it): ALL.append(it)\nadd(Gone())\nfor it in ALL: give(it)',
    'host.hooks["a"] = Gone()',
    'host.hook_object = Gone()',
    'setattr(host, "a", Gone())',
    'print(1, file=Gone())',
    '@mark\ndef make(): return Gone()',
    'def go(**options): give(**options)\ngo(it=Gone())',
    'def go(*rest): give(*rest)\ngo(Gone())',
    "def go():\n  options = {}\n  options['it'] = Gone()\n  give(**options)\ngo()",
    'def go():\n  all = []\n  all += [Gone()]\n  give(all)\ngo()',
    'give([1] + [Gone()])',
    "give({**host.rest, 'a': Gone()})",
    'give(dict(it=Gone()))',
    'import functools\ngive(functools.partial(Gone, 1))',
    'IT = None\ndef keep(it):\n  global IT\n  IT = it\nkeep(Gone())\ngive(IT)',
    'def go(it=Gone()): give(it)\ngo()',
    'class Box(Base):\n  part_class = Gone',
    'class Box(Base):\n  class Meta:\n    model = Gone',
    'class Box(Base):\n  def make(self): return Gone()',
    'class Box(Base):\n  def __init__(self): super().__init__(Gone())',
    'class Sub(Gone):\n  @classmethod\n  def go(cls): give(cls())\nSub.go()',
    'class Sub(Gone, metaclass=Base): pass\nSub()',
    'def go(it): give(it)\nlist(map(go, [Gone()]))',
    'import threading\ndef go(it): give(it)\nthreading.Thread(target=go, args=(Gone(),))',
    'host.a, host.b = Gone(), 1',
    'def register(cls): give(cls)\n@register\nclass Sub(Gone): pass',
    'raise Gone()',
  ])('leaves by %s', async (code) => expect(await python(code)).toEqual(LEAVES));

  it.each([
    'print(Gone(), json.dumps(Gone()), sorted([Gone()]))',
    'class Box:\n  def __init__(self, it): self.it = it\n  def go(self, text): give(text)\nBox(Gone()).go("a")',
    'class Sub(Gone):\n  def __enter__(self): return self\nwith Sub() as it: it.run()',
  ])('stays after %s', async (code) => expect(await python(code)).toEqual(STAYS));

  it('does not report the methods of a wrapper that is handed to a callback', async () => {
    const code = `import sys, outside
class Line:\n  def __init__(self, it): self.it = it\n  def send(self): self.it.send()\n  def peer(self): self.it.peer()
line = Line(sys.stdout)\nline.send()\noutside.handler()(line)`;
    expect(await dead({ 'main.py': code })).toEqual([]);
  });
});

describe('Java', () => {
  it.each([
    ['Host.give(new Gone());'],
    ['Host.give(Gone.class);'],
    ['Host.give(Arrays.asList(new Gone()));'],
    ['Host.give(new Object[] { new Gone() });'],
    ['Host.give((Object) new Gone());'],
    ['Host.current = new Gone();'],
    ['Object it = new Gone(); Host.give(it);'],
    ['List<Object> all = new ArrayList<>(); all.add(new Gone()); Host.give(all);'],
    ['Vector<Gone> all = new Vector<>(); Host.give(all.get(0));'],
    ['Table<Gone> table = Host.table();'],
    ['pass(new Gone());', 'static void pass(Object it) { Host.give(it); }'],
    ['pass(new Gone());', 'static <T> void pass(T it) { Host.give(it); }'],
    ['Host.give(make());', 'static Object make() { return new Gone(); }'],
    ['held = new Gone(); Host.give(held);', 'static Object held;'],
    ['Host.give(new Main());', 'public Gone getPart() { return null; }'],
    ['', '@Mark Gone make() { return null; }'],
    ['', '@Mark static class Sub extends Gone {}'],
    ['', '@Mark interface Mapper { String map(Gone it); }'],
    ['Host.give(() -> new Gone());'],
    ['Host.give(Gone::new);'],
    ['Host.give(new Gone().getClass());'],
    ['List.of(new Gone()).forEach(Host::give);'],
    ['Host.on((it) -> it.give(new Gone()));'],
    ['Host.table().rows().add(new Gone());'],
    ['new Host(new Gone());'],
    ['org.outside.Other.give(new Gone());'],
    ['Map<String, Object> all = new HashMap<>(); all.put("a", new Gone()); Host.give(all);'],
    ['Object[] all = new Object[1]; all[0] = new Gone(); Host.give(all);'],
    ['pass(1, new Gone());', 'static void pass(Object... all) { Host.give(all); }'],
    ['new Sub().go();', 'static class Sub extends Host { void go() { give(new Gone()); } }'],
    ['new Sub();', 'static class Sub extends Host { Sub() { super(new Gone()); } }'],
    ['new Sub();', 'static class Sub extends Host { @Override Object make() { return new Gone(); } }'],
    ['Host.give(new Box(new Gone()));', 'record Box(Gone part) {}'],
    ['', '@Mark(using = Gone.class) int size;'],
  ])('leaves by %s', async (body, rest) => expect(await java(body, rest)).toEqual(LEAVES));

  it.each([
    ['System.out.println(new Gone()); new Vector<Gone>().add(new Gone()); Objects.hash(new Gone());'],
    ['Host.give("a" + new Gone(), 1);'],
    ['Host.give(new Main());', 'private Gone part = new Gone();'],
    ['pass(new Gone(), "a");', 'static void pass(Object it, String text) { Host.give(text); }'],
  ])('stays after %s', async (body, rest) => expect(await java(body, rest)).toEqual(STAYS));

  it.each([
    ['config/checkstyle.xml', 'a.Gone', STAYS],
    ['src/main/resources/I18N_de.properties', 'state = Gone', STAYS],
    ['src/main/resources/page.html', '<p>Gone</p>', STAYS],
    ['src/main/resources/page.html', '<p data-bean="a.Gone">', LEAVES],
    ['src/main/resources/host.properties', 'handler = Gone', LEAVES],
  ])('is named by %s with %s only if that could build it', async (path, text, expected) =>
    expect(await java('', '', { [path]: text })).toEqual(expected),
  );

  it('may be called by whatever reads a resource that names it, except in private', async () => {
    const files = {
      'pom.xml': POM,
      'src/main/resources/parts.list': 'part a.Crane',
      'src/main/java/a/Main.java': 'package a; class Main { public static void main(String[] args) {} }',
      'src/main/java/a/Crane.java': 'package a; public class Crane { public void tick() {} private void old() {} }',
    };
    expect(await dead(files)).toEqual([
      'src/main/java/a/Crane.java Crane.old',
      'src/main/java/a/Crane.java Crane.tick (medium)',
    ]);
  });
});

describe('Kotlin', () => {
  it.each([
    ['Host.give(Gone::class.java)'],
    ['Host.give(listOf(Gone()))'],
    ['Host.read<Gone>()'],
    ['Host.current = Gone()'],
    ['val it: Any = Gone()\n Host.give(it)'],
    ['Host.give(Gone() as Any)'],
    ['Gone().apply { Host.give(this) }'],
    ['Host.give(make())', 'fun make(): Any = Gone()'],
    ['Host.give(Box(Gone()).part)', 'class Box(val part: Any)'],
    ['Box()', 'class Box : Base() {\n val part = Gone()\n}'],
    ['Host.give { Gone() }'],
    ['Host.build { add(Gone()) }'],
    ['Gone().also(Host::give)'],
    ['Host.all += Gone()'],
    ['Host.all[1] = Gone()'],
    ['Host.give(mapOf(1 to Gone()))'],
    ['Gone().publish()', 'fun Any.publish() = Host.give(this)'],
    ['Gone().outsideExtension()'],
    ['Host.give(Box)', 'object Box {\n val part by lazy { Gone() }\n}'],
    ['Host.give(::Gone)'],
    ['', '@Host(Gone::class)\nfun marked() {}'],
  ])('leaves by %s', async (body, rest) => expect(await kotlin(body, rest)).toEqual(LEAVES));

  it('stays in the standard library', async () =>
    expect(await kotlin('println(listOf(Gone()).map { it.go() })')).toEqual(STAYS));
});

it('follows a value through any number of untyped functions, and a type through any number of fields', async () => {
  const lines = (line) => Array.from({ length: 3000 }, (_, at) => line(at)).join('\n');
  const passed = `${lines((at) => `function f${at}(it: any) { f${at + 1}(it) }`)} function f3000(it: any) { give(it) }`;
  expect(await script(`${passed} f0(new Gone())`)).toEqual(LEAVES);
  const held = `${lines((at) => `class C${at} { part: C${at + 1} }`)} class C3000 { part: Gone }`;
  expect(await script(`${held} give(new C0())`)).toEqual(LEAVES);
});

it('doubts what a member that may be called uses, though only that is asked about', async () => {
  const root = tempFolder({
    'package.json': '{ "private": true, "main": "main.ts" }',
    'main.ts': `import { used, helper } from './helpers.ts';
      class Gone { run() {} hook() { helper(); } }
      const gone = new Gone(); gone.run(); used(); window.gone = gone;`,
    'helpers.ts': 'export function used() {}\nexport function helper() {}\nexport function spare() {}\n',
  });
  const { dead_code } = await scanRepo(root, { paths: ['helpers.ts'] });
  expect(dead_code.map((it) => `${it.symbol} ${it.confidence}`)).toEqual(['spare high', 'helper medium']);
  expect(dead_code[1].reason).toContain('for hook, main.ts hands Gone to outside code');
  expect((await scanRepo(root)).dead_code).toEqual(expect.arrayContaining(dead_code));
});
