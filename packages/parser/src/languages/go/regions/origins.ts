// Where a Go value gets its type from.
import type { Origin, Signature } from '../../../regions/regions.ts';
import { type NameReader, UNKNOWN_ORIGIN } from '../../../regions/rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../../syntax/tree.ts';

const CONSTANTS: Record<string, string> = {
  interpreted_string_literal: 'string',
  raw_string_literal: 'string',
  int_literal: 'int',
  float_literal: 'float64',
  true: 'bool',
  false: 'bool',
};

export function originOf(tree: SyntaxTree, node: Node, read: NameReader): Origin {
  const type = tree.type(node);
  const part = (field: string) => originOf(tree, tree.field(node, field), read);
  const operator = tree.text(tree.field(node, 'operator'));
  switch (type) {
    case 'identifier':
      return read(node);
    case 'parenthesized_expression':
      return originOf(tree, tree.firstNamed(node), read);
    case 'composite_literal':
    case 'type_assertion_expression':
    case 'type_conversion_expression':
      return written(tree, tree.field(node, 'type'));
    case 'selector_expression': {
      const name = tree.field(node, 'field');
      return { kind: 'member', object: part('operand'), name: tree.text(name), offset: tree.start(name) };
    }
    case 'call_expression':
      return callOf(tree, node, read);
    case 'unary_expression':
      return { kind: 'operation', operator, operands: [part('operand')] };
    case 'binary_expression':
      return { kind: 'operation', operator, operands: [part('left'), part('right')] };
    case 'index_expression':
    case 'slice_expression':
      return { kind: 'operation', operator: type === 'index_expression' ? '[]' : '[:]', operands: [part('operand')] };
    default:
      return Object.hasOwn(CONSTANTS, type) ? { kind: 'constant', type: CONSTANTS[type]! } : UNKNOWN_ORIGIN;
  }
}

export function valueOfName(tree: SyntaxTree, name: Node, read: NameReader): Origin {
  const parent = tree.parent(name);
  const isListed = tree.type(parent) === 'expression_list';
  const holder = isListed ? tree.parent(parent) : parent;
  const type = tree.field(holder, 'type');
  if (type !== NONE) return written(tree, type, tree.has(holder, '...') ? '[]' : '');
  const names = isListed ? tree.children(parent) : tree.fields(holder, 'name');
  const position = names.indexOf(name);
  if (tree.type(holder) === 'range_clause') {
    const operands = [originOf(tree, tree.field(holder, 'right'), read)];
    return { kind: 'part', of: { kind: 'operation', operator: 'range', operands }, position };
  }
  if (!/^(?:short_var_declaration|var_spec|const_spec)$/.test(tree.type(holder))) return UNKNOWN_ORIGIN;
  const values = tree.children(tree.field(holder, isListed ? 'right' : 'value'));
  if (values.length === names.length) return originOf(tree, values[position]!, read);
  return values.length === 1 ? { kind: 'part', of: originOf(tree, values[0]!, read), position } : UNKNOWN_ORIGIN;
}

export function signatureOf(tree: SyntaxTree, node: Node): Omit<Signature, 'value'> | undefined {
  const list = tree.field(node, 'parameters');
  if (list === NONE) return undefined;
  const entriesOf = (of: Node) =>
    tree.children(of).flatMap((it) => {
      const names = tree.fields(it, 'name').map((name) => tree.text(name));
      return (names.length > 0 ? names : ['']).map((name) => ({ name, node: tree.field(it, 'type') }));
    });
  const result = tree.field(node, 'result');
  const results = tree.type(result) === 'parameter_list' ? entriesOf(result).map((it) => it.node) : [result];
  return {
    parameters: entriesOf(list).map((it) => ({ name: it.name, type: written(tree, it.node) })),
    results: results.filter((it) => it !== NONE).map((it) => tree.text(it)),
    isGeneric: tree.field(node, 'type_parameters') !== NONE || tree.text(tree.field(node, 'receiver')).includes('['),
  };
}

function callOf(tree: SyntaxTree, call: Node, read: NameReader): Origin {
  const callee = tree.field(call, 'function');
  const values = tree.children(tree.field(call, 'arguments'));
  const name = tree.text(callee);
  if (name === 'make' || name === 'new') return written(tree, values[0] ?? NONE, name === 'new' ? '*' : '');
  const origins = values.map((it) => originOf(tree, it, read));
  return { kind: 'call', callee: originOf(tree, callee, read), arguments: origins, typeArguments: [] };
}

function written(tree: SyntaxTree, type: Node, prefix = ''): Origin {
  return type === NONE ? UNKNOWN_ORIGIN : { kind: 'type', text: prefix + tree.text(type) };
}
