// Lists a tree's tokens, each with the part that it plays.
import { NONE, type Node, ROOT, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { Context, Token } from './forms.ts';

const DOTS = new Set(['.', '?.', '::']);
/** More is the markup around a component's script. */
const MAX_HIDDEN = 2000;
const CLOSERS = new Set([')', ']', '}', '>']);

export function listTokens(tree: SyntaxTree, text: string): Token[] {
  const tokens: Token[] = [];
  const depths = new Int32Array(tree.after(ROOT));
  let end = 0;
  tree.scan(ROOT, (node) => {
    const parent = tree.parent(node);
    depths[node] = parent === NONE ? 0 : depths[parent]! + 1;
    if (tree.isComment(node) || tree.is(node, 'filler')) return false;
    const isLiteral = isWholeLiteral(tree, node);
    if (!isLiteral && !tree.is(node, 'text') && tree.after(node) > node + 1) return true;
    const span = tree.span(node);
    tokens.push(...hiddenWords(tree, text, { start: end, end: span.start }, depths[node]!));
    end = span.end;
    const written = text.slice(span.start, span.end);
    const role = isLiteral ? 'literal' : roleOf(tree, node, tokens.at(-1));
    if (role === 'mark' && /^;?$/.test(written.trim())) return false;
    // In a subscript, a last comma makes a tuple.
    if (CLOSERS.has(written) && tokens.at(-1)?.text === ',' && !tree.is(parent, 'index')) tokens.pop();
    const context = role === 'mark' ? undefined : contextOf(tree, node);
    const isMarkup = standsInMarkup(tree, parent);
    tokens.push({ ...span, text: written, role, holder: tree.type(parent), depth: depths[node]!, isMarkup, context });
    return false;
  });
  return tokens;
}

/** What a mask kept from the grammar, such as a modifier, is part of the code all the same. */
function hiddenWords({ source }: SyntaxTree, text: string, { start, end }: Span, depth: number): Token[] {
  const gap = text.slice(start, end);
  if (gap.length > MAX_HIDDEN || source.startsWith(gap, start)) return [];
  return [...gap.matchAll(/@?[\w.]+|\S/g)]
    .filter(({ 0: word, index }) => !source.startsWith(word, start + index))
    .map(({ 0: word, index }) => {
      const span = { start: start + index, end: start + index + word.length };
      return { ...span, text: word, role: 'mark', holder: '', depth, isMarkup: false, context: undefined };
    });
}

function standsInMarkup(tree: SyntaxTree, parent: Node): boolean {
  const isAttribute = tree.is(parent, 'binding') && tree.is(tree.parent(parent), 'tag');
  return isAttribute || tree.is(parent, 'markup') || tree.is(parent, 'tag');
}

function isWholeLiteral(tree: SyntaxTree, node: Node): boolean {
  if (tree.is(node, 'string')) return tree.isNamed(node) && !tree.some(node, (it) => tree.is(it, 'interpolation'));
  return tree.is(node, 'literal') && !tree.is(node, 'text');
}

function roleOf(tree: SyntaxTree, node: Node, previous: Token | undefined): Token['role'] {
  if (tree.is(node, 'text')) return 'text';
  if (!tree.is(node, 'identifier') && !tree.is(node, 'name')) return 'mark';
  if (previous?.role === 'mark' && DOTS.has(previous.text)) return 'member';
  if (tree.is(node, 'shorthand')) return 'shorthand';
  return tree.is(node, 'name') && !isKey(tree, node) ? 'name' : 'key';
}

function isKey(tree: SyntaxTree, node: Node): boolean {
  const parent = tree.parent(node);
  if (tree.is(parent, 'namedArgument')) return node === parent + 1 && tree.has(parent, '=');
  if (tree.is(parent, 'tag')) return /^[a-z]/.test(tree.text(node));
  return tree.fieldName(parent) === 'key' && tree.after(parent) === node + 1;
}

function contextOf(tree: SyntaxTree, token: Node): Context {
  let node = tree.is(token, 'text') && tree.is(tree.parent(token), 'string') ? tree.parent(token) : token;
  if (tree.is(tree.parent(node), 'member') && tree.after(tree.parent(node)) === tree.after(node))
    node = tree.parent(node);
  const isKeyed = tree.fieldName(node) === 'key' && !tree.is(token, 'name');
  const limit = tree.ancestor(node, (it) => tree.is(it, 'fixed') || tree.is(it, 'block'));
  const value = withHolders(tree, node);
  return {
    isFixed: isKeyed || tree.is(node, 'fixed') || tree.is(limit, 'fixed'),
    isAssigned: isAssigned(tree, node),
    label: labelOf(tree, value),
    call: callOf(tree, value),
  };
}

/** The outermost node that has nothing but this one in it. */
function withHolders(tree: SyntaxTree, node: Node): Node {
  let outer = node;
  for (let up = tree.parent(outer); up > ROOT && !tree.is(up, 'arguments'); up = tree.parent(up)) {
    if (tree.children(up).length > 1 || tree.is(up, 'block') || tree.is(up, 'list')) break;
    outer = up;
  }
  return outer;
}

function isAssigned(tree: SyntaxTree, node: Node): boolean {
  let target = node;
  while (tree.is(tree.parent(target), 'pattern') || tree.is(tree.parent(target), 'wrapper'))
    target = tree.parent(target);
  return tree.fieldName(target) === 'left' && !tree.is(tree.parent(target), 'binary') && isTaking(tree, target);
}

/** An assignment, or the head of a loop. A comparison has a left side too. */
function isTaking(tree: SyntaxTree, target: Node): boolean {
  const parent = tree.parent(target);
  return tree.is(parent, 'assignment') || tree.is(parent, 'control');
}

function labelOf(tree: SyntaxTree, value: Node): string {
  const parent = tree.parent(value);
  const first = tree.firstNamed(parent);
  if (first === value || !(tree.is(parent, 'binding') || tree.is(parent, 'namedArgument'))) return '';
  const named = tree.field(parent, 'name');
  return /([\p{L}_][\p{L}\d_-]*)['"\]]*$/u.exec(tree.text(named === NONE ? first : named).slice(-80))?.[1] ?? '';
}

function callOf(tree: SyntaxTree, value: Node): Context['call'] {
  const list = tree.parent(value);
  if (!tree.is(list, 'arguments')) return undefined;
  const span = tree.span(tree.parent(list));
  const all = tree.children(list);
  return { span, callee: { start: span.start, end: tree.start(list) }, index: all.indexOf(value), count: all.length };
}
