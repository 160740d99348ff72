// What a declaration's comments say of users that the repository does not show.
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';

const MUST_STAY =
  /\b(?:do not|don'?t|never|must not) (?:be )?(?:remove|delete)d? ?(?:this|it|me)?\s*(?:[.!,:;*"(-]|$)/im;
const FOR_OLD_USERS = /\bbackwards?[- ]compat|\bfor compatibility\b/i;
const FOR_OLD_DATA = /\b(?:un)?pickl|\bdeseriali[sz]/i;
const LINE_COMMENT = /^\s*(?:#(?![[!])|\/\/)/;
const MAX_LOOK_BACK = 400;

/** It completes "but ...". A bundle has no users but its own code. */
export function whyKept(graph: Graph, symbol: SymbolId, isBundled: boolean): string | undefined {
  const comment = commentOf(graph, symbol);
  if (MUST_STAY.test(comment)) return 'its comment says that it must stay';
  const { kind } = graph.program.definition(symbol);
  const isForOthers = FOR_OLD_USERS.test(comment) || (kind === 'class' && FOR_OLD_DATA.test(comment));
  return isForOthers && !isBundled && supportOf(graph.program.fileOf(symbol).language).isReachableByName(graph, symbol)
    ? 'its comment says that it is kept for older code or data'
    : undefined;
}

/** Its documentation, and the comment lines right above it. */
function commentOf(graph: Graph, symbol: SymbolId): string {
  const { program } = graph;
  const { start, docStart, docEnd } = program.definition(symbol);
  const text = graph.texts.read(program.fileOf(symbol).path);
  const above = text
    .slice(Math.max(start - MAX_LOOK_BACK, 0), start)
    .split('\n')
    .slice(0, -1);
  const first = above.findLastIndex((line) => !LINE_COMMENT.test(line)) + 1;
  return [...above.slice(first), text.slice(docStart, docEnd)].join('\n');
}
