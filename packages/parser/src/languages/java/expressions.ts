// Names, calls, lambdas and the other expressions.
import { type Handlers, nothing, wrapped } from '../../extract/walker.ts';
import { type Expr, NOTHING, Op, OUTSIDE, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readReflection } from '../jvm/reflection.ts';
import type { JvmWalker } from '../jvm/walker.ts';
import { readAnonymousClass, readParameters } from './declarations.ts';
import { readType, withDimensions } from './types.ts';

const LINKS = new Set(['method_invocation', 'field_access', 'array_access']);

export const expressionHandlers: Handlers<JvmWalker> = {
  identifier: (w, node) => w.valueNamed(w.word(node)),
  this: (w) => w.self,
  super: (w) => w.build.super(w.self),
  null_literal: nothing,
  string_literal(w, node) {
    const quote = w.tree.end(node + 1) - w.tree.start(node);
    w.noteString(w.tree.text(node).slice(quote, -quote), w.tree.start(node) + quote);
    return OUTSIDE;
  },
  method_invocation: readChain,
  field_access: readChain,
  array_access: readChain,
  lambda_expression: readLambda,
  object_creation_expression: readCreation,
  explicit_constructor_invocation(w, node) {
    const { tree } = w;
    const list = tree.field(node, 'arguments');
    for (const part of tree.children(node)) if (part !== list) w.visit(part);
    delegate(w, tree.field(node, 'constructor'), list);
  },
  class_literal: (w, node) => w.build.builtin('Class', [w.visit(w.tree.firstNamed(node))]),
  parenthesized_expression: wrapped,
  assignment_expression: (w, node) => {
    const target = w.visit(w.tree.field(node, 'left'));
    w.visit(w.tree.field(node, 'right'), target);
    return target;
  },
  cast_expression(w, node) {
    const type = w.build.unionOf(w.tree.fields(node, 'type').map((it) => w.visit(it)));
    w.visit(w.tree.field(node, 'value'), type);
    return type;
  },
  ternary_expression(w, node, expected) {
    let result = NOTHING;
    let at = node;
    for (; w.tree.type(at) === 'ternary_expression'; at = w.tree.field(at, 'alternative')) {
      w.visit(w.tree.field(at, 'condition'));
      result = w.build.union(result, w.visit(w.tree.field(at, 'consequence'), expected));
    }
    return w.build.union(result, w.visit(at, expected));
  },
  array_creation_expression(w, node) {
    const written = w.tree.field(node, 'type');
    let type = withDimensions(w, w.visit(written), node);
    for (const part of w.tree.children(node)) {
      if (w.tree.type(part) === 'dimensions_expr') type = w.build.builtin('Array', [type]);
      if (part !== written) w.visit(part);
    }
    return type;
  },
  method_reference(w, node) {
    const { tree } = w;
    const object = w.visit(tree.firstNamed(node));
    const name = tree.after(node) - 1;
    w.visitList(tree.child(node, 'type_arguments'));
    if (tree.type(name) === 'new') return w.build.function([], w.build.instance(object));
    return w.memberNamed(object, w.word(name), Want.Callable, Use.Value);
  },
};

function readChain(w: JvmWalker, node: Node): Expr {
  const { tree } = w;
  return w.chain(
    node,
    (at) => (LINKS.has(tree.type(at)) ? tree.field(at, tree.type(at) === 'array_access' ? 'array' : 'object') : NONE),
    (at, inner) => readLink(w, at, inner),
  );
}

function readLink(w: JvmWalker, node: Node, inner: Expr): Expr {
  const { tree, build } = w;
  const type = tree.type(node);
  if (!LINKS.has(type)) return w.visit(node);
  if (type === 'array_access') {
    w.visit(tree.field(node, 'index'));
    return build.element(inner);
  }
  const written = tree.field(node, 'object');
  // `A.super.f()` names an interface of this class, or an outer class.
  const isQualifiedSuper = tree.type(written) !== 'super' && tree.has(node, 'super');
  const outer = isQualifiedSuper ? w.receiverLabelled(tree.text(written)) : UNKNOWN;
  const object = outer === UNKNOWN ? inner : build.super(outer);
  if (type === 'method_invocation') return readCall(w, node, written === NONE ? undefined : object);
  const field = tree.field(node, 'field');
  if (tree.type(field) === 'this') return build.instance(inner);
  return w.memberNamed(
    object,
    w.word(field),
    Want.Value,
    LINKS.has(tree.type(tree.parent(node))) ? Use.Qualifier : Use.Value,
  );
}

