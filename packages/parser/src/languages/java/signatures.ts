// The parameters, calls and local variables of Java.
import { functionsOfTypes, ifAlone, parameterBinding, scopeAfter } from '../../signatures/nodes.ts';
import type { Binding, CallNodes, SignatureRules } from '../../signatures/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';

const EFFECT = /^(?:method_invocation|(?:object_creation|assignment|update|switch)_expression)$/;
const PURE_CALLEE = /^Math\.(?!random)|^(?:String|Integer|Long)\.valueOf$|.\.(?:length|size|isEmpty)$/;
const NAMES_NO_VARIABLE =
  /^(?:field_access field|element_value_pair key|(?:method_invocation|\w*annotation|\w+_declaration) name|(?:labeled|break|continue)_statement |scoped_identifier \w+)$/;
const LITERAL_TYPES: Record<string, string> = {
  string_literal: 'String',
  character_literal: 'char',
  true: 'boolean',
  false: 'boolean',
};

export const SIGNATURES: SignatureRules = {
  frame: ['class C { Object o = f(', '\n); }'],
  functionAt: functionsOfTypes(/^(?:method|constructor)_declaration$/),
  parameterOf(tree, [node = NONE]) {
    if (tree.type(node) === 'receiver_parameter') return { kind: 'receiver', name: tree.child(node, 'this') };
    if (tree.type(node) !== 'spread_parameter')
      return { name: tree.field(node, 'name'), type: tree.field(node, 'type') };
    const [type = NONE, declarator = NONE] = tree.children(node).slice(-2);
    return { kind: 'rest', name: tree.field(declarator, 'name'), type };
  },
  callAt,
  spreads: { list: 'none' },
  isEffect: (tree, node, type) => EFFECT.test(type) && !isPureCall(tree, node),
  typeOf(tree, value) {
    const type = tree.type(value);
    if (type === 'decimal_integer_literal') return /l$/i.test(tree.text(value)) ? 'long' : 'int';
    return /^(?:cast|object_creation)_expression$/.test(type)
      ? tree.text(tree.field(value, 'type'))
      : LITERAL_TYPES[type];
  },
  namesAt(tree, node, type) {
    const parent = tree.parent(node);
    if (type !== 'identifier' || (tree.type(parent) === 'method_reference' && node !== parent + 1)) return false;
    return !NAMES_NO_VARIABLE.test(`${tree.type(parent)} ${tree.fieldName(node)}`);
  },
  bindingOf,
  writeOf(tree, name) {
    const parent = tree.parent(name);
    const isLeft = tree.is(parent, 'assignment') && tree.fieldName(name) === 'left';
    return isLeft || tree.type(parent) === 'update_expression' ? 'assigned' : undefined;
  },
};

function isPureCall(tree: SyntaxTree, node: Node): boolean {
  return PURE_CALLEE.test(`${tree.text(tree.field(node, 'object')).slice(-20)}.${tree.text(tree.field(node, 'name'))}`);
}

function callAt(tree: SyntaxTree, node: Node, type: string): CallNodes | undefined {
  const list = tree.field(node, 'arguments');
  if (type === 'method_invocation') return { callee: tree.field(node, 'name'), list };
  if (type === 'enum_constant') return { callee: tree.field(node, 'name'), list, constructs: 'this' };
  if (type === 'explicit_constructor_invocation') {
    const callee = tree.field(node, 'constructor');
    return { callee, list, constructs: tree.type(callee) === 'this' ? 'this' : 'base' };
  }
  if (type !== 'object_creation_expression') return undefined;
  const named = tree.unwrap(tree.field(node, 'type'), /^generic_type$/);
  return { callee: tree.children(named).at(-1) ?? named, list };
}

function bindingOf(tree: SyntaxTree, name: Node): Binding | undefined {
  const parent = tree.parent(name);
  const [type, outer] = [tree.type(parent), tree.parent(parent)];
  if (type === 'inferred_parameters') return parameterBinding(tree, outer);
  if (type === 'lambda_expression' && tree.fieldName(name) === 'parameters') return parameterBinding(tree, parent);
  if (/^(?:type_pattern|record_pattern_component)$/.test(type)) return inBlock(tree, name);
  if (tree.fieldName(name) !== 'name') return undefined;
  // A record's components are fields, and an array's brackets may follow the name.
  const declared = tree.has(parent, 'dimensions') ? NONE : tree.field(parent, 'type');
  switch (type) {
    case 'formal_parameter':
      return tree.is(tree.parent(outer), 'function') ? parameterBinding(tree, tree.parent(outer), declared) : undefined;
    case 'enhanced_for_statement':
      return { holder: parent, scope: [tree.span(tree.field(parent, 'body'))], type: declared };
    case 'catch_formal_parameter':
      return { holder: outer };
    case 'resource':
      return { holder: parent, scope: scopeAfter(tree, name, tree.field(tree.parent(outer), 'body')) };
    case 'instanceof_expression':
      return inBlock(tree, name);
    default:
      return type === 'variable_declarator' ? declaredBy(tree, parent, name) : undefined;
  }
}

function inBlock(tree: SyntaxTree, name: Node): Binding {
  const block = tree.ancestor(name, (it) => tree.is(it, 'block') || tree.is(it, 'function'));
  return { holder: name, scope: scopeAfter(tree, name, block) };
}

function declaredBy(tree: SyntaxTree, declarator: Node, name: Node): Binding | undefined {
  const statement = tree.parent(declarator);
  const holder = tree.parent(statement);
  if (tree.type(statement) === 'spread_parameter') return parameterBinding(tree, tree.parent(holder));
  // The field of a class inside a method hides the method's variables.
  if (tree.type(statement) !== 'local_variable_declaration')
    return tree.ancestor(holder, (it) => tree.is(it, 'block')) === NONE ? undefined : { holder };
  const type = tree.field(statement, 'type');
  return {
    holder,
    scope: scopeAfter(tree, name, tree.type(holder) === 'switch_block_statement_group' ? tree.parent(holder) : holder),
    type: tree.text(type) === 'var' || tree.has(declarator, 'dimensions') ? NONE : type,
    statement: tree.is(holder, 'block') ? ifAlone(tree, declarator) : NONE,
  };
}
