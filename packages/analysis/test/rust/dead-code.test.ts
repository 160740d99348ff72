import { expect, test } from 'vitest';
import { dead } from '../check.ts';
import { deadIn, MANIFEST } from './kit.ts';

test('each kind of item is found, with chains and namesakes', async () => {
  expect(
    await deadIn(`
struct Live; struct Twin;
impl Live { fn run(&self) {} fn idle(&self) {} }
impl Twin { fn run(&self) {} }
#[derive(Debug, serde::Serialize)] struct Unused; impl Unused { fn new() -> Self { Unused } }
enum Mode { A } trait Speak {} type Id = u8; const LIMIT: u8 = 1; static NAME: &str = "main";
macro_rules! shout { () => { ping() } }
fn ping() { pong() } fn pong() { ping() }
mod inner { pub fn spare() {} }
lazy_static! { static ref TABLE: u8 = 1; }
fn main() { Live.run(); Twin; }`),
  ).toEqual([
    'Id',
    'LIMIT',
    'Live.idle',
    'Mode',
    'NAME',
    'Speak',
    'TABLE',
    'Twin.run',
    'Unused',
    'inner.spare',
    'ping',
    'pong',
    'shout',
  ]);
});

test.each([
  [
    'tests',
    'fn a() {} fn b() {} #[test] fn t() { a() } #[cfg(test)] mod checks { #[tokio::test] async fn t() { super::b() } }',
  ],
  [
    'the linker',
    '#[unsafe(no_mangle)] extern "C" fn a() {} #[used] static B: u8 = 0; #[cfg_attr(unix, export_name = "c")] fn c() {}',
  ],
  ['an attribute macro', '#[get("/")] fn a() {} #[tauri::command] fn b() {} #[derive(Component)] struct C;'],
  ['an attribute on an impl', '#[pyclass] struct A; #[pymethods] impl A { fn len(&self) {} }'],
  ['a bridge', '#[cxx::bridge] mod ffi { extern "Rust" { fn a(); } } fn a() {}'],
  ['a leading underscore', 'fn _a() { b() } fn b() {}'],
  [
    "serde's strings",
    `#[derive(Deserialize)] struct _A { #[serde(default = "port", with = "hex")] a: u8, #[serde(skip_serializing_if = "B::is_off")] b: B }
     struct B; impl B { fn is_off(&self) {} } fn port() {} mod hex { pub fn serialize() {} pub fn deserialize() {} }`,
  ],
  [
    "a derive's expressions",
    '#[derive(Parser)] struct _A { #[arg(value_parser = size, default_value_t = MAX)] a: u8 } fn size() {} const MAX: u8 = 1;',
  ],
  [
    'format strings and patterns',
    'const A: u8 = 1; const W: usize = 1; const C: u8 = 1; fn _f() { println!("{A:W$}"); match 1 { C => {} } }',
  ],
  [
    "a macro's body",
    'macro_rules! m { ($x:expr) => { $crate::a(); $x.b(); c() } } fn a() {} struct S; impl S { fn b(&self) {} } mod n { fn c() {} fn _f() { m!(super::S) } }',
  ],
  ['an interpolation', 'const A: u8 = 1; fn _f() { quote! { #A } }'],
  [
    'impls for outside types',
    'trait Ext { fn a(&self) {} fn b(&self) { c() } } impl Ext for u8 { fn a(&self) {} } fn c() {} impl From<S> for String { fn from(_: S) -> Self { d() } } struct S; fn d() {} fn _f(n: u8) { n.b() }',
  ],
  [
    'each side of a cfg',
    'struct A; struct B; impl A { fn go(&self) {} } impl B { fn go(&self) {} } fn _f() { #[cfg(unix)] let x = A; #[cfg(windows)] let x = B; x.go() }',
  ],
  [
    'either of two types that a cfg chooses between',
    `mod on { pub struct A; impl A { pub fn new() -> Result<Option<Self>, ()> {} pub fn go(&self) {} } }
     mod off { pub struct A; impl A { pub fn new() -> Result<Option<Self>, ()> {} pub fn go(&self) {} } }
     #[cfg(unix)] use on::A; #[cfg(not(unix))] use off::A;
     fn _f() { A::new()?.as_ref().map(|a| a.clone().go()); }`,
  ],
  ['an item inside a body', 'fn a() {} fn _f(a: u8) { fn inner() { a() } }'],
])('nothing is dead that is used by %s', async (_, source) => {
  expect(await deadIn(`${source}\nfn main() {}`)).toEqual([]);
});

