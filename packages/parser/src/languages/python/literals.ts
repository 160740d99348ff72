// Strings, collections and comprehensions.
import { type Handler, type Handlers, nothing, outside } from '../../extract/walker.ts';
import { type Expr, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';
import { forEachWord } from '../../facts/words.ts';
import type { Node } from '../../syntax/tree.ts';
import { destructure } from './assignments.ts';
import { collectionOf, iterated, tupleOf } from './containers.ts';
import type { PythonWalker } from './walker.ts';

const DOCTEST_LINE = /(?:>>>|^[ \t]*\.\.\.) .*/gm;

const tuple: Handler<PythonWalker> = (w, node) => {
  const items = readItems(w, node);
  const hasPlaces = !w.tree.has(node, 'list_splat');
  return hasPlaces ? tupleOf(w.build, items) : collectionOf(w.build, 'tuple', w.build.unionOf(items));
};

export const literalHandlers: Handlers<PythonWalker> = {
  integer: outside,
  float: outside,
  true: outside,
  false: outside,
  none: nothing,
  string: readString,
  concatenated_string(w, node) {
    w.visitChildren(node);
    // A long dotted path is often split over lines.
    const whole = w.parts(node).map((part) => w.literalText(part) ?? ' ');
    if (whole.every((part) => /^[\w.:]+$/.test(part))) w.noteString(whole.join(''), w.contentStart(node + 1));
    return OUTSIDE;
  },
  tuple,
  expression_list: tuple,
  list: (w, node) => collectionOf(w.build, 'list', mutableContents(w, readItems(w, node))),
  set: (w, node) => collectionOf(w.build, 'set', mutableContents(w, readItems(w, node))),
  dictionary(w, node) {
    const entries = w.parts(node).map((entry) => readEntry(w, entry));
    const column = (at: number) => entries.map((entry) => entry[at]!);
    return collectionOf(w.build, 'dict', mutableContents(w, column(0)), mutableContents(w, column(1)));
  },
  list_comprehension: (w, node) => readComprehension(w, node, 'list'),
  set_comprehension: (w, node) => readComprehension(w, node, 'set'),
  dictionary_comprehension: (w, node) => readComprehension(w, node, 'dict'),
  generator_expression: (w, node) => readComprehension(w, node, 'Iterator'),
};

/** A docstring is prose, and only its doctests run. */
export function readDocstring(w: PythonWalker, string: Node): void {
  const text = w.tree.text(string);
  if (!text.includes('>>>')) return;
  for (const { 0: line, index } of text.matchAll(DOCTEST_LINE)) {
    const offset = w.tree.start(string) + index;
    forEachWord(line, (_, start, end) => w.mentionAttribute(line.slice(start, end), offset + start));
  }
}

function readString(w: PythonWalker, node: Node): Expr {
  const { tree } = w;
  for (let part = node + 1, end = tree.after(node); part < end; part = tree.after(part)) {
    const type = tree.type(part);
    if (type === 'string_content') w.noteString(tree.text(part), tree.start(part));
    else if (type === 'interpolation') w.visitChildren(part);
  }
  return OUTSIDE;
}

/** Whatever a literal starts with, anything may be added to it. */
function mutableContents({ build }: PythonWalker, items: readonly Expr[]): Expr {
  return build.union(build.unionOf(items), UNKNOWN);
}

function readItems(w: PythonWalker, node: Node): Expr[] {
  const { tree } = w;
  return w
    .parts(node)
    .map((item) =>
      tree.type(item) === 'list_splat' ? iterated(w.build, w.visit(tree.firstNamed(item))) : w.visit(item),
    );
}

function readEntry(w: PythonWalker, entry: Node): [key: Expr, value: Expr] {
  const { tree } = w;
  if (tree.type(entry) === 'pair') return [w.visit(entry + 1), w.visit(tree.field(entry, 'value'))];
  w.visit(entry);
  return [UNKNOWN, UNKNOWN];
}

function readComprehension(w: PythonWalker, node: Node, type: string): Expr {
  const { tree, build } = w;
  const body = tree.field(node, 'body');
  w.locals.enter();
  for (const clause of w.parts(node)) {
    if (tree.type(clause) === 'for_in_clause') {
      const source = build.unionOf(tree.fields(clause, 'right').map((it) => w.visit(it)));
      destructure(w, tree.field(clause, 'left'), iterated(build, source, tree.has(clause, 'async')), (name, value) =>
        w.locals.declare(w.name(name), value),
      );
    } else if (clause !== body) {
      w.visit(clause);
    }
  }
  const contents = type === 'dict' ? readEntry(w, body) : [w.visit(body)];
  w.locals.leave();
  return collectionOf(build, type, ...contents);
}
