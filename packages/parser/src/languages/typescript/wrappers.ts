// Calls that make a function of a function, as `debounce(() => {})` does.
import type { Node, SyntaxTree } from '../../syntax/tree.ts';
import { FUNCTION_VALUES, unwrapped } from './walker.ts';

/** Only the name tells these from a call that runs the function or subscribes it, as `map` and `effect` do. */
const WRAPPER =
  /debounce|throttle|memoi[sz]e|^(?:memo|once|curry|action|flow|rafSchd|catchAsync|(?:async|error)Handler)$/i;
const NAMED_AS_WRAPPER = /^(?:with[A-Z]|wrap(?:[A-Z]|$))/;

/** Whether the value is a function that is written in place and passed through one wrapper or more. */
export function isWrappedFunction(tree: SyntaxTree, value: Node): boolean {
  const call = unwrapped(tree, value);
  if (tree.type(call) !== 'call_expression') return false;
  const callee = tree.field(call, 'function');
  const name = tree.text(tree.type(callee) === 'member_expression' ? tree.field(callee, 'property') : callee);
  if (!/^[\w$]+$/.test(name) || !(WRAPPER.test(name) || NAMED_AS_WRAPPER.test(name))) return false;
  return tree
    .children(tree.field(call, 'arguments'))
    .some((it) => FUNCTION_VALUES.has(tree.type(it)) || isWrappedFunction(tree, it));
}