/** Calls a constructor of `type` with the argument list. */
function construct(w: JvmWalker, type: Expr, list: Node): Expr {
  return w.noteCall(w.build.call(type, readArguments(w, type, w.tree.children(list))), list);
}

/** `keyword` is `this` or `super`. */
function delegate(w: JvmWalker, keyword: Node, list: Node): Expr {
  return construct(w, w.tree.text(keyword) === 'this' ? w.self : w.build.super(w.self), list);
}

function readCall(w: JvmWalker, node: Node, object: Expr | undefined): Expr {
  const { tree, build } = w;
  const name = tree.field(node, 'name');
  // A repair shows a `super(...)` that follows other statements as a method's call.
  if (object === undefined && ['this', 'super'].includes(tree.text(name)))
    return delegate(w, name, tree.field(node, 'arguments'));
  const args = tree.children(tree.field(node, 'arguments'));
  const callee =
    object === undefined
      ? w.refer(w.freeName(w.name(name), args.length), name, Use.Call)
      : w.memberNamed(object, w.word(name), args.length, Use.Call);
  if (object !== undefined) readReflection(w, object, w.word(name), args[0]);
  const typeArguments = w.visitList(tree.field(node, 'type_arguments'));
  return w.noteCall(build.call(callee, readArguments(w, callee, args), typeArguments), tree.field(node, 'arguments'));
}

function readArguments(w: JvmWalker, callee: Expr, args: readonly Node[]): Expr {
  const { build } = w;
  const values: Expr[] = [];
  for (const argument of args) {
    const isLambda = w.tree.type(argument) === 'lambda_expression';
    values.push(w.visit(argument, isLambda ? build.parameter(callee, values.length, build.list(values)) : UNKNOWN));
  }
  return build.list(values);
}

function readCreation(w: JvmWalker, node: Node): Expr {
  const { tree, build } = w;
  const written = tree.field(node, 'type');
  const list = tree.field(node, 'arguments');
  const body = tree.child(node, 'class_body');
  const before = tree
    .children(node)
    .filter((it) => it < written)
    .map((it) => w.visit(it));
  // In `outer.new Inner()`, the class is a member of what stands before the dot.
  const isInner = tree.has(node, '.') && tree.type(written) === 'type_identifier';
  const instance = isInner
    ? build.instance(w.memberNamed(before[0] ?? UNKNOWN, w.word(written), Want.Type, Use.Call))
    : readType(w, written, Use.Call);
  const type = build.op(instance) === Op.Instance ? build.operand(instance, 0) : UNKNOWN;
  const created = construct(w, type, list);
  if (body !== NONE) return readAnonymousClass(w, body, instance);
  // Without type arguments, those of the constructor's call say more.
  return tree.text(tree.child(written, 'type_arguments')) === '<>' ? build.preferred(created, instance) : instance;
}

function readLambda(w: JvmWalker, node: Node, expected: Expr): Expr {
  const { tree, build } = w;
  const list = tree.field(node, 'parameters');
  const body = tree.field(node, 'body');
  return w.scoped(() => {
    const infer = (name: Node, position: number) => {
      w.locals.declare(w.name(name), build.parameter(expected, position), true);
      return build.field(w.name(name), build.parameter(expected, position));
    };
    const type = tree.type(list);
    const parameters =
      type === 'formal_parameters'
        ? readParameters(w, list)
        : (type === 'identifier' ? [list] : tree.children(list)).map(infer);
    const result = w.results(UNKNOWN, () => {
      const value = w.visit(body);
      return tree.type(body) === 'block' ? NOTHING : value;
    });
    return build.function(parameters, result);
  });
}
