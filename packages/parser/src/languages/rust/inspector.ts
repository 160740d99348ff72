// What edits and service links need to know of Rust.

import { statementsOnly } from '../../execution/find-operations.ts';
import { BODY, ENTRIES, GROUP, NAMES } from '../../layout/list-rules.ts';
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { yielded } from '../../usage/flows.ts';
import { asAlias, asDeclaration, pairOf, type Role } from '../../usage/occurrences.ts';
import type { Inspector } from '../frontend.ts';
import { SIGNATURES } from './signatures.ts';
import { SKETCH } from './sketch.ts';

export const inspector: Inspector = {
  signatures: SIGNATURES,
  lists: {
    declaration_list(tree, node) {
      const holder = tree.parent(node);
      const isInherent = tree.type(holder) === 'impl_item' && tree.field(holder, 'trait') === NONE;
      return isInherent || tree.type(holder) === 'foreign_mod_item' ? GROUP : BODY;
    },
    block: BODY,
    use_list: NAMES,
    enum_variant_list: ENTRIES,
  },
  operations: statementsOnly,
  // `{:WIDTH$}` is a use of `WIDTH`.
  occurrences: { roleOf, strings: /^char_literal$/, escapes: /^r#/, endsAtDollar: true },
  flows: { holders: { yield_expression: yielded }, transparent: /^(?:parenthesized|binary)_expression$/ },
  sketch: () => SKETCH,
};

/** The keys of literals and patterns have no owner, as they are references. */
function roleOf(tree: SyntaxTree, name: Node, parent: Node): Role | undefined {
  const outer = tree.type(parent);
  if (outer === 'shorthand_field_initializer') return { role: 'shorthand', start: tree.start(name) };
  if (tree.type(name) === 'shorthand_field_identifier') return { role: 'shorthand-pattern', start: tree.start(parent) };
  if (outer === 'token_tree') return roleInMacro(tree, name);
  if (outer === 'use_as_clause') return asAlias(tree, name);
  if (outer !== 'field_initializer' && outer !== 'field_pattern')
    return asDeclaration(tree, name, /^field_declaration$/);
  const [key = NONE, side = NONE] = tree.children(parent).filter((it) => !tree.is(it, 'decorator'));
  const value = /^(?:ref|mut)_pattern$/.test(tree.type(side)) ? tree.after(side) - 1 : side;
  return { role: name === key ? 'key' : 'name', pair: pairOf(tree, name, key, side, value) };
}

function roleInMacro(tree: SyntaxTree, node: Node): Role | undefined {
  const group = tree.parent(node);
  const type = tree.previous(group);
  const first = /^(?:ref|mut)$/.test(tree.text(tree.previous(node))) ? tree.previous(node) : node;
  const isEntry =
    tree.type(group + 1) === '{' && /^[A-Z]/.test(tree.text(type)) && /^[{,]$/.test(tree.text(tree.previous(first)));
  const [next, value, last] = [1, 2, 3].map((step) => tree.text(node + step)) as [string, string, string];
  if (!isEntry || !/^[:,}]$/.test(next)) return undefined;
  const field = { role: 'macro-field', type: tree.start(type) } as const;
  if (next !== ':') return { ...field, start: tree.start(first) };
  const pair = { key: tree.start(node), start: tree.start(node + 2), value: tree.start(node + 2), other: value };
  return /^[,}]$/.test(last) ? { ...field, pair } : field;
}
