// What of a script or a module no outside code can name.
import { FileFlag } from '@reforge/parser/internal';
import { derived, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';

const MODULE_SYNTAX = /^\s*(?:import\s*[\w{*'"]|export\b)/m;

/** What a module does not export, and a private member. */
export function isSealed(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  if (program.definition(symbol).visibility !== 'private') return false;
  return program.parent(symbol) !== NO_SYMBOL || !mayShareItsTopLevel(graph)(program.fileOf(symbol));
}

export function isReachableByName(graph: Graph, symbol: SymbolId): boolean {
  const { program } = graph;
  return program.parent(symbol) === NO_SYMBOL
    ? !isSealed(graph, symbol)
    : !program.definition(symbol).name.startsWith('#');
}

/**
 * A script's top-level names are global. A file that calls `require` and exports nothing is a module only if Node loads it:
 * a page in Electron, a desktop's shell and a database's console have a `require` too, and read what the file declares.
 */
const mayShareItsTopLevel = derived(({ texts }: Graph) =>
  memoize(({ path, facts }: SourceFile) => {
    if (facts.flags & FileFlag.Global) return true;
    return path.endsWith('.js') && facts.exports.length === 0 && !MODULE_SYNTAX.test(texts.read(path));
  }),
);
