// Types and type parameters.
import { type Handlers, inner } from '../../extract/walker.ts';
import { EMPTY, type Expr, ParameterFlag, UNKNOWN } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import type { KotlinWalker } from './walker.ts';

export const typeHandlers: Handlers<KotlinWalker> = {
  user_type: (w, node) => readUserType(w, node, Use.Type),
  nullable_type: inner,
  parenthesized_type: inner,
  non_nullable_type: (w, node) => w.visitEach(node)[0],
  function_type(w, node) {
    const { tree, build } = w;
    const list = tree.child(node, 'function_type_parameters');
    const unnamed = build.intern('');
    const parameters = tree
      .children(list)
      .map((it) => build.field(unnamed, w.visit(tree.type(it) === 'parameter' ? w.typeAfter(it + 1) : it)));
    const first = tree.firstNamed(node);
    if (first !== list) parameters.unshift(build.field(unnamed, w.visit(first), ParameterFlag.Receiver));
    return build.function(parameters, w.visit(w.typeAfter(list)));
  },
};

export function readUserType(w: KotlinWalker, node: Node, use: Use): Expr {
  const { tree } = w;
  const path = tree.children(node, 'identifier').map((it) => w.word(it));
  const type = w.typeNamed(path, use);
  const typeArguments = tree.children(node, 'type_arguments').map((it) => readTypeArguments(w, it));
  return w.build.instance(type, typeArguments.at(-1));
}

export function readTypeArguments(w: KotlinWalker, list: Node): Expr {
  return list === NONE ? EMPTY : w.build.list(w.tree.children(list).map((it) => readProjection(w, it)));
}

/** Declares the node's type parameters in the current scope, and returns their list. */
export function readTypeParameters(w: KotlinWalker, node: Node): Expr {
  const { tree } = w;
  const list = tree.child(node, 'type_parameters');
  if (list === NONE) return EMPTY;
  const constrained = tree.children(tree.child(node, 'type_constraints')).map((it) => tree.firstNamed(it));
  return w.declareTypeParameters(
    tree.children(list).map((parameter) => {
      const name = tree.child(parameter, 'identifier');
      const names = [name, ...constrained.filter((it) => tree.text(it) === tree.text(name))];
      return { name, bounds: names.map((it) => w.typeAfter(it)).filter((it) => it !== NONE) };
    }),
  );
}

function readProjection(w: KotlinWalker, projection: Node): Expr {
  const type = w.tree.children(projection).at(-1);
  if (type !== undefined) return w.visit(type);
  let start = w.tree.start(projection);
  if (w.text[start] === '*') return UNKNOWN;
  // This star stands for a name that was hidden from the grammar.
  const path = w.text
    .slice(start, w.text.indexOf('>', start))
    .split('.')
    .map((part) => {
      start += part.length + 1;
      return { text: /[^\s,`]+/.exec(part)?.[0] ?? '', start: start - part.length - 1 };
    });
  return w.build.instance(w.typeNamed(path));
}
