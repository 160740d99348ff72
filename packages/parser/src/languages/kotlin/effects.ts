// Whether a top-level property's initialiser could do anything but produce its value.
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';

/** Standard factories and conversions, and the value types of Compose's themes. */
const PURE_CALLEE =
  /^(?:lazy|\w+Of(?:NotNull|Nulls)?|empty\w+|to[A-Z]\w*|trim\w*|Regex|Pair|Triple|Any|(?:Array|Linked|Hash|LinkedHash|Tree|ConcurrentHash)(?:List|Map|Set)|Atomic\w+|\w*Array|StringBuilder|getLogger|compile|copy|Color|TextStyle|Typography|Shapes|\w+Shape|PaddingValues|Font(?:Family)?|\w+ColorScheme)$/;

const CHANGES = new Set(['assignment', '++', '--']);

export function hasEffect(tree: SyntaxTree, initialiser: Node): boolean {
  const isEffect = (node: Node, type: string) =>
    type === 'call_expression' ? !PURE_CALLEE.test(calleeName(tree, node)) : CHANGES.has(type);
  const isDeferred = (node: Node, type: string) =>
    type === 'anonymous_function' || (type === 'call_expression' && calleeName(tree, node) === 'lazy');
  return tree.type(initialiser) !== 'lambda_literal' && tree.some(initialiser, isEffect, isDeferred);
}

function calleeName(tree: SyntaxTree, call: Node): string {
  let callee = tree.firstNamed(call);
  if (tree.type(callee) === 'call_expression') callee = tree.firstNamed(callee);
  return tree.text(tree.child(callee, 'identifier') === NONE ? callee : tree.children(callee).at(-1)!);
}
