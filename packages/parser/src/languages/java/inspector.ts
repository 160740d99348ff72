// What edits and service links need to know of Java.

import { statementsOnly } from '../../execution/find-operations.ts';
import { BODY, ENTRIES, PARTS } from '../../layout/list-rules.ts';
import { thrown, yielded } from '../../usage/flows.ts';
import { asDeclaration } from '../../usage/occurrences.ts';
import type { Inspector } from '../frontend.ts';
import { SIGNATURES } from './signatures.ts';
import { SKETCH } from './sketch.ts';

export const inspector: Inspector = {
  signatures: SIGNATURES,
  lists: {
    class_body: BODY,
    interface_body: BODY,
    annotation_type_body: BODY,
    enum_body: { ...ENTRIES, only: 'enum_constant' },
    enum_body_declarations: BODY,
    block: BODY,
    field_declaration: { ...PARTS, field: 'declarator' },
    constant_declaration: { ...PARTS, field: 'declarator' },
  },
  operations: statementsOnly,
  occurrences: {
    roleOf: (tree, name) => asDeclaration(tree, name, /^method_declaration$/),
    strings: /^character_literal$/,
  },
  flows: {
    holders: { throw_statement: thrown, yield_statement: yielded },
    transparent: /^(?:parenthesized|ternary|binary)_expression$/,
  },
  sketch: () => SKETCH,
};
