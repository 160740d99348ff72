// Python, and its stub files.

import type { Handlers } from '../../extract/walker.ts';
import { type Node, ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import type { Frontend } from '../frontend.ts';
import { assignmentHandlers } from './assignments.ts';
import { classHandlers } from './classes.ts';
import { expressionHandlers } from './expressions.ts';
import { functionHandlers } from './functions.ts';
import { importHandlers } from './imports.ts';
import { KINDS } from './kinds.ts';
import { literalHandlers } from './literals.ts';
import { readTypeComments } from './quoted-types.ts';
import { mentionLazyAttributes, referToImportsInScope } from './reflection.ts';
import { REPAIRS } from './repairs.ts';
import { statementHandlers } from './statements.ts';
import { TRANSFERS } from './transfers.ts';
import { PythonWalker } from './walker.ts';

const HANDLERS: Handlers<PythonWalker> = {
  ...assignmentHandlers,
  ...classHandlers,
  ...expressionHandlers,
  ...functionHandlers,
  ...importHandlers,
  ...literalHandlers,
  ...statementHandlers,
};

/** Vulture's mark. */
const KEEP_MARK = /#\s*noqa:[\w, ]*\b(?:V10\d|vulture)/;
const DOCSTRING_START = /[rRuU]?("""|''')/y;

export const python: Frontend = {
  grammars: ['python'],
  kinds: KINDS,
  repairs: REPAIRS,
  isDocstring,
  walk,
  loadInspector: async () => (await import('./inspector.ts')).inspector,
};

function walk(tree: SyntaxTree): PythonWalker {
  const w = new PythonWalker(tree, HANDLERS, { transfers: TRANSFERS, keepMark: KEEP_MARK });
  w.visit(ROOT);
  readTypeComments(w);
  referToImportsInScope(w);
  mentionLazyAttributes(w);
  return w;
}

function isDocstring(tree: SyntaxTree, statement: Node): boolean {
  DOCSTRING_START.lastIndex = tree.start(statement);
  const quotes = DOCSTRING_START.exec(tree.source)?.[1];
  return quotes !== undefined && tree.source.endsWith(quotes, tree.end(statement));
}
