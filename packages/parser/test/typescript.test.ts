import { expect, test } from 'vitest';
import { FileFlag, lineAt, parseText } from '../src/internal.ts';
import { expectRepaired, importsOf, referencesOf } from './check.ts';

const parse = (text, dialect = 'typescript') => parseText({ dialect, text });

test('a definition spans its overloads, decorators and export, and knows its doc comment', async () => {
  const text = `/** Adds. */
export function add(a: number): number;
export function add(a: any) { return a; }
@sealed
class Box {
  // Opens.
  @logged() private open() {}
}`;
  const { definitions, lineStarts } = await parse(text);
  const outline = definitions.map((it) => [
    `${it.visibility} ${it.kind} ${it.name}`,
    `${lineAt(lineStarts, it.start)}-${lineAt(lineStarts, it.end - 1)}`,
    text.slice(it.docStart, it.docEnd),
    it.decorators,
  ]);
  expect(outline).toEqual([
    ['public function add', '2-3', '/** Adds. */', []],
    ['private class Box', '4-8', '', ['sealed']],
    ['private method open', '7-7', '// Opens.', ['logged']],
  ]);
});

test.each([
  ['interface A {\n  <T>(a: T): B\n  <T>(a: T, b: C): D\n}', 'B\n', 'B;\n'],
  ['interface A<in T extends B, out U = C> {}', /in |out /g, ''],
  ['interface A {\n  b?: B\n  in_reply?: C\n  in2?: D\n}', /(?<=[BC])\n/g, ';\n'],
  ["let a: import('a').B[];", '[]', ''],
  ["load<\n  typeof import('a')\n>();", "load<\n  typeof import('a')\n>()", "load() as typeof import('a')"],
  ["import defer * as a from 'a';\na.b();", 'defer ', ''],
  ["export { a } from './a.json' with { type: 'json' };", / with .*}/g, ''],
  ['export default abstract class A extends B { c() { d(); } }', 'abstract ', ''],
  ["declare module 'a' {\n  export default function (b: B): C\n}", 'default function ', 'function defaultZ'],
  ['const a = () => using(b, () => c);', 'using', 'usingZ'],
  ['String.raw`tests\\unit${a}`;', '\\', '/'],
  ['const a = <p>this & {b} that</p>;', '&', 'and'],
  [
    "type A = Record<import('a').B[number], keyof import('a').D>;",
    /Record.*/g,
    "(b: import('a').B, d: import('a').D) => Record;",
  ],
  ["let a: (import('a').B | import('a').C)[];", /\(import.*/g, "(b: import('a').B) => import('a').C;"],
  ['const A = styled.div<{ b?: B }>`\n  color: ${c};\n`;', /`[^`]*`/g, '(c)'],
  [
    'const A = styled(B)<{ c: D }>``, e = sql<F[]>`${g} and ${h}`;',
    /`(?:\$\{(g).*(h)\})?`/g,
    (_, g, h) => (g ? `(${g}, ${h})` : '()'),
  ],
  ['interface A { abstract?: B }', 'abstract', 'abstractZ'],
  ['for (let i = 0; i < unique.length; i++);', 'unique', 'uniqueZ'],
  ['type A = [string: B, symbol?: C];', /string|symbol/g, '$&Z'],
  ['type A = { [K in keyof readonly B[]]? : C };', /readonly |(?<=\?) /g, ''],
  ['class A { static accessor b = c; }', 'accessor ', ''],
  ['for (await using a of b) a.c(d);', 'await using', 'const'],
  ["declare module 'a' {\n  global {\n    interface B extends C {}\n  }\n}", 'global ', ''],
])('syntax that the grammar fails on costs nothing: %s', (code, hard, plain) =>
  expectRepaired(code.includes('<p>') ? 'tsx' : 'typescript', `${code}\nfunction after() { last(); }`, hard, plain),
);

test('`export type *` passes on types alone', async () => {
  const code = "export type * from './a';\nfunction after() {}";
  const [typed, plain] = [await parse(code), await parse(code.replace('type ', ''))];
  expect([typed.gaps, typed.definitions.at(-1).name, importsOf(typed)]).toEqual([[], 'after', ['-: type ./a']]);
  expect(referencesOf(typed, code)).toEqual(referencesOf(plain, code.replace('type ', '')));
});

test.each([
  ['<Fade in={open} class="a" for=\'b\' />', /in|class|for/g, '$&Z'],
  ['<Route default path={{ a: "}" }} class={b} />', /default|class/g, '$&Z'],
  ['<Route\n  // the last one\n  default\n  component={() => <Fade in>a</Fade>}\n/>', /default|in\b/g, '$&Z'],
  ['<p class:list={a} on:delete={b}><var>x</var><a.default /></p>', /class|delete|var|default/g, '$&Z'],
  ["<p title='?a=1&b=2'>a && b, R&D {c}&{d && e} &amp; &</p>", /&(?!& e| e)/g, '+'],
])('JSX is read whole: %s', async (code, hard, plain) => {
  for (const dialect of ['javascript', 'tsx']) await expectRepaired(dialect, `const a = ${code};`, hard, plain);
});

test.each(['javascript', 'tsx'])('a tag may be a member of `this` in %s', async (dialect) => {
  const code = 'const a = <this.Row class={b} />;';
  const facts = await parse(code, dialect);
  expect([facts.gaps, referencesOf(facts, code)]).toEqual([[], ['a: Call Row', 'a: Value b']]);
});

test('a reserved word can be the name of an export', async () => {
  const code = 'let a; export { a as class };';
  for (const facts of [await parse(code, 'javascript'), await parse(`<script>${code}</script>`, 'svelte')]) {
    expect([facts.gaps, facts.exports[0].name]).toEqual([[], 'class']);
  }
  await expectRepaired('javascript', `import { new as b } from 'b'; ${code} b();`, /new|class/g, '$&Z');
});

test('mending JSX changes no name and no string, and hides no real error', async () => {
  const { names, gaps } = await parse('const a = b > c&d ? <p class={e.class}>f & g</p> : 0;', 'javascript');
  expect([gaps, names]).toEqual([[], expect.arrayContaining(['c', 'd', 'class'])]);
  expect((await parse('const a = <p class="b">{c && }</p>;', 'javascript')).gaps).toHaveLength(1);
});

test.each(['src/a.mts', 'src/a.py', 'src/A.vue', 'src/A.astro'])('a command mentions the script %s', async (path) => {
  const { mentions } = await parse(`run('check ${path} now');`);
  expect(mentions.text(0)).toBe(path);
});

test('a real syntax error is a gap, and the rest is read', async () => {
  const { gaps, definitions } = await parse('function before() {}\nrun(1 +);\nfunction after() {}');
  expect(gaps).toMatchObject([{ reason: 'syntax' }]);
  expect(definitions.map(({ name }) => name)).toEqual(['before', 'after']);
});

test('a long chain of operators is read whole, and nesting beyond the limit is a gap', async () => {
  expect((await parse(`const a = ${'b + '.repeat(20_000)}c;`)).gaps).toEqual([]);
  expect((await parse(`const a = ${'['.repeat(20_000)}${']'.repeat(20_000)};`)).gaps).toMatchObject([
    { reason: 'nesting' },
  ]);
});

test.each(['\n', '\r\n', '\r'])('lines may end in %j', async (end) => {
  const { definitions, lineStarts } = await parse(['// a', 'function b() {}', ''].join(end));
  expect([lineStarts.length, lineAt(lineStarts, definitions[0].start)]).toEqual([2, 2]);
});

test.each([
  ['// Code generated by protoc. DO NOT EDIT.\n', true],
  ['/**\n * This file was automatically generated.\n */\n', true],
  [`var a=[${'1,'.repeat(2000)}];`, true],
  ['// Reads what the compiler generated.\nconst warning = "generated, do not edit";\n', false],
])('generated code is told by what it says or by its shape: %#', async (text, isGenerated) => {
  expect(Boolean((await parse(text)).flags & FileFlag.Generated)).toBe(isGenerated);
});
