// The places at which one file hands a value on. A rename follows them to see who may read the names in that value.
import type { Dialect } from '../dialects.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../facts/expressions.ts';
import type { Node, SyntaxTree } from '../syntax/tree.ts';
import { type CallSite, callAround, lastNameIn, traceOf, valueAt } from './trace.ts';

export type Flow = { offset: number; value: Expr } & (
  | ({
      into: 'call';
      /** The next argument is a string, as in `spyOn(object, 'name')`. */
      isBeforeString: boolean;
    } & CallSite)
  /** Its keys become named arguments, as in `Point(**row)`. */
  | ({ into: 'arguments' } & CallSite)
  /** It is taken for a declared type, by an annotation or a cast. A literal that is cast counts as annotated. */
  | { into: 'type'; expected: Expr; isCast: boolean }
  /** It is made into `text`, a loop lists its `keys`, or a generator yields it as a `result`. */
  | { into: 'text' | 'keys' | 'result' }
  /** It is put in a literal or in a field of `this`. */
  | { into: 'slot' }
  /** It is thrown, or assigned to a `member` of another object, which is empty unless it is written out. */
  | { into: 'elsewhere'; member: string }
);

const INTERPOLATIONS = /^(?:interpolation|template_substitution)$/;
const THROWS = /^(?:throw|raise)_statement$/;
const ASSIGNMENTS = /^assignment(?:_expression)?$/;
const SLOTS = /^(?:attribute|subscript|member_expression|subscript_expression)$/;
const LITERALS = /^(?:object|array|null|undefined|string|number|new_expression)$/;
const STRING_FOLLOWS = /^\s*,\s*(["'])(?:(?!\1).)*\1\s*[,)]/;
/** These pass what is expected of them on to their parts, which are judged by themselves. */
const TRANSPARENT = /^(?:parenthesized|ternary|binary|non_null|as)_expression$/;

export async function listFlows(dialect: Dialect, text: string): Promise<Flow[]> {
  const tree = await traceOf(dialect, text);
  const flows: Flow[] = [];
  for (const [node, { value, expected: own }] of tree.trace!) {
    const offset = tree.start(node);
    const operand = tree.type(node) === 'as_expression' ? operandOf(tree, node) : undefined;
    if (operand !== undefined && !LITERALS.test(tree.type(operand)))
      flows.push({ offset, value: valueAt(tree, operand), into: 'type', expected: value, isCast: true });
    if (value === OUTSIDE || value === NOTHING) continue;
    const destination = destinationOf(tree, node);
    if (destination) flows.push({ offset, value, ...destination } as Flow);
    const expected = own === UNKNOWN ? expectedOfSpread(tree, node) : own;
    if (expected !== UNKNOWN && !TRANSPARENT.test(tree.type(node)))
      flows.push({ offset, value, into: 'type', expected, isCast: false });
  }
  return flows;
}

/** What is spread into an object gives it keys of the type that is expected of that. */
function expectedOfSpread(tree: SyntaxTree, node: Node): Expr {
  const literal = tree.parent(tree.parent(node));
  const isSpread = tree.type(tree.parent(node)) === 'spread_element' && tree.type(literal) === 'object';
  return (isSpread && tree.trace!.get(literal)?.expected) || UNKNOWN;
}

/** The `value` of `(value as unknown) as Type`. */
function operandOf(tree: SyntaxTree, cast: Node): Node {
  let node = cast;
  while (/^(?:as|parenthesized|non_null)_expression$/.test(tree.type(node))) node = tree.firstNamed(node);
  return node;
}

function destinationOf(tree: SyntaxTree, node: Node): Partial<Flow> | undefined {
  const holder = tree.parent(node);
  const [outer, field] = [tree.type(holder), tree.fieldName(node)];
  if (tree.type(node) === 'keyword_argument') return undefined;
  const call = callAround(tree, outer === 'dictionary_splat' ? holder : node);
  if (call && outer === 'dictionary_splat') return { into: 'arguments', ...call };
  if (call) return { into: 'call', ...call, isBeforeString: STRING_FOLLOWS.test(textAfter(tree, node)) };
  const tag = tagAround(tree, holder) ?? templateTagOf(tree, holder);
  if (tag) return { into: 'call', ...tag, isBeforeString: false };
  if (INTERPOLATIONS.test(outer) || isJoinedToText(tree, holder)) return { into: 'text' };
  if (outer === 'for_in_statement' && field === 'right' && tree.has(holder, 'in')) return { into: 'keys' };
  const isStored = ASSIGNMENTS.test(outer) && field === 'right' && SLOTS.test(tree.type(tree.field(holder, 'left')));
  const isOwnField = isStored && /^(?:this|self)\.#?\w+$/.test(tree.text(tree.field(holder, 'left')));
  if (outer.startsWith('yield')) return { into: 'result' };
  if (isOwnField || outer === 'literal_element') return { into: 'slot' };
  const member = (isStored && /\.(\w+)$/.exec(tree.text(tree.field(holder, 'left')))?.[1]) || '';
  return THROWS.test(outer) || isStored ? { into: 'elsewhere', member } : undefined;
}

/** The tag of a template is called with the values in it, not with their text. */
function templateTagOf(tree: SyntaxTree, holder: Node): CallSite | undefined {
  const call = tree.parent(tree.parent(holder));
  if (tree.type(holder) !== 'template_substitution' || tree.type(call) !== 'call_expression') return undefined;
  const tag = tree.field(call, 'function');
  return { callee: lastNameIn(tree, tag), name: /[\w$.]*$/.exec(tree.text(tag).slice(-80))![0] };
}

/** A component is called with its attributes. */
function tagAround(tree: SyntaxTree, holder: Node): CallSite | undefined {
  const braces = tree.type(holder) === 'spread_element' ? tree.parent(holder) : holder;
  if (tree.type(braces) !== 'jsx_expression') return undefined;
  const outer = tree.parent(braces);
  const tag = tree.type(outer) === 'jsx_attribute' ? tree.parent(outer) : outer;
  const name = tree.field(tag, 'name');
  return tree.text(name) === '' ? undefined : { callee: lastNameIn(tree, name), name: `<${tree.text(name)}` };
}

/** As in `"total: " + value`, and Python's `"%s" % (value, other)`. */
function isJoinedToText(tree: SyntaxTree, holder: Node): boolean {
  const operation = tree.type(holder) === 'tuple' ? tree.parent(holder) : holder;
  return /^binary_/.test(tree.type(operation)) && (tree.has(operation, '+') || tree.has(operation, '%'));
}

function textAfter(tree: SyntaxTree, node: Node): string {
  return tree.source.slice(tree.end(node), tree.end(node) + 200);
}
