// Tests that stand in the same file as the code, as Rust's do.

import type { Graph } from './graph.ts';
import { NO_SYMBOL, type SymbolId } from './resolve/program.ts';

/** Whether the symbol is such a test, or lies in a module of them. */
export function isInlineTest(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  const marks = symbol !== NO_SYMBOL && graph.supportOf(program.fileOf(symbol).language).testing.marksInlineTest;
  for (let at = symbol; marks && at !== NO_SYMBOL; at = program.parent(at))
    if (marks(program.definition(at))) return true;
  return false;
}
