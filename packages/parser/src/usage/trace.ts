// Looks things up in a tree whose walk was traced: the expression for a node, and the call around it.
import { type Expr, UNKNOWN } from '../facts/expressions.ts';
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';

/** The call of which something is an argument. */
export interface CallSite {
  /** The offset of the last name before the arguments. */
  callee: number;
  /** The end of the callee as it is written, such as `JSON.stringify`. */
  name: string;
}

const MAX_CALLEE = 80;

export function valueAt(tree: SyntaxTree, node: Node): Expr {
  return tree.trace?.get(node)?.value ?? UNKNOWN;
}

export function callAround(tree: SyntaxTree, argument: Node): CallSite | undefined {
  const holder = tree.parent(argument);
  const list = tree.is(holder, 'namedArgument') || tree.is(holder, 'spread') ? tree.parent(holder) : holder;
  if (!tree.is(list, 'arguments')) return undefined;
  const callee = calleeOf(tree, list);
  const before = tree.source.slice(Math.max(callee - MAX_CALLEE, 0), callee);
  const [qualifier] = /[\w$.:]*$/.exec(before)!;
  const [last] = /^[\w$]*/.exec(tree.source.slice(callee, callee + MAX_CALLEE))!;
  return { callee, name: qualifier + last };
}

export function calleeOf(tree: SyntaxTree, list: Node): number {
  let callee = tree.previous(list);
  if (tree.is(callee, 'typeArguments')) callee = tree.previous(callee);
  return lastNameIn(tree, callee);
}

/** Type arguments do not count. It looks from the end, since a chain of calls holds all the earlier ones. */
export function lastNameIn(tree: SyntaxTree, node: Node): number {
  for (let part = tree.after(node) - 1; part > node; part--) {
    if (!tree.is(part, 'identifier')) continue;
    let outer = tree.parent(part);
    while (outer > node && !tree.is(outer, 'typeArguments')) outer = tree.parent(outer);
    if (outer <= node) return tree.start(part);
  }
  return node === NONE ? NONE : tree.start(node);
}
