// Rust.

import type { Handlers } from '../../extract/walker.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Frontend } from '../frontend.ts';
import { attributeHandlers } from './attributes.ts';
import { controlHandlers } from './control.ts';
import { readDocTests } from './doc-tests.ts';
import { expressionHandlers } from './expressions.ts';
import { unwrapItemMacros } from './item-macros.ts';
import { readStatements } from './items.ts';
import { KINDS } from './kinds.ts';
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
  grammars: ['rust'],
  kinds: KINDS,
  repairs: REPAIRS,
  refine: unwrapItemMacros,
  walk(tree, text) {
    const w = new RustWalker(tree, HANDLERS, text);
    readStatements(w, ROOT);
    readDocTests(w);
    return w;
  },
  loadInspector: async () => (await import('./inspector.ts')).inspector,
};
