// Rust.
import type { Frontend } from '../../extract/frontend.ts';
import type { Handlers } from '../../extract/walker.ts';
import { ROOT } from '../../syntax/tree.ts';
import { attributeHandlers } from './attributes.ts';
import { controlHandlers } from './control.ts';
import { readDocTests } from './doc-tests.ts';
import { expressionHandlers } from './expressions.ts';
import { unwrapItemMacros } from './item-macros.ts';
import { readStatements } from './items.ts';
import { REPAIRS } from './repairs.ts';
import { macroHandlers } from './tokens.ts';
import { typeHandlers } from './types.ts';
import { RustWalker } from './walker.ts';

const HANDLERS: Handlers<RustWalker> = {
  ...attributeHandlers,
  ...controlHandlers,
  ...expressionHandlers,
  ...macroHandlers,
  ...typeHandlers,
};

export const rust: Frontend = {
  grammar: 'rust',
  skipsTransfers: true,
  repairs: REPAIRS,
  refine: unwrapItemMacros,
  walk(tree, text) {
    const w = new RustWalker(tree, HANDLERS, text);
    readStatements(w, ROOT);
    readDocTests(w);
    return w;
  },
  shapes: {
    functions: ['function_item', 'closure_expression'],
    blocks: ['block'],
    identifiers: ['identifier', 'type_identifier', 'field_identifier', 'shorthand_field_identifier'],
    literals: [
      'string_literal',
      'raw_string_literal',
      'char_literal',
      'integer_literal',
      'float_literal',
      'boolean_literal',
    ],
  },
};
