// What each name in a Python function binds or reads.
import type { Access, Declaration } from '../../../regions/rules.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../../syntax/tree.ts';

const COMPREHENSION = /_comprehension$|^generator_expression$/;
const PARAMETER = /^(?:typed_|default_|typed_default_)parameter$|_splat_pattern$/;
const TARGETS = /^(?:pattern_list|tuple_pattern|list_pattern|list_splat_pattern|tuple|list|parenthesized_expression)$/;

export function accessOf(tree: SyntaxTree, node: Node, type: string): Access | Declaration | undefined {
  if (type !== 'identifier') return undefined;
  const parent = tree.parent(node);
  const [outer, field] = [tree.type(parent), tree.fieldName(node)];
  if (field === 'attribute' || (field === 'name' && outer === 'keyword_argument')) return undefined;
  if (outer === 'dotted_name' || outer === 'aliased_import') return inDottedName(tree, node, parent);
  if (field === 'name' && outer.endsWith('_definition')) return bound(tree, node, parent, 'variable');
  if (field === 'name' && outer === 'named_expression') return bound(tree, node, node, 'variable');
  return asParameter(tree, node) ?? asTarget(tree, node) ?? 'read';
}

/** Whether a `global` or `nonlocal` statement of its function lists the name. */
export function isDeclaredOuter(tree: SyntaxTree, name: Node, scope = scopeOf(tree, name)): boolean {
  if (scope === ROOT || !/\b(?:global|nonlocal) /.test(tree.text(scope))) return false;
  const lists = (it: Node, type: string) =>
    /^(?:global|nonlocal)_statement$/.test(type) &&
    tree.children(it).some((each) => tree.text(each) === tree.text(name));
  return tree.some(scope, lists, (it) => it !== scope && tree.is(it, 'function'));
}

function inDottedName(tree: SyntaxTree, name: Node, parent: Node): Access | Declaration | undefined {
  const statement = tree.ancestor(name, (it) => tree.type(it).endsWith('_statement'));
  if (!tree.type(statement).startsWith('import')) return parent + 1 === name ? 'read' : undefined;
  const isPlain = parent + 1 === name && tree.parent(parent) === statement && tree.fieldName(parent) === 'name';
  return isPlain || tree.fieldName(name) === 'alias' ? bound(tree, name, name, 'fixed') : undefined;
}

function asParameter(tree: SyntaxTree, name: Node): Declaration | undefined {
  let entry = name;
  while (PARAMETER.test(tree.type(tree.parent(entry))) && tree.firstNamed(tree.parent(entry)) === entry)
    entry = tree.parent(entry);
  const list = tree.parent(entry);
  if (!tree.type(list).endsWith('parameters')) return undefined;
  const scope = tree.parent(list);
  const isReceiver = tree.firstNamed(list) === entry && /^(?:self|cls)$/.test(tree.text(name));
  return {
    kind: isReceiver ? 'receiver' : 'parameter',
    keyword: '',
    assigns: true,
    scope,
    hiddenIn: headOf(tree, scope),
  };
}

function asTarget(tree: SyntaxTree, name: Node): Access | Declaration | undefined {
  let target = name;
  while (TARGETS.test(tree.type(tree.parent(target)))) target = tree.parent(target);
  const holder = tree.parent(target);
  const type = tree.type(holder);
  if (type === 'as_pattern_target') return bound(tree, name, name, 'variable');
  if (tree.fieldName(target) !== 'left') return undefined;
  if (type === 'augmented_assignment') return 'update';
  if (type === 'for_in_clause') {
    const scope = tree.ancestor(holder, (it) => COMPREHENSION.test(tree.type(it)));
    const hiddenIn = tree.span(tree.field(tree.child(scope, 'for_in_clause'), 'right'));
    return { kind: 'variable', keyword: '', assigns: true, scope, hiddenIn };
  }
  if (type !== 'assignment' && type !== 'for_statement') return undefined;
  return bound(tree, name, name, 'variable', tree.field(holder, 'right') !== NONE);
}

function bound(
  tree: SyntaxTree,
  name: Node,
  from: Node,
  kind: 'variable' | 'fixed',
  assigns = true,
): Access | Declaration {
  const scope = scopeOf(tree, from);
  if (isDeclaredOuter(tree, name, scope)) return 'write';
  return { kind, keyword: '', assigns, scope, hiddenIn: headOf(tree, scope) };
}

function scopeOf(tree: SyntaxTree, node: Node): Node {
  return Math.max(
    tree.ancestor(node, (it) => tree.is(it, 'function') || tree.type(it) === 'class_definition'),
    ROOT,
  );
}

/** Defaults and annotations are evaluated outside the function. */
function headOf(tree: SyntaxTree, scope: Node) {
  return { start: tree.start(scope), end: tree.start(tree.field(scope, 'body')) };
}
