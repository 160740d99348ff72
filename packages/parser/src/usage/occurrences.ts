// Every place at which a file writes one word, and what part the word plays there. A rename must account for each.
import type { Expr } from '../facts/expressions.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import { type CallSite, callAround, calleeOf, lastNameIn, valueAt } from './trace.ts';

export type Occurrence = { offset: number } & Role;

export type Role =
  | { role: 'prose' | 'label' | 'global' | 'unread' }
  /** Part of the literal from `start` to `end`. `object` is what stands before it in a call, or after it and `in`. */
  | { role: 'string'; start: number; end: number; place: StringPlace; call?: CallSite; object: Expr }
  /** In a component's markup, a name that is also an attribute's. The two are written apart as `before`, name, `after`. */
  | { role: 'shorthand-attribute'; start: number; end: number; before: string; after: string }
  /** Any other identifier. */
  | { role: 'name'; pair?: Pair }
  /** In a Rust macro, what looks like a field after the name at `type`. Only a shorthand has a `start`. */
  | { role: 'macro-field'; type: number; start?: number; pair?: Pair }
  /** The name of a function or a member. Overloads and accessors have the same `scope`. */
  | { role: 'declaration'; scope: number }
  /** What an import or an export calls the name at `subject`. */
  | { role: 'alias'; subject: number }
  /** A key of a literal, a pattern or a type, or an attribute of a tag. */
  | { role: 'key'; pair?: Pair; owner?: KeyOwner }
  /** The name of an argument. `callee` is the offset of the last name before the call, and `first` its first argument. */
  | { role: 'argument'; callee: number; first: Expr }
  /** A key and a value, or a key and a new variable, in one word. A key would be written at `start`. */
  | { role: 'shorthand' | 'shorthand-pattern'; start: number; owner?: KeyOwner };

/** An `index` is a subscript or a key of a map. `picked` is the second argument of a type such as `Pick`. */
export type StringPlace = 'annotation' | 'index' | 'picked' | 'other';

export type KeyOwner =
  /** `mocked` is the specifier of the module that the literal stands in for. */
  | { kind: 'literal'; expected: Expr; mocked: string | undefined }
  | { kind: 'type' }
  /** The offset of the last name of the tag. */
  | { kind: 'tag'; name: number };

/** `key: value`, where both are plain names, so that it could be a shorthand if they were the same. */
export interface Pair {
  key: number;
  /** Where the value begins, with any `ref` or `mut`, and where its name does. */
  start: number;
  value: number;
  /** The name on the other side from the occurrence. */
  other: string;
}

export interface OccurrenceRules {
  /** The part that a name plays, unless it names an argument or is any other `name`. */
  roleOf(tree: SyntaxTree, name: Node, parent: Node): Role | undefined;
  /** The part that the word plays in a string, unless it is an ordinary `string`. A `specifier` is left out. */
  roleInString?(tree: SyntaxTree, string: Node, word: string): Role | 'specifier' | undefined;
  /** Where an ordinary string stands, in the forms that only this language has. */
  placeOf?(tree: SyntaxTree, string: Node): { place: StringPlace; object?: Expr } | undefined;
  /** The part that the word plays in a token that is neither a name, a comment nor a string. */
  roleInToken?(tree: SyntaxTree, token: Node, offset: number, word: string): Role | undefined;
  /** For words that a mask hid from the parser. They are `unread` by default. */
  classifyMasked?(text: string, word: string): (offset: number) => Occurrence;
  /** Further node types that count as strings. */
  strings?: RegExp;
  /** What may stand around a name so that a keyword can be one. */
  escapes?: RegExp;
  /** A `$` after a name is no part of it. */
  endsAtDollar?: boolean;
}

export function classifyOccurrences(
  tree: SyntaxTree,
  text: string,
  word: string,
  rules: OccurrenceRules,
): Occurrence[] {
  const escaped = word.replaceAll('$', '\\$');
  // A `$` may stand before it, since in some strings `$name` is a use of `name`.
  const pattern = new RegExp(
    `(?<!\\p{ID_Continue})${escaped}(?![\\p{ID_Continue}${rules.endsAtDollar ? '' : '$'}])`,
    'gu',
  );
  const masked = rules.classifyMasked?.(text, word) ?? ((offset): Occurrence => ({ offset, role: 'unread' }));
  return [...text.matchAll(pattern)].flatMap(
    ({ index }) => (tree.source.startsWith(word, index) ? classify(tree, index, word, rules) : masked(index)) ?? [],
  );
}

