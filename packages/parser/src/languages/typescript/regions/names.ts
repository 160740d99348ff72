// What each name in a script's function declares, reads or writes.
import type { Access, Declaration } from '../../../regions/rules.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../../syntax/tree.ts';

const NAME = /^(?:identifier|type_identifier|shorthand_property_identifier(?:_pattern)?)$/;
const SCOPE = /^(?:statement_block|switch_body|for_statement|for_in_statement|program)$/;
const PARAMETER = /^(?:required|optional)_parameter$/;

export function accessOf(tree: SyntaxTree, node: Node, type: string): Access | Declaration | undefined {
  if (!NAME.test(type)) return undefined;
  const parent = tree.parent(node);
  const outer = tree.type(parent);
  if (isTag(tree, node) && /^[a-z]/.test(tree.text(node))) return undefined;
  if (tree.fieldName(node) === 'name' && outer !== 'variable_declarator' && !isTag(tree, node))
    return outer === 'nested_type_identifier' ? undefined : (namedBy(tree, parent, outer) ?? 'read');
  const target = patternAround(tree, node);
  return declaredIn(tree, target) ?? writtenBy(tree, target) ?? 'read';
}

export function isTag(tree: SyntaxTree, name: Node): boolean {
  return tree.fieldName(name) === 'name' && tree.type(tree.parent(name)).startsWith('jsx_');
}

/** The outermost pattern of which the node is a target, or else itself. */
function patternAround(tree: SyntaxTree, node: Node): Node {
  let target = node;
  const isTarget = () => !/^(?:right|key)$/.test(tree.fieldName(target));
  while (tree.is(tree.parent(target), 'pattern') && isTarget()) target = tree.parent(target);
  return target;
}

function namedBy(tree: SyntaxTree, holder: Node, type: string): Declaration | undefined {
  const fixed = (scope: Node): Declaration => ({ kind: 'fixed', keyword: '', assigns: true, scope });
  if (type === 'type_parameter') return fixed(tree.parent(tree.parent(holder)));
  if (/^(?:function_expression|generator_function|class)$/.test(type)) return { ...fixed(holder), kind: 'parameter' };
  if (/function_declaration$/.test(type)) return { ...fixed(blockAround(tree, holder)), keyword: 'function' };
  return type.endsWith('_declaration') ? fixed(blockAround(tree, holder)) : undefined;
}

function declaredIn(tree: SyntaxTree, target: Node): Declaration | undefined {
  const holder = tree.parent(target);
  const [type, field] = [tree.type(holder), tree.fieldName(target)];
  const parameter = (scope: Node): Declaration => ({ kind: 'parameter', keyword: '', assigns: true, scope });
  if (field === 'parameter') return parameter(holder);
  if (type === 'formal_parameters') return parameter(tree.parent(holder));
  if (PARAMETER.test(type) && field === 'pattern') return parameter(tree.parent(tree.parent(holder)));
  const isLoop = type === 'for_in_statement' && field === 'left';
  if (!isLoop && !(type === 'variable_declarator' && field === 'name')) return undefined;
  const keyword = tree.text(isLoop ? tree.field(holder, 'kind') : tree.parent(holder) + 1);
  if (!keyword) return undefined;
  const assigns = isLoop || tree.field(holder, 'value') !== NONE;
  if (keyword !== 'var') return { kind: 'variable', keyword, assigns, scope: blockAround(tree, target) };
  const scope = Math.max(
    tree.ancestor(target, (it) => tree.is(it, 'function')),
    ROOT,
  );
  return { kind: 'variable', keyword, assigns, scope, isHoisted: true };
}

function writtenBy(tree: SyntaxTree, pattern: Node): Access | undefined {
  let target = pattern;
  while (/^(?:parenthesized|non_null)_expression$/.test(tree.type(tree.parent(target)))) target = tree.parent(target);
  const type = tree.type(tree.parent(target));
  if (type === 'update_expression') return 'update';
  if (tree.fieldName(target) !== 'left') return undefined;
  if (type === 'augmented_assignment_expression') return 'update';
  return type === 'assignment_expression' || type === 'for_in_statement' ? 'write' : undefined;
}

function blockAround(tree: SyntaxTree, node: Node): Node {
  return tree.ancestor(node, (it) => SCOPE.test(tree.type(it)));
}
