// Strings, arrays, objects and JSX.
import { type Handlers, nothing, outside } from '../../extract/walker.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../../facts/expressions.ts';
import { TOP_LEVEL, Use } from '../../facts/facts.ts';
import type { Node } from '../../syntax/tree.ts';
import { unwrapAccessor } from './classes.ts';
import { readFunction } from './functions.ts';
import { readImportsInText } from './indirect-loads.ts';
import { readMemberName } from './types.ts';
import { FUNCTION_VALUES, type ScriptWalker } from './walker.ts';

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
  object(w, node, expected) {
    const entries = w.tree.children(node).map((entry) => readEntry(w, entry, expected));
    return w.build.record(entries.filter((entry) => entry !== NOTHING));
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

function readEntry(w: ScriptWalker, entry: Node, expected: Expr): Expr {
  const { tree, build } = w;
  const type = tree.type(entry);
  if (type === 'shorthand_property_identifier') return build.field(w.name(entry), w.visit(entry));
  if (type !== 'pair' && type !== 'method_definition')
    return w.visit(type === 'spread_element' ? tree.firstNamed(entry) : entry);

  const name = readMemberName(w, entry, tree.field(entry, type === 'pair' ? 'key' : 'name'));
  if (type === 'method_definition') {
    const method = w.withSelf(expected, () => readFunction(w, entry, build.implied(expected, name)));
    return build.field(build.intern(name), unwrapAccessor(w, entry, method));
  }
  const node = tree.field(entry, 'value');
  const takesContext =
    FUNCTION_VALUES.has(tree.type(node)) || tree.type(node) === 'object' || tree.type(node) === 'array';
  const value = w.visit(node, takesContext ? build.implied(expected, name) : UNKNOWN);
  // A table of plain data would only bloat the facts.
  return value === OUTSIDE ? NOTHING : build.field(build.intern(name), value);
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
