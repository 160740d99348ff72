// Java.

import { declared, listed, type TransferRules, thrown } from '../../extract/transfers.ts';
import type { Handlers } from '../../extract/walker.ts';
import { Transfer } from '../../facts/facts.ts';
import { ROOT } from '../../syntax/tree.ts';
import type { Frontend } from '../frontend.ts';
import { JvmWalker } from '../jvm/walker.ts';
import { declarationHandlers } from './declarations.ts';
import { expressionHandlers } from './expressions.ts';
import { KINDS } from './kinds.ts';
import { REPAIRS } from './repairs.ts';
import { statementHandlers } from './statements.ts';
import { typeHandlers } from './types.ts';

const HANDLERS: Handlers<JvmWalker> = {
  ...declarationHandlers,
  ...expressionHandlers,
  ...statementHandlers,
  ...typeHandlers,
};

const TRANSFERS: TransferRules = {
  variable_declarator: declared,
  array_initializer: listed,
  throw_statement: thrown,
  cast_expression(t, node, value, expected) {
    if (t.tree.fieldName(node) === 'value') t.add(Transfer.Local, value, expected);
  },
};

export const java: Frontend = {
  grammars: ['java'],
  kinds: KINDS,
  repairs: REPAIRS,
  walk(tree, text) {
    const w = new JvmWalker(tree, HANDLERS, TRANSFERS, text);
    w.visit(ROOT);
    return w;
  },
  loadInspector: async () => (await import('./inspector.ts')).inspector,
};
