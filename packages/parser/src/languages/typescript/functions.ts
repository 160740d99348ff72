// Functions of every form, their parameters and their type parameters.
import type { Handlers } from '../../extract/walker.ts';
import { EMPTY, type Expr, NOTHING, Op, ParameterFlag, UNKNOWN } from '../../facts/expressions.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { readAs } from './conversions.ts';
import { documentedParameter } from './jsdoc.ts';
import { boundNames, destructure } from './patterns.ts';
import { FUNCTION_VALUES, type ScriptWalker } from './walker.ts';

export const functionHandlers: Handlers<ScriptWalker> = {
  arrow_function: readFunction,
  function_expression: readUnboundFunction,
  generator_function: readUnboundFunction,
  function_type: (w, node) => readFunction(w, node),
  constructor_type: (w, node) => readFunction(w, node),
  return_statement(w, node) {
    const value = w.tree.firstNamed(node);
    if (value === NONE) return;
    const result = readAs(w, value, w.expectedResult);
    w.returned.push(w.tree.type(value) === 'this' ? w.build.self(result) : result);
  },
};

/** Reads a function, method or signature with the current `this`, and returns it as a value. */
export function readFunction(w: ScriptWalker, node: Node, expected: Expr = UNKNOWN): Expr {
  const { tree, build } = w;
  const { returned, expectedResult, self } = w;
  const value = w.scoped(() => {
    if (FUNCTION_VALUES.has(tree.type(node)) && tree.field(node, 'name') !== NONE) {
      w.locals.declare(w.name(tree.field(node, 'name')), UNKNOWN);
    }
    const typeParameters = readTypeParameters(w, node);
    const parameters = readParameters(w, node, expected);
    const annotation =
      tree.field(node, 'return_type') === NONE ? tree.field(node, 'type') : tree.field(node, 'return_type');
    const declared = w.visit(annotation);
    w.expectedResult = annotation !== NONE || expected === UNKNOWN ? declared : build.call(expected);
    const inferred = readBody(w, node);
    return build.function(parameters, annotation === NONE ? inferred : declared, typeParameters);
  });
  Object.assign(w, { returned, expectedResult, self });
  return value;
}

/** Declares the node's type parameters in the current scope, and returns their list. */
export function readTypeParameters(w: ScriptWalker, node: Node): Expr {
  const { tree, build } = w;
  const list = tree.field(node, 'type_parameters');
  if (list === NONE) return EMPTY;
  const parameters = tree.children(list, 'type_parameter');
  // A bound may name any parameter of the list, even a later one.
  const names = parameters.map((parameter) => w.name(tree.field(parameter, 'name')));
  for (const name of names) w.localTypes.declare(name, build.typeParameter(name));
  const declared = parameters.map((parameter, index) => {
    const bound = w.visit(tree.firstNamed(tree.field(parameter, 'constraint')));
    const fallback = w.visit(tree.firstNamed(tree.field(parameter, 'value')));
    const expr = build.typeParameter(names[index]!, build.preferred(bound, fallback));
    w.localTypes.declare(names[index]!, expr);
    return expr;
  });
  return build.list(declared);
}

/** `var` belongs to the whole function, whichever block declares it. */
function hoistVariables(w: ScriptWalker, body: Node): void {
  w.tree.scan(body, (node, type) => {
    if (type !== 'variable_declaration') return node === body || /statement|clause|switch_/.test(type);
    for (const declarator of w.tree.children(node)) {
      for (const name of boundNames(w, w.tree.field(declarator, 'name'))) w.locals.declare(w.name(name), NOTHING);
    }
    return false;
  });
}

function readUnboundFunction(w: ScriptWalker, node: Node, expected: Expr): Expr {
  return w.withSelf(UNKNOWN, () => readFunction(w, node, expected));
}

export function parametersOf(tree: SyntaxTree, func: Node): Node[] {
  const lone = tree.field(func, 'parameter');
  return lone === NONE ? tree.children(tree.field(func, 'parameters')) : [lone];
}

