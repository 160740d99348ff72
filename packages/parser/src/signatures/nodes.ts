// Small searches of a tree, with which a language writes its rules for signatures.
import { NONE, type Node, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { Binding, SignatureRules } from './rules.ts';

/** With punctuation, and without comments. */
export function tokensOf(tree: SyntaxTree, node: Node): Node[] {
  const tokens: Node[] = [];
  for (let child = node + 1; child < tree.after(node); child = tree.after(child))
    if (!tree.isComment(child)) tokens.push(child);
  return tokens;
}

/** For a grammar whose functions have the usual fields. */
export function functionsOfTypes(types: RegExp): SignatureRules['functionAt'] {
  return (tree, node, type) => {
    if (!types.test(type)) return undefined;
    const field = (name: string) => tree.field(node, name);
    return {
      list: field('parameters'),
      names: [field('name')],
      body: field('body'),
      generic: field('type_parameters'),
    };
  };
}

export function functionAround(tree: SyntaxTree, node: Node): Node {
  return tree.ancestor(node, (it) => tree.is(it, 'function'));
}

/** The outermost node that is reached from a name by way of `isPart` alone. */
export function patternAround(tree: SyntaxTree, name: Node, isPart: (tree: SyntaxTree, node: Node) => boolean): Node {
  let node = name;
  while (isPart(tree, node)) node = tree.parent(node);
  return node;
}

/** From the end of `first` to the end of `holder`. */
export function scopeAfter(tree: SyntaxTree, first: Node, holder: Node): Span[] {
  return [{ start: tree.end(first), end: tree.end(holder) }];
}

/** A parameter that only the body can see. */
export function parameterBinding(tree: SyntaxTree, holder: Node, type = NONE): Binding {
  return { holder, scope: [tree.span(tree.field(holder, 'body'))], isParameter: true, type };
}

/** `node`, if it is the only child of its type. */
export function ifAlone(tree: SyntaxTree, node: Node): Node {
  return tree.children(tree.parent(node), tree.type(node)).length === 1 ? tree.parent(node) : NONE;
}
