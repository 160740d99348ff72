import { tempFolder } from '@reforge/testkit';
import { describe, expect, test } from 'vitest';
import { planRename } from '../../src/index.ts';
import { each } from './check.ts';

describe('JavaScript', () => {
  each('main.js', 'class User { email = "a" }\nfunction deploy() {}', [
    ['a field that is serialised', 'User.email', '⚑JSON.stringify({ all: [{ ...new User() }] })'],
    [
      'through helpers',
      'User.email',
      'const save = (x) => write(x)\n⚑const write = (y) => JSON.stringify(y)\nsave([new User()])',
    ],
    [
      'through a store',
      'User.email',
      'class Store { items = []; add(x) { this.items.push(x) }\n⚑dump() { return JSON.stringify(this.items) } }\nnew Store().add(new User())',
    ],
    [
      'through a wrapper',
      'User.email',
      'class Page { constructor(rows) { this.rows = rows } }\nconst make = () => new Page([new User()])\n⚑const send = () => JSON.stringify(make())',
    ],
    [
      'through a generator',
      'User.email',
      'function* all() { yield new User() }\n⚑const send = () => JSON.stringify([...all()])',
    ],
    ['read by a callback', 'User.email', '⚑const show = (it) => it.email\nconst run = () => [new User()].map(show)'],
    ['a serialiser as a callback', 'User.email', '⚑const run = () => [new User()].map(JSON.stringify)'],
    ['a stand-in with a quoted key', 'User.email', '⚑const all = [new User(), { "email": 1 }]'],
    ['printed', 'User.email', '⚑console.log(new User())'],
    ['listed', 'User.email', '⚑for (const key in new User()) count(key)'],
    ['given to a dependency', 'User.email', 'import { insert } from "db"\n⚑insert(new User())'],
    ['read by a string', 'User.email', 'const get = (o, key) => o[key]\n⚑const KEY = "email"\n⚑get(new User(), KEY)'],
    [
      'read after it escaped',
      'User.email',
      '⚑function show(it) { return it.email }\nfunction fail() { throw new User() }',
    ],
    ['other data is serialised', 'User.email', 'console.log(new User().email, JSON.stringify({ a: 1 }))'],
    [
      'a namesake far away',
      'User.email',
      'function a() { return new User().email }\nfunction b(row) { return { email: row.email } }',
    ],
    ['a function that is registered', 'deploy', '⚑const register = (f) => table.set(f.name, f)\nregister(deploy)'],
    ['a function that is only called back', 'deploy', 'users.map(deploy).map((it) => it.length)'],
    ['a name in a message', 'deploy', 'throw new Error("deploy failed")'],
    ['code in a string', 'deploy', '⚑eval("deploy()")'],
    [
      'the name of a class',
      'Cart',
      '⚑class Base { kind() { return this.constructor.name } }\nclass Cart extends Base {}',
    ],
    ["another class's name", 'User', 'class Cart {}\nlog(Cart.name, new Cart().constructor.name, new User().name)'],
    [
      'a prop',
      'tone',
      '-- Card.svelte --\n<script>export let tone</script>\n-- App.svelte --\n<script>import Card from "./Card.svelte"</script>\n⚑<Card tone="a" />',
    ],
    [
      'behind a mixin',
      'User.email',
      'const mix = (base) => class extends base {}\nclass Admin extends mix(User) {}\n⚑const run = () => new Admin().email',
    ],
    ['a method for outside code', 'Trap.get', 'class Trap { get() {} }\n⚑new Proxy({}, new Trap())'],
  ]);
  each(
    'main.js',
    '',
    [['a new name that the runtime calls', 'A.view', '⚑class A { view() {} }\nnew A().view()']],
    'toJSON',
  );
});

