// Go.

import type { Handlers } from '../../extract/walker.ts';
import { disguised } from '../../syntax/disguise.ts';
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
  text.replace(/\bnew(?=\((?!(?:\*|\[\w*\])*[A-Za-z_]\w*(?:\.\w+)?\)))|\bmake(?=\((?!\[|map\b|chan\b|<-))/g, disguised);

/** The mark of golangci-lint. */
const KEEP_MARK = /(?:\/\/|\*)\s*nolint:[\w, ]*\b(?:unused|deadcode)/;

export const go: Frontend = {
  grammars: ['go'],
  kinds: KINDS,
  // The grammar wants a line end after the last declaration.
  prepare: (text) => (text.endsWith('\n') ? text : `${text}\n`),
  repairs: [allocations],
  walk: walkGo,
  loadInspector: async () => (await import('./inspector.ts')).inspector,
};

function walkGo(tree: SyntaxTree): GoWalker {
  const w = new GoWalker(tree, HANDLERS, { transfers: undefined, keepMark: KEEP_MARK });
  w.visit(ROOT);
  return w;
}
