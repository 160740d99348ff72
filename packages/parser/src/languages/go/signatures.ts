// The parameters, calls and local variables of Go.
import { functionsOfTypes, ifAlone, parameterBinding, scopeAfter, tokensOf } from '../../signatures/nodes.ts';
import type { Binding, CallNodes, NameForm, SignatureRules } from '../../signatures/rules.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';

const DECLARATION = /^(?:variadic_)?parameter_declaration$/;
const PURE_CALLEE = /^(?:len|cap|make|new|string|byte|rune|u?int\d*|float\d+|context\.(?:Background|TODO))$/;

export const SIGNATURES: SignatureRules = {
  frame: ['package p\nvar _ = f(', ')\n'],
  functionAt: functionsOfTypes(/^(?:function_declaration|method_declaration|method_elem)$/),
  // The names of `a, b int` are two parameters.
  partsOf: (tree, list) =>
    tokensOf(tree, list)
      .slice(1, -1)
      .flatMap((it) => (DECLARATION.test(tree.type(it)) ? tokensOf(tree, it) : it)),
  parameterOf(tree, [first = NONE]) {
    const declaration = tree.parent(first);
    return {
      kind: tree.has(declaration, '...') ? 'rest' : 'plain',
      name: tree.fieldName(first) === 'name' ? first : NONE,
      type: tree.field(declaration, 'type'),
    };
  },
  callAt,
  spreads: { list: 'variadic_argument' },
  isEffect: (tree, node, type) =>
    type === '<-' ||
    (type === 'call_expression' && !PURE_CALLEE.test(tree.text(node + 1))) ||
    (type === 'type_conversion_expression' && tree.type(node + 1) === 'generic_type'),
  // A parameter hides a type or a package of its name too.
  namesAt: (tree, node, type) =>
    type === 'identifier'
      ? formOf(tree, node)
      : type === 'package_identifier' ||
        (type === 'type_identifier' && tree.type(tree.parent(node)) !== 'qualified_type'),
  bindingOf,
  writeOf(tree, name) {
    const parent = tree.parent(name);
    if (tree.type(parent) === 'unary_expression' && tree.type(parent + 1) === '&') return 'lent';
    const isLeft = tree.fieldName(parent) === 'left' && tree.type(parent) === 'expression_list';
    return isLeft || /^(?:inc|dec)_statement$/.test(tree.type(parent)) ? 'assigned' : undefined;
  },
};

function callAt(tree: SyntaxTree, node: Node, type: string): CallNodes | undefined {
  if (type !== 'call_expression') return undefined;
  const written = tree.unwrap(tree.field(node, 'function'), /^(?:index|parenthesized)_expression$/);
  return {
    callee: tree.is(written, 'member') ? tree.field(written, 'field') : written,
    list: tree.field(node, 'arguments'),
  };
}

/** The key of a literal is a field of a struct, or a variable that indexes a map. */
function formOf(tree: SyntaxTree, name: Node): NameForm | false {
  const element = tree.parent(name);
  if (tree.fieldName(element) !== 'key' || tree.type(element) !== 'literal_element') return 'plain';
  const literal = tree.parent(tree.parent(tree.parent(element)));
  const outermost = tree.ancestor(element, (it) => tree.type(it) === 'composite_literal');
  const type = tree.field(outermost, 'type');
  if (literal !== outermost) return /struct\s*\{/.test(tree.text(type)) ? false : 'unsure';
  if (tree.type(type) === 'struct_type') return false;
  // No other package's field can be written in lower case.
  const isForeign = tree.type(type) === 'qualified_type' && /^[a-z_]/.test(tree.text(name));
  return isForeign || /^(?:map|slice|array)_type$/.test(tree.type(type)) ? 'plain' : 'unsure';
}

function bindingOf(tree: SyntaxTree, name: Node): Binding | undefined {
  const parent = tree.parent(name);
  const type = tree.type(parent);
  if (tree.type(name) !== 'identifier') return undefined;
  if (DECLARATION.test(type)) return parameterBinding(tree, tree.parent(tree.parent(parent)));
  if (/^(?:var|const)_spec$/.test(type) && tree.fieldName(name) === 'name') {
    const isAlone = tree.fields(parent, 'name').length === 1 && tree.type(tree.parent(parent)).endsWith('_declaration');
    return declaredBy(tree, parent, isAlone ? ifAlone(tree, parent) : NONE);
  }
  const statement = tree.parent(parent);
  if (type !== 'expression_list' || !/^(?:left|alias)$/.test(tree.fieldName(parent)) || !tree.has(statement, ':='))
    return undefined;
  if (tree.type(statement) === 'type_switch_statement')
    return { holder: statement, scope: scopeAfter(tree, tree.field(statement, 'value'), statement) };
  return declaredBy(tree, statement, tree.children(parent).length === 1 ? statement : NONE);
}

/** A function's parameters and its outermost block are one scope. */
function declaredBy(tree: SyntaxTree, declaration: Node, statement: Node): Binding | undefined {
  const scope = tree.ancestor(declaration, (it) => tree.is(it, 'scope') || tree.is(it, 'if') || tree.is(it, 'control'));
  if (scope <= ROOT) return undefined;
  return {
    holder: tree.is(tree.parent(scope), 'function') ? tree.parent(scope) : scope,
    scope: scopeAfter(tree, declaration, scope),
    statement: tree.is(tree.parent(statement), 'block') ? statement : NONE,
  };
}
