// Go.

import type { Handlers } from '../../extract/walker.ts';
import type { Mask } from '../../syntax/masks.ts';
import { ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import type { Frontend } from '../frontend.ts';
import { declarationHandlers } from './declarations.ts';
import { directiveHandlers } from './directives.ts';
import { expressionHandlers } from './expressions.ts';
import { functionHandlers } from './functions.ts';
import { KINDS } from './kinds.ts';
import { literalHandlers } from './literals.ts';
import { statementHandlers } from './statements.ts';
import { typeHandlers } from './types.ts';
import { variableHandlers } from './variables.ts';
import { GoWalker } from './walker.ts';

const HANDLERS: Handlers<GoWalker> = {
  ...declarationHandlers,
  ...directiveHandlers,
  ...expressionHandlers,
  ...functionHandlers,
  ...literalHandlers,
  ...statementHandlers,
  ...typeHandlers,
  ...variableHandlers,
};

/** The grammar takes only a type after `new` and `make`, but `new` takes any value, and either name can be redeclared. */
const allocations: Mask = (text) =>
  text.replace(/\bnew(?=\()/g, 'New').replace(/\bmake(?=\((?!\[|map\b|chan\b|<-))/g, 'Make');

export const go: Frontend = {
  grammars: ['go'],
  kinds: KINDS,
  // The grammar wants a line end after the last declaration.
  prepare: (text) => (text.endsWith('\n') ? text : `${text}\n`),
  repairs: [allocations],
  walk: walkGo,
  loadInspector: async () => (await import('./inspector.ts')).inspector,
};

function walkGo(tree: SyntaxTree, text: string): GoWalker {
  const w = new GoWalker(tree, HANDLERS, text);
  w.visit(ROOT);
  return w;
}
