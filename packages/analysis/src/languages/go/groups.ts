// Variables and constants that cannot be deleted one by one.
import type { Definition } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Program, SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';

export function markGroups(graph: Graph, files: readonly SourceFile[], api: ReadonlySet<SymbolId>, roots: Roots): void {
  const referenced = new Uint8Array(graph.program.symbolCount);
  for (const file of files) {
    const { exact } = graph.links(file);
    for (const symbol of exact.symbols) referenced[symbol] = 1;
  }
  for (const file of files) {
    for (const group of runsOf(file, (a, b) => a.kind === 'variable' && a.start === b.start))
      for (const symbol of group) roots.doubt(symbol, 'it is declared together with another name');
    for (const group of iotaGroupsIn(file)) {
      const isInUse = group.some((it) => referenced[it] || api.has(it));
      for (const symbol of group) {
        if (isInUse) roots.callBack(symbol, 'it holds a place in an iota group');
        else roots.doubt(symbol, 'its iota group must be deleted as a whole');
      }
    }
  }
}

/** The constants whose values follow from their places, of which this is one. */
export function iotaGroupOf(program: Program, symbol: SymbolId): SymbolId[] | undefined {
  return iotaGroupsIn(program.fileOf(symbol)).find((it) => it.includes(symbol));
}

const iotaGroupsIn = derived((file: SourceFile) => runsOf(file, (a, b) => isPositional(a) && isPositional(b)));

export function isPositional({ decorators }: Definition): boolean {
  return decorators.includes('iota');
}

/** Each stretch of two or more definitions in which every one belongs with the one before it. */
function runsOf(file: SourceFile, belongs: (before: Definition, next: Definition) => boolean): SymbolId[][] {
  const runs: SymbolId[][] = [];
  file.facts.definitions.forEach((definition, index, all) => {
    if (index === 0 || !belongs(all[index - 1]!, definition)) return;
    const symbol = file.firstSymbol + index;
    if (runs.at(-1)?.at(-1) === symbol - 1) runs.at(-1)!.push(symbol);
    else runs.push([symbol - 1, symbol]);
  });
  return runs;
}
