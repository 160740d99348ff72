import { expect, test } from 'vitest';
import { DefinitionFlag, parseText } from '../../src/internal.ts';
import { expectRepaired } from '../check.ts';

const parse = (text) => parseText({ dialect: 'go', text });

test('a definition spans what must be deleted with it', async () => {
  const text = `package p
// Limit is the most.
const Limit = 1
var (
  count int
)
type Point struct { X, y int; *geo.Base }
type Shape interface { Area() int }
type IDs []int
func (p *Point) Move() { type step int }`;
  const { definitions, packageName } = await parse(text);
  expect(packageName).toBe('p');
  expect(text.slice(definitions[0].docStart, definitions[0].docEnd)).toBe('// Limit is the most.');
  expect(
    definitions.map((it) => `${it.visibility} ${it.kind} ${it.name}: ${text.slice(it.start, it.signatureEnd).trim()}`),
  ).toEqual([
    'public variable Limit: const Limit =',
    'internal variable count: count int',
    'public class Point: type Point struct',
    'public field X: X, y int',
    'internal field y: X, y int',
    'public field Base: *geo.Base',
    'public interface Shape: type Shape interface',
    'public method Area: Area() int',
    'public type IDs: type IDs []int',
    'public method Move: func (p *Point) Move()',
    'internal type step: type step int',
  ]);
});

test('an import spans its declaration only if that has no list', async () => {
  const text = 'package p\nimport "a"\nimport (\n  b "b"\n  . `c`\n)';
  const { imports } = await parse(text);
  expect(
    imports.map(({ specifier, name, alias, start, end }) => [specifier, name, alias, text.slice(start, end)]),
  ).toEqual([
    ['a', '', '', 'import "a"'],
    ['b', '', 'b', 'b "b"'],
    ['c', '*', '', '. `c`'],
  ]);
});

test('an initialiser has an effect if it receives, or calls something not known to be pure', async () => {
  const { definitions } = await parse(`package p
var a = errors.New("a")
var b = func() { run() }
var c = []T{{run()}}
var d = <-ready
var e = load[T](1)
const f = T(1)`);
  expect(definitions.filter(({ flags }) => flags & DefinitionFlag.Effect).map(({ name }) => name)).toEqual([
    'c',
    'd',
    'e',
  ]);
});

test.each([
  ['a value given to new', 'p := new(1 + f()); p.g(new(T).h, new([]U))', 'new(1', 'newZ(1'],
  ['a number given to new', 'p := new(0.5); p.g(new(T).h)', 'new(0', 'newZ(0'],
  ['a redeclared make', '_ = make([]T, 1); make := f; make(1, g)', /make(?=\(1| :=)/g, 'makeZ'],
])('%s is repaired', (_, code, hard, plain) =>
  expectRepaired('go', `package p\nfunc before() { ${code} }\ntype after struct{}`, hard, plain),
);

test.each([
  ['a long sum', `_ = ${'a + '.repeat(2000)}a`],
  ['a long builder chain', `b${'.add(1)'.repeat(2000)}`],
  ['a long else-if chain', `${'if a {} else '.repeat(1000)}{}`],
])('%s is read whole', async (_, code) => {
  const { gaps, definitions } = await parse(`package p\nfunc before() { ${code} }\ntype after struct{}`);
  expect({ gaps, names: definitions.map(({ name }) => name) }).toEqual({ gaps: [], names: ['before', 'after'] });
});
