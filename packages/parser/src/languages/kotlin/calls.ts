// Chains of names, members, calls and indexes.
import type { Handlers } from '../../extract/walker.ts';
import { type Expr, NOTHING, Op, OUTSIDE, Position, UNKNOWN, Want } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import { readReflection } from '../jvm/reflection.ts';
import type { Word } from '../jvm/walker.ts';
import { readLambda } from './functions.ts';
import { readTypeArguments } from './types.ts';
import type { KotlinWalker } from './walker.ts';

const CONSTANTS = new Map([
  ['null', NOTHING],
  ['break', NOTHING],
  ['continue', NOTHING],
  ['true', OUTSIDE],
  ['false', OUTSIDE],
]);

export const callHandlers: Handlers<KotlinWalker> = {
  identifier(w, node) {
    const word = w.checkedWord(node);
    return CONSTANTS.get(word.text) ?? w.narrowed(node, w.valueNamed(word));
  },
  call_expression: readChain,
  navigation_expression: readChain,
  index_expression: readChain,
  callable_reference(w, node) {
    const name = w.tree.child(node, 'identifier');
    const type = w.tree.firstNamed(node);
    if (type !== name) return readReference(w, w.visit(type), name === NONE ? w.tree.after(node) - 1 : name);
    const word = w.word(name);
    return w.localFunctions(word, Use.Value) ?? w.refer(w.freeName(w.name(name), Want.Any), name, Use.Value);
  },
};

/** Reads an argument list, and a lambda after it, and returns the arguments. */
export function readArguments(w: KotlinWalker, callee: Expr, list: Node, lambda: Node = NONE, label = ''): Expr[] {
  const { tree, build } = w;
  const values: Expr[] = [];
  const read = (node: Node, position: number | undefined) => {
    const type = tree.type(node);
    if (type !== 'lambda_literal') return w.visit(node);
    const expected = position === undefined ? UNKNOWN : build.parameter(callee, position, build.list(values));
    // `Listener { ... }` makes an instance of an interface with one method.
    const isConversion = list === NONE && label !== '' && label[0] !== label[0]!.toLowerCase();
    return readLambda(w, node, isConversion ? build.preferred(expected, build.instance(callee)) : expected, label);
  };
  for (const argument of tree.children(list)) {
    const equals = tree.child(argument, '=');
    const first = tree.firstNamed(argument);
    values.push(
      equals === NONE ? read(first, values.length) : build.field(w.name(first), read(w.following(equals), undefined)),
    );
  }
  if (lambda !== NONE) values.push(read(tree.child(lambda, 'lambda_literal'), Position.Last));
  const isSpread = tree.children(list).some((it) => tree.has(it, 'spread_expression') || tree.has(it, '*'));
  if (!isSpread && (list !== NONE || lambda !== NONE))
    w.noteCall(build.call(callee, build.list(values)), list === NONE ? lambda : list);
  return values;
}

/** Calls the member behind an operator, and refers to it at the operator's place. */
export function callOperator(w: KotlinWalker, object: Expr, name: string, token: Node, args: Expr[]): Expr {
  const word = { text: name, start: w.tree.start(token) };
  return w.build.call(w.memberNamed(object, word, args.length, Use.Call), w.build.list(args));
}

/** What `object.name(...)` calls. A local extension, or a local that holds one, may be meant too. */
export function memberCallee(w: KotlinWalker, object: Expr, word: Word, count: number): Expr {
  const member = w.memberNamed(object, word, count, Use.Call);
  const local = w.localFunctions(word, Use.Call);
  return local === undefined ? member : w.build.union(member, local);
}

function readChain(w: KotlinWalker, node: Node): Expr {
  return w.chain(
    node,
    (at) => innerLink(w, at),
    (at, value) => readLink(w, at, value),
  );
}

function innerLink(w: KotlinWalker, node: Node): Node {
  const { tree } = w;
  const type = tree.type(node);
  if (type !== 'call_expression') {
    return type === 'navigation_expression' || type === 'index_expression' || type === 'unary_expression'
      ? tree.firstNamed(node)
      : NONE;
  }
  const { callee } = partsOf(w, node);
  if (tree.type(callee) === 'identifier') return NONE;
  return isMemberAccess(w, callee) ? tree.firstNamed(callee) : callee;
}

