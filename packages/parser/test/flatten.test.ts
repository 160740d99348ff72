import { expect, test } from 'vitest';
import { FRONTENDS } from '../src/languages/index.ts';
import { loadGrammar } from '../src/syntax/grammar.ts';

const SAMPLES = {
  typescript:
    'export class A<T> extends B { /* é 😀 */ private x?: T = `a${1}`; m(a: string) { return a as T } }\nlet = ;',
  tsx: 'const a = <B c={d}>e</B>; // f',
  javascript: 'import a from "b";\nfor (const [c, { d = 1 }] of e) f?.(g\n',
  python: 'class A(B):\n    """doc"""\n    @c\n    def d(self, *e) -> "F":\n        return [g for g in e if g]  # h\n',
  go: 'package a\nimport b "c"\nfunc (d *E[T]) f(g ...int) (h error) { for i := range g { go b.J(i) } }\n',
  kotlin: 'package a\nclass B(val c: Int) : D() {\n  override fun e(f: G?) = f?.let { it.h("$c") }\n}\n',
  java: 'package a;\nclass B<T> extends C { @D int e(int[] f) { return g(x -> x + 1) } }\n',
  rust: 'use a::{b, c as d};\n/// e\nimpl<T> F for G<T> { fn h(&self) -> u8 { i!(1); match self.j { _ => 0 } } }\n',
};

function walkWithCursor(tree) {
  const rows = [];
  const visit = (cursor, parent) => {
    const index =
      rows.push([cursor.nodeType, cursor.currentFieldName ?? '', cursor.startIndex, cursor.endIndex, parent]) - 1;
    if (cursor.gotoFirstChild()) {
      do visit(cursor, index);
      while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    rows[index].push(rows.length);
  };
  visit(tree.walk(), -1);
  return rows;
}

test.each(Object.entries(SAMPLES))('reading the heap agrees with the public cursor for %s', async (name, sample) => {
  const grammar = await loadGrammar(name, FRONTENDS[name].kinds);
  for (const text of [sample, sample.repeat(40), sample.slice(0, -9).concat('\n'), '']) {
    const tree = grammar.parse(text);
    const reference = grammar.parser.parse(text);
    const rows = Array.from({ length: tree.flat.count }, (_, node) => [
      tree.type(node),
      tree.fieldName(node),
      tree.start(node),
      tree.end(node),
      tree.parent(node),
      tree.after(node),
    ]);
    expect(rows).toEqual(walkWithCursor(reference));
    expect(tree.flat.errors.length > 0).toBe(reference.rootNode.hasError);
    reference.delete();
  }
});
