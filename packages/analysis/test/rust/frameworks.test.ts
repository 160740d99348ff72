import { expect, test } from 'vitest';
import { dead } from '../check.ts';
import { deadIn, MANIFEST, needs } from './kit.ts';

test.each([
  [
    'tauri',
    '#[derive(tauri::Asset)] struct A; #[tauri::command] fn greet() {} fn main() { tauri::generate_context!(); }',
  ],
  [
    'wasm-bindgen',
    'use wasm_bindgen::prelude::*; #[wasm_bindgen] struct A; #[wasm_bindgen(start)] fn go() {} fn main() {}',
  ],
  ['pyo3', 'use pyo3::prelude::*; #[pyclass] struct A; #[pymethods] impl A { fn len(&self) {} } fn main() {}'],
  ['bevy', 'use bevy::prelude::*; #[derive(Component, Reflect)] struct A; fn main() {}'],
  [
    'diesel',
    '#[derive(diesel::Associations)] struct A; diesel::table! { users (id) { id -> Integer } } fn main() { A; }',
  ],
  ['slint', 'slint::include_modules!(); struct A; fn main() { A; }'],
  ['uniffi', 'uniffi::setup_scaffolding!(); #[derive(uniffi::Object)] struct A; fn main() {}'],
])('the macros of %s use no method that they are not given', async (crate, source) => {
  expect(await deadIn(`${source} impl A { fn old(&self) {} }`, needs(crate, 'itoa'))).toEqual([
    'A.old',
    'dependency itoa',
  ]);
});

test('a Bevy component that nothing spawns or queries is dead', async () => {
  expect(await deadIn('#[derive(bevy::Component)] struct Old; fn main() {}', needs('bevy'))).toEqual(['Old']);
});

test.each([
  ['askama', '#[derive(askama::Template)] struct Page;', 'templates/page.html'],
  ['sailfish', '#[derive(sailfish::TemplateOnce)] struct Page;', 'templates/page.stpl'],
  ['lalrpop-util', 'mod grammar { lalrpop_util::lalrpop_mod!(calc); }', 'src/calc.lalrpop'],
  ['lrpar', 'lrpar::lrpar_mod!("calc.y");', 'src/calc.y'],
  ['uniffi', 'uniffi::include_scaffolding!("app");', 'src/app.udl'],
])('%s uses what its input names', async (crate, source, path) => {
  const more = `${needs(crate)}-- ${path} --\nshout(1)`;
  expect(await deadIn(`${source} fn shout() {} fn old() {} fn main() {}`, more)).toEqual(['old']);
});

test('Ructe uses what a template names', async () => {
  const more = `[build-dependencies]\nructe = "1"\n-- build.rs --\nfn main() { ructe::go() }\n-- templates/a.rs.html --\n@shout()`;
  const source = 'include!(concat!(env!("OUT_DIR"), "/templates.rs")); fn shout() {} fn old() {} fn main() {}';
  expect(await deadIn(source, more)).toEqual(['old']);
});

test('flutter_rust_bridge binds the public items of its input', async () => {
  const fixture = `${MANIFEST}publish = false\n[lib]\ncrate-type = ["cdylib", "lib"]\n${needs('flutter_rust_bridge')}
-- flutter_rust_bridge.yaml --
rust_input: crate::api
-- src/main.rs --
fn main() { flutter_rust_bridge::setup() }
-- src/lib.rs --
pub mod api; pub mod util;
-- src/api.rs --
pub fn greet() {}
-- src/util.rs --
pub fn old() {}
`;
  expect(await dead(fixture)).toEqual(['src/util.rs old']);
});
