// Where a script's value gets its type from.
import type { Origin, Signature } from '../../../regions/regions.ts';
import { type NameReader, UNKNOWN_ORIGIN } from '../../../regions/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../../syntax/tree.ts';

const CONSTANTS: Record<string, string> = {
  string: 'string',
  template_string: 'string',
  number: 'number',
  true: 'boolean',
  false: 'boolean',
  regex: 'RegExp',
  null: 'null',
  undefined: 'undefined',
};
/** Their callbacks are given each element first. */
export const VISITS_ELEMENTS = /\.(?:forEach|map|flatMap|filter|find|findIndex|findLast|some|every)$/;

export function originOf(tree: SyntaxTree, node: Node, read: NameReader): Origin {
  const type = tree.type(node);
  const part = (field: string) => originOf(tree, tree.field(node, field), read);
  const inner = () => originOf(tree, tree.firstNamed(node), read);
  switch (type) {
    case 'identifier':
      return read(node);
    case 'parenthesized_expression':
      return inner();
    case 'await_expression':
    case 'non_null_expression':
      return operation(type === 'await_expression' ? 'await' : 'present', inner());
    case 'as_expression':
      return tree.has(node, 'const')
        ? UNKNOWN_ORIGIN
        : { kind: 'type', text: tree.text(tree.children(node)[1] ?? NONE) };
    case 'member_expression':
      return memberOf(tree, part('object'), tree.field(node, 'property'), tree.has(node, 'optional_chain'));
    case 'call_expression':
    case 'new_expression':
      return callOf(tree, node, read);
    case 'unary_expression':
      return operation(tree.text(node + 1), part('argument'));
    case 'binary_expression':
      return operation(tree.text(tree.field(node, 'operator')), part('left'), part('right'));
    case 'ternary_expression':
      return operation('?:', part('consequence'), part('alternative'));
    case 'object':
    case 'array':
      return operation('literal');
    default:
      return Object.hasOwn(CONSTANTS, type) ? { kind: 'constant', type: CONSTANTS[type]! } : UNKNOWN_ORIGIN;
  }
}

/** Also of a pattern. */
export function valueOfName(tree: SyntaxTree, name: Node, read: NameReader): Origin {
  const holder = tree.parent(name);
  const type = tree.type(holder);
  const whole = (pattern: Node) => valueOfName(tree, pattern, read);
  const annotation = tree.firstNamed(tree.field(holder, 'type'));
  if (annotation !== NONE) {
    const origin: Origin = { kind: 'type', text: tree.text(annotation), isWritten: true };
    return tree.has(holder, '?') ? operation('optional', origin) : origin;
  }
  switch (type) {
    case 'variable_declarator':
    case 'public_field_definition':
      return originOf(tree, tree.field(holder, 'value'), read);
    case 'object_pattern':
      return memberOf(tree, whole(holder), name, false);
    case 'pair_pattern':
      return memberOf(tree, whole(tree.parent(holder)), tree.field(holder, 'key'), false);
    case 'array_pattern':
      return {
        kind: 'part',
        of: whole(holder),
        position: tree.source.slice(tree.start(holder), tree.start(name)).split(',').length - 1,
      };
    case 'for_in_statement':
      return tree.has(holder, 'of')
        ? operation('element', originOf(tree, tree.field(holder, 'right'), read))
        : { kind: 'type', text: 'string' };
    case 'catch_clause':
      return operation('caught');
    default:
      return callbackParameter(tree, name, read);
  }
}

export function signatureOf(tree: SyntaxTree, node: Node, read: NameReader): Omit<Signature, 'value'> | undefined {
  const isTyped = tree.field(node, 'type') !== NONE;
  const func = tree.type(node) === 'variable_declarator' && !isTyped ? tree.field(node, 'value') : node;
  if (!tree.is(func, 'function') && !tree.type(func).endsWith('method_signature')) return undefined;
  const result = tree.text(tree.field(func, 'return_type')).replace(/^:\s*/, '');
  const parameters = tree.children(tree.field(func, 'parameters')).map((it) => {
    const name = tree.field(it, 'pattern');
    const type = tree.field(it, 'type') === NONE ? UNKNOWN_ORIGIN : valueOfName(tree, name, read);
    return { name: /^\w*/.exec(tree.text(name === NONE ? it : name))![0], type };
  });
  return { parameters, results: result ? [result] : [], isGeneric: tree.field(func, 'type_parameters') !== NONE };
}

function callbackParameter(tree: SyntaxTree, name: Node, read: NameReader): Origin {
  const func = tree.ancestor(name, (it) => tree.is(it, 'function'));
  const first = tree.field(func, 'parameter') === name || tree.firstNamed(tree.field(func, 'parameters')) + 1 === name;
  const callee = tree.is(tree.parent(func), 'arguments') ? tree.parent(tree.parent(func)) + 1 : NONE;
  if (!first || !VISITS_ELEMENTS.test(tree.text(callee).replace('?.', '.'))) return UNKNOWN_ORIGIN;
  return operation('element', originOf(tree, tree.field(callee, 'object'), read));
}

function memberOf(tree: SyntaxTree, object: Origin, name: Node, isOptional: boolean): Origin {
  if (!tree.is(name, 'identifier') || isOptional) return UNKNOWN_ORIGIN;
  return { kind: 'member', object, name: tree.text(name), offset: tree.start(name) };
}

function callOf(tree: SyntaxTree, call: Node, read: NameReader): Origin {
  if (tree.has(call, 'optional_chain') || tree.has(call, '?.')) return UNKNOWN_ORIGIN;
  const origin: Origin = {
    kind: 'call',
    callee: originOf(tree, tree.firstNamed(call), read),
    arguments: tree.children(tree.field(call, 'arguments')).map((it) => originOf(tree, it, read)),
    typeArguments: tree.children(tree.field(call, 'type_arguments')).map((it) => tree.text(it)),
  };
  return tree.type(call) === 'new_expression' ? operation('new', origin) : origin;
}

function operation(operator: string, ...operands: Origin[]): Origin {
  return { kind: 'operation', operator, operands };
}
