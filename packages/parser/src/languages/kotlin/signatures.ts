// The parameters, calls and local variables of Kotlin.
import { scopeAfter, tokensOf } from '../../signatures/nodes.ts';
import type { Binding, CallNodes, NameForm, SignatureRules, WrittenName } from '../../signatures/rules.ts';
import { NONE, type Node, type Span, type SyntaxTree } from '../../syntax/tree.ts';

const EFFECT = /^(?:(?:call|infix|return|throw)_expression|object_literal|assignment|\+\+|--)$/;
const PURE_CALLEE = /^(?:(?:list|set|map|array)Of|empty(?:List|Set|Map|Array))$/;
const NAMES_NO_VARIABLE =
  /^(?:user_type|type_parameter|enum_entry|qualified_identifier|(?:function|class|object)_declaration|(?:this|super)_expression)$/;
const TEMPLATE = /(?<!\\)(?:\\\\)*\$([\p{L}_][\p{L}\d_]*)/gu;

export const SIGNATURES: SignatureRules = {
  frame: ['val v = f(', '\n)'],
  functionAt(tree, node, type) {
    if (type === 'primary_constructor') return { list: tree.child(node, 'class_parameters'), names: [], body: node };
    if (type !== 'function_declaration' && type !== 'secondary_constructor') return undefined;
    return {
      list: tree.child(node, 'function_value_parameters'),
      names: [tree.field(node, 'name')],
      body: type === 'function_declaration' ? tree.child(node, 'function_body') : node,
      generic: tree.child(node, 'type_parameters'),
    };
  },
  parameterOf(tree, nodes, _index, hidden) {
    const [node = NONE] = nodes;
    const [name = NONE, type = NONE, value = nodes[2] ?? NONE] = tree.children(node);
    const kind = /\bvararg\s/.test(hidden) ? 'rest' : 'plain';
    return { kind, name, type, default: value, isField: isProperty(tree, node) };
  },
  callAt,
  spreads: { list: 'spread_expression' },
  isEffect: (tree, node, type) => EFFECT.test(type) && !PURE_CALLEE.test(tree.text(node + 1)),
  typeOf(tree, value) {
    const text = tree.text(value);
    if (tree.is(value, 'string')) return 'String';
    return /^\d{1,9}$/.test(text) ? 'Int' : /^(?:true|false)$/.test(text) ? 'Boolean' : undefined;
  },
  namesAt(tree, node, type, text) {
    if (tree.is(node, 'string')) return templatesIn(tree, node, text);
    return type === 'identifier' && formOf(tree, node);
  },
  bindingOf,
  writeOf(tree, name) {
    const parent = tree.parent(name);
    const isLeft = tree.is(parent, 'assignment') && tree.fieldName(name) === 'left';
    return isLeft || tree.has(parent, '++') || tree.has(parent, '--') ? 'assigned' : undefined;
  },
};

function isProperty(tree: SyntaxTree, parameter: Node): boolean {
  return tree.has(parameter, 'val') || tree.has(parameter, 'var');
}

/** `f(a) { b }` is a call of a call. */
function callAt(tree: SyntaxTree, node: Node, type: string): CallNodes | undefined {
  if (!/^(?:call_expression|enum_entry|constructor_(?:invocation|delegation_call))$/.test(type)) return undefined;
  const list = tree.child(node, 'value_arguments');
  const first = tree.firstNamed(node);
  if (type === 'enum_entry') return { callee: first, list, constructs: 'this' };
  if (type === 'constructor_delegation_call')
    return { callee: node + 1, list, constructs: tree.has(node, 'this') ? 'this' : 'base' };
  if (type === 'constructor_invocation') return { callee: tree.children(first, 'identifier').at(-1) ?? first, list };
  // The grammar takes `!f(a)` for a call of `!f`.
  let callee = first;
  while (/^(?:navigation|unary|binary|spread|range|infix|in)_expression$/.test(tree.type(callee)))
    callee = tokensOf(tree, callee).at(-1)!;
  if (!tree.is(callee, 'identifier')) return undefined;
  const outer = tree.parent(node);
  const isContinued = tree.is(outer, 'call') && outer + 1 === node && !tree.has(outer, 'value_arguments');
  const own = tree.child(node, 'annotated_lambda');
  const trailing = own === NONE && isContinued ? tree.child(outer, 'annotated_lambda') : own;
  return {
    callee,
    list,
    trailing,
    before: tree.has(node, 'type_arguments') ? tree.child(node, 'type_arguments') : callee,
  };
}

