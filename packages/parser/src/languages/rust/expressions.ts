// Expressions that have no control flow.
import { type Handlers, outside } from '../../extract/walker.ts';
import { EMPTY, type Expr, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { destructure } from './patterns.ts';
import { readString } from './tokens.ts';
import { readPath, readTypeArguments } from './types.ts';
import type { RustWalker } from './walker.ts';

const LINKS = new Set([
  'call_expression',
  'field_expression',
  'generic_function',
  'try_expression',
  'await_expression',
  'index_expression',
]);
/** A collection whose elements are left to inference. */
const INFERRED_LIST = /^<?(?:Vec|VecDeque|\w*Set)<_>>?$/;

const operand = (w: RustWalker, node: Node, expected: Expr) => w.visit(w.tree.children(node).at(-1) ?? NONE, expected);

export const expressionHandlers: Handlers<RustWalker> = {
  ...Object.fromEntries([...LINKS].map((type) => [type, readChain])),
  identifier: (w, node) => readValue(w, node, Use.Value),
  scoped_identifier: (w, node) => readValue(w, node, Use.Value),
  self: (w, node) => w.local(node),
  string_literal: readString,
  raw_string_literal: readString,
  integer_literal: outside,
  float_literal: outside,
  char_literal: outside,
  boolean_literal: outside,
  parenthesized_expression: operand,
  reference_expression: operand,
  closure_expression: readClosure,
  struct_expression: readStructLiteral,
  unary_expression(w, node) {
    const value = operand(w, node, UNKNOWN);
    return w.tree.type(node + 1) === '*' ? w.build.implied(value, '*') : UNKNOWN;
  },
  binary_expression(w, node) {
    const { tree } = w;
    let first = node;
    while (tree.type(first) === 'binary_expression') first++;
    w.visit(first);
    for (let link = first - 1; link >= node; link--) w.visit(tree.field(link, 'right'));
  },
  type_cast_expression(w, node) {
    w.visit(w.tree.field(node, 'value'));
    return w.visit(w.tree.field(node, 'type'));
  },
  range_expression: (w, node) => w.build.builtin('Iterator', readOperands(w, node).slice(0, 1)),
  tuple_expression: (w, node) => w.build.tuple(readOperands(w, node)),
  array_expression: (w, node) => w.build.builtin('Slice', readOperands(w, node).slice(0, 1)),
};

/** The result of a method that the source calls without spelling it out. */
function impliedCall({ build }: RustWalker, receiver: Expr, method: string): Expr {
  return receiver === UNKNOWN ? UNKNOWN : build.call(build.member(receiver, build.intern(method), Want.Callable));
}

function readOperands(w: RustWalker, node: Node): Expr[] {
  return w.tree.children(node).flatMap((child) => {
    const value = w.visit(child);
    return w.tree.type(child) === 'attribute_item' ? [] : value;
  });
}

function readValue(w: RustWalker, node: Node, use: Use): Expr {
  return (
    (w.tree.type(node) === 'identifier' ? w.local(node) : undefined) ??
    readPath(w, node, w.wantOf(w.tree.after(node) - 1), use)
  );
}

/** Each link of `a.b().c?[d]` is the first child of the next, so the chain is read outwards without recursion. */
function readChain(w: RustWalker, node: Node): Expr {
  const { tree, build } = w;
  let first = node;
  while (LINKS.has(tree.type(first))) first++;
  const isPath = tree.type(first) === 'identifier' || tree.type(first) === 'scoped_identifier';
  let value = isPath ? readValue(w, first, callOf(w, first) === NONE ? Use.Value : Use.Call) : w.visit(first);
  let receiver = UNKNOWN;
  let typeArguments = EMPTY;
  for (let link = first - 1; link >= node; link--) {
    const type = tree.type(link);
    if (type === 'field_expression') {
      receiver = value;
      value = readMember(w, link, value);
    } else if (type === 'generic_function') {
      typeArguments = build.list(readTypeArguments(w, tree.field(link, 'type_arguments')));
    } else if (type === 'call_expression') {
      const list = tree.field(link, 'arguments');
      value = w.noteCall(build.call(value, readArguments(w, list, value), typeArguments), list);
      if (collectsIntoList(w, link)) value = build.builtin('Vec', [build.element(receiver)]);
      typeArguments = EMPTY;
    } else if (type === 'index_expression') {
      const index = tree.children(link)[1] ?? NONE;
      w.visit(index);
      if (tree.type(index) !== 'range_expression') value = impliedCall(w, value, 'index');
    } else {
      value = type === 'await_expression' ? build.await(value) : impliedCall(w, value, 'unwrap');
    }
  }
  return value;
}

function callOf({ tree }: RustWalker, callee: Node): Node {
  const outer = tree.type(tree.parent(callee)) === 'generic_function' ? callee - 1 : callee;
  return tree.type(tree.parent(outer)) === 'call_expression' ? outer - 1 : NONE;
}

function readMember(w: RustWalker, access: Node, receiver: Expr): Expr {
  const { tree, build } = w;
  const name = tree.after(access) - 1;
  const call = callOf(w, access);
  if (call === NONE) return w.refer(build.member(receiver, w.name(name), Want.Value), name, Use.Value);
  const args = tree.field(call, 'arguments');
  const count = tree.has(args, 'attribute_item') ? Want.Callable : tree.children(args).length;
  return w.refer(build.member(receiver, w.name(name), count), name, Use.Call);
}

function readArguments(w: RustWalker, list: Node, callee: Expr): Expr {
  const { tree, build } = w;
  const values: Expr[] = [];
  for (const argument of tree.children(list)) {
    const type = tree.type(argument);
    const isClosure = type === 'closure_expression' || tree.type(argument + 2) === 'closure_expression';
    const value = w.visit(argument, isClosure ? build.parameter(callee, values.length, build.list(values)) : UNKNOWN);
    if (type !== 'attribute_item') values.push(value);
  }
  return build.list(values);
}

/** `collect::<Vec<_>>()`, or `collect()` for a variable of such a type. */
function collectsIntoList({ tree }: RustWalker, call: Node): boolean {
  const isGeneric = tree.type(call + 1) === 'generic_function';
  const access = isGeneric ? call + 2 : call + 1;
  if (tree.type(access) !== 'field_expression' || !tree.source.endsWith('collect', tree.end(access))) return false;
  const isDeclared = tree.type(tree.parent(call)) === 'let_declaration';
  const type = isGeneric
    ? tree.field(call + 1, 'type_arguments')
    : isDeclared
      ? tree.field(tree.parent(call), 'type')
      : NONE;
  return tree.text(tree.after(access) - 1) === 'collect' && INFERRED_LIST.test(tree.text(type));
}

function readClosure(w: RustWalker, node: Node, expected: Expr): Expr {
  const { tree, build } = w;
  return w.scoped(() => {
    const list = tree.field(node, 'parameters');
    let position = 0;
    for (let child = list + 1; child < tree.after(list); child = tree.after(child)) {
      const type = tree.type(child);
      if (type === ',') position++;
      else if (type === 'parameter') destructure(w, tree.field(child, 'pattern'), w.visit(tree.field(child, 'type')));
      else if (tree.isNamed(child)) destructure(w, child, build.parameter(expected, position));
    }
    const declared = w.visit(tree.field(node, 'return_type'));
    const result = build.preferred(declared, w.visit(tree.field(node, 'body')));
    return build.function([], tree.has(node, 'async') ? build.builtin('Future', [result]) : result);
  });
}

/** A struct and a variant are both called to make a value. */
function readStructLiteral(w: RustWalker, node: Node): Expr {
  const { tree, build } = w;
  const type = readPath(w, tree.field(node, 'name'), Want.Any, Use.Call);
  const instance = build.instance(type);
  for (const initialiser of tree.children(tree.field(node, 'body'))) {
    const isShorthand = tree.type(initialiser) === 'shorthand_field_initializer';
    const name = isShorthand ? tree.after(initialiser) - 1 : tree.field(initialiser, 'field');
    if (name !== NONE) w.refer(build.member(instance, w.name(name), Want.Value), name, Use.Write);
    w.visitChildren(initialiser);
  }
  return build.call(type);
}
