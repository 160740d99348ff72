// Reads a file's operations from its syntax tree. The grammars' node types do not clash, so one set of tables serves all.
import { NONE, type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import type { Operation, Operations } from './operations.ts';

const FUNCTION =
  /^(?:arrow_function|(?:generator_)?function(?:_expression|_declaration|_definition)?|method_(?:definition|declaration)|lambda|func_literal)$/;
const NAME = /^(?:identifier|shorthand_property_identifier(?:_pattern)?|this|super)$/;
const MEMBER = /^(?:member_expression|attribute|selector_expression)$/;
const INDEX = /^(?:subscript(?:_expression)?|index_expression)$/;
const CALL = /^(?:call|call_expression|new_expression)$/;
const WRAPPER = /^(?:(?:parenthesized|non_null|as|satisfies|await)_expression|await)$/;
const ASSIGNMENT = /^(?:(?:augmented_)?assignment(?:_expression|_statement)?|named_expression)$/;
const UPDATE = /^(?:update_expression|inc_statement|dec_statement|delete_statement|send_statement)$/;
const TARGET_LIST = /_pattern$|^(?:pattern_list|expression_list|tuple|list)$/;
const DECLARATION = /^(?:variable_declarator|short_var_declaration|var_spec|assignment)$/;
const BRANCH = /^(?:if_statement|catch_clause|except_clause|\w*switch_statement|match_statement)$/;
/** Nothing in these runs. */
const INERT =
  /^(?:import_\w+|export_clause|global_statement|type_(?:annotation|arguments|parameters|alias_declaration)|interface_declaration|ambient_declaration)$/;
/** These call the function that they are given before they return. */
const CALLS_AT_ONCE =
  /^(?:map|flatMap|forEach|filter|reduce|find\w*|some|every|sort|toSorted|sorted|from|replace\w*|Promise|Do)$/;
const CONSTRUCTOR = /^(?:constructor|__init__|__post_init__)$/;

interface Scope {
  /** The first node after it. */
  end: Node;
  depth: number;
  member: string;
  isCallback: boolean;
  isConditional: boolean;
  /** Undefined at the top level, where every local is the file's own. */
  own: Set<string> | undefined;
}

export function findOperations(tree: SyntaxTree): Operations {
  const operations: Operation[] = [];
  const scopes: Scope[] = [
    { end: Infinity, depth: 0, member: '', isCallback: false, isConditional: false, own: undefined },
  ];
  /** The nodes that are part of a path which has been read. */
  const taken = new Set<Node>();
  const defersAnnotations = /^from __future__ import .*\bannotations\b/m.test(tree.source);
  const add = (kind: Operation['kind'], node: Node, target: Node, role?: Operation['role']) => {
    const { depth, member, own, isCallback: isInCallback, isConditional } = scopes.at(-1)!;
    const path = pathOf(tree, target, taken);
    const head = (own?.has(path[0]!.name) ?? true) ? 'own' : 'borrowed';
    const [start, end] = [tree.start(node), tree.end(node)];
    operations.push({ kind, start, end, path, depth, head, member, role, isInCallback, isConditional });
  };
  tree.scan(ROOT, (node, type) => {
    while (scopes.at(-1)!.end <= node) scopes.pop();
    if (!tree.isNamed(node) || INERT.test(type) || (type === 'type' && defersAnnotations)) return false;
    const inner = scopeAt(tree, node, scopes.at(-1)!);
    if (inner) scopes.push(inner);
    const { own } = scopes.at(-1)!;
    if (DECLARATION.test(type) && own) declare(tree, node, own);
    if (FUNCTION.test(type)) own?.add(tree.text(tree.field(node, 'name')));
    if (type === 'nonlocal_statement') for (const it of tree.children(node)) own?.add(`nonlocal ${tree.text(it)}`);

    if (type === 'throw_statement' || type === 'raise_statement') add('throw', node, node);
    else if (CALL.test(type)) add('call', node, tree.firstNamed(node), roleOf(tree, node));
    else if (type === 'decorator' && !CALL.test(tree.type(tree.firstNamed(node))))
      add('call', node, tree.firstNamed(node), 'decorator');
    else if (ASSIGNMENT.test(type) || UPDATE.test(type) || tree.type(node + 1) === 'delete')
      for (const target of targetsIn(tree, tree.firstNamed(node))) add('write', node, target);
    else if ((NAME.test(type) || MEMBER.test(type) || INDEX.test(type)) && !taken.has(node) && !isLabel(tree, node))
      add('read', node, node);
    return true;
  });
  const statements = tree
    .children(ROOT)
    .flatMap((it) => (tree.type(it) === 'var_declaration' ? specsIn(tree, it) : it));
  return { statements: statements.map((it) => ({ start: tree.start(it), end: tree.end(it) })), operations };
}

function specsIn(tree: SyntaxTree, declaration: Node): Node[] {
  return [declaration, tree.child(declaration, 'var_spec_list')].flatMap((it) => tree.children(it, 'var_spec'));
}

/** The scope that begins at the node, if any does. */
function scopeAt(tree: SyntaxTree, node: Node, outer: Scope): Scope | undefined {
  const [parent, field, end] = [tree.parent(node), tree.fieldName(node), tree.after(node)];
  const holder = tree.type(parent);
  if (field === 'value' && holder.endsWith('field_definition') && !tree.has(parent, 'static'))
    return { ...outer, end, depth: outer.depth + 1, own: new Set(['this']) };
  if (BRANCH.test(tree.type(node))) return { ...outer, end, isConditional: true };
  // Python evaluates default arguments with the definition, and JavaScript with each call.
  if (!FUNCTION.test(holder) || (field !== 'body' && tree.type(node) !== 'formal_parameters')) return undefined;
  let value = parent;
  while (WRAPPER.test(tree.type(tree.parent(value)))) value = tree.parent(value);
  const user = tree.parent(value);
  const isCallback = /^argument(?:s|_list)$/.test(tree.type(user));
  const callee = isCallback ? pathOf(tree, tree.firstNamed(tree.parent(user))).at(-1)!.name : '';
  if (CALL.test(tree.type(user)) || CALLS_AT_ONCE.test(callee))
    return { ...outer, end, own: outer.own && new Set(outer.own) };
  const own = new Set(CONSTRUCTOR.test(tree.text(tree.field(parent, 'name'))) ? ['this', 'self', 'super'] : []);
  const key = tree.text(tree.type(user) === 'pair' ? tree.field(user, 'key') : tree.field(parent, 'name'));
  const member = outer.depth > 0 ? outer.member : tree.has(parent, 'get') ? `get ${key}` : key;
  return { end, depth: outer.depth + 1, member, isCallback, isConditional: false, own };
}

/** A local that only stands for another value is not the function's own. */
function declare(tree: SyntaxTree, node: Node, own: Set<string>): void {
  const value = tree.type(Math.max(tree.field(node, 'value'), tree.field(node, 'right')));
  const isAlias = NAME.test(value) || MEMBER.test(value) || INDEX.test(value);
  for (const target of targetsIn(tree, tree.firstNamed(node))) {
    const name = tree.text(target);
    if (!isAlias && !own.has(`nonlocal ${name}`)) own.add(name);
  }
}

function targetsIn(tree: SyntaxTree, node: Node): Node[] {
  const targets: Node[] = [];
  tree.scan(node, (part, type) => {
    const isList = TARGET_LIST.test(type) && !NAME.test(type);
    if (!isList && tree.isNamed(part) && tree.fieldName(part) !== 'key') targets.push(part);
    return isList;
  });
  return targets;
}

function pathOf(tree: SyntaxTree, node: Node, taken?: Set<Node>): Operation['path'] {
  const path: Operation['path'] = [];
  for (let at = node; ; at = tree.firstNamed(at)) {
    const type = tree.type(at);
    const last = MEMBER.test(type) ? tree.children(at).at(-1)! : NONE;
    taken?.add(at).add(last);
    if (last !== NONE) path.push({ name: tree.text(last), at: tree.start(last) });
    else if (CALL.test(type) || INDEX.test(type)) path.push({ name: CALL.test(type) ? '()' : '[]', at: -1 });
    else if (!WRAPPER.test(type))
      return [{ name: NAME.test(type) ? tree.text(at) : '', at: tree.start(at) }, ...path.reverse()];
  }
}

function roleOf(tree: SyntaxTree, call: Node): Operation['role'] {
  let user = tree.parent(call);
  while (WRAPPER.test(tree.type(user)) || tree.type(user + 1) === 'void') user = tree.parent(user);
  if (tree.type(user) === 'decorator') return 'decorator';
  return /^(?:(?:expression|go|defer)_statement|module|block)$/.test(tree.type(user)) ? 'statement' : undefined;
}

/** The name that a declaration or a named argument is given. */
function isLabel(tree: SyntaxTree, node: Node): boolean {
  return tree.fieldName(node) === 'name' && !tree.type(tree.parent(node)).startsWith('jsx');
}
