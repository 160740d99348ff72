// Reads a file's operations from its syntax tree.
import { type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { Operation, Operations } from './operations.ts';
import { isPlace, pathOf } from './paths.ts';
import type { ExecutionRules } from './rules.ts';
import { isCalledBack, scopeAt, TOP_SCOPE } from './scopes.ts';

export function statementsOnly(tree: SyntaxTree, statements = tree.children(ROOT)): Operations {
  return { statements: statements.map((it) => tree.span(it)), operations: [], deferred: [], conditional: [] };
}

export function findOperations(tree: SyntaxTree, rules: ExecutionRules, statements?: Node[]): Operations {
  const found = statementsOnly(tree, statements);
  const { operations, deferred, conditional } = found;
  const scopes = [TOP_SCOPE];
  /** The nodes that are part of a path which has been read. */
  const taken = new Set<Node>();
  const add = (kind: Operation['kind'], node: Node, target?: Node, traits?: Partial<Operation>) => {
    const { depth, member, own, isCallback: isInCallback, isConditional } = scopes.at(-1)!;
    const [start, end] = [tree.start(node), tree.end(node)];
    const path = target === undefined ? [{ name: '', at: start }] : pathOf(tree, target, taken);
    const subject = target === undefined ? { start, end: start } : tree.span(target);
    const head = (own?.has(path[0]!.name) ?? true) ? 'own' : 'borrowed';
    operations.push({ kind, start, end, subject, path, depth, head, member, isInCallback, isConditional, ...traits });
  };
  const enter = (node: Node, type: string) => {
    const { depth } = scopes.at(-1)!;
    const inner = scopeAt(tree, node, scopes, rules);
    if (inner) scopes.push(inner);
    if (depth > 0) {
      if (inner?.depth === 0) leaveOut(deferred, tree.span(node));
    } else if (inner?.depth || rules.timeOf?.(tree, node, type) === 'program') addOutermost(deferred, tree.span(node));
    else if (inner || rules.optional.test(type)) addOutermost(conditional, tree.span(node));
  };
  const actionOf = (node: Node, type: string) => {
    const action = rules.actionOf(tree, node, type);
    if (action) return action;
    if (tree.is(node, 'assignment')) return 'write';
    if (tree.is(node, 'call') || (tree.is(node, 'decorator') && !tree.is(tree.firstNamed(node), 'call'))) return 'call';
    // The name that a declaration or an argument is given is not read.
    return isPlace(tree, node) && !taken.has(node) && tree.fieldName(node) !== 'name' ? 'read' : undefined;
  };
  tree.scan(ROOT, (node, type) => {
    while (scopes.at(-1)!.end <= node) scopes.pop();
    if (!tree.isNamed(node)) return false;
    enter(node, type);
    const { own, isInFunction } = scopes.at(-1)!;
    if (own && rules.declarations.test(type)) declare(tree, node, own);
    if (tree.is(node, 'function')) own?.add(tree.text(tree.field(node, 'name')));
    if (rules.captures?.test(type)) for (const it of tree.children(node)) own?.add(`captured ${tree.text(it)}`);

    const action = actionOf(node, type);
    if (action === 'read') add('read', node, node, { isCalledBack: isCalledBack(tree, node) });
    else if (action === 'call') add('call', node, tree.firstNamed(node), traitsOf(tree, node, rules));
    else if (action === 'write' || action === 'binding') {
      for (const target of targetsIn(tree, tree.firstNamed(node)))
        add('write', node, target, { isBinding: action === 'binding' && tree.is(target, 'name') });
    } else if (action) add(action === 'await' && isInFunction ? 'other' : action, node);
    return !rules.inert.test(type);
  });
  return found;
}

function addOutermost(spans: Span[], span: Span): void {
  if (span.start >= (spans.at(-1)?.end ?? 0)) spans.push(span);
}

/** The gap lies in the last of the spans. */
function leaveOut(spans: Span[], gap: Span): void {
  const { start, end } = spans.pop()!;
  spans.push({ start, end: gap.start }, { start: gap.end, end });
}

/** A local that only stands for another value is not the function's own. */
function declare(tree: SyntaxTree, node: Node, own: Set<string>): void {
  if (isPlace(tree, Math.max(tree.field(node, 'value'), tree.field(node, 'right')))) return;
  for (const target of targetsIn(tree, tree.firstNamed(node))) {
    if (!own.has(`captured ${tree.text(target)}`)) own.add(tree.text(target));
  }
}

function targetsIn(tree: SyntaxTree, node: Node): Node[] {
  const targets: Node[] = [];
  tree.scan(node, (part) => {
    const isList = tree.is(part, 'pattern');
    if (!isList && tree.isNamed(part) && tree.fieldName(part) !== 'key') targets.push(part);
    return isList;
  });
  return targets;
}

function traitsOf(tree: SyntaxTree, call: Node, rules: ExecutionRules): Partial<Operation> {
  if (tree.is(call, 'decorator')) return { role: 'decorator' };
  const user = tree.ancestor(call, (it) => !tree.is(it, 'wrapper') && !rules.discards?.(tree, it));
  if (tree.is(user, 'decorator')) return { role: 'decorator', isPure: false };
  return {
    role: rules.statements.test(tree.type(user)) ? 'statement' : undefined,
    isPure: rules.isPureCall(tree, call),
  };
}
