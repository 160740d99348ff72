// Types, type parameters and annotations.
import { type Handlers, outside } from '../../extract/walker.ts';
import { type Expr, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import type { Node } from '../../syntax/tree.ts';
import { type JvmWalker, SPEAKS_TO_PEOPLE, type Word } from '../jvm/walker.ts';

const named = (w: JvmWalker, node: Node) => readType(w, node, Use.Type);
const lastPart = (w: JvmWalker, node: Node) => w.visitEach(node).at(-1);

export const typeHandlers: Handlers<JvmWalker> = {
  integral_type: outside,
  floating_point_type: outside,
  boolean_type: outside,
  void_type: outside,
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  annotated_type: lastPart,
  // `? super A` holds anything, but is given an `A`.
  wildcard: lastPart,
  array_type: (w, node) => withDimensions(w, w.visit(w.tree.field(node, 'element')), node),
  annotation: (w, node) => void readAnnotation(w, node),
  marker_annotation: (w, node) => void readAnnotation(w, node),
};

export function readType(w: JvmWalker, node: Node, use: Use): Expr {
  const { tree, build } = w;
  const type = tree.type(node);
  if (type !== 'generic_type') {
    return type.endsWith('identifier') ? build.instance(w.typeNamed(pathOf(w, node), use)) : w.visit(node);
  }
  const generic = w.typeNamed(pathOf(w, tree.firstNamed(node)), use);
  return build.instance(generic, w.visitList(tree.child(node, 'type_arguments')));
}

/** The names of a dotted name. Annotations and type arguments among them are read on the way. */
export function pathOf(w: JvmWalker, node: Node): Word[] {
  const path: Word[] = [];
  w.tree.scan(node, (part, type) => {
    if (type === 'identifier' || type === 'type_identifier') path.push(w.word(part));
    if (type !== 'type_arguments' && !type.endsWith('annotation')) return true;
    w.visit(part);
    return false;
  });
  return path;
}

/** Wraps a type in an array for each `[]` that `node` has. */
export function withDimensions(w: JvmWalker, element: Expr, node: Node): Expr {
  const { tree } = w;
  const dimensions = tree.child(node, 'dimensions');
  let type = element;
  for (let at = dimensions + 1; at < tree.after(dimensions); at = tree.after(at)) {
    // Brackets that the file does not have stand for the dots of varargs.
    if (w.text[tree.start(at)] === '[') type = w.build.builtin('Array', [type]);
    else w.visit(at);
  }
  return type;
}

/** Declares the node's type parameters in the current scope, and returns their list. */
export function readTypeParameters(w: JvmWalker, node: Node): Expr {
  const { tree } = w;
  const parameters = tree.children(tree.child(node, 'type_parameters')).map((parameter) => {
    for (const part of tree.children(parameter)) if (tree.type(part).endsWith('annotation')) w.visit(part);
    return {
      name: tree.child(parameter, 'type_identifier'),
      bounds: tree.children(tree.child(parameter, 'type_bound')),
    };
  });
  return w.declareTypeParameters(parameters);
}

/** Returns the annotation's name. */
export function readAnnotation(w: JvmWalker, node: Node): string {
  const path = pathOf(w, w.tree.field(node, 'name'));
  const name = path.map(({ text }) => text).join('.');
  const args = w.tree.field(node, 'arguments');
  const annotation = w.typeNamed(path, Use.Decorator);
  w.tree.scan(args, (part, type) => {
    if (type === 'string_literal') {
      if (!SPEAKS_TO_PEOPLE.has(name)) w.visit(part);
      return false;
    }
    if (part === args || type === 'element_value_array_initializer' || type === 'element_value_pair') return true;
    if (w.tree.fieldName(part) === 'key') w.memberNamed(annotation, w.word(part), Want.Any, Use.Write);
    else w.visit(part);
    return false;
  });
  return name;
}