describe('TypeScript', () => {
  each('main.ts', 'interface Trip { miles: number; who: string }', [
    ['parsed data', 'Trip.miles', '⚑const trip: Trip = JSON.parse(text)'],
    ['parsed data as an argument', 'Trip.miles', 'function show(trip: Trip) {}\n⚑show(JSON.parse(text))'],
    [
      'a type that may lack it',
      'Trip.miles',
      '⚑function show(it: { miles?: number }) {}\nconst go = (trip: Trip) => show(trip)',
    ],
    [
      "a dependency's generic type",
      'Trip.miles',
      'import { Stream } from "rx"\ndeclare function load(): Stream<Trip>\n⚑const show = () => load().each((it) => it.miles)',
    ],
    ['a type argument', 'Trip.miles', 'import http from "http"\n⚑http.get<Trip[]>(url)'],
    ['a column', 'Row.total', 'class Row {\n⚑@Column() total = 0 }'],
    [
      'an injected field',
      'Shop.prices',
      '@Injectable() class Shop { @Inject() prices: Map<string, number> }\nModule({ providers: [Shop] })',
    ],
    ['the body of a route', 'Trip.miles', 'class Api {\n⚑@Post() add(@Body() trip: Trip) {} }'],
    ['a table', 'Row', '⚑@Entity() class Row {}'],
    ['a table with a name', 'Row', '@Entity({ name: "rows" }) class Row {}'],
    ['the keys of an enum', 'Colour.Red', 'enum Colour { Red = "Red" }\n⚑Object.keys(Colour)'],
    ['the value of an enum', 'Colour.Red', 'enum Colour { Red = "Red" }\nJSON.stringify([Colour.Red])'],
  ]);
});

describe('Python', () => {
  const head =
    'import click, dataclasses, enum, pydantic\n@dataclasses.dataclass\nclass P:\n    name: str\nclass C(enum.Enum):\n    RED = 1';
  each('main.py', head, [
    ['a format', 'P.name', '⚑"{p.name}".format(p=P(1))'],
    ['a mapping', 'P.name', '⚑"%(name)s" % P(1).__dict__'],
    ['asdict', 'P.name', '⚑dataclasses.asdict(P(1))'],
    ['unpacked data', 'P.name', '⚑P(**row)'],
    ['a repr', 'P', '⚑text = f"{P(1)}"'],
    [
      'keys of other data',
      'P.name',
      'row = {"name": 1}\nprint(P(1).name, row["name"], row.get("name"), "{name}".format(name=2))',
    ],
    ['a model', 'M.total', 'class M(pydantic.BaseModel):\n⚑    total: int'],
    ["an enum's names", 'C.RED', 'for it in C:\n⚑    show(it.name)'],
    ['an enum by name', 'C.RED', '⚑C[text]'],
    ["an enum's values", 'C.RED', 'print(C.RED.value)'],
    ['a command', 'deploy', '@click.command()\n⚑def deploy(): ...'],
    ['a command with a name', 'deploy', '@click.command("go")\ndef deploy(): ...'],
    [
      'a registry',
      'deploy',
      'def command():\n    def add(f):\n⚑        table[f.__name__] = f\n    return add\n@command()\ndef deploy(): ...',
    ],
    ['a plain decorator', 'deploy', 'def twice(f):\n    return lambda: f() * 2\n@twice\ndef deploy(): ...'],
    ['an echo', 'deploy', 'def deploy(): ...\n⚑text = f"{deploy()=}"'],
    [
      'a caught error',
      'Oops',
      'class Oops(Exception): ...\ndef run(f):\n    try: f()\n⚑    except Exception as e: log(type(e).__name__)',
    ],
    [
      'a module that is loaded by its path',
      'match',
      'def load(path):\n    module = load_source("rule", path)\n⚑    return module.match\n-- rules/a.py --\ndef match(): ...',
    ],
    ['an endpoint', 'index', '@app.route("/")\ndef index(): ...\n⚑url_for("index")'],
    [
      'a loaded module that stays put',
      'total',
      'def run():\n    m = import_module("shop")\n    return getattr(m, "other")\n-- shop.py --\ndef total(): ...',
    ],
    [
      'a loaded module that is passed on',
      'total',
      'def run():\n⚑    m = import_module("shop")\n    return use(m)\n-- shop.py --\ndef total(): ...',
    ],
    ['a patch of several', 'deploy', 'def deploy(): ...\n⚑patch.multiple("main", deploy=None)'],
    ['a template', 'P.name', '-- templates/a.html --\n<p>name</p>\n⚑{{ p.name }}'],
  ]);
});