export function parameterParts(tree: SyntaxTree, parameter: Node) {
  const type = tree.type(parameter);
  const hasDefault = type === 'assignment_pattern';
  const isTyped = type === 'required_parameter' || type === 'optional_parameter';
  return {
    isTyped,
    pattern: hasDefault || isTyped ? tree.field(parameter, isTyped ? 'pattern' : 'left') : parameter,
    annotation: isTyped ? tree.field(parameter, 'type') : NONE,
    initialiser: hasDefault || isTyped ? tree.field(parameter, isTyped ? 'value' : 'right') : NONE,
  };
}

function readParameters(w: ScriptWalker, node: Node, expected: Expr): Expr[] {
  const { tree } = w;
  let position = 0;
  return parametersOf(tree, node).flatMap((parameter) => {
    const pattern = tree.field(parameter, 'pattern');
    if (tree.type(pattern) !== 'this') {
      // Only JavaScript's grammar has bare names here. Nothing checks a comment, so it adds to what else is known.
      const documented =
        tree.type(parameter) === 'identifier' ? documentedParameter(w, node, tree.text(parameter)) : NOTHING;
      const contextual = contextualParameter(w, expected, position++);
      return readParameter(w, parameter, documented === NOTHING ? contextual : w.build.union(contextual, documented));
    }
    w.self = w.visit(tree.field(parameter, 'type'));
    return w.build.field(w.name(pattern), w.self, ParameterFlag.Receiver);
  });
}

function contextualParameter({ build }: ScriptWalker, expected: Expr, position: number): Expr {
  return build.op(expected) === Op.Import ? expected : build.parameter(expected, position);
}

function readParameter(w: ScriptWalker, parameter: Node, contextual: Expr): Expr | Expr[] {
  const { tree, build } = w;
  const { isTyped, pattern, annotation, initialiser } = parameterParts(tree, parameter);
  if (isTyped) for (const decorator of tree.children(parameter, 'decorator')) w.visit(decorator);

  const declared = w.visit(annotation);
  const fallback = w.visit(initialiser, declared);
  const isRest = tree.type(pattern) === 'rest_pattern';
  const inferred = isRest ? UNKNOWN : initialiser === NONE ? contextual : build.union(contextual, fallback);
  destructure(w, pattern, annotation === NONE ? inferred : declared, (name, value) =>
    w.locals.declare(w.name(name), value, annotation !== NONE),
  );
  if (isTyped && (tree.has(parameter, 'accessibility_modifier') || tree.has(parameter, 'readonly'))) {
    w.assignedFields.push({ nameNode: pattern, value: annotation === NONE ? fallback : declared });
  }
  const isOptional = initialiser !== NONE || tree.type(parameter) === 'optional_parameter';
  const flags = isRest ? ParameterFlag.Rest : isOptional ? ParameterFlag.Optional : 0;
  const name = build.intern(tree.type(pattern) === 'identifier' ? tree.text(pattern) : '');
  const items = isRest && isFixedTuple(w, tree.firstNamed(annotation)) ? build.itemsOf(declared) : [];
  // `...rest: [A, B]` declares two parameters, which tells one overload from another.
  if (items.length > 0) return items.map((item) => build.field(name, item));
  return build.field(name, isRest ? build.element(declared) : declared, flags);
}

function isFixedTuple({ tree }: ScriptWalker, type: Node): boolean {
  const isOpen = (item: Node) =>
    /^(?:optional|rest)_/.test(tree.type(item)) || tree.type(tree.firstNamed(item)) === 'rest_pattern';
  return tree.type(type) === 'tuple_type' && !tree.children(type).some(isOpen);
}

/** Returns the result that the body implies. */
function readBody(w: ScriptWalker, node: Node): Expr {
  const { tree, build } = w;
  const body = tree.field(node, 'body');
  if (body === NONE) return UNKNOWN;
  w.returned = [];
  w.functionDepth++;
  if (tree.type(body) === 'statement_block') {
    hoistVariables(w, body);
    w.visit(body);
  } else {
    w.returned.push(readAs(w, body, w.expectedResult));
  }
  w.functionDepth--;
  const result = build.unionOf(w.returned);
  if (tree.has(node, '*')) return UNKNOWN;
  return tree.has(node, 'async') ? build.builtin('Promise', [build.await(result)]) : result;
}
