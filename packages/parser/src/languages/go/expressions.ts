// Names, selectors, calls and operators.
import { type Handlers, inner } from '../../extract/walker.ts';
import { type Expr, NOTHING, Op, UNKNOWN } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readTypeName } from './types.ts';
import type { GoWalker } from './walker.ts';

/** What each link of a chain makes of the operand on its left. */
const LINKS = new Map<string, Use>([
  ['selector_expression', Use.Qualifier],
  ['call_expression', Use.Call],
  ['index_expression', Use.Value],
]);
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);

const readValue = (w: GoWalker, node: Node) => readOperand(w, node, Use.Value);

export const expressionHandlers: Handlers<GoWalker> = {
  identifier: (w, node) => w.read(node, Use.Value),
  selector_expression: readValue,
  call_expression: readValue,
  index_expression: readValue,
  binary_expression: readOperators,
  parenthesized_expression: inner,
  variadic_argument: (w, node) => w.build.element(w.visit(w.tree.firstNamed(node))),
  unary_expression(w, node) {
    const operand = w.visit(w.tree.field(node, 'operand'));
    return w.tree.type(node + 1) === '<-' ? w.build.element(operand) : operand;
  },
  slice_expression: (w, node) => w.visitEach(node)[0],
  type_assertion_expression: readConversion,
  type_conversion_expression(w, node) {
    const { tree, build } = w;
    const type = tree.field(node, 'type');
    if (tree.type(type) !== 'generic_type') return readConversion(w, node);
    const callee = readTypeName(w, tree.field(type, 'type'), Use.Call);
    const typeArguments = w.visitList(tree.field(type, 'type_arguments'));
    return callIndexed(w, callee, build.list([w.visit(tree.field(node, 'operand'))]), typeArguments);
  },
  type_instantiation_expression(w, node) {
    const [generic = NONE, ...typeArguments] = w.tree.children(node);
    for (const typeArgument of typeArguments) w.visit(typeArgument);
    return readTypeName(w, generic, Use.Value);
  },
};

/** Reads a chain of selectors, calls and indexes as a loop, since a builder's may be very long. */
export function readOperand(w: GoWalker, node: Node, use: Use): Expr {
  const { tree, build } = w;
  // Each link's operand is its first child, and so the next node.
  let at = node;
  while (LINKS.has(tree.type(at))) at++;
  const useOf = (link: Node) => (link === node ? use : LINKS.get(tree.type(link - 1))!);
  let value = tree.type(at) === 'identifier' ? w.read(at, useOf(at)) : w.visit(at);
  while (--at >= node) {
    const type = tree.type(at);
    if (type === 'selector_expression') {
      const field = tree.field(at, 'field');
      value = w.refer(build.member(value, w.name(field)), field, useOf(at));
    } else if (type === 'call_expression') {
      value = readCall(w, at, value);
    } else {
      const index = w.visit(tree.field(at, 'index'));
      if (at !== node && useOf(at) === Use.Call) {
        value = callIndexed(
          w,
          value,
          build.list(w.visitEach(tree.field(--at, 'arguments'))),
          build.list([build.instance(index)]),
        );
      } else {
        // Between two names, the brackets may hold the type argument of a function that is not called here.
        if (isName(w, value) && isName(w, index)) build.instance(value, build.list([index]));
        value = build.element(value);
      }
    }
  }
  return value;
}

function isName({ build }: GoWalker, expr: Expr): boolean {
  return build.op(build.op(expr) === Op.Member ? build.operand(expr, 0) : expr) === Op.Name;
}

function readCall(w: GoWalker, call: Node, callee: Expr): Expr {
  const { tree, build } = w;
  const args = w.visitEach(tree.field(call, 'arguments'));
  const op = build.op(callee);
  if (op === Op.Name && build.names[build.operand(callee, 0)] === 'append')
    for (const item of args.slice(1)) w.assign(build.element(args[0]!), item);
  if (op === Op.Member && build.names[build.operand(callee, 1)] === 'MethodByName') referToComputedMethod(w, call);
  const typeArguments = w.visitList(tree.field(call, 'type_arguments'));
  const list = tree.field(call, 'arguments');
  const value = build.call(callee, build.list(args), typeArguments);
  return tree.has(list, 'variadic_argument') ? value : w.noteCall(value, list);
}

/** `a[b](c)` calls either an element of a collection or a generic function. */
function callIndexed({ build }: GoWalker, target: Expr, args: Expr, typeArguments: Expr): Expr {
  return build.call(build.preferred(build.element(target), target), args, typeArguments);
}

/** `MethodByName("Do" + verb)` reaches every method that starts so, and `MethodByName(name)` any at all. */
function referToComputedMethod(w: GoWalker, call: Node): void {
  const argument = w.tree.firstNamed(w.tree.field(call, 'arguments'));
  if (w.tree.type(argument).endsWith('string_literal')) return;
  const text = w.tree.text(argument);
  const prefix = /^"(\w+)"\s*\+|^fmt\.Sprintf\("(\w+)%/.exec(text);
  const suffix = /\+\s*"(\w+)"$/.exec(text)?.[1];
  w.refer(w.build.computed(UNKNOWN, prefix?.[1] ?? prefix?.[2], suffix), argument, Use.Call);
}

function readConversion(w: GoWalker, node: Node): Expr {
  const type = w.visit(w.tree.field(node, 'type'));
  w.assign(type, w.visit(w.tree.field(node, 'operand')));
  return type;
}

/** Operators nest to the left, and are read as a loop. The result has the type of whichever operand has one. */
function readOperators(w: GoWalker, node: Node): Expr {
  const { tree, build } = w;
  let at = node;
  while (tree.type(at) === 'binary_expression') at++;
  let value = w.visit(at);
  while (--at >= node) {
    const right = w.visit(tree.field(at, 'right'));
    const operator = tree.type(tree.field(at, 'operator'));
    if (COMPARISONS.has(operator)) value = NOTHING;
    else if (operator !== '<<' && operator !== '>>') value = build.union(value, right);
  }
  return value;
}
