import { expect, test } from 'vitest';
import { dead } from '../check.ts';
import { deadIn, MANIFEST, needs } from './kit.ts';

const ITEMS = 'struct Other; impl Other { fn spare(&self) {} } fn main() { Other; }';

test.each([
  '#[derive(weave::Actor)] struct A;',
  'use weave::Actor; #[derive(Actor)] struct A;',
  'use weave::prelude::*; #[actor] struct A;',
  '#[macro_use] extern crate weave; #[derive(Actor)] struct A;',
  'mod prelude { pub use weave::Actor; } use prelude::*; #[derive(Actor)] struct A;',
  'struct A; #[weave::actor] impl A {} fn _f() { A; }',
  'struct A; mod m { weave::register!(crate::A); }',
  'struct A; impl A { weave::hooks!(); } fn _f() { A; }',
])("an unknown macro may call its type's methods: %s", async (source) => {
  expect(await deadIn(`${source} impl A { fn on_start(&self) {} } ${ITEMS}`, needs('weave'))).toEqual([
    'A.on_start (medium)',
    'Other.spare',
  ]);
});

test('an unknown macro among items may use them, or declare modules, until reforge.toml accounts for it', async () => {
  const source = 'mod plugin { weave::export!(); fn on_load() {} } fn old() {} fn main() {}';
  const more = `${needs('weave')}-- src/page.rs --\nfn render() {}\n`;
  expect(await deadIn(source, more)).toEqual([
    'old',
    'plugin.on_load (medium)',
    'src/page.rs render (medium)',
    'file src/page.rs (medium)',
  ]);
  const declared = await deadIn(source, `${more}-- reforge.toml --\n[[frameworks]]\nname = "weave"`);
  expect(declared).toEqual(['old', 'plugin.on_load', 'src/page.rs render', 'file src/page.rs']);
});

test('a familiar derive is not taken for that of an unknown crate whose macros are all in scope', async () => {
  const source = `#[macro_use] extern crate weave; #[macro_use] extern crate serde;
#[derive(Serialize)] #[serde(transparent)] struct A; impl A { fn old(&self) {} } fn main() { A; }`;
  expect(await deadIn(source, needs('weave', 'serde'))).toEqual(['A.old']);
});

test.each([
  '#[derive(weave::Config)] struct A;',
  '#[weave::task] fn go() {}',
  'macro_rules! wrap { () => { weave::export!(); } } wrap!();',
])('an unknown macro may call a function beside it: %s', async (source) => {
  const findings = await deadIn(`mod m { ${source} fn on_load() {} } fn old() {} fn main() {}`, needs('weave'));
  expect(findings).toEqual(['m.on_load (medium)', 'old']);
});

test('a program without main is hosted', async () => {
  expect(await deadIn('fn handle() {}')).toEqual(['handle (medium)']);
});

test.each([
  ['cc', 'hook'],
  ['weave-build', 'hook (medium)'],
  ['syn', 'hook (medium)'],
])('a build script that uses %s leaves %s', async (crate, expected) => {
  const script = `-- build.rs --\nfn main() { ${crate.replace('-', '_')}::run() }`;
  const source = 'include!(concat!(env!("OUT_DIR"), "/x.rs")); fn hook() {} fn main() {}';
  expect(await deadIn(source, `[build-dependencies]\n${crate} = "1"\n${script}`)).toEqual([expected]);
});

test("an unknown tool may bind a library's public items, and no others", async () => {
  const files = '-- src/main.rs --\npub fn a() {} fn main() {}\n-- src/lib.rs --\npub fn b() {} fn c() {}\n';
  expect(await dead(`${MANIFEST}publish = false\n[package.metadata.weave]\nlanguage = "lua"\n${files}`)).toEqual([
    'src/lib.rs b (medium)',
    'src/lib.rs c',
    'src/main.rs a',
  ]);
});

test.each([
  ['a string', '#[derive(serde::Deserialize)] struct _A { #[serde(with = "::helper::span")] a: u8 }'],
  ["a macro's body", 'macro_rules! _m { () => { struct A { #[serde(with = "helper")] a: u8 } } } use serde;'],
  [
    "a macro's argument",
    'macro_rules! m { ($i:item) => {} } m!(struct A { #[serde(with = "helper")] a: u8 }); use serde;',
  ],
  ['a type in a string', '#[derive(serde::Deserialize)] struct _A { #[serde(from = "Vec<helper::Span>")] a: u8 }'],
])('a crate is in use if an attribute names it in %s', async (_, source) => {
  expect(await deadIn(`${source} fn main() {}`, needs('serde', 'helper', 'itoa'))).toEqual(['dependency itoa']);
});

test("a crate may be needed by a macro's output", async () => {
  const source = '#[derive(weave_derive::Actor)] struct A; fn main() {}';
  expect(await deadIn(source, needs('weave-derive', 'weave', 'itoa'))).toEqual(['dependency itoa (medium)']);
});
