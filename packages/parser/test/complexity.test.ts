import { describe, expect, it } from 'vitest';
import { prepareExtraction } from '../src/parse.ts';

async function measured(dialect, text) {
  const { functions } = (await prepareExtraction(dialect, text))();
  return functions.map(({ name, complexity }) => `${name} ${complexity}`);
}

describe('cognitive complexity', () => {
  // A loop 1, an if in it 2, a run of && and one of || 2, an else-if 1, an else 1, a switch in that 3.
  it.each([
    [
      'typescript',
      'function f() { for (a of b) { if (a && b && c || d) {} else if (e) {} else { switch (a) { case 1: case 2: } } } }',
    ],
    [
      'java',
      'class A { void f() { for (A a : b) { if (a && b && c || d) {} else if (e) {} else { switch (a) { case 1: case 2: } } } } }',
    ],
    ['go', 'package a\nfunc f() { for range b { if a && b && c || d {} else if e {} else { switch a { case 1: } } } }'],
    [
      'kotlin',
      'fun f() { for (a in b) { if (a && b && c || d) {} else if (e) {} else { when (a) { 1 -> x()\n else -> y() } } } }',
    ],
    ['rust', 'fn f() { for a in b { if a && b && c || d {} else if e {} else { match a { 1 => x(), _ => y() } } } }'],
    [
      'python',
      'def f():\n for a in b:\n  if a and b and c or d: pass\n  elif e: pass\n  else:\n   match a:\n    case 1: pass\n',
    ],
  ])('is the same for the same code in %s', async (dialect, text) => {
    expect(await measured(dialect, text)).toEqual(['f 10']);
  });

  it.each([
    ['each change of operator', 'return a || b && c || d;', 3],
    ['a negated group as a run of its own', 'return a && !(b && c);', 2],
    ['a catch, but no try or finally', 'try { if (a) {} } catch { if (b) {} } finally {}', 4],
    ['only jumps to a label', 'top: for (;;) { break; continue top; }', 2],
    ['an if inside an else as nested', 'if (a) {} else { if (b) {} }', 4],
    ['an else-if after a comment', 'if (a) {} else /* or */ if (b) {}', 2],
    ['a callback as one level of nesting', 'if (a) {} const all = b.map((c) => (c ? 1 : 2));', 3],
    ['no default value and no optional markup', 'if (a) {} if (b ?? c?.d) {} return <p>{a && b && (<i />)}</p>;', 3],
  ])('counts %s', async (_, body, complexity) => {
    expect(await measured('tsx', `function f() { ${body} }`)).toEqual([`f ${complexity}`]);
  });

  it('follows nesting of any depth', async () => {
    const text = `function f(a) { ${'if (a) { '.repeat(3000)}${'}'.repeat(3000)} }`;
    expect(await measured('javascript', text)).toEqual([`f ${(3000 * 3001) / 2}`]);
  });
});

describe('functions inside functions', () => {
  const TWO = '{ if (a) {} if (b) {} }';

  it('measures those with a name by themselves', async () => {
    const text = `function Page() { if (a) { if (b) {} }
      function load() ${TWO}
      const save = useCallback(() => ${TWO}, []);
      return <p onClick={() => ${TWO}} style={{ pick: () => ${TWO} }} />; }`;
    expect(await measured('tsx', text)).toEqual(['Page 3', 'load 2', 'save 2', 'onClick 2', 'pick 2']);
  });

  it.each([
    ['javascript', `function routes() { if (a) app.get('/x', guarded(async () => ${TWO})); }`, "app.get('/x') 2"],
    ['go', 'package a\nfunc routes() { mux.Handle("/x", func() { if a {}; if b {} }) }', 'mux.Handle("/x") 2'],
    ['kotlin', 'fun routes() { get("/x") { if (a) x()\n if (b) y() } }', 'get("/x") 2'],
  ])('names a handler for its route in %s', async (dialect, text, handler) => {
    expect(await measured(dialect, text)).toEqual([handler]);
  });

  it('takes a function that only wraps a callback for that callback', async () => {
    expect(await measured('kotlin', 'fun f() = withContext(io) { db.use { if (a) x()\n if (b) y() } }')).toEqual([
      'f 2',
    ]);
  });

  it('does not add up the callbacks of a function that only lists them', async () => {
    const text = `(function () { onStart(() => ${TWO}); onStop(() => ${TWO}); })();`;
    expect(await measured('javascript', text)).toEqual(['onStart(…) 2', 'onStop(…) 2']);
  });
});
