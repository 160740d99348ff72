import { git, tempRepo, writeFiles } from '@reforge/testkit';
import { expect, test } from 'vitest';
import { drawRemovals } from '../src/removals/draw.ts';
import { measureRemovals } from '../src/removals/measure.ts';
import { unusedRemovals } from '../src/removals/removed-symbols.ts';

async function removedBy(files) {
  const changed = Object.entries(files).map(([file, [before, after]]) => ({ file, before, after }));
  return (await unusedRemovals(changed)).map(({ path }) => path.join('.'));
}

test('a symbol counts with what only it used, and a type stands for its members', async () => {
  const before = 'def a():\n    b()\ndef b(): pass\nclass C:\n    def d(self): pass\nclass E:\n    def f(self): pass\n';
  expect(await removedBy({ 'a.py': [before, 'class E: pass\n'], 'b.py': ['from a import a\n', ''] })).toEqual([
    'a',
    'b',
    'C',
    'E.f',
  ]);
});

test.each([
  ['a call', { 'b.ts': ["import { a } from './a';\na();\n", ''] }],
  ['a template', { 'b.html': ['<p onclick="a()">', '<p>'] }],
  ['a test', { 'a.test.ts': ["import { a } from './a';\nfunction check() { a(); }\n", ''] }],
  ['a move', { 'b.ts': ['', 'export function a() {}\n'] }],
  ['a namesake', { 'b.ts': ["import { a } from './a';\na();\n", "import { a } from 'kit';\na();\n"] }],
])('a symbol is left out, with what it used, if %s took its use away in the same commit', async (_, others) => {
  const before = 'export function a() { b(); }\nfunction b() {}\nfunction c() {}\n';
  expect(await removedBy({ 'a.ts': [before, ''], ...others })).toEqual(['c']);
});

test('what is called without its name is left out with what it used, unless its type or its base went too', async () => {
  const stays = 'struct Kept;\ntrait Draw {}\n';
  const before = `struct Kept;
trait Draw { fn draw(&self); }
impl Draw for Kept { fn draw(&self) { paint(); } }
impl Drop for Kept { fn drop(&mut self) { close(); } }
struct Gone;
impl Drop for Gone { fn drop(&mut self) { flush(); } }
impl Gone { fn new() {} }
fn paint() {} fn close() {} fn flush() {} fn start() {}
fn main() { start(); }\n`;
  expect(await removedBy({ 'a.rs': [before, stays] })).toEqual(['Draw.draw', 'Gone', 'paint', 'flush']);
});

test('commits are drawn by their subjects, and judged at their parents', async () => {
  const [kept, spare] = ['// reforge-ignore\nfunction kept() {}\n', 'function spare() {}\n'];
  const root = tempRepo({ 'a.mjs': `${kept}${spare}function other() {}\n` });
  for (const [subject, text] of [
    ['Tidy', kept + spare],
    ['Drop unused functions', ''],
  ]) {
    writeFiles(root, { 'a.mjs': text });
    git(root, 'commit', '-qam', subject);
  }
  const checkout = { name: 'shop', root };
  const removals = await drawRemovals(checkout, { commits: 5, symbols: 5, seed: '1' });
  const outcomes = await measureRemovals(checkout, removals, { misses: false });
  expect(Object.fromEntries(outcomes.map((it) => [it.path[0], it.confidence]))).toEqual({
    kept: 'unreported',
    spare: 'high',
  });
});
