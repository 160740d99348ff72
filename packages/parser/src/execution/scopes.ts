// When each part of a file runs: with the file, or only once a function is called.
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import { lastNameOf } from './paths.ts';
import type { ExecutionRules } from './rules.ts';

/** In any language, functions of these names call the function that they are given before they return. */
const CALLS_AT_ONCE =
  /^(?:map|flatMap|forEach|filter|reduce|find\w*|some|every|sort|toSorted|sorted|min|max|from|groupBy|replace\w*|sub|Promise|Do)$/;

export interface Scope {
  /** The first node after it. */
  end: Node;
  depth: number;
  member: string;
  /** Also in one that is called on the spot. */
  isInFunction: boolean;
  isCallback: boolean;
  isConditional: boolean;
  /** Undefined at the top level, where every local is the file's own. */
  own: Set<string> | undefined;
}

export const TOP_SCOPE: Scope = {
  end: Infinity,
  depth: 0,
  member: '',
  isInFunction: false,
  isCallback: false,
  isConditional: false,
  own: undefined,
};

/** The scope that begins at the node, if any does. `scopes` are those around it, the innermost last. */
export function scopeAt(
  tree: SyntaxTree,
  node: Node,
  scopes: readonly Scope[],
  rules: ExecutionRules,
): Scope | undefined {
  const [type, parent, end, outer] = [tree.type(node), tree.parent(node), tree.after(node), scopes.at(-1)!];
  const time = rules.timeOf?.(tree, node, type);
  if (time === 'instance') return { ...outer, end, depth: outer.depth + 1, own: new Set(['this']) };
  if (time === 'definition') return { ...(scopes.at(-2) ?? outer), end };
  if (rules.branches.test(type)) return { ...outer, end, isConditional: true };
  if (time !== 'call' && !(tree.fieldName(node) === 'body' && tree.is(parent, 'function'))) return undefined;
  let value = parent;
  while (tree.is(tree.parent(value), 'wrapper')) value = tree.parent(value);
  const user = tree.parent(value);
  if (tree.is(user, 'call') || isCalledBack(tree, value))
    return { ...outer, end, isInFunction: true, own: outer.own && new Set(outer.own) };
  const own = new Set(rules.newObjectNames(tree, parent));
  const key = tree.text(tree.field(user, 'key')) || tree.text(tree.field(parent, 'name'));
  const member = outer.depth > 0 ? outer.member : rules.isGetter?.(tree, parent) ? `get ${key}` : key;
  const isCallback = receiverOf(tree, value) !== NONE;
  return { end, depth: outer.depth + 1, member, isInFunction: true, isCallback, isConditional: false, own };
}

/** Whether the value is an argument of the like of `map`. */
export function isCalledBack(tree: SyntaxTree, value: Node): boolean {
  const callee = receiverOf(tree, value);
  return callee !== NONE && CALLS_AT_ONCE.test(lastNameOf(tree, callee));
}

/** What is called with the value as an argument. */
function receiverOf(tree: SyntaxTree, value: Node): Node {
  const holder = tree.parent(value);
  const list = tree.is(holder, 'namedArgument') ? tree.parent(holder) : holder;
  return tree.is(list, 'arguments') ? tree.firstNamed(tree.parent(list)) : NONE;
}
