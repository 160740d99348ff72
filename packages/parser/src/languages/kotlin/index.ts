// Kotlin, and its scripts.

import type { Handlers } from '../../extract/walker.ts';
import { ROOT, type SyntaxTree } from '../../syntax/tree.ts';
import type { Frontend } from '../frontend.ts';
import { readImport } from './annotations.ts';
import { callHandlers } from './calls.ts';
import { classHandlers } from './classes.ts';
import { expressionHandlers } from './expressions.ts';
import { functionHandlers } from './functions.ts';
import { KINDS } from './kinds.ts';
import { propertyHandlers } from './properties.ts';
import { type Simplified, simplify } from './simplify.ts';
import { statementHandlers } from './statements.ts';
import { typeHandlers } from './types.ts';
import { KotlinWalker } from './walker.ts';

export const kotlin: Frontend = {
  grammars: ['kotlin'],
  kinds: KINDS,
  prepare: (text) => simplified(text).text,
  walk,
  loadInspector: async () => (await import('./inspector.ts')).inspector,
};

const HANDLERS: Handlers<KotlinWalker> = {
  ...callHandlers,
  ...classHandlers,
  ...expressionHandlers,
  ...functionHandlers,
  ...propertyHandlers,
  ...statementHandlers,
  ...typeHandlers,
};

/** A file is walked right after it is prepared, and both steps need this. */
let latest: { original: string; result: Simplified } | undefined;

function simplified(original: string): Simplified {
  if (latest?.original !== original) latest = { original, result: simplify(original) };
  return latest.result;
}

function walk(tree: SyntaxTree, text: string): KotlinWalker {
  const { prefixes, imports } = simplified(text);
  const w = new KotlinWalker(tree, HANDLERS, text, prefixes);
  for (const tokens of imports) readImport(w, tokens);
  w.visit(ROOT);
  w.readPrefixesBefore(text.length);
  return w;
}
