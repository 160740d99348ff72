// Reads a file's lists, comments and strings from its syntax tree.
import { byTypeId, NONE, type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { ItemList, Layout } from './layout.ts';
import type { ListRule, ListRules } from './list-rules.ts';

/** `length` is that of the file, to which a mask may have added. */
export function findLists(tree: SyntaxTree, length: number, rules: ListRules): Layout {
  const rulesById = byTypeId(rules, tree.vocabulary);
  const layout: Layout = {
    lists: [{ ...listAt(tree, ROOT, {}), start: 0, end: length }],
    comments: [],
    strings: [],
    literals: [],
  };
  tree.scan(ROOT, (node) => {
    if (tree.isComment(node)) {
      layout.comments.push(trimmed(tree, node));
      return false;
    }
    if (tree.is(node, 'text')) {
      layout.literals.push(tree.span(node));
      return false;
    }
    if (tree.is(node, 'string')) layout.strings.push(trimmed(tree, node));
    const rule = rulesById[tree.flat.types[node]!];
    const list = rule && listAt(tree, node, typeof rule === 'function' ? rule(tree, node) : rule);
    if (list?.items.length) layout.lists.push(list);
    return true;
  });
  return layout;
}

function listAt(tree: SyntaxTree, node: Node, { field, only, ...traits }: ListRule) {
  const list: ItemList = { ...trimmed(tree, node), items: [], hasCommas: false, whenEmpty: 'stays', ...traits };
  let prefix = NONE;
  for (let child = node + 1; child < tree.after(node); child = tree.after(child)) {
    const type = tree.type(child);
    if (tree.isComment(child) || tree.is(child, 'filler') || tree.start(child) === tree.end(child)) continue;
    if (tree.isNamed(child) && (!field || tree.fieldName(child) === field) && (!only || type === only)) {
      if (prefix === NONE) prefix = child;
      // Grammars keep these beside the item that they belong to.
      if (tree.is(child, 'decorator')) continue;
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
