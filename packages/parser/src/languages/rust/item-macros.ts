// Macros that only wrap items, such as `cfg_if!` and `lazy_static!`, are opened so that the items are parsed.
// `name! { items }` becomes `name!{} items ;`, which is as long and still shows where the macro began and ended.
import { blank } from '../../syntax/masks.ts';
import { NONE, type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import type { RustWalker } from './walker.ts';

/** Each round parses the file again. What is nested deeper is read as a macro's tokens, whose names are matched loosely. */
const MAX_ROUNDS = 32;
const STARTS_ITEM = /^(?:#|pub|mod|use|fn|impl|struct|enum|trait|type|static|const|async|unsafe|extern|macro_rules)$/;
const HOLDS_ITEMS = /^(?:source_file|declaration_list|(?:foreign_mod|mod|impl|trait)_item)$/;

export function unwrapItemMacros(first: SyntaxTree, parse: (text: string) => SyntaxTree): SyntaxTree {
  let tree = first;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const masked = unwrapOutermost(tree, parse);
    if (masked === undefined) break;
    const next = parse(masked);
    if (next.flat.errors.length > tree.flat.errors.length) break;
    tree = next;
  }
  return tree;
}

export function opensItemMacro({ tree, original }: RustWalker, invocation: Node): boolean {
  return original[tree.end(invocation) - 1] !== tree.source[tree.end(invocation) - 1];
}

export function closesItemMacro({ tree, original }: RustWalker, statement: Node): boolean {
  return original[tree.start(statement)] === '}';
}

function unwrapOutermost(tree: SyntaxTree, parse: (text: string) => SyntaxTree): string | undefined {
  const { source } = tree;
  let masked = '';
  tree.scan(ROOT, (node, type) => {
    if (type !== 'macro_invocation') return HOLDS_ITEMS.test(type) || type === 'expression_statement';
    const tokens = tree.child(node, 'token_tree');
    const body = itemsIn(tree, tokens);
    const brace = tree.start(tokens);
    const opening = source[brace - 1] === ' ' ? brace - 1 : brace;
    if (body === undefined || (opening === brace && !/^\s/.test(body)) || !isListOfItems(parse(body))) return false;
    masked += `${source.slice(masked.length, opening)}{}${opening === brace ? body.slice(1) : body};`;
    return false;
  });
  return masked ? masked + source.slice(masked.length) : undefined;
}

/** The text between the braces, if it looks like items. */
function itemsIn(tree: SyntaxTree, tokens: Node): string | undefined {
  if (tokens === NONE || tree.source[tree.start(tokens)] !== '{') return undefined;
  let first = tokens + 2;
  while (tree.isComment(first)) first = tree.after(first);
  if (tree.type(first) === 'if') return branchesIn(tree, tokens);
  const isItem = STARTS_ITEM.test(tree.text(first)) || tree.type(tree.after(first)) === '!';
  return isItem ? tree.text(tokens).slice(1, -1) : undefined;
}

/** The items of every branch of `if #[cfg(..)] { .. } else { .. }`. */
function branchesIn(tree: SyntaxTree, tokens: Node): string {
  let body = '';
  let from = tree.start(tokens) + 1;
  for (const branch of tree.children(tokens, 'token_tree')) {
    if (tree.source[tree.start(branch)] !== '{') continue;
    body += blank(tree.source.slice(from, tree.start(branch) + 1)) + tree.text(branch).slice(1, -1);
    from = tree.end(branch) - 1;
  }
  return body + blank(tree.source.slice(from, tree.end(tokens) - 1));
}

function isListOfItems(tree: SyntaxTree): boolean {
  const isItem = (node: Node) =>
    tree.type(node) === 'expression_statement'
      ? tree.type(node + 1) === 'macro_invocation'
      : /_item$|_declaration$|^macro_|^associated_type$|^empty_statement$/.test(tree.type(node));
  const children = tree.children(ROOT);
  return tree.flat.errors.length === 0 && children.length > 0 && children.every(isItem);
}
