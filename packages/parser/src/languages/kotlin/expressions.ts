// Operators, casts, assignments, strings and `this`.
import { type Handlers, outside, valueless, wrapped } from '../../extract/walker.ts';
import { type Expr, NOTHING, OUTSIDE, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readStringText } from './annotations.ts';
import { callOperator, memberCallee } from './calls.ts';
import { readLambda } from './functions.ts';
import type { KotlinWalker } from './walker.ts';

const OPERATORS = new Map(Object.entries({ '+': 'plus', '-': 'minus', '*': 'times', '/': 'div', '%': 'rem' }));

export const expressionHandlers: Handlers<KotlinWalker> = {
  number_literal: outside,
  float_literal: outside,
  character_literal: outside,
  string_literal: readString,
  multiline_string_literal: readString,
  parenthesized_expression: wrapped,
  unary_expression: wrapped,
  spread_expression: (w, node) => w.build.element(w.visit(w.tree.firstNamed(node))),
  labeled_expression: (w, node, expected) => w.visit(w.tree.children(node)[1] ?? NONE, expected),
  binary_expression: readOperators,
  infix_expression: readOperators,
  range_expression: readOperators,
  throw_expression: valueless,
  in_expression(w, node) {
    const element = w.visit(w.tree.field(node, 'left'));
    const right = w.tree.field(node, 'right');
    callOperator(w, w.visit(right), 'contains', w.tree.previous(right), [element]);
    return OUTSIDE;
  },
  is_expression(w, node) {
    readCast(w, node);
    return OUTSIDE;
  },
  as_expression: readCast,
  this_expression(w, node) {
    const label = w.tree.firstNamed(node);
    if (label !== NONE) return w.receiverLabelled(w.word(label).text);
    return innermostThis(w);
  },
  super_expression(w, node) {
    const type = w.tree.child(node, 'user_type');
    const label = w.tree.child(node, 'identifier');
    if (type !== NONE) return w.visit(type);
    return w.build.super(label === NONE ? w.self : w.receiverLabelled(w.word(label).text));
  },
  assignment: readAssignment,
};

/** A lambda may have no receiver, and leave `this` to what is around it; a smart cast adds to it. */
function innermostThis({ receiver, build }: KotlinWalker): Expr {
  let value = NOTHING;
  const candidates: Expr[] = [];
  for (let at = receiver; at; at = at.outer) {
    if (at.origin === 'cast') value = build.union(value, at.value);
    else candidates.push(at.value);
    if (at.origin === 'declared' || at.origin === 'class') break;
  }
  const first = candidates.reduceRight((outer, inner) => build.firstPresent(inner, outer), UNKNOWN);
  return build.union(first, value);
}

function readCast(w: KotlinWalker, node: Node): Expr {
  const left = w.tree.field(node, 'left');
  w.visit(left);
  const type = w.visit(w.tree.field(node, 'right'));
  w.narrow(left, type);
  return type;
}

function readString(w: KotlinWalker, node: Node): Expr {
  const { tree } = w;
  const quote = tree.end(node + 1) - tree.start(node + 1);
  let from = tree.end(node + 1);
  for (const template of tree.children(node, 'interpolation')) {
    readStringText(w, from, tree.start(template));
    w.visitChildren(template);
    from = tree.end(template);
  }
  readStringText(w, from, tree.end(node) - quote);
  return OUTSIDE;
}

function isOperation({ tree }: KotlinWalker, node: Node): boolean {
  const type = tree.type(node);
  return type === 'binary_expression' || type === 'infix_expression' || type === 'range_expression';
}

function readOperators(w: KotlinWalker, node: Node): Expr {
  return w.chain(
    node,
    (at) => (isOperation(w, at) ? w.tree.firstNamed(at) : NONE),
    (at, left) => (isOperation(w, at) ? readOperation(w, at, left) : w.visit(at)),
  );
}

function readOperation(w: KotlinWalker, node: Node, left: Expr): Expr {
  const { tree, build } = w;
  const [, second = NONE, third = NONE] = tree.children(node);
  if (tree.type(node) === 'infix_expression') {
    const word = w.checkedWord(second);
    const callee = memberCallee(w, left, word, 1);
    const isLambda = tree.type(third) === 'lambda_literal';
    const right = isLambda ? readLambda(w, third, build.parameter(callee, 0), word.text) : w.visit(third);
    return build.call(callee, build.list([right]));
  }
  const right = w.visit(second);
  if (tree.type(node) === 'range_expression') return left === OUTSIDE ? OUTSIDE : UNKNOWN;
  const operator = tree.field(node, 'operator');
  if (tree.type(operator) === '?:') return build.union(left, right);
  const name = OPERATORS.get(tree.type(operator));
  if (name === undefined || (left === OUTSIDE && right === OUTSIDE)) return OUTSIDE;
  return callOperator(w, left, name, operator, [right]);
}

function readAssignment(w: KotlinWalker, node: Node): Expr {
  const { tree } = w;
  const left = tree.field(node, 'left');
  const right = tree.field(node, 'right');
  const operator = tree.field(node, 'operator');
  const name = OPERATORS.get(tree.type(operator)[0]!);
  if (tree.type(left) === 'index_expression') {
    const [object = UNKNOWN, ...indexes] = w.visitEach(left);
    if (name) callOperator(w, object, 'get', tree.child(left, '['), indexes);
    callOperator(w, object, 'set', operator, [...indexes, w.visit(right)]);
    return NOTHING;
  }
  const { read, written } = readTarget(w, left, name !== undefined);
  const value = w.visit(right, written);
  if (name) callOperator(w, read, `${name}Assign`, operator, [value]);
  if (!name && tree.type(left) === 'identifier') w.locals.assign(w.name(left), value);
  return NOTHING;
}

/** Writing a Java class's property calls its setter, and reading it, its getter. */
function readTarget(w: KotlinWalker, left: Node, isReadToo: boolean): { read: Expr; written: Expr } {
  const { tree } = w;
  const isMember = tree.type(left) === 'navigation_expression';
  if (!isMember && tree.type(left) !== 'identifier') return { read: w.visit(left), written: UNKNOWN };
  const object = isMember ? w.visit(tree.firstNamed(left)) : UNKNOWN;
  const word = w.checkedWord(tree.after(left) - 1);
  const refer = (want: number, use: Use) =>
    isMember ? w.memberNamed(object, word, want, use) : w.valueNamed(word, want, use);
  return { read: isReadToo ? refer(Want.Value, Use.Value) : UNKNOWN, written: refer(Want.Assigned, Use.Write) };
}
