// When each part of a file runs: with the file, or only once a function is called.
import { NONE, type Node, type SyntaxTree } from '../syntax/tree.ts';
import { CALL, lastNameOf, WRAPPER } from './paths.ts';

export const FUNCTION =
  /^(?:arrow_function|(?:generator_)?function(?:_expression|_declaration|_definition)?|method_(?:definition|declaration)|lambda|func_literal)$/;
const BRANCH = /^(?:if_statement|catch_clause|except_clause|\w*switch_statement|match_statement)$/;
/** These call the function that they are given before they return. */
const CALLS_AT_ONCE =
  /^(?:map|flatMap|forEach|filter|reduce|find\w*|some|every|sort|toSorted|sorted|min|max|from|groupBy|replace\w*|sub|Promise|Do)$/;
const CONSTRUCTOR = /^(?:constructor|__init__|__post_init__)$/;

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
export function scopeAt(tree: SyntaxTree, node: Node, scopes: readonly Scope[]): Scope | undefined {
  const [parent, field, end] = [tree.parent(node), tree.fieldName(node), tree.after(node)];
  const [type, holder, outer] = [tree.type(node), tree.type(parent), scopes.at(-1)!];
  if (field === 'value' && holder.endsWith('field_definition') && !tree.has(parent, 'static'))
    return { ...outer, end, depth: outer.depth + 1, own: new Set(['this']) };
  // The decorators of a method's parameters run with the class.
  if (type === 'decorator' && holder.endsWith('_parameter')) return { ...(scopes.at(-2) ?? outer), end };
  if (BRANCH.test(type)) return { ...outer, end, isConditional: true };
  // Python evaluates default arguments with the definition, and JavaScript with each call.
  const isParameters = type === 'formal_parameters';
  if (!isParameters && !(field === 'body' && FUNCTION.test(holder))) return undefined;
  let value = parent;
  while (WRAPPER.test(tree.type(tree.parent(value)))) value = tree.parent(value);
  const user = tree.parent(value);
  if (CALL.test(tree.type(user)) || isCalledBack(tree, value))
    return { ...outer, end, isInFunction: true, own: outer.own && new Set(outer.own) };
  const own = new Set(CONSTRUCTOR.test(tree.text(tree.field(parent, 'name'))) ? ['this', 'self', 'super'] : []);
  const key = tree.text(tree.type(user) === 'pair' ? tree.field(user, 'key') : tree.field(parent, 'name'));
  const member = outer.depth > 0 ? outer.member : tree.has(parent, 'get') ? `get ${key}` : key;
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
  const list = tree.type(holder) === 'keyword_argument' ? tree.parent(holder) : holder;
  return /^argument(?:s|_list)$/.test(tree.type(list)) ? tree.firstNamed(tree.parent(list)) : NONE;
}
