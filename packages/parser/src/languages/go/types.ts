// Types, each read as the value that it describes. A pointer is the same as what it points to.
import { type Handlers, inner } from '../../extract/walker.ts';
import { ELEMENT, type Expr, UNKNOWN } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { type GoWalker, KEY } from './walker.ts';

const NAMED_TYPES = new Set(['type_identifier', 'qualified_type', 'generic_type']);

export const typeHandlers: Handlers<GoWalker> = {
  type_identifier: (w, node) => readType(w, node),
  qualified_type: (w, node) => readType(w, node),
  generic_type: (w, node) => readType(w, node),
  pointer_type: inner,
  parenthesized_type: inner,
  negated_type: inner,
  type_elem: readAlternatives,
  type_constraint: readAlternatives,
  slice_type: readSequence,
  array_type: readSequence,
  implicit_length_array_type: readSequence,
  map_type: (w, node) => collection(w, w.visit(w.tree.field(node, 'key')), w.visit(w.tree.field(node, 'value'))),
  channel_type(w, node) {
    const element = w.visit(w.tree.field(node, 'value'));
    return collection(w, element, element);
  },
  struct_type(w, node) {
    const { tree, build } = w;
    const entries = tree.children(tree.firstNamed(node)).flatMap((field) => {
      const names = tree.fields(field, 'name');
      const type = tree.field(field, 'type');
      const value = w.visit(type);
      if (names.length === 0) return [build.field(w.name(embeddedName(tree, type)), value), value];
      return names.map((name) => build.field(w.name(name), value));
    });
    return build.record(entries);
  },
  interface_type(w, node) {
    const { tree, build } = w;
    const entries = tree.children(node).map((element) => {
      if (tree.type(element) !== 'method_elem') return w.visit(element);
      // No definition stands for this interface, so any method of the name may be here to satisfy it.
      const name = tree.field(element, 'name');
      w.refer(build.member(UNKNOWN, w.name(name)), name, Use.Type);
      return build.field(w.name(name), w.visit(element));
    });
    return build.record(entries, true);
  },
};

export function readType(w: GoWalker, node: Node, use: Use = Use.Type): Expr {
  const { tree, build } = w;
  const type = tree.type(node);
  if (!NAMED_TYPES.has(type)) return w.visit(node);
  if (type !== 'generic_type') return build.instance(readTypeName(w, node, use));
  return build.instance(
    readTypeName(w, tree.field(node, 'type'), use),
    w.visitList(tree.field(node, 'type_arguments')),
  );
}

/** `T` or `pkg.T`. The grammar also reads the start of `values[key](x)` as one, so it may be a variable. */
export function readTypeName(w: GoWalker, node: Node, use: Use): Expr {
  const { tree } = w;
  if (tree.type(node) === 'type_identifier') return w.read(node, use);
  if (tree.type(node) !== 'qualified_type') return w.visit(node);
  const name = tree.field(node, 'name');
  return w.refer(w.build.member(w.read(tree.field(node, 'package'), Use.Qualifier), w.name(name)), name, use);
}

export function sliceOf({ build }: GoWalker, element: Expr): Expr {
  return build.record([build.field(build.intern(ELEMENT), element)]);
}

/** An embedded field goes by the bare name of its type. */
export function embeddedName(tree: SyntaxTree, type: Node): Node {
  const named = tree.type(type) === 'generic_type' ? tree.field(type, 'type') : type;
  return tree.type(named) === 'qualified_type' ? tree.field(named, 'name') : named;
}

/** The type that an element of an interface embeds; `NONE` if it is a set of types, such as `~int | ID`. */
export function embeddedType(tree: SyntaxTree, element: Node): Node {
  const [first = NONE, second] = tree.children(element);
  return second === undefined && NAMED_TYPES.has(tree.type(first)) ? first : NONE;
}

function readAlternatives(w: GoWalker, node: Node): Expr {
  return w.build.unionOf(w.visitEach(node));
}

function readSequence(w: GoWalker, node: Node): Expr {
  w.visit(w.tree.field(node, 'length'));
  return sliceOf(w, w.visit(w.tree.field(node, 'element')));
}

function collection({ build }: GoWalker, key: Expr, element: Expr): Expr {
  return build.record([build.field(build.intern(KEY), key), build.field(build.intern(ELEMENT), element)]);
}
