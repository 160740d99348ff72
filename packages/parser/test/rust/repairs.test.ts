import { test } from 'vitest';
import { expectRepaired } from '../check.ts';

test.each([
  ['unsafe extern "C" { pub safe fn abs(n: A) -> B; pub unsafe static C: D; }', /(?:un)?safe /g, ''],
  ['fn f() { let raw = a(); b(&raw); (&raw).c(); }', 'raw', 'rawZ'],
  ['fn f() { try!(a()).b(); }', 'try!', 'r#try!'],
  ['fn f() { m!(a ~ b, $ c); }', /[~$]/g, '+'],
  ['macro_rules ! m { () => { a() } }', ' !', '!'],
  ['fn f() { let A { #[cfg(unix)] b, c } = d(); b.e(); }', '#[cfg(unix)]', ''],
  ['fn f(\n    #[future]\n    #[from(db)]\n    store: A,\n) { store.b() }', '#[future]', '#[future] _: u8,'],
  ["fn f<'a>(job: Box<dyn 'a + A>) { job.b() }", "'a + A", "A + 'a"],
  ['auto trait A: B {}', 'auto ', ''],
  ['fn f() { match a() { char @ B => c(char.d()), _ => {} } }', 'char', 'charZ'],
])('syntax that the grammar fails on costs nothing: %j', (code, hard, plain) =>
  expectRepaired('rust', `${code}\nfn after() { last() }`, hard, plain),
);
