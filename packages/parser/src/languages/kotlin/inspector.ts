// What edits and service links need to know of Kotlin.

import { statementsOnly } from '../../execution/find-operations.ts';
import { BODY } from '../../layout/list-rules.ts';
import { ROOT, type Span, type SyntaxTree } from '../../syntax/tree.ts';
import { asDeclaration } from '../../usage/occurrences.ts';
import type { Inspector } from '../frontend.ts';
import { SIGNATURES } from './signatures.ts';
import { sketchRules } from './sketch.ts';

export const inspector: Inspector = {
  signatures: SIGNATURES,
  lists: {
    // An object expression must keep its braces.
    class_body: (tree, node) => (tree.type(tree.parent(node)) === 'object_literal' ? BODY : { whenEmpty: 'braces' }),
    enum_class_body: BODY,
    block: BODY,
  },
  operations: (tree) => ({ ...statementsOnly(tree), deferred: findBodies(tree) }),
  occurrences: {
    roleOf: (tree, name) => asDeclaration(tree, name, /^function_declaration$/),
    roleInToken(tree, token, offset, word) {
      const isLabel = [`@${word}`, `${word}@`].includes(tree.text(token));
      return isLabel || /(?:this|return|super)@$/.test(tree.source.slice(offset - 7, offset))
        ? { role: 'label' }
        : undefined;
    },
    strings: /^character_literal$/,
    escapes: /^`|`$/g,
  },
  flows: {
    holders: {},
    transparent: /^(?:parenthesized|binary|as)_expression$/,
    castOperand: (tree, node) =>
      tree.type(node) === 'as_expression' ? tree.unwrap(node, /^(?:as|parenthesized)_expression$/) : undefined,
  },
  sketch: sketchRules,
};

function findBodies(tree: SyntaxTree): Span[] {
  const bodies: Span[] = [];
  tree.scan(ROOT, (node, type) => {
    const isDeferred = tree.is(node, 'function') || type === 'class_declaration';
    if (isDeferred) bodies.push(tree.span(node));
    return !isDeferred;
  });
  return bodies;
}
