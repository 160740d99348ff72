// Reads a file's lists, comments and strings from its syntax tree.
import { languageOf } from '../dialects.ts';
import { findOperations } from '../execution/find-operations.ts';
import type { Operation, Operations } from '../execution/operations.ts';
import { prepareParse } from '../extract/extract-facts.ts';
import type { ParseJob } from '../pool/job.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../syntax/tree.ts';
import type { ItemList, Layout, Span } from './layout.ts';
import { LIST_RULES, type ListRule } from './list-rules.ts';

/** Grammars keep these beside the item that they belong to. */
const PREFIXES = new Set(['attribute_item', 'decorator']);
const STRING = /^(?:string|template_string|\w*string_literal)$/;
const LITERAL = /^(?:\w*string_(?:fragment|content)|\w+_literal_content|regex_pattern|jsx_text)$/;

export async function findLists({ dialect, text }: ParseJob): Promise<Layout & { execution: Operations }> {
  const tree = (await prepareParse(dialect, text))();
  const rules = LIST_RULES[languageOf(dialect)];
  const layout: Layout = {
    lists: [{ ...listAt(tree, ROOT, {}), start: 0, end: text.length }],
    comments: [],
    strings: [],
    literals: [],
  };
  tree.scan(ROOT, (node, type) => {
    if (tree.isComment(node)) {
      layout.comments.push(trimmed(tree, node));
      return false;
    }
    if (LITERAL.test(type)) {
      layout.literals.push({ start: tree.start(node), end: tree.end(node) });
      return false;
    }
    if (tree.isNamed(node) && STRING.test(type)) layout.strings.push(trimmed(tree, node));
    const rule = tree.isNamed(node) && Object.hasOwn(rules, type) ? rules[type] : undefined;
    const list = rule && listAt(tree, node, typeof rule === 'function' ? rule(tree, node) : rule);
    if (list?.items.length) layout.lists.push(list);
    return true;
  });
  const execution = findOperations(tree, languageOf(dialect));
  return { ...layout, execution: { ...execution, operations: execution.operations.filter(isAction) } };
}

/** Whether it may do more than make a value. */
function isAction({ kind, isPure, isBinding, isCalledBack }: Operation): boolean {
  return kind === 'read' ? isCalledBack === true : !isPure && !isBinding;
}

function listAt(tree: SyntaxTree, node: Node, { field, ...traits }: ListRule) {
  const list: ItemList = { ...trimmed(tree, node), items: [], hasCommas: false, whenEmpty: 'stays', ...traits };
  let prefix = NONE;
  for (let child = node + 1; child < tree.after(node); child = tree.after(child)) {
    const type = tree.type(child);
    if (tree.isComment(child) || type === 'line_continuation' || tree.start(child) === tree.end(child)) continue;
    if (tree.isNamed(child) && (!field || tree.fieldName(child) === field)) {
      if (prefix === NONE) prefix = child;
      if (PREFIXES.has(type)) continue;
      list.items.push({ start: tree.start(prefix), end: withoutGuard(tree, child) });
      prefix = NONE;
    } else if (list.items.length === 0) {
      list.start = tree.end(child);
    } else if (!list.hasCommas && (type === ';' || type === ',')) {
      const item = list.items.at(-1)!;
      if (type === ',' || !tree.source.slice(item.end, tree.start(child)).includes('\n')) item.end = tree.end(child);
    } else if (/^[;)}\]]$/.test(type)) {
      list.end = tree.start(child);
    }
  }
  return list;
}

/** In code without semicolons, one that opens a line belongs to the statement after it, whatever the grammar says. */
function withoutGuard(tree: SyntaxTree, node: Node): number {
  const { end } = trimmed(tree, node);
  let last = tree.after(node) - 1;
  if (tree.type(last) !== ';' || !/^[ \t]*[^\s/]|^\/[^/*]/.test(tree.source.slice(end, end + 8))) return end;
  do last--;
  while (last > node && (tree.isComment(last) || tree.end(last) >= end));
  return tree.source.slice(tree.end(last), end).includes('\n') ? tree.end(last) : end;
}

/** Some nodes end with a line end. */
function trimmed(tree: SyntaxTree, node: Node): Span {
  let end = tree.end(node);
  while (end > tree.start(node) && /\s/.test(tree.source[end - 1]!)) end--;
  return { start: tree.start(node), end };
}
