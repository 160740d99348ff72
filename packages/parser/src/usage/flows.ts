// The places at which one file hands a value on. A rename follows them to see who may read the names in that value.
import { type Expr, NOTHING, OUTSIDE, UNKNOWN } from '../facts/expressions.ts';
import type { Node, SyntaxTree } from '../syntax/tree.ts';
import { type CallSite, callAround, valueAt } from './trace.ts';

export type Flow = { offset: number; value: Expr } & Destination;

export type Destination =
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
  | { into: 'elsewhere'; member: string };

export type FlowRule = (tree: SyntaxTree, child: Node, holder: Node) => Destination | undefined;

export interface FlowRules {
  /** By the type of a node whose children go somewhere. Arguments, interpolations and concatenations need no rule. */
  holders: Record<string, FlowRule>;
  /** The node types that pass what is expected of them on to their parts, which are judged by themselves. */
  transparent: RegExp;
  /** What the node casts, if it is a cast of which the walk tells the operand nothing. */
  castOperand?(tree: SyntaxTree, node: Node): Node | undefined;
  /** What is expected of a node of which the walk expected nothing. */
  expectedOf?(tree: SyntaxTree, node: Node): Expr | undefined;
}

export const thrown: FlowRule = () => ({ into: 'elsewhere', member: '' });
export const yielded: FlowRule = () => ({ into: 'result' });

/** For an assignment. */
export const stored: FlowRule = (tree, node, holder) => {
  const target = tree.field(holder, 'left');
  if (tree.fieldName(node) !== 'right' || !(tree.is(target, 'member') || tree.is(target, 'index'))) return undefined;
  const written = tree.text(target);
  if (/^(?:this|self)\.#?\w+$/.test(written)) return { into: 'slot' };
  return { into: 'elsewhere', member: /\.(\w+)$/.exec(written)?.[1] ?? '' };
};

const STRING_FOLLOWS = /^\s*,\s*(["'])(?:(?!\1).)*\1\s*[,)]/;

export function listFlows(tree: SyntaxTree, rules: FlowRules): Flow[] {
  const flows: Flow[] = [];
  for (const [node, { value, expected: own }] of tree.trace!) {
    const offset = tree.start(node);
    const operand = rules.castOperand?.(tree, node);
    if (operand !== undefined)
      flows.push({ offset, value: valueAt(tree, operand), into: 'type', expected: value, isCast: true });
    if (value === OUTSIDE || value === NOTHING) continue;
    const destination = destinationOf(tree, node, rules);
    if (destination) flows.push({ offset, value, ...destination });
    const expected = own === UNKNOWN ? (rules.expectedOf?.(tree, node) ?? UNKNOWN) : own;
    if (expected !== UNKNOWN && !rules.transparent.test(tree.type(node)))
      flows.push({ offset, value, into: 'type', expected, isCast: false });
  }
  return flows;
}

function destinationOf(tree: SyntaxTree, node: Node, rules: FlowRules): Destination | undefined {
  if (tree.is(node, 'namedArgument')) return undefined;
  const call = callAround(tree, node);
  const end = tree.end(node);
  if (call) return { into: 'call', ...call, isBeforeString: STRING_FOLLOWS.test(tree.source.slice(end, end + 200)) };
  const holder = tree.parent(node);
  const isText = tree.is(holder, 'interpolation') || isJoinedToText(tree, holder);
  return rules.holders[tree.type(holder)]?.(tree, node, holder) ?? (isText ? { into: 'text' } : undefined);
}

/** As in `"total: " + value` and `"%s" % value`. */
export function isJoinedToText(tree: SyntaxTree, operation: Node): boolean {
  return tree.is(operation, 'binary') && (tree.has(operation, '+') || tree.has(operation, '%'));
}
