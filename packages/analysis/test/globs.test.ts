// The shortcuts that spare a glob its compiling must not change what it matches.
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { globFinder } from '../src/base/globs.ts';

const TEXTS = 'a ab a.b a.bc a/b a/b/c.ts b b.ts c.ts .ab .a/b @a/b @a/b-c x/c.ts org.a org.a.b'.split(' ');
const GLOBS =
  String.raw`a* a/** a/**/c.ts **/c.ts *.ts ./a/* .a* .a/** a.b? a{,.b} {a,b}.ts @a/* @(a|b)* a*(b|c) org.a{,.*}
  a[.]b !*.ts !(a)*.ts a\.b* */b`.split(/\s+/);

test.each(GLOBS)('%s finds what picomatch does', (glob) => {
  const expected = TEXTS.filter((it) => picomatch.makeRe(glob, { dot: true }).test(it));
  expect(expected).not.toEqual([]);
  expect(globFinder(TEXTS)(glob)).toEqual(expected.sort());
});
