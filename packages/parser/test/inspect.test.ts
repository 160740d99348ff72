import { expect, test } from 'vitest';
import { findOccurrences, loadSketcher } from '../src/internal.ts';

test.each([
  ['python', 'def f():\n    "total"', 'prose'],
  ['typescript', "test('total', () => {});", 'prose'],
  ['go', 'package p\nfunc f() { t.Run("total", g) }', 'prose'],
  ['go', 'package p\nfunc f() { test("total") }', 'string'],
  ['java', 'class A { String f() { return switch (b) { default -> "total"; }; } }', 'string'],
])('only its own language makes a string prose: %s %j', async (dialect, text, role) => {
  expect(await findOccurrences(dialect, text, 'total')).toMatchObject([{ role }]);
});

test.each([
  ['python', 'a = "%s/b" % c', ['format']],
  ['javascript', 'const a = (b + c) % d;', []],
])('`%%` formats text in Python alone: %s', async (dialect, text, names) => {
  const { calls } = (await loadSketcher([dialect]))({ dialect, text });
  expect(calls.map(({ name }) => name)).toEqual(names);
});

test.each(['"', "'"])('a Python type may stand between %s', async (quote) => {
  const text = `a: ${quote}httpx.Client${quote} = b`;
  const { declared } = (await loadSketcher(['python']))({ dialect: 'python', text });
  expect(declared.get(0)).toMatchObject([{ type: { name: 'Client', object: { name: 'httpx' } } }]);
});
