import { expect, test } from 'vitest';
import { FileFlag, parseText } from '../../src/internal.ts';
import { definitionsOf, flagNames, importsOf, referencesOf } from '../check.ts';

const parse = (text) => parseText({ dialect: 'rust', text });

test('each item is a definition, with its visibility and attributes', async () => {
  const facts = await parse(`pub const LIMIT: u8 = 1;
static COUNT: u8 = 0;
#[derive(Debug, Clone)]
pub(crate) struct Point { pub x: u8, y: u8 }
pub enum Shape { Dot, Line(u8) }
type Id = u8;
pub trait Area { fn area(&self) -> u8; fn double(&self) -> u8 { 2 } }
impl Area for Point { fn area(&self) -> u8 { 0 } }
impl Point { pub fn new() { fn r#inner() {} } }
macro_rules! shout { () => {} }
#[cfg(test)]
mod tests { #[test] fn works() {} }
// reforge-ignore
fn kept() {}`);
  expect(definitionsOf(facts)).toEqual([
    'public variable LIMIT',
    'private variable COUNT',
    'internal class Point @Debug @Clone',
    'public field Point.x',
    'private field Point.y',
    'public enum Shape',
    'public field Shape.Dot',
    'public field Shape.Line',
    'private type Id',
    'public interface Area',
    'public method Area.area Abstract',
    'public method Area.double',
    'private impl impl Area for Point',
    'public method impl Area for Point.area Override',
    'private impl impl Point',
    'public method impl Point.new Static',
    'private function impl Point.new.inner Local',
    'internal macro shout',
    'private module tests @cfg(test)',
    'private function tests.works @test',
    'private function kept Ignored',
  ]);
});

test('a definition spans its attributes, below its doc comment', async () => {
  const text = '/// Adds.\n#[inline]\npub fn add(a: u8) -> u8 { a }\n';
  const [{ start, end, signatureEnd, docStart, docEnd }] = (await parse(text)).definitions;
  expect([text.slice(docStart, docEnd).trim(), text.slice(start, signatureEnd), text.slice(signatureEnd, end)]).toEqual(
    ['/// Adds.', '#[inline]\npub fn add(a: u8) -> u8 ', '{ a }'],
  );
});

test('each leaf of a `use` is an import, and a public one stands for an export', async () => {
  const facts = await parse(`use std::fmt;
use crate::a::{self, b as c, d::*};
pub use super::e::F;
pub(crate) use g::H as _;
extern crate i as j;
mod k;
fn load() { use l::M; }`);
  expect(importsOf(facts)).toEqual([
    '-: runtime std fmt as fmt',
    '-: runtime crate::a as a',
    '-: runtime crate::a b as c',
    '-: runtime crate::a::d *',
    '-: public runtime super::e F as F',
    '-: internal runtime g H as _',
    '-: runtime extern i as j',
    'k: internal runtime mod k as k',
    'load: runtime l M as M',
  ]);
  expect(facts.exports).toEqual([]);
});

test('a reference has its use and its owner, and a local is none', async () => {
  const text = `use lib::Base;
#[derive(Parse)]
struct Cart { items: Vec<Item> }
impl Total for Cart {
    fn total(&mut self, tax: &Tax) -> money::Sum {
        let Rate { percent } = tax.rate();
        self.items = Item::all(percent, LIMIT);
        println!("{UNIT} {}", price(tax));
    }
}`;
  expect(referencesOf(await parse(text), text)).toEqual([
    '-: Import lib',
    '-: Import Base',
    'Cart: Decorator Parse',
    'Cart.items: Type Vec',
    'Cart.items: Type Item',
    'impl Total for Cart: Supertype Total',
    'impl Total for Cart: Type Cart',
    'impl Total for Cart.total: Type Tax',
    'impl Total for Cart.total: Qualifier money',
    'impl Total for Cart.total: Type Sum',
    'impl Total for Cart.total: Value Rate',
    'impl Total for Cart.total: Value percent',
    'impl Total for Cart.total: Call rate',
    'impl Total for Cart.total: Value items',
    'impl Total for Cart.total: Qualifier Item',
    'impl Total for Cart.total: Call all',
    'impl Total for Cart.total: Value LIMIT',
    'impl Total for Cart.total: Call println',
    'impl Total for Cart.total: Value UNIT',
    'impl Total for Cart.total: Call price',
  ]);
});

test('the items in a macro that only wraps them are read as items', async () => {
  const text = 'cfg_if! { if #[cfg(unix)] { use a::b; fn c() { b() } } else { fn d() { e() } } }';
  const facts = await parse(text);
  expect([...definitionsOf(facts), ...importsOf(facts), ...referencesOf(facts, text)]).toEqual([
    'private function c @cfg_if!',
    'private function d @cfg_if!',
    '-: runtime a b as b',
    '-: Call cfg_if',
    '-: Import a',
    '-: Import b',
    'c: Call b',
    'd: Call e',
  ]);
});

test.each([
  ['fn main() { run(); }', []],
  ['// @generated\nfn a() {}', ['Generated']],
  ['// reforge-ignore-file\nfn a() {}', ['Ignored']],
])('the flags of %j', async (text, flags) => {
  expect(flagNames((await parse(text)).flags, FileFlag)).toEqual(flags);
});

test('a real syntax error is a gap, and the rest is read', async () => {
  const { gaps, definitions } = await parse('fn before() { run(1 +); }\nfn after() {}');
  expect([gaps.map(({ reason }) => reason), definitions.map(({ name }) => name)]).toEqual([
    ['syntax'],
    ['before', 'after'],
  ]);
});
