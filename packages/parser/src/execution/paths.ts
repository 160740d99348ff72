// Reads a chain such as `a.b().c[0]`.
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import type { Operation } from './operations.ts';

/** Whether the node stands for a value that exists already. */
export function isPlace(tree: SyntaxTree, node: Node): boolean {
  return tree.is(node, 'name') || tree.is(node, 'member') || tree.is(node, 'index');
}

/** Adds the nodes of the chain to `taken`. */
export function pathOf(tree: SyntaxTree, node: Node, taken: Set<Node>): Operation['path'] {
  const path: Operation['path'] = [];
  for (let at = node; ; at = tree.firstNamed(at)) {
    const last = tree.is(at, 'member') ? tree.children(at).at(-1)! : NONE;
    taken.add(at).add(last);
    if (last !== NONE) path.push({ name: tree.text(last), at: tree.start(last) });
    else if (tree.is(at, 'call')) path.push({ name: '()', at: -1 });
    else if (tree.is(at, 'index')) path.push({ name: '[]', at: -1 });
    else if (!tree.is(at, 'wrapper'))
      return [{ name: tree.is(at, 'name') ? tree.text(at) : '', at: tree.start(at) }, ...path.reverse()];
  }
}

/** Empty for a chain that does not end in a name. */
export function lastNameOf(tree: SyntaxTree, node: Node): string {
  if (tree.is(node, 'wrapper')) return lastNameOf(tree, tree.firstNamed(node));
  if (tree.is(node, 'member')) return tree.text(tree.children(node).at(-1)!);
  return tree.is(node, 'name') ? tree.text(node) : '';
}
