// The keys of types, of patterns and of object literals.
import type { Key, Shape } from '../../../shapes/shapes.ts';
import { NONE, type Node, type SyntaxTree } from '../../../syntax/tree.ts';

export const OPEN: Shape = { keys: [], parts: [], isOpen: true };

export function closed(keys: Key[]): Shape {
  return { keys, parts: [], isOpen: false };
}

export function joined(shapes: readonly Shape[]): Shape {
  return {
    keys: shapes.flatMap(({ keys }) => keys),
    parts: shapes.flatMap(({ parts }) => parts),
    isOpen: shapes.some(({ isOpen }) => isOpen),
  };
}

export const CHILDREN = closed([{ name: 'children', isRequired: false }]);

/** Of a type, or of an interface's declaration. Unions, mapped types and the like are open, with no keys. */
export function shapeOfType(tree: SyntaxTree, node: Node): Shape {
  const all = (nodes: Node[]) => joined(nodes.map((it) => shapeOfType(tree, it)));
  switch (tree.type(node)) {
    case 'type_annotation':
    case 'parenthesized_type':
    case 'intersection_type':
    case 'extends_type_clause':
    case 'object_type':
    case 'interface_body':
      return all(tree.children(node));
    case 'interface_declaration':
      return all([...tree.children(node, 'extends_type_clause'), tree.field(node, 'body')]);
    case 'property_signature':
    case 'method_signature': {
      const name = keyName(tree, tree.field(node, 'name'));
      return name === undefined ? OPEN : closed([{ name, isRequired: !tree.has(node, '?') }]);
    }
    case 'type_identifier':
      return { keys: [], parts: [tree.start(node)], isOpen: false };
    case 'nested_type_identifier':
    case 'generic_type': {
      const [name, given] = [tree.field(node, 'name'), tree.children(tree.field(node, 'type_arguments'))];
      if (/(?:^|\.)PropsWithChildren$/.test(tree.text(name))) return joined([CHILDREN, all(given)]);
      return tree.text(name) === 'Readonly' ? all(given) : shapeOfType(tree, name);
    }
    default:
      return OPEN;
  }
}

/** Undefined for a pattern that takes nothing apart. Nothing that a pattern takes is required. */
export function shapeOfPattern(tree: SyntaxTree, pattern: Node): Shape | undefined {
  if (tree.type(pattern) !== 'object_pattern') return undefined;
  return joined(
    tree.children(pattern).map((entry) => {
      const name = entryName(tree, entry);
      return name === undefined ? OPEN : closed([{ name, isRequired: false, hasDefault: hasDefault(tree, entry) }]);
    }),
  );
}

export function hasDefault(tree: SyntaxTree, entry: Node): boolean {
  return [entry, tree.field(entry, 'value')].some((it) => tree.type(it).endsWith('assignment_pattern'));
}

/** Of an entry of a literal or a pattern. Undefined for a spread, a rest or a computed key. */
export function entryName(tree: SyntaxTree, entry: Node): string | undefined {
  const key = ['key', 'name', 'left'].map((it) => tree.field(entry, it)).find((it) => it !== NONE);
  return keyName(tree, key ?? entry);
}

export function keyName(tree: SyntaxTree, key: Node): string | undefined {
  if (tree.type(key) === 'string') return tree.text(key).slice(1, -1);
  return /identifier|^number$/.test(tree.type(key)) ? tree.text(key) : undefined;
}

export function entryOf(tree: SyntaxTree, object: Node, name: string): Node {
  const entry = tree.children(object).find((it) => entryName(tree, it) === name) ?? NONE;
  return tree.type(entry) === 'pair' ? tree.field(entry, 'value') : entry;
}

/** The last name of a callee, without what it is taken from. */
export function calleeName(tree: SyntaxTree, call: Node): Node {
  const callee = tree.type(call) === 'call_expression' ? tree.field(call, 'function') : NONE;
  return tree.type(callee) === 'member_expression' ? tree.field(callee, 'property') : callee;
}

export function argumentsOf(tree: SyntaxTree, call: Node, field = 'arguments'): Node[] {
  return tree.children(tree.field(call, field));
}
