import { describe, expect, test } from 'vitest';
import { Expressions, parseText } from '../../src/index.ts';
import { expectRepaired } from '../check.ts';

async function read(dialect, text) {
  const facts = await parseText({ dialect, text });
  const expressions = new Expressions(facts);
  const names = Array.from({ length: facts.references.count }, (_, it) => expressions.name(facts.references.expr(it)));
  return {
    defines: facts.definitions
      .map(({ name }) => name)
      .filter(Boolean)
      .join(' '),
    uses: [...new Set(names)].filter(Boolean).sort().join(' '),
    gaps: facts.gaps.length,
  };
}

describe('Kotlin that the grammar misreads or fails on', () => {
  test.each([
    ['an annotation with no final line end', 'val x = 1\n@Foo', 'x', 'Foo'],
    ['an annotated annotation class', '@Target(A.B)\nannotation class Foo\nfun f() {}', 'Foo f', 'A B Target'],
    ['a generic call', 'val x = make<a.Thing>(b).size', 'x', 'Thing a b make size'],
    ['members on the line of the brace', 'class A { companion object { val z = 1 } }', 'A Companion z', ''],
    ['a body after a delegate', 'class A(d: B) : B by d {\n  fun f() {}\n}', 'A constructor f', 'B'],
    [
      'a constructor on its own line',
      'class O {\n  class A\n  @Inject\n  constructor(val b: B)\n}',
      'O A constructor b',
      'B Inject',
    ],
    [
      'a guard',
      'fun f(a: A) = when (a) {\n  is B if a.ok -> 1\n  else if ready -> 2\n  else -> 3\n}',
      'f',
      'A B ok ready',
    ],
    ['context parameters', 'context(log: Log)\nfun f() = log.write()', 'f', 'Log write'],
    ['a string with a dollar prefix', 'val s = $$"""${ $${b.c} """\nfun f() {}', 's f', 'b c'],
    ['a name in a string', 'val s = "$a \\$b"', 's', 'a'],
    ['keywords as names', 'fun f() {\n  val open = in1\n  get("/") { final.by }\n}', 'f', 'by final get in1'],
    [
      'accessors in an entry',
      'enum class E {\n  A {\n    val b: B\n      get() = c\n  }, ;\n  fun f() {}\n}',
      'E A b f',
      'B c',
    ],
    ['a backing field', 'class A {\n  val b: B\n    field = c()\n  fun f() {}\n}', 'A b f', 'B c'],
    ['a declaration after a comment', 'val a = b\n/* c */ fun f() {}', 'a f', 'b'],
    ['an import after a statement', 'plugins { }\nimport a.b\nval c = 1', 'c', 'plugins'],
    ['Windows line ends', '@A\r\nclass B {\r\n  val c: C\r\n    get() = d\r\n}\r\n', 'B c', 'A C d'],
  ])('%s', async (_, text, defines, uses) => {
    expect(await read('kotlin', text)).toEqual({ defines, uses, gaps: 0 });
  });

  test.each([
    ['val x = make<a.Thing>(b).size', 'make<a.Thing>(b)', '(make<a.Thing>(b))'],
    ['class A { companion object { val z = y } }', ' }', '\n}'],
    ['class A(d: B) : B by d {\n  fun f() = g()\n}', 'by d', 'by (d)'],
    ['class O {\n  class A\n  constructor(val b: B)\n}', 'A\n ', 'A'],
    [
      'fun f(a: A) = when (a) {\n  is B if a.ok -> c\n  else if ready -> d\n  else -> e\n}',
      /if a.ok -> c|else if ready/g,
      (it) => (it[0] === 'i' ? '-> if (a.ok) c' : 'ready'),
    ],
    ['val s = $$"""${ $${b.c} """\nfun f() = d', '$$"""${ $$', '"""$'],
    ['fun f() {\n  val open = in1\n  get("/") { final.by }\n}', /open|get|final|by/g, '$&Z'],
    ['enum class E {\n  A {\n    val b: B\n      get() = c\n  }, ;\n  fun f() = d\n}', '}, ;', '};'],
    ['class A {\n  val b: B\n    field = c()\n  fun f() = d\n}', '\n    field', ''],
    ['val a = b\n/* c */ fun f() = d', '/* c */ ', ''],
    ['class B {\r\n  val c: C\r\n    get() = d\r\n}\r\n', '\r', ''],
  ])('%j reads as its plain form does', (text, hard, plain) => expectRepaired('kotlin', text, hard, plain));

  test('a declaration that was taken for an expression is a gap', async () => {
    expect((await read('kotlin', 'val a = b class C')).gaps).toBe(1);
  });
});

describe('Java that the grammar fails on', () => {
  test.each([
    ['a module import', 'import module java.base;\nclass A { void f() {} }', 'A f', ''],
    ['annotated varargs', 'class A { void f(B @Nullable ... b) {} }', 'A f', 'B Nullable'],
    ['a final pattern', 'class A { void f() { switch (b) { case final D d -> c(); } } }', 'A f', 'D b c'],
    ['a list of patterns', 'class A { void f() { switch (b) { case C _, D _ -> e(); } } }', 'A f', 'C D b e'],
  ])('%s', async (_, text, defines, uses) => {
    expect(await read('java', text)).toEqual({ defines, uses, gaps: 0 });
  });

  test.each([
    ['import module java.base;\nimport b.B;\nclass A extends B {}', 'import module java.base;', ''],
    ['class A { void f(B @Nullable ... b) { b[0].c(); } }', '@Nullable ...', '... @Nullable'],
    ['class A { void f() { switch (b) { case final D d -> d.c(); } } }', 'final ', ''],
    ['class A { void f() { switch (b) { case C _, D _ -> e(); } } }', 'C _, D _ ->', 'C c -> {} case D d ->'],
    ['class A { void f() { if (b instanceof C.D(E e)) e.g(); } }', '(E e)) ', ' d && d instanceof E e) '],
    ['class A extends B { A() { c(); super(d); } }', 'c(); super(d);', 'super(d); c();'],
    ['class A { A() { c(); this(d); } A(int e) {} }', 'c(); this(d);', 'this(d); c();'],
  ])('%j reads as its plain form does', (text, hard, plain) => expectRepaired('java', text, hard, plain));
});

test('a Kotlin definition starts at its annotations, below its doc comment', async () => {
  const text = '/** Doc. */\n@Keep\nprivate fun `two words`() = 1\n';
  const [{ name, visibility, decorators, start, end, docStart, docEnd }] = (
    await parseText({ dialect: 'kotlin', text })
  ).definitions;
  expect([name, visibility, decorators, text.slice(docStart, docEnd), text.slice(start, end)]).toEqual([
    'two words',
    'private',
    ['Keep'],
    '/** Doc. */',
    '@Keep\nprivate fun `two words`() = 1',
  ]);
});

test.each([
  ['kotlin', `val x = a${'.b()'.repeat(600)}${' + c'.repeat(600)}\nval y = ${'if (a) 1 else '.repeat(600)}2`],
  [
    'java',
    `class A { int x = a${'.b()'.repeat(600)}${' + c'.repeat(600)}; { ${'if (a) b(); else '.repeat(600)}b(); } }`,
  ],
])('long chains in %s are not too deep', async (dialect, text) => {
  expect((await read(dialect, text)).gaps).toBe(0);
});