describe('Go', () => {
  const head =
    'package main\nimport ("encoding/json"; "fmt")\ntype U struct { Email string }\ntype T struct { Size int `json:"size"` }';
  each(
    'main.go',
    head,
    [
      ['encoded', 'U.Email', '⚑func send(v any) { json.Marshal(v) }\nfunc main() { send(map[string]any{"u": U{}}) }'],
      [
        'behind an interface',
        'U.Email',
        'type E interface { Kind() }\nfunc (U) Kind() {}\n⚑func send(e E) { json.Marshal(e) }',
      ],
      ['converted', 'U.Email', 'type V struct { Email string }\n⚑var v = V(U{})'],
      ['assigned to a struct without a name', 'U.Email', '⚑var v struct{ Email string } = U{}'],
      ['beside a struct of another shape', 'U.Email', 'var u, v = U{}, struct{ Email, Name string }{}'],
      ['tagged', 'T.Size', 'func main() { json.Marshal(T{}) }'],
      ['untagged among tagged', 'R.Count', 'type R struct {\nID int `json:"id"`\n⚑Count int\n}'],
      ['printed with its fields', 'U.Email', '⚑func main() { fmt.Printf("%+v", U{}) }'],
      ['printed without them', 'U.Email', 'func main() { fmt.Printf("%v Email", U{}) }'],
      ['a template', 'U.Email', '⚑const page = `{{.Email}}`'],
    ],
    'Fresh',
  );
  each('main.go', head, [['no longer exported', 'R.ID', 'type R struct {\n⚑ID int `json:"id"`\n}']]);
});

describe('Java and Kotlin', () => {
  each('Main.java', 'enum C { RED }\nclass P { int size; }', [
    ['an enum as text', 'C.RED', '⚑class Main { String show(C c) { return "c=" + c; } }'],
    ['an enum that is compared', 'C.RED', 'class Main { boolean is(C c) { return c == C.RED; } }'],
    ['Jackson', 'P.size', '⚑class Main { void send(P p) { mapper.writeValueAsString(p); } }'],
    ['a property with a name', 'R.total', 'class R { @JsonProperty("total") int total; }'],
    ['an entity', 'R.total', '@Entity class R {\n⚑private int total; }'],
    [
      'reflection',
      'P.size',
      '⚑class Main { void all(Object o) { o.getClass().getDeclaredFields(); }\nvoid run() { all(new P()); } }',
    ],
    ['a derived query', 'findByName', 'interface Rows extends JpaRepository<P, Long> {\n⚑P findByName(String name); }'],
    ["a class's name", 'P', '⚑class Main { String name = P.class.getSimpleName(); }'],
  ]);
  each('main.kt', '', [
    ['a serialisable class', 'R.total', '@Serializable class R(\n⚑val total: Int)'],
    ['a data class as text', 'R.total', 'data class R(val total: Int)\n⚑fun main() { println(R(1)) }'],
  ]);
});

describe('Rust', () => {
  each('Cargo.toml', '[package]\nname = "a"\n-- src/main.rs --', [
    ['serde', 'P.size', '#[derive(Serialize)]\nstruct P {\n⚑size: u8 }'],
    ['serde with a name', 'P.size', '#[derive(Serialize)]\nstruct P { #[serde(rename = "size")] size: u8 }'],
    ['Debug', 'P.size', '#[derive(Debug)]\nstruct P { size: u8 }\n⚑fn show(p: P) { println!("{p:?}") }'],
    [
      'Debug that is not used',
      'P.size',
      '#[derive(Debug)]\nstruct P { size: u8 }\nfn show(p: P) { println!("size {}", p.size) }',
    ],
    [
      'Debug in a generic function',
      'P.size',
      '#[derive(Debug)]\nstruct P { size: u8 }\n⚑fn text<T: Debug>(it: T) -> String { format!("{it:?}") }\nfn show(p: P) { println!("{}", text(p)) }',
    ],
    ['an exported symbol', 'start', '#[no_mangle]\n⚑pub extern "C" fn start() {}'],
  ]);
});

test('a long list is grouped and counted, with the most telling place first', async () => {
  const readers = Array.from({ length: 40 }, (_, at) => [
    `r${at}.js`,
    'export const read = (a) => [a.zipCode,\na.zipCode]',
  ]);
  const root = tempFolder({
    ...Object.fromEntries(readers),
    'z.js': 'class Place { zipCode = 1 }\nJSON.stringify(new Place())',
  });
  const plan = await planRename(root, { symbol: 'Place.zipCode', newName: 'postcode' });
  expect(plan.needs_review.map(({ file }) => file)).toEqual([
    'z.js',
    'r0.js',
    'r1.js',
    'r10.js',
    'r11.js',
    'r12.js',
    'r13.js',
  ]);
  expect(plan.needs_review[1].reason).toContain('also at line 2');
  expect(plan.needs_review.at(-1).reason).toContain('70 places in 35 files');
  expect(plan.needsReader).toBe(true);
});
