// The parameters, calls and local variables of TypeScript and JavaScript.
import { functionAround, ifAlone, patternAround } from '../../signatures/nodes.ts';
import type { Binding, CallNodes, FunctionNodes, ParameterNodes, SignatureRules } from '../../signatures/rules.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';

const SIGNATURE = /^(?:(?:function|method|abstract_method)_signature|function_type)$/;
const PARAMETER = /^(?:required|optional)_parameter$/;
/** The grammar takes `await f<T>(a)` for a call of `await f`. */
const TRANSPARENT = /^(?:parenthesized|non_null|await|unary)_expression$/;
const EFFECT =
  /^(?:(?:call|new|await|yield|update|assignment|augmented_assignment)_expression|delete|spread_element|class)$/;
const PURE_CALLEE = /^(?:String|Number|Boolean|Math\.(?!random)\w+|Array\.isArray|Object\.keys)$/;
/** For what a function may be the value of: the field that has the name. */
const NAME_FIELDS: Record<string, string> = {
  variable_declarator: 'name',
  public_field_definition: 'name',
  property_signature: 'name',
  field_definition: 'property',
  pair: 'key',
};

export const SIGNATURES: SignatureRules = {
  frame: ['f(', '\n);'],
  functionAt,
  parameterOf: (tree, nodes) => parameterOf(tree, nodes.at(-1)!),
  callAt,
  spreads: { list: 'spread_element' },
  isEffect: (tree, node, type) => EFFECT.test(type) && !PURE_CALLEE.test(tree.text(tree.field(node, 'function'))),
  namesAt(tree, node, type) {
    if (type.startsWith('shorthand_property_identifier')) return 'shorthand';
    if (type !== 'identifier') return false;
    // A tag means a variable only while it has a capital.
    const isTag = tree.fieldName(node) === 'name' && tree.type(tree.parent(node)).startsWith('jsx_');
    return isTag ? /^[^a-z]/.test(tree.text(node)) && 'unsure' : true;
  },
  bindingOf,
  writeOf(tree, name) {
    const target = patternAround(tree, name, isPatternPart);
    const isLeft =
      tree.fieldName(target) === 'left' && /assignment_expression$|^for_in/.test(tree.type(tree.parent(target)));
    return isLeft || tree.type(tree.parent(name)) === 'update_expression' ? 'assigned' : undefined;
  },
};

function functionAt(tree: SyntaxTree, node: Node, type: string): FunctionNodes | undefined {
  if (!tree.is(node, 'function') && !SIGNATURE.test(type)) return undefined;
  const lone = tree.field(node, 'parameter');
  const isWrapper = (it: Node) => /^(?:parenthesized_expression|type_annotation)$/.test(tree.type(it));
  const holder = tree.ancestor(node, (it) => !isWrapper(it));
  const isType = type === 'function_type';
  return {
    list: lone === NONE ? tree.field(node, 'parameters') : lone,
    isBare: lone !== NONE,
    names: [tree.field(node, 'name'), ...boundNames(tree, holder)],
    body: tree.field(node, 'body'),
    group: tree.ancestor(node, (it) => !/^(?:export_statement|ambient_declaration)$/.test(tree.type(it))),
    generic: tree.field(node, 'type_parameters'),
    hasDeclaredType: !isType && tree.type(holder) in NAME_FIELDS && tree.field(holder, 'type') !== NONE,
  };
}

/** `a.b = a.c = function () {}` has two. */
function boundNames(tree: SyntaxTree, holder: Node): Node[] {
  const type = tree.type(holder);
  if (type !== 'assignment_expression') return type in NAME_FIELDS ? [tree.field(holder, NAME_FIELDS[type]!)] : [];
  return [lastName(tree, tree.field(holder, 'left')), ...boundNames(tree, tree.parent(holder))];
}

function lastName(tree: SyntaxTree, node: Node): Node {
  const inner = tree.unwrap(node, TRANSPARENT);
  return tree.is(inner, 'member') ? tree.field(inner, 'property') : inner;
}

function parameterOf(tree: SyntaxTree, node: Node): ParameterNodes {
  const type = tree.type(node);
  const isTyped = PARAMETER.test(type);
  const pattern = isTyped
    ? tree.field(node, 'pattern')
    : type === 'assignment_pattern'
      ? tree.field(node, 'left')
      : node;
  const isRest = tree.type(pattern) === 'rest_pattern';
  return {
    kind: isRest ? 'rest' : tree.type(pattern) === 'this' ? 'receiver' : 'plain',
    name: isRest ? tree.firstNamed(pattern) : pattern,
    type: tree.firstNamed(tree.field(node, 'type')),
    default: tree.field(node, isTyped ? 'value' : 'right'),
    isOptional: type === 'optional_parameter',
    isField: ['accessibility_modifier', 'readonly', 'override_modifier'].some((it) => tree.has(node, it)),
  };
}

function callAt(tree: SyntaxTree, node: Node, type: string): CallNodes | undefined {
  if (!tree.is(node, 'call')) return undefined;
  const list = tree.field(node, 'arguments');
  if (tree.type(list) === 'template_string') return undefined;
  const written = tree.unwrap(tree.firstNamed(node), TRANSPARENT);
  const callee = lastName(tree, written);
  const call = { callee, list, before: node, passesReceiver: 'never' } as const;
  if (tree.type(callee) === 'super') return { ...call, constructs: 'base' };
  if (type === 'new_expression' && /^\(*this(?:\.constructor\b|$)/.test(tree.text(written)))
    return { ...call, constructs: 'actual' };
  if (callee === written || tree.text(callee) !== 'call') return call;
  // It may also be a method that is named `call`.
  return { ...call, through: lastName(tree, tree.field(written, 'object')) };
}

function isPatternPart(tree: SyntaxTree, node: Node): boolean {
  return tree.is(tree.parent(node), 'pattern') && !/^(?:right|key)$/.test(tree.fieldName(node));
}

function bindingOf(tree: SyntaxTree, name: Node): Binding | undefined {
  const pattern = patternAround(tree, name, isPatternPart);
  const [parent, field] = [tree.parent(pattern), tree.fieldName(pattern)];
  const type = tree.type(parent);
  if (type === 'formal_parameters' || (PARAMETER.test(type) && field === 'pattern'))
    return { holder: tree.parent(type === 'formal_parameters' ? parent : tree.parent(parent)), isParameter: true };
  if (field === 'parameter') return { holder: parent, isParameter: type === 'arrow_function' };
  if (type === 'for_in_statement' && field === 'left' && tree.field(parent, 'kind') !== NONE)
    return inScope(tree, tree.has(parent, 'var') ? functionAround(tree, parent) : parent);
  if (field !== 'name') return undefined;
  if (type === 'function_expression' || type === 'generator_function') return { holder: tree.field(parent, 'body') };
  if (/^(?:function|generator_function|class)_declaration$/.test(type)) return inScope(tree, tree.parent(parent));
  if (type !== 'variable_declarator') return undefined;
  const statement = tree.parent(parent);
  const isHoisted = tree.type(statement) === 'variable_declaration';
  const binding = inScope(tree, isHoisted ? functionAround(tree, statement) : tree.parent(statement));
  const isAlone = pattern === name && tree.is(tree.parent(statement), 'scope');
  return binding && { ...binding, statement: isAlone ? ifAlone(tree, parent) : NONE };
}

/** What the top level declares is no local. */
function inScope(tree: SyntaxTree, node: Node): Binding | undefined {
  if (node <= ROOT || tree.type(node) === 'export_statement') return undefined;
  return { holder: tree.type(node) === 'switch_case' ? tree.parent(node) : node };
}
