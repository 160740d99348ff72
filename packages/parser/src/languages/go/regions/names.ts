// What each name in a Go function declares, reads or writes.
import type { Access, Declaration } from '../../../regions/rules.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../../syntax/tree.ts';

const SCOPE = /^(?:block|\w+_case|(?:if|for|\w+_switch)_statement)$/;
/** These write through a pointer, and do not keep it. */
const FILLS = /(?:Decode|Unmarshal|Scan|Bind|Parser?|Read|\.As$|\.(?:Get|Select|Find|First|Take|Count)$)\w*$/;

export function accessOf(tree: SyntaxTree, node: Node, type: string): Access | Declaration | undefined {
  if ((type !== 'identifier' && type !== 'type_identifier') || tree.text(node) === '_') return undefined;
  const parent = tree.parent(node);
  const outer = tree.type(parent);
  if (outer === 'qualified_type' || isFieldKey(tree, parent)) return undefined;
  if (tree.fieldName(node) === 'name') return declaredBy(tree, parent, outer);
  if (outer === 'expression_list') return inList(tree, parent);
  if (outer === 'inc_statement' || outer === 'dec_statement') return 'update';
  if (
    outer === 'type_elem' &&
    tree.fieldName(tree.ancestor(node, (it) => tree.type(it) === 'parameter_list')) === 'receiver'
  )
    return { kind: 'fixed', keyword: '', assigns: true, scope: tree.ancestor(node, (it) => tree.is(it, 'function')) };
  return addressOf(tree, node) ?? 'read';
}

function addressOf(tree: SyntaxTree, name: Node): Access | undefined {
  let path = name;
  while (tree.is(tree.parent(path), 'member') && tree.parent(path) + 1 === path) path = tree.parent(path);
  const taken = tree.parent(path);
  if (tree.type(taken) !== 'unary_expression' || !tree.has(taken, '&')) return undefined;
  // Whether the address of a field is that of the variable depends on its type, so that only counts as touching it.
  if (path !== name) return undefined;
  const call = tree.is(tree.parent(taken), 'arguments') ? tree.parent(tree.parent(taken)) : NONE;
  return FILLS.test(tree.text(tree.field(call, 'function'))) ? 'fill' : 'address';
}

function isFieldKey(tree: SyntaxTree, element: Node): boolean {
  const entry = tree.parent(element);
  if (tree.type(entry) !== 'keyed_element' || entry + 1 !== element) return false;
  return !/^(?:map|slice|array)_type$/.test(tree.type(tree.field(tree.parent(tree.parent(entry)), 'type')));
}

function declaredBy(tree: SyntaxTree, holder: Node, type: string): Declaration | undefined {
  if (type === 'var_spec') return local(tree, holder, 'variable', 'var');
  if (type === 'const_spec') return local(tree, holder, 'fixed', 'const');
  if (type === 'type_spec' || type === 'type_alias')
    return { kind: 'fixed', keyword: 'type', assigns: true, scope: scopeOf(tree, holder) };
  const list = tree.parent(holder);
  const scope = tree.parent(list);
  if (!type.endsWith('parameter_declaration') || !tree.is(scope, 'function')) return undefined;
  if (type === 'type_parameter_declaration') return { kind: 'fixed', keyword: '', assigns: true, scope };
  const field = tree.fieldName(list);
  const kind = field === 'receiver' || field === 'result' ? field : 'parameter';
  const hiddenIn = { start: tree.start(scope), end: tree.start(tree.field(scope, 'body')) };
  return { kind, keyword: '', assigns: true, scope, hiddenIn };
}

function inList(tree: SyntaxTree, list: Node): Access | Declaration {
  const holder = tree.parent(list);
  if (tree.fieldName(list) === 'alias') {
    const hiddenIn = { start: tree.start(holder), end: tree.end(tree.field(holder, 'value')) };
    return { kind: 'variable', keyword: ':=', assigns: true, scope: holder, hiddenIn };
  }
  if (tree.fieldName(list) !== 'left') return 'read';
  if (tree.has(holder, ':=')) return local(tree, holder, 'variable', ':=');
  return tree.has(holder, '=') ? 'write' : 'update';
}

function local(tree: SyntaxTree, declaration: Node, kind: 'variable' | 'fixed', keyword: string): Declaration {
  const scope = scopeOf(tree, declaration);
  return { kind, keyword, assigns: true, scope, hiddenIn: { start: tree.start(scope), end: tree.end(declaration) } };
}

/** A function's body is in one scope with its parameters. */
function scopeOf(tree: SyntaxTree, node: Node): Node {
  const scope = tree.ancestor(node, (it) => SCOPE.test(tree.type(it)));
  if (scope === NONE) return ROOT;
  return tree.is(tree.parent(scope), 'function') ? tree.parent(scope) : scope;
}
