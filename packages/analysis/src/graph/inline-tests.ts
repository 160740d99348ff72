// Tests that stand in the same file as the code, as Rust's do.

import type { Graph } from './graph.ts';
import { NO_SYMBOL, type SymbolId } from './resolve/program.ts';

/** Whether the symbol is such a test, or lies in a module of them. */
export function isInlineTest({ program }: Graph, symbol: SymbolId): boolean {
  for (let at = symbol; at !== NO_SYMBOL; at = program.parent(at)) {
    const { name, kind, decorators } = program.definition(at);
    if (decorators.some((it) => /(?:^|::)test$|^cfg\(test\)$/.test(it)) || (kind === 'module' && /^tests?$/.test(name)))
      return true;
  }
  return false;
}
