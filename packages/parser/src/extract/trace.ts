// A syntax tree that knows the expression for each of its nodes, and the calls in it, in any grammar.
import type { Dialect } from '../dialects.ts';
import { type Expr, UNKNOWN } from '../facts/expressions.ts';
import { FRONTENDS } from '../languages/index.ts';
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import { prepareParse, withLineFeeds } from './extract-facts.ts';

/** The call of which something is an argument. */
export interface CallSite {
  /** The offset of the last name before the arguments. */
  callee: number;
  /** The end of the callee as it is written, such as `JSON.stringify`. */
  name: string;
}

const ARGUMENT_LISTS = /^(?:arguments|argument_list|value_arguments)$/;
const ARGUMENT_WRAPPERS = /^(?:keyword_argument|value_argument|spread_element|list_splat|variadic_argument)$/;
const MAX_CALLEE = 80;

/** The walk is the one that made the file's facts, so its expressions are rows of their table. */
export async function traceOf(dialect: Dialect, text: string): Promise<SyntaxTree> {
  const tree = (await prepareParse(dialect, text))();
  tree.trace = new Map();
  FRONTENDS[dialect].walk(tree, withLineFeeds(text));
  return tree;
}

export function valueAt(tree: SyntaxTree, node: Node): Expr {
  return tree.trace?.get(node)?.value ?? UNKNOWN;
}

export function callAround(tree: SyntaxTree, argument: Node): CallSite | undefined {
  const holder = tree.parent(argument);
  const list = ARGUMENT_WRAPPERS.test(tree.type(holder)) ? tree.parent(holder) : holder;
  if (!ARGUMENT_LISTS.test(tree.type(list))) return undefined;
  const callee = calleeOf(tree, list);
  const before = tree.source.slice(Math.max(callee - MAX_CALLEE, 0), callee);
  const [qualifier] = /[\w$.:]*$/.exec(before)!;
  const [last] = /^[\w$]*/.exec(tree.source.slice(callee, callee + MAX_CALLEE))!;
  return { callee, name: qualifier + last };
}

export function calleeOf(tree: SyntaxTree, list: Node): number {
  let callee = tree.previous(list);
  if (tree.type(callee) === 'type_arguments') callee = tree.previous(callee);
  return lastNameIn(tree, callee);
}

/** Type arguments do not count. It looks from the end, since a chain of calls holds all the earlier ones. */
export function lastNameIn(tree: SyntaxTree, node: Node): number {
  for (let part = tree.after(node) - 1; part > node; part--) {
    if (!tree.type(part).endsWith('identifier')) continue;
    let outer = tree.parent(part);
    while (outer > node && tree.type(outer) !== 'type_arguments') outer = tree.parent(outer);
    if (outer <= node) return tree.start(part);
  }
  return node === NONE ? NONE : tree.start(node);
}
