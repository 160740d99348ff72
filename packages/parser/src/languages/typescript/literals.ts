// Strings, arrays and JSX.
import { type Handlers, nothing, outside } from '../../extract/walker.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';
import { TOP_LEVEL, Use } from '../../facts/facts.ts';
import type { Node } from '../../syntax/tree.ts';
import { readImportsInText } from './indirect-loads.ts';
import type { ScriptWalker } from './walker.ts';

export const literalHandlers: Handlers<ScriptWalker> = {
  number: outside,
  regex: outside,
  true: outside,
  false: outside,
  null: nothing,
  undefined: nothing,
  string: readString,
  template_string(w, node) {
    readImportsInText(w, w.tree.text(node));
    for (const part of w.tree.children(node)) {
      if (w.tree.type(part) === 'string_fragment') w.noteString(w.tree.text(part), w.tree.start(part));
      else w.visit(part);
    }
    return OUTSIDE;
  },
  array(w, node, expected) {
    const { tree, build } = w;
    let element = NOTHING;
    for (const item of tree.children(node)) {
      const isSpread = tree.type(item) === 'spread_element';
      const value = isSpread ? build.element(w.visit(tree.firstNamed(item))) : w.visit(item, build.element(expected));
      element = build.union(element, value);
    }
    return build.builtin('Array', [element === NOTHING ? UNKNOWN : element]);
  },
  jsx_expression: (w, node) => w.build.handOut(w.visit(w.tree.firstNamed(node))),
  jsx_opening_element: readTag,
  jsx_self_closing_element: readTag,
  jsx_closing_element: readTag,
};

function readString(w: ScriptWalker, node: Node): Expr {
  const start = w.tree.start(node) + 1;
  const text = w.tree.source.slice(start, w.tree.end(node) - 1);
  if (!isTestText(w, node)) w.noteString(text, start);
  readImportsInText(w, text);
  return OUTSIDE;
}

/** A test's title, and the value that it expects, name things without using them. */
function isTestText({ tree }: ScriptWalker, string: Node): boolean {
  const list = tree.parent(string);
  if (tree.type(list) !== 'arguments' || string !== list + 2) return false;
  const callee = tree.field(tree.parent(list), 'function');
  const start = Math.max(tree.start(callee), tree.end(callee) - 20);
  return /^(?:describe|it|test|suite|bench)(?:\.\w+)?$|\.to(?:Be|Equal|StrictEqual)$/.test(
    tree.source.slice(start, tree.end(callee)),
  );
}

function readTag(w: ScriptWalker, tag: Node): void {
  const { tree } = w;
  for (const child of tree.children(tag)) {
    const isIntrinsic = tree.type(child) === 'identifier' && /^[a-z]|-/.test(tree.text(child));
    if (!isIntrinsic && tree.type(child) !== 'jsx_namespace_name') w.visit(child);
  }
  if (w.hasJsx) return;
  w.hasJsx = true;
  // Every tag compiles to a call of the factory that a pragma names.
  for (const pragma of tree.source.matchAll(/(?<=@jsx(?:Frag)?\s+)[\w$]+/g)) {
    w.within(TOP_LEVEL, () => w.referAt(w.build.name(w.build.intern(pragma[0])), pragma.index, Use.Value));
  }
}
