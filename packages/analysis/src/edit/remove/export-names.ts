// The names under which a file exports each symbol.
import { append, memoizeIn } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';

/** Those besides `name`. */
export function otherExportNames(graph: Graph, file: SourceFile, symbol: SymbolId, name: string): string[] {
  return (namesBySymbol(graph, file).get(symbol) ?? []).filter((it) => it !== name);
}

const namesBySymbol = memoizeIn(({ evaluator }: Graph, file: SourceFile) => {
  const names = new Map<SymbolId, string[]>();
  for (const { name, value } of file.facts.exports)
    for (const symbol of symbolsOf(evaluator.evaluate(file, value))) append(names, symbol, name);
  return names;
});
