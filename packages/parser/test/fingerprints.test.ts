import { describe, expect, it } from 'vitest';
import { PIECE_SIZE, Piece, parseText } from '../src/internal.ts';

async function column(text, which, dialect = 'javascript') {
  const { fingerprints } = await parseText({ dialect, text });
  return [...fingerprints.filter((_, at) => at % PIECE_SIZE === which)];
}

describe('fingerprints', () => {
  const text = 'top();\nfunction f(a) { if (a) { b.go(1); } return a; }';

  it('cuts functions into pieces, inner ones first', async () => {
    const [starts, ends] = [await column(text, Piece.Start), await column(text, Piece.End)];
    expect(starts.map((start, at) => text.slice(start, ends[at]))).toEqual([
      'function f(a) ',
      'b.go(1);',
      'if (a) { b.go(1); }',
      'return a;',
      'function f(a) { if (a) { b.go(1); } return a; }',
    ]);
  });

  it.each([
    ['a variable', 'b.go', 'c.go', ['Text']],
    ['a literal', '(1)', '("one")', ['Text']],
    ['a member', 'b.go', 'b.stop', ['Text', 'Names']],
    ['an operator', 'return a', 'return -a', ['Shape', 'Text']],
    ['a comment', 'return', '/* done */ return', []],
  ])('shows a change of %s in the right columns', async (_, before, after, expected) => {
    const changed = [];
    for (const name of ['Shape', 'Text', 'Names']) {
      if (`${await column(text, Piece[name])}` !== `${await column(text.replace(before, after), Piece[name])}`)
        changed.push(name);
    }
    expect(changed).toEqual(expected);
  });

  it.each([
    ['python', 'def f():\n    """one"""\n    g()', true],
    ['kotlin', 'fun f() = g { """one""" }', false],
  ])('takes a string that opens a block for a docstring only where it is one: %s', async (dialect, code, isSame) => {
    const [one, two] = [
      await column(code, Piece.Text, dialect),
      await column(code.replace('one', 'two'), Piece.Text, dialect),
    ];
    expect(`${one}` === `${two}`).toBe(isSame);
  });

  it('keeps nothing of 50,000 equal literals', async () => {
    expect(await column(`function f() { return [${'[0],\n'.repeat(50_000)}]; }`, Piece.Start)).toHaveLength(3);
  });

  it('reads any depth of nesting', async () => {
    expect(await column(`function f() { ${'{'.repeat(5000)}${'}'.repeat(5000)} }`, Piece.Start)).toHaveLength(5002);
  });
});
