// Reads a file's operations from its syntax tree.
import type { Language } from '../dialects.ts';
import { isPureCall as isPurePythonCall } from '../languages/python/effects.ts';
import { isPureCall as isPureScriptCall } from '../languages/typescript/pure-calls.ts';
import type { Span } from '../layout/layout.ts';
import { type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import type { Operation, Operations } from './operations.ts';
import { CALL, isPlace, NAME, pathOf, WRAPPER } from './paths.ts';
import { FUNCTION, isCalledBack, scopeAt, TOP_SCOPE } from './scopes.ts';

const ASSIGNMENT = /^(?:(?:augmented_)?assignment(?:_expression|_statement)?|named_expression)$/;
const UPDATE = /^(?:update_expression|inc_statement|dec_statement|delete_statement|send_statement)$/;
const TARGET_LIST = /_pattern$|^(?:pattern_list|expression_list|tuple|list)$/;
const DECLARATION = /^(?:variable_declarator|short_var_declaration|var_spec|assignment)$/;
const OPTIONAL =
  /^(?:(?:if|try|switch|match|with|for|for_in|while|do)_statement|ternary_expression|binary_expression)$/;
/** Nothing in these runs. */
const INERT =
  /^(?:import_\w+|export_clause|global_statement|type_(?:annotation|arguments|parameters|alias_declaration)|interface_declaration|ambient_declaration)$/;
const KOTLIN_DEFERRED = /^(?:lambda_literal|anonymous_function|function_declaration|getter|setter|class_declaration)$/;
const IS_PURE_CALL: Partial<Record<Language, (tree: SyntaxTree, call: Node) => boolean>> = {
  typescript: isPureScriptCall,
  javascript: isPureScriptCall,
  python: isPurePythonCall,
};

export function findOperations(tree: SyntaxTree, language: Language): Operations {
  const statements = tree
    .children(ROOT)
    .flatMap((it) => (tree.type(it) === 'var_declaration' ? specsIn(tree, it) : it))
    .map((it) => spanOf(tree, it));
  const found: Operations = { statements, operations: [], deferred: [], conditional: [] };
  if (language === 'kotlin') findKotlinBodies(tree, found.deferred);
  else if (language !== 'java' && language !== 'rust') collect(tree, language, found);
  return found;
}

function collect(tree: SyntaxTree, language: Language, { operations, deferred, conditional }: Operations): void {
  const scopes = [TOP_SCOPE];
  /** The nodes that are part of a path which has been read. */
  const taken = new Set<Node>();
  const defersAnnotations = /^from __future__ import .*\bannotations\b/m.test(tree.source);
  const add = (kind: Operation['kind'], node: Node, target?: Node, traits?: Partial<Operation>) => {
    const { depth, member, own, isCallback: isInCallback, isConditional } = scopes.at(-1)!;
    const [start, end] = [tree.start(node), tree.end(node)];
    const path = target === undefined ? [{ name: '', at: start }] : pathOf(tree, target, taken);
    const subject = target === undefined ? { start, end: start } : spanOf(tree, target);
    const head = (own?.has(path[0]!.name) ?? true) ? 'own' : 'borrowed';
    operations.push({ kind, start, end, subject, path, depth, head, member, isInCallback, isConditional, ...traits });
  };
  const enter = (node: Node, type: string) => {
    const { depth } = scopes.at(-1)!;
    const inner = scopeAt(tree, node, scopes);
    if (inner) scopes.push(inner);
    if (depth > 0) {
      if (inner?.depth === 0) leaveOut(deferred, spanOf(tree, node));
    } else if (inner?.depth || (type === 'block' && isForMain(tree, node))) addOutermost(deferred, spanOf(tree, node));
    else if (inner || OPTIONAL.test(type)) addOutermost(conditional, spanOf(tree, node));
  };
  tree.scan(ROOT, (node, type) => {
    while (scopes.at(-1)!.end <= node) scopes.pop();
    if (!tree.isNamed(node) || (type === 'type' && defersAnnotations)) return false;
    if (actsUnseen(tree, node, type)) add('other', node);
    if (INERT.test(type)) return false;
    enter(node, type);
    const { own, isInFunction } = scopes.at(-1)!;
    if (DECLARATION.test(type) && own) declare(tree, node, own);
    if (FUNCTION.test(type)) own?.add(tree.text(tree.field(node, 'name')));
    if (type === 'nonlocal_statement') for (const it of tree.children(node)) own?.add(`nonlocal ${tree.text(it)}`);

    if (type === 'throw_statement' || type === 'raise_statement') add('throw', node);
    else if (type === 'await_expression' || (type === 'for_in_statement' && tree.has(node, 'await')))
      add(isInFunction ? 'other' : 'await', node);
    else if (CALL.test(type)) {
      const role = roleOf(tree, node);
      const isPure = role !== 'decorator' && (IS_PURE_CALL[language]?.(tree, node) ?? false);
      add('call', node, tree.firstNamed(node), { role, isPure });
    } else if (type === 'decorator' && !CALL.test(tree.type(tree.firstNamed(node))))
      add('call', node, tree.firstNamed(node), { role: 'decorator' });
    else if (ASSIGNMENT.test(type) || UPDATE.test(type) || tree.type(node + 1) === 'delete') {
      const binds = type === 'assignment' || type === 'named_expression';
      for (const target of targetsIn(tree, tree.firstNamed(node)))
        add('write', node, target, { isBinding: binds && NAME.test(tree.type(target)) });
    } else if (isPlace(type) && !taken.has(node) && !isLabel(tree, node))
      add('read', node, node, { isCalledBack: isCalledBack(tree, node) });
    return true;
  });
}

function findKotlinBodies(tree: SyntaxTree, deferred: Span[]): void {
  tree.scan(ROOT, (node, type) => {
    const isDeferred = KOTLIN_DEFERRED.test(type);
    if (isDeferred) deferred.push(spanOf(tree, node));
    return !isDeferred;
  });
}

function spanOf(tree: SyntaxTree, node: Node): Span {
  return { start: tree.start(node), end: tree.end(node) };
}

function addOutermost(spans: Span[], span: Span): void {
  if (span.start >= (spans.at(-1)?.end ?? 0)) spans.push(span);
}

/** The gap lies in the last of the spans. */
function leaveOut(spans: Span[], gap: Span): void {
  const { start, end } = spans.pop()!;
  spans.push({ start, end: gap.start }, { start: gap.end, end });
}

function isForMain(tree: SyntaxTree, block: Node): boolean {
  return /^__name__\s*==\s*.__main__.$/.test(tree.text(tree.field(tree.parent(block), 'condition')));
}

/** Statements that may do something, though they neither call nor assign. */
function actsUnseen(tree: SyntaxTree, node: Node, type: string): boolean {
  if (/^import\w*_statement$/.test(type)) return tree.type(tree.parent(tree.parent(node))) === 'class_definition';
  return type === 'assert_statement' || type === 'global_statement' || type === 'using_declaration';
}

function specsIn(tree: SyntaxTree, declaration: Node): Node[] {
  return [declaration, tree.child(declaration, 'var_spec_list')].flatMap((it) => tree.children(it, 'var_spec'));
}

/** A local that only stands for another value is not the function's own. */
function declare(tree: SyntaxTree, node: Node, own: Set<string>): void {
  const value = tree.type(Math.max(tree.field(node, 'value'), tree.field(node, 'right')));
  const isAlias = isPlace(value);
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