function readLink(w: KotlinWalker, node: Node, inner: Expr): Expr {
  const { tree } = w;
  switch (tree.type(node)) {
    case 'call_expression':
      return readCall(w, node, inner);
    case 'navigation_expression': {
      const name = tree.after(node) - 1;
      if (tree.has(node, '::')) return readReference(w, inner, name);
      const use = tree.type(tree.parent(node)) === 'navigation_expression' ? Use.Qualifier : Use.Value;
      const word = w.checkedWord(name);
      readReflection(w, inner, word);
      return w.narrowed(node, w.memberNamed(inner, word, Want.Value, use));
    }
    case 'index_expression': {
      const indexes = tree.children(node).slice(1);
      const values = indexes.map((it) => w.visit(it));
      return callOperator(w, inner, 'get', tree.child(node, '['), values);
    }
    // The grammar binds a prefix operator tighter than a dot, so the operand is what the chain goes on with.
    case 'unary_expression':
      return inner;
    default:
      return w.visit(node);
  }
}

function readReference(w: KotlinWalker, object: Expr, name: Node): Expr {
  const word = w.word(name);
  if (word.text === 'class') return w.build.builtin('KClass', [w.build.instance(object)]);
  w.localFunctions(word, Use.Value);
  return w.memberNamed(object, word, Want.Any, Use.Value);
}

function isMemberAccess({ tree }: KotlinWalker, node: Node): boolean {
  return tree.type(node) === 'navigation_expression' && !tree.has(node, '::');
}

/** The grammar reads `f(a) { b }` as two calls, and `!f(a)` as a call of `!f`. */
export function partsOf({ tree }: Pick<KotlinWalker, 'tree'>, node: Node): { callee: Node; call: Node; lambda: Node } {
  const lambda = tree.child(node, 'annotated_lambda');
  const first = tree.firstNamed(node);
  const isSplit =
    lambda !== NONE &&
    !tree.has(node, 'value_arguments') &&
    tree.type(first) === 'call_expression' &&
    !tree.has(first, 'annotated_lambda');
  const call = isSplit ? first : node;
  let callee = tree.firstNamed(call);
  while (tree.type(callee) === 'unary_expression' && tree.firstNamed(callee) !== callee + 1)
    callee = tree.firstNamed(callee);
  return { callee, call, lambda };
}

function readCall(w: KotlinWalker, node: Node, inner: Expr): Expr {
  const { tree, build } = w;
  const { callee, call, lambda } = partsOf(w, node);
  const list = tree.child(call, 'value_arguments');
  const count = tree.children(list).length + Number(lambda !== NONE);
  const isName = tree.type(callee) === 'identifier';
  const word = isName || isMemberAccess(w, callee) ? w.checkedWord(tree.after(callee) - 1) : undefined;
  const target = !word ? inner : isName ? namedCallee(w, word, count) : memberCallee(w, inner, word, count);
  const typeArguments = readTypeArguments(w, tree.child(call, 'type_arguments'));
  const args = readArguments(w, target, list, lambda, word?.text);
  if (word && !isName) readReflection(w, inner, word, tree.firstNamed(tree.firstNamed(list)));
  const result = build.call(target, build.list(args), typeArguments);
  // Without a lambda, `apply` is more likely an outside type's own method than the standard one.
  return word?.text === 'apply' && lambda === NONE ? build.union(result, UNKNOWN) : result;
}

/** A local shadows a function only if it can be called, which its type alone may not show. */
function namedCallee(w: KotlinWalker, word: Word, count: number): Expr {
  const { build } = w;
  const name = build.intern(word.text);
  const local = w.locals.lookup(name);
  if (local === undefined && w.localTypes.lookup(name) !== undefined) return w.valueNamed(word, count, Use.Call);
  const functions = w.localFunctions(word, Use.Call);
  const isFunction = local !== undefined && build.op(local) === Op.Function;
  if (isFunction && build.items(build.operand(local, 0)).length === count) return local;
  const free = w.referAt(w.freeName(name, count), word.start, Use.Call);
  return functions ?? (local === undefined ? free : build.preferred(free, local));
}
