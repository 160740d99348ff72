// Every place at which a file writes one word, and what part the word plays there. A rename must account for each.
import type { Dialect } from '../dialects.ts';
import { type Expr, UNKNOWN } from '../facts/expressions.ts';
import { classifyMarkup } from '../languages/typescript/markup-occurrences.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import { type CallSite, callAround, calleeOf, lastNameIn, traceOf, valueAt } from './trace.ts';

export type Occurrence = { offset: number } & (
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
  | { role: 'shorthand' | 'shorthand-pattern'; start: number; owner?: KeyOwner }
);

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

const TEXTS = /string|^template_type$|^char(?:acter)?_literal$/;
const CODE_IN_TEXT = /^(?:template_substitution|interpolation|template_type)$/;
const PAIRS = /^(?:pair|pair_pattern|field_initializer|field_pattern)$/;
const WRAPPERS = /^(?:export_statement|decorated_definition|ambient_declaration)$/;
const DECLARATIONS =
  /^(?:function|method|abstract_method|generator_function|property|public_field|field)_(?:declaration|definition|signature)$/;
const ALIASES = /^(?:import_specifier|export_specifier|aliased_import|use_as_clause)$/;
const ANNOTATIONS = /^(?:decorator|annotation|attribute_item)$/;
const INDEXES = /^(?:subscript|subscript_expression|index_expression|pair|keyed_element)$/;
const MOCKS = /^(?:jest|vi|mock)\.(?:mock|doMock|unstable_mockModule|module)$/;
const TITLED = /^(?:describe|it|test|suite|bench|[tb]\.Run|Deno\.test)(?:\.\w+)?$/;

export async function classifyOccurrences(dialect: Dialect, text: string, word: string): Promise<Occurrence[]> {
  const tree = await traceOf(dialect, text);
  const escaped = word.replaceAll('$', '\\$');
  // A `$` may stand before it, since in a Kotlin string `$name` is a use of `name`.
  // One may follow it in Rust, where `{:WIDTH$}` is a use of `WIDTH`.
  const pattern = new RegExp(
    `(?<!\\p{ID_Continue})${escaped}(?![\\p{ID_Continue}${dialect === 'rust' ? '' : '$'}])`,
    'gu',
  );
  const inMarkup = classifyMarkup(dialect, text, word);
  return [...text.matchAll(pattern)].flatMap(
    ({ index }) => (tree.source.startsWith(word, index) ? classify(tree, index, word) : inMarkup(index)) ?? [],
  );
}