/** A mask has hidden the dollar signs from the grammar. */
function templatesIn(tree: SyntaxTree, string: Node, text: string): WrittenName[] {
  const start = tree.start(string);
  const code = tree.children(string, 'interpolation').map((it) => tree.span(it));
  return [...text.slice(start, tree.end(string)).matchAll(TEMPLATE)]
    .map(({ 0: all, 1: name, index }) => {
      const end = start + index + all.length;
      return { start: end - name!.length, end, form: 'plain' as const };
    })
    .filter((it) => !code.some((span) => span.start <= it.start && it.start < span.end));
}

function formOf(tree: SyntaxTree, name: Node): NameForm | false {
  const parent = tree.parent(name);
  const type = tree.type(parent);
  const isFirst = name === parent + 1;
  if (NAMES_NO_VARIABLE.test(type) || tree.fieldName(name) === 'label' || tree.source[tree.start(name) - 1] === '@')
    return false;
  if (type === 'navigation_expression' || type === 'callable_reference') return isFirst && 'plain';
  if (type === 'infix_expression' && tokensOf(tree, parent)[1] === name) return false;
  if (type === 'value_argument' && isFirst && tree.has(parent, '=')) return false;
  // A function may have the name of a variable.
  return type === 'call_expression' ? 'unsure' : 'plain';
}

function bindingOf(tree: SyntaxTree, name: Node): Binding | undefined {
  const parent = tree.parent(name);
  const [first, type = NONE] = tree.children(parent);
  if (first !== name) return undefined;
  const owner = tree.parent(tree.parent(parent));
  switch (tree.type(parent)) {
    case 'parameter':
      return { holder: owner, isParameter: true, type };
    case 'class_parameter':
      return { holder: owner, scope: initialisersOf(tree, tree.parent(owner)), isParameter: true, type };
    case 'catch_block':
      return { holder: parent };
    default:
      return tree.type(parent) === 'variable_declaration' ? declaredBy(tree, parent, type) : undefined;
  }
}

/** Where the parameters of a primary constructor can be seen. */
function initialisersOf(tree: SyntaxTree, type: Node): Span[] {
  const isBody = (it: Node) => tree.type(it).endsWith('class_body');
  const members = tree.children(tree.children(type).find(isBody) ?? NONE);
  const parts = members.flatMap((member) => {
    if (tree.type(member) !== 'property_declaration') return tree.is(member, 'initializer') ? member : [];
    return tree.children(member).filter((it) => !tree.is(it, 'function') && tree.type(it) !== 'variable_declaration');
  });
  return [...tree.children(type).filter((it) => !isBody(it)), ...parts].map((it) => tree.span(it));
}

function declaredBy(tree: SyntaxTree, variable: Node, type: Node): Binding | undefined {
  const statement = tree.ancestor(variable, (it) => tree.type(it) !== 'multi_variable_declaration');
  const outer = tree.parent(statement);
  if (tree.type(statement) === 'lambda_parameters') return { holder: outer, isParameter: true, type };
  if (tree.type(statement) === 'for_statement')
    return { holder: statement, scope: scopeAfter(tree, tree.child(statement, ')'), statement), type };
  // A property of an object inside a function hides the function's variables.
  if (tree.type(outer).endsWith('class_body'))
    return {
      holder: outer,
      scope: tree.ancestor(outer, (it) => tree.is(it, 'function')) === NONE ? [] : [tree.span(outer)],
    };
  if (tree.type(outer) === 'source_file') return undefined;
  const isAlone = statement === tree.parent(variable) && tree.is(outer, 'block');
  return { holder: statement, scope: scopeAfter(tree, statement, outer), type, statement: isAlone ? statement : NONE };
}
