// Literals, and the keys of composite ones.
import { type Handlers, nothing } from '../../extract/walker.ts';
import { type Expr, NOTHING, Op, POSITIONAL, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import type { Node } from '../../syntax/tree.ts';
import { type GoWalker, KEY } from './walker.ts';

export const literalHandlers: Handlers<GoWalker> = {
  // A constant takes the type of whatever it meets.
  nil: nothing,
  true: nothing,
  false: nothing,
  iota: nothing,
  int_literal: nothing,
  float_literal: nothing,
  imaginary_literal: nothing,
  rune_literal: nothing,
  interpreted_string_literal: readString,
  raw_string_literal: readString,
  composite_literal: (w, node) => w.visit(w.tree.field(node, 'body'), w.visit(w.tree.field(node, 'type'))),
  literal_value(w, node, type) {
    const { tree, build } = w;
    const element = build.element(type);
    for (const entry of tree.children(node)) {
      if (tree.type(entry) === 'keyed_element') {
        const field = readKey(w, tree.firstNamed(tree.field(entry, 'key')), type);
        w.assign(field ?? element, w.visit(tree.firstNamed(tree.field(entry, 'value')), element));
      } else {
        // Which field of a struct this fills is not known here.
        build.implied(type, POSITIONAL);
        const value = w.visit(tree.firstNamed(entry), element);
        if (value !== NOTHING && value !== element) w.assign(build.preferred(element, build.builtin('any')), value);
      }
    }
    return type;
  },
};

function readString(w: GoWalker, node: Node): Expr {
  const start = w.tree.start(node) + 1;
  const end = w.tree.end(node) - 1;
  if (end > start) w.noteString(w.tree.source.slice(start, end), start);
  return NOTHING;
}

/** Returns the place that the key names, if it may be a field. Only the literal's type can say whether it is one. */
function readKey(w: GoWalker, key: Node, type: Expr): Expr | undefined {
  const { tree, build } = w;
  if (tree.type(key) !== 'identifier') {
    const slot = build.implied(type, KEY);
    w.assign(slot, w.visit(key, slot));
    return undefined;
  }
  const name = w.name(key);
  const field = build.member(type, name, Want.Value);
  if (w.locals.lookup(name) === undefined) w.refer(build.name(name, Want.Value, build.list([type])), key, Use.Write);
  else if (build.op(type) !== Op.Record) w.refer(field, key, Use.Write);
  return build.preferred(field, build.element(type));
}
