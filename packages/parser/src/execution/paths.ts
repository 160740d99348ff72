// Reads a chain such as `a.b().c[0]`. The grammars' node types do not clash, so one set of tables serves all.
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import type { Operation } from './operations.ts';

export const NAME = /^(?:identifier|shorthand_property_identifier(?:_pattern)?|this|super)$/;
export const CALL = /^(?:call|call_expression|new_expression)$/;
export const WRAPPER = /^(?:(?:parenthesized|non_null|as|satisfies|await)_expression|await)$/;
const MEMBER = /^(?:member_expression|attribute|selector_expression)$/;
const INDEX = /^(?:subscript(?:_expression)?|index_expression)$/;

/** Whether a node of this type stands for a value that exists already. */
export function isPlace(type: string): boolean {
  return NAME.test(type) || MEMBER.test(type) || INDEX.test(type);
}

/** Adds the nodes of the chain to `taken`. */
export function pathOf(tree: SyntaxTree, node: Node, taken: Set<Node>): Operation['path'] {
  const path: Operation['path'] = [];
  for (let at = node; ; at = tree.firstNamed(at)) {
    const type = tree.type(at);
    const last = MEMBER.test(type) ? tree.children(at).at(-1)! : NONE;
    taken.add(at).add(last);
    if (last !== NONE) path.push({ name: tree.text(last), at: tree.start(last) });
    else if (CALL.test(type) || INDEX.test(type)) path.push({ name: CALL.test(type) ? '()' : '[]', at: -1 });
    else if (!WRAPPER.test(type))
      return [{ name: NAME.test(type) ? tree.text(at) : '', at: tree.start(at) }, ...path.reverse()];
  }
}

/** Empty for a chain that does not end in a name. */
export function lastNameOf(tree: SyntaxTree, node: Node): string {
  const type = tree.type(node);
  if (WRAPPER.test(type)) return lastNameOf(tree, tree.firstNamed(node));
  return MEMBER.test(type) ? tree.text(tree.children(node).at(-1)!) : NAME.test(type) ? tree.text(node) : '';
}
