// What edits and service links need to know of Go.

import { findOperations } from '../../execution/find-operations.ts';
import type { ExecutionRules } from '../../execution/rules.ts';
import { BODY, GROUP } from '../../layout/list-rules.ts';
import { type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import { asDeclaration, calleeBefore } from '../../usage/occurrences.ts';
import type { Inspector } from '../frontend.ts';
import { REGIONS } from './regions/index.ts';
import { SIGNATURES } from './signatures.ts';
import { SKETCH } from './sketch.ts';

const EXECUTION: ExecutionRules = {
  declarations: /^(?:short_var_declaration|var_spec)$/,
  branches: /^(?:if|\w+_switch)_statement$/,
  optional: /^(?:for_statement|binary_expression)$/,
  inert: /^(?:import_declaration|type_arguments)$/,
  statements: /^(?:expression|go|defer)_statement$/,
  actionOf: (_, __, type) => (/^(?:inc|dec|send)_statement$/.test(type) ? 'write' : undefined),
  isPureCall: () => false,
  newObjectNames: () => [],
};

export const inspector: Inspector = {
  signatures: SIGNATURES,
  lists: {
    import_spec_list: GROUP,
    var_spec_list: GROUP,
    const_declaration: GROUP,
    type_declaration: GROUP,
    interface_type: BODY,
    field_declaration_list: BODY,
    statement_list: BODY,
    block: BODY,
  },
  operations: (tree) =>
    findOperations(
      tree,
      EXECUTION,
      tree.children(ROOT).flatMap((it) => statementsIn(tree, it)),
    ),
  occurrences: {
    roleOf: (tree, name) => asDeclaration(tree, name, /^(?:function|method|field)_declaration$/),
    roleInString(tree, string) {
      if (tree.fieldName(string) === 'path') return 'specifier';
      return /^(?:[tb]|suite)\.Run$/.test(calleeBefore(tree, string)) ? { role: 'prose' } : undefined;
    },
    placeOf: (tree, string) => (tree.fieldName(string) === 'tag' ? { place: 'annotation' } : undefined),
  },
  flows: {
    holders: { literal_element: () => ({ into: 'slot' }) },
    transparent: /^(?:parenthesized|binary)_expression$/,
  },
  sketch: () => SKETCH,
  regions: REGIONS,
};

/** Each line of a `var` group is a statement. */
function statementsIn(tree: SyntaxTree, node: Node): Node[] {
  if (tree.type(node) !== 'var_declaration') return [node];
  return [node, tree.child(node, 'var_spec_list')].flatMap((it) => tree.children(it, 'var_spec'));
}