function classify(tree: SyntaxTree, offset: number, word: string): Occurrence | undefined {
  const node = nodeAt(tree, offset);
  let text = NONE;
  let isInCode = false;
  for (let outer = node; outer > ROOT; outer = tree.parent(outer)) {
    const type = tree.type(outer);
    if (tree.isComment(outer) || type === 'jsx_text') return { offset, role: 'prose' };
    if (CODE_IN_TEXT.test(type)) isInCode = true;
    else if (!isInCode && TEXTS.test(type) && tree.isNamed(outer)) text = outer;
  }
  if (text !== NONE) return inText(tree, text, offset, word);
  const written = tree.text(node);
  if (
    written === `@${word}` ||
    written === `${word}@` ||
    (tree.source[offset - 1] === '@' && /(?:this|return|super)$/.test(tree.source.slice(offset - 7, offset - 1)))
  )
    return { offset, role: 'label' };
  // Part of a longer name, such as `$name` or `#name`.
  if (written.replace(/^r#|^`|`$/g, '') !== word)
    return tree.after(node) === node + 1 ? undefined : { offset, role: 'unread' };
  return { offset, ...roleOf(tree, node) } as Occurrence;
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

function inText(tree: SyntaxTree, text: Node, offset: number, word: string): Occurrence | undefined {
  const holder = tree.parent(text);
  const isKey = tree.fieldName(text) === 'key' && tree.type(tree.parent(holder)) === 'object';
  if (isKey && tree.text(text).slice(1, -1) === word)
    return { offset, role: 'key', owner: ownerOf(tree, tree.parent(holder)) };
  const callee = tree.text(tree.field(tree.parent(holder), 'function'));
  const isFirstArgument = tree.firstNamed(holder) === text;
  const isSpecifier =
    /^(?:source|path)$/.test(tree.fieldName(text)) || (isFirstArgument && /^(?:require|import)$/.test(callee));
  if (isSpecifier) return undefined;
  const isDocstring = tree.type(holder) === 'expression_statement' && !tree.text(text).includes('>>>');
  if (isDocstring || (isFirstArgument && TITLED.test(callee))) return { offset, role: 'prose' };
  const span = { start: tree.start(text), end: tree.end(text) };
  return { offset, role: 'string', ...span, call: callAround(tree, text), ...surroundingsOf(tree, text) };
}

function surroundingsOf(tree: SyntaxTree, text: Node): { place: StringPlace; object: Expr } {
  const holder = tree.parent(text);
  const picked = pickedFrom(tree, text);
  if (picked !== NONE) return { place: 'picked', object: valueAt(tree, picked) };
  if (tree.text(tree.field(holder, 'operator')) === 'in')
    return { place: 'other', object: valueAt(tree, tree.field(holder, 'right')) };
  const isAnnotation = tree.fieldName(text) === 'tag' || enclosing(tree, text, ANNOTATIONS) !== NONE;
  const isIndex = INDEXES.test(tree.type(holder)) && tree.fieldName(text) !== 'value';
  let before = tree.previous(text);
  while (before !== NONE && !tree.isNamed(before)) before = tree.previous(before);
  return { place: isAnnotation ? 'annotation' : isIndex ? 'index' : 'other', object: valueAt(tree, before) };
}

/** The `T` of `Pick<T, 'a' | 'b'>`. */
function pickedFrom(tree: SyntaxTree, text: Node): Node {
  let list = tree.parent(text);
  while (/^(?:literal|union)_type$/.test(tree.type(list))) list = tree.parent(list);
  const isPick = tree.type(list) === 'type_arguments' && /^(?:Pick|Omit)$/.test(tree.text(tree.previous(list)));
  return isPick ? tree.firstNamed(list) : NONE;
}

function enclosing(tree: SyntaxTree, node: Node, types: RegExp): Node {
  let outer = tree.parent(node);
  while (outer !== NONE && !types.test(tree.type(outer))) outer = tree.parent(outer);
  return outer;
}

/** `holder` is what has the entries. A pattern and a Rust literal have none, as their keys are references. */
function ownerOf(tree: SyntaxTree, holder: Node): KeyOwner | undefined {
  const type = tree.type(holder);
  if (type.startsWith('jsx_')) return { kind: 'tag', name: lastNameIn(tree, tree.field(holder, 'name')) };
  if (type !== 'object') return type === 'object_type' ? { kind: 'type' } : undefined;
  const list = enclosing(tree, holder, /^(?:arguments|object)$/);
  const isMock = MOCKS.test(tree.text(tree.field(tree.parent(list), 'function')));
  const mocked = isMock ? tree.text(tree.firstNamed(list)).replace(/^(?:import\()?["'`]|["'`]\)?$/g, '') : undefined;
  // What only `satisfies` a type keeps its own, so the code that reads its keys is not bound to that type.
  const keepsType = enclosing(tree, holder, /^satisfies_expression$/) !== NONE;
  return { kind: 'literal', expected: keepsType ? UNKNOWN : (tree.trace?.get(holder)?.expected ?? UNKNOWN), mocked };
}

function roleOf(tree: SyntaxTree, node: Node): Record<string, unknown> {
  const parent = tree.parent(node);
  const [type, outer, field] = [tree.type(node), tree.type(parent), tree.fieldName(node)];
  if (type === 'shorthand_property_identifier' || outer === 'shorthand_field_initializer')
    return { role: 'shorthand', start: tree.start(node), owner: ownerOf(tree, parent) };
  if (type === 'shorthand_property_identifier_pattern') return { role: 'shorthand-pattern', start: tree.start(node) };
  if (type === 'shorthand_field_identifier') return { role: 'shorthand-pattern', start: tree.start(parent) };
  if (outer === 'token_tree') return tokenRole(tree, node);
  if (outer === 'global_statement') return { role: 'global' };
  if (field === 'alias' && ALIASES.test(outer))
    return { role: 'alias', subject: lastNameIn(tree, tree.firstNamed(parent)) };
  const isNamedArgument =
    (outer === 'keyword_argument' && field === 'name') ||
    (outer === 'element_value_pair' && field === 'key') ||
    (outer === 'value_argument' && tree.type(tree.after(node)) === '=');
  const holder = tree.parent(parent);
  if (isNamedArgument)
    return { role: 'argument', callee: calleeOf(tree, holder), first: valueAt(tree, tree.firstNamed(holder)) };
  if (outer === 'keyword_pattern' && node === parent + 1)
    return { role: 'argument', callee: lastNameIn(tree, tree.firstNamed(tree.parent(holder))), first: UNKNOWN };
  if (PAIRS.test(outer)) {
    const pair = pairOf(tree, parent, node);
    const isKey = sidesOf(tree, parent)[0] === node && tree.type(holder) !== 'dictionary';
    return isKey ? { role: 'key', pair, owner: ownerOf(tree, holder) } : { role: 'name', pair };
  }
  const isInLiteral = /^(?:object|object_type)$/.test(tree.type(holder));
  if (outer === 'jsx_attribute' || (isInLiteral && field === 'name'))
    return { role: 'key', owner: ownerOf(tree, holder) };
  if (field !== 'name' || !DECLARATIONS.test(outer)) return { role: 'name' };
  let statement = parent;
  while (WRAPPERS.test(tree.type(tree.parent(statement)))) statement = tree.parent(statement);
  return { role: 'declaration', scope: tree.parent(statement) };
}

function tokenRole(tree: SyntaxTree, node: Node): Record<string, unknown> {
  const group = tree.parent(node);
  const type = tree.previous(group);
  const first = /^(?:ref|mut)$/.test(tree.text(tree.previous(node))) ? tree.previous(node) : node;
  const isEntry =
    tree.type(group + 1) === '{' && /^[A-Z]/.test(tree.text(type)) && /^[{,]$/.test(tree.text(tree.previous(first)));
  const [next, value, last] = [1, 2, 3].map((step) => tree.text(node + step)) as [string, string, string];
  if (!isEntry || !/^[:,}]$/.test(next)) return { role: 'name' };
  const field = { role: 'macro-field', type: tree.start(type) };
  if (next !== ':') return { ...field, start: tree.start(first) };
  const pair = { key: tree.start(node), start: tree.start(node + 2), value: tree.start(node + 2), other: value };
  return /^[,}]$/.test(last) ? { ...field, pair } : field;
}

function sidesOf(tree: SyntaxTree, pair: Node): Node[] {
  return tree.children(pair).filter((it) => tree.type(it) !== 'attribute_item');
}

function pairOf(tree: SyntaxTree, pair: Node, node: Node): Pair | undefined {
  const [key = NONE, side = NONE] = sidesOf(tree, pair);
  const hasPrefix = /^(?:ref|mut)_pattern$/.test(tree.type(side));
  const value = tree.type(side) === 'assignment_pattern' ? side + 1 : hasPrefix ? tree.after(side) - 1 : side;
  if (tree.type(value) !== 'identifier' || !tree.type(key).endsWith('identifier')) return undefined;
  const other = tree.text(node === key ? value : key);
  return { key: tree.start(key), start: tree.start(side), value: tree.start(value), other };
}