function classify(tree: SyntaxTree, offset: number, word: string, rules: OccurrenceRules): Occurrence | undefined {
  const node = nodeAt(tree, offset);
  let string = NONE;
  let isInCode = false;
  for (let outer = node; outer > ROOT; outer = tree.parent(outer)) {
    if (tree.isComment(outer)) return { offset, role: 'prose' };
    if (tree.is(outer, 'interpolation')) isInCode = true;
    else if (!isInCode && (tree.is(outer, 'string') || rules.strings?.test(tree.type(outer)))) string = outer;
  }
  const role =
    string === NONE
      ? (rules.roleInToken?.(tree, node, offset, word) ?? inName(tree, node, word, rules))
      : (rules.roleInString?.(tree, string, word) ?? inString(tree, string, rules));
  return role === undefined || role === 'specifier' ? undefined : { offset, ...role };
}

/** The innermost node around the offset. Nodes are numbered in the order of their starts. */
function nodeAt(tree: SyntaxTree, offset: number): Node {
  let [low, high] = [ROOT, tree.after(ROOT)];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (tree.start(middle) <= offset) low = middle;
    else high = middle;
  }
  while (low > ROOT && tree.end(low) <= offset) low = tree.parent(low);
  return low;
}

function inString(tree: SyntaxTree, string: Node, rules: OccurrenceRules): Role {
  const isAnnotation = tree.ancestor(string, (it) => tree.is(it, 'decorator')) !== NONE;
  const holder = tree.parent(string);
  const field = tree.fieldName(string);
  const isIndex = tree.is(holder, 'index') ? field !== 'value' : field === 'key' && !tree.is(holder, 'pattern');
  let before = tree.previous(string);
  while (before !== NONE && !tree.isNamed(before)) before = tree.previous(before);
  return {
    role: 'string',
    ...tree.span(string),
    call: callAround(tree, string),
    place: isAnnotation ? 'annotation' : isIndex ? 'index' : 'other',
    object: valueAt(tree, before),
    ...rules.placeOf?.(tree, string),
  };
}

function inName(tree: SyntaxTree, node: Node, word: string, rules: OccurrenceRules): Role | undefined {
  // Part of a longer name, such as `$name` or `#name`.
  if (tree.text(node).replace(rules.escapes ?? '', '') !== word)
    return tree.after(node) === node + 1 ? undefined : { role: 'unread' };
  const parent = tree.parent(node);
  if (!tree.is(parent, 'namedArgument') || node !== parent + 1 || !tree.has(parent, '='))
    return rules.roleOf(tree, node, parent) ?? { role: 'name' };
  const list = tree.parent(parent);
  return { role: 'argument', callee: calleeOf(tree, list), first: valueAt(tree, tree.firstNamed(list)) };
}

/** If the node is the name of its parent, and that is of one of the `types`. `wrappers` may stand around the parent. */
export function asDeclaration(tree: SyntaxTree, node: Node, types: RegExp, wrappers?: RegExp): Role | undefined {
  const parent = tree.parent(node);
  if (tree.fieldName(node) !== 'name' || !types.test(tree.type(parent))) return undefined;
  return { role: 'declaration', scope: tree.ancestor(parent, (it) => !wrappers?.test(tree.type(it))) };
}

/** For a child of a node such as `a as b`. */
export function asAlias(tree: SyntaxTree, node: Node): Role | undefined {
  if (tree.fieldName(node) !== 'alias') return undefined;
  return { role: 'alias', subject: lastNameIn(tree, tree.firstNamed(tree.parent(node))) };
}

/** `node` is the `key` or the `value`, whose side of the pair begins with `side`. */
export function pairOf(tree: SyntaxTree, node: Node, key: Node, side: Node, value = side): Pair | undefined {
  if (!tree.is(key, 'identifier') || !tree.is(value, 'identifier')) return undefined;
  const other = tree.text(node === key ? value : key);
  return { key: tree.start(key), start: tree.start(side), value: tree.start(value), other };
}

/** The text of the callee, if the node is the first argument of a call. */
export function calleeBefore(tree: SyntaxTree, node: Node): string {
  const list = tree.parent(node);
  return tree.firstNamed(list) === node ? tree.text(tree.field(tree.parent(list), 'function')) : '';
}
