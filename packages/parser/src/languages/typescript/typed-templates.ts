// Reads a tagged template that has type arguments, which the grammar takes for two comparisons or fails on.

import { overwrite } from '../../syntax/disguise.ts';
import { blank } from '../../syntax/masks.ts';
import { type Node, ROOT, SyntaxTree } from '../../syntax/tree.ts';

/** The grammar does read `tag<T>!` before a template, so the template gives up its first character for the `!`. */
export function readTypedTemplates(tree: SyntaxTree, parse: (text: string) => SyntaxTree): SyntaxTree {
  const { source } = tree;
  if (!/[^=]>`/.test(source)) return tree;
  const shifted: [number, string][] = [];
  const rewritten: [number, string][] = [];
  tree.scan(ROOT, (node, type) => {
    if (type !== 'template_string' || tree.type(tree.parent(node)) === 'type_assertion') return true;
    const start = tree.start(node);
    if (source[start - 1] !== '>' || source[start - 2] === '=') return true;
    if (/[$\\`]/.test(source[start + 1] ?? '`')) rewritten.push(...asArguments(tree, node));
    else shifted.push([start, '!`']);
    return true;
  });
  if (shifted.length + rewritten.length === 0) return tree;
  const kept = overwrite(source, rewritten);
  const { flat, vocabulary } = parse(overwrite(kept, shifted));
  return flat.errors.length > tree.flat.errors.length ? tree : new SyntaxTree(kept, flat, vocabulary);
}

/** A template with no character to spare becomes a call, whose arguments are its substitutions. */
function asArguments(tree: SyntaxTree, template: Node): [number, string][] {
  const pieces: [number, string][] = [[tree.start(template), '(']];
  let from = tree.start(template) + 1;
  for (const part of tree.children(template, 'template_substitution')) {
    pieces.push([from, blank(tree.source.slice(from, tree.start(part) + 2))], [tree.end(part) - 1, ',']);
    from = tree.end(part);
  }
  return [...pieces, [from, `${blank(tree.source.slice(from, tree.end(template) - 1))})`]];
}
