// Says what evaluating an argument or a default may do.
import { NONE, type Node, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { SignatureRules } from './rules.ts';
import type { ExpressionSyntax } from './signatures.ts';

/** There are several `nodes` only among the tokens of a macro. */
export function describeExpression(
  tree: SyntaxTree,
  rules: SignatureRules,
  nodes: readonly Node[],
  span: Span,
): ExpressionSyntax {
  const isDeferred = (node: Node) => tree.is(node, 'function');
  const has = (test: (node: Node, type: string) => boolean) => nodes.some((it) => tree.some(it, test, isDeferred));
  const reads = (node: Node) =>
    (tree.is(node, 'identifier') && !/^(?:true|false|null)$/.test(tree.text(node))) || tree.is(node, 'member');
  const callees: number[] = [];
  const hasOtherEffect = has((node, type) => {
    if (!rules.isEffect(tree, node, type)) return false;
    const call = rules.callAt(tree, node, type);
    if (call) callees.push(tree.start(call.callee));
    return !call;
  });
  const does = hasOtherEffect || callees.length > 0 ? 'effect' : has(reads) ? 'read' : 'constant';
  return {
    ...span,
    does,
    callees: hasOtherEffect ? undefined : callees,
    type: rules.typeOf?.(tree, nodes.length === 1 ? nodes[0]! : NONE),
  };
}