test('a library offers what its users can name or be handed', async () => {
  expect(
    await dead(`${MANIFEST}
-- src/lib.rs --
mod hidden;
pub mod open { pub fn a() {} pub(crate) fn b() {} }
pub use hidden::{make, Named as Renamed};
declare!(Generated);
impl Generated { pub fn c(&self) {} }
-- src/hidden.rs --
pub struct Named; impl Named { pub fn d(&self) {} fn e(&self) {} }
pub struct Handed; impl Handed { pub fn f(&self) {} }
pub fn make() -> other::Wrapper<Handed> {}
pub fn unreachable() {}
#[macro_export] macro_rules! exported { () => {} }
`),
  ).toEqual(['src/hidden.rs Named.e', 'src/hidden.rs unreachable', 'src/lib.rs open.b']);
});

test('an unpublished library is used only by its programs, scripts, examples, benches and doc tests', async () => {
  expect(
    await dead(`${MANIFEST}publish = false
[[bin]]
name = "tool"
path = "tool/start.rs"
-- src/lib.rs --
pub fn a() {} pub fn b() {} pub fn c() {} pub fn d() {} pub fn e() {} pub fn spare() {}
/// \`\`\`
/// app::e();
/// \`\`\`
/// \`\`\`text
/// spare
/// \`\`\`
pub fn main() {}
-- src/main.rs --
use app::main;
-- src/bin/extra/main.rs --
fn main() { app::a() }
-- tool/start.rs --
fn main() { app::b() }
-- examples/demo.rs --
fn main() { app::c() }
-- benches/speed.rs --
fn run() { app::d() }
criterion_main!(run);
-- build.rs --
fn main() {}
-- tests/ui/fails.rs --
struct Unsendable;
`),
  ).toEqual(['src/lib.rs spare']);
});

test('procedural macros are entry points', async () => {
  const source = '#[proc_macro_derive(A)] fn derive() { expand() } fn expand() {} fn spare() {}';
  expect(await dead(`${MANIFEST}[lib]\nproc-macro = true\n-- src/lib.rs --\n${source}\n`)).toEqual([
    'src/lib.rs spare',
  ]);
});

test('a file that no module declares is unused, unless a macro is given its name', async () => {
  expect(
    await deadIn(
      'modules!(listed); fn main() { listed::a() }',
      '-- src/listed.rs --\npub fn a() {}\n-- src/old.rs --\npub fn b() {}',
    ),
  ).toEqual(['src/old.rs b', 'file src/old.rs']);
});

test('code that is not seen keeps what it may use from high', async () => {
  const script = '-- build.rs --\nfn main() { write("crate::a();"); }';
  expect(await deadIn('include!(concat!(env!("OUT_DIR"), "/x.rs")); fn a() {} fn b() {} fn main() {}', script)).toEqual(
    ['a (medium)', 'b'],
  );
  expect(await deadIn('mod missing; fn a() {} fn main() {}')).toEqual(['a (medium)']);
  const template = '[dependencies]\naskama = "1"\n-- templates/page.html --\n{{ self.title() }}';
  expect(
    await deadIn(
      '#[derive(askama::Template)] struct Page; impl Page { fn title(&self) {} fn b(&self) {} } fn main() {}',
      template,
    ),
  ).toEqual(['Page.b']);
});

test('a dependency is used if a path, an attribute, a doc test, a feature or a macro needs it', async () => {
  const manifest = `[dependencies]
by-path = "1"
by-derive = "1"
by-macro = "1"
by-feature = "1"
tiny-bip39 = "1"
num-derive = "1"
num-traits = "1"
url = "1"
openssl = { version = "1", features = ["vendored"] }
[dev-dependencies]
by-doc = "1"
[features]
extra = ["by-feature/extra"]`;
  const source = `
/// \`\`\`
/// by_doc::check();
/// \`\`\`
#[derive(by_derive::A, num_derive::FromPrimitive)] struct A;
fn main() { let url = by_path::get(bip39::Seed); println!("{}", ::by_macro::get(url)); }`;
  expect(await deadIn(source, manifest)).toEqual(['dependency openssl (medium)', 'dependency url (medium)']);
});

test('what only tests use is a low finding, and the tests are none', async () => {
  const source =
    'fn a() {} #[test] fn t() { a() } #[cfg(test)] mod checks { fn help() {} #[test] fn t() { help() } } fn main() {}';
  expect(await dead(`${MANIFEST}-- src/main.rs --\n${source}\n`, { minConfidence: 'low' })).toEqual([
    'src/main.rs a (low)',
  ]);
});
