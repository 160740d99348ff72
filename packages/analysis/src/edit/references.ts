// Finds references by their symbol, their offset or their name.
import { type Expr, Op, type Use } from '@reforge/parser/internal';
import { append, derived, memoizeIn } from '../base/collections.ts';
import { boundReferences, usesBySymbol } from '../graph/bound-uses.ts';
import type { Graph } from '../graph/graph.ts';
import type { SourceFile, SymbolId } from '../graph/resolve/program.ts';

export interface SymbolUse {
  file: SourceFile;
  /** Into `facts.references`. */
  reference: number;
  offset: number;
  use: Use;
}

export function usesOf(graph: Graph, symbol: SymbolId, kind: 'exact' | 'possible' = 'exact'): SymbolUse[] {
  const uses: SymbolUse[] = [];
  usesBySymbol(graph)[kind].forEachUse(symbol, (file, reference) => {
    const { references } = file.facts;
    uses.push({ file, reference, offset: references.offset(reference), use: references.use(reference) });
  });
  return uses;
}

/** For each offset at which a file has references: the symbols that they are bound to. */
export const bindingsOf = boundSymbolsBy('offset');
export const symbolsByReference = boundSymbolsBy('row');

function boundSymbolsBy(key: 'offset' | 'row') {
  return memoizeIn((graph: Graph, file: SourceFile) => {
    const symbols = new Map<number, SymbolId[]>();
    for (const it of boundReferences(graph, file)) append(symbols, it[key], it.symbol);
    return symbols;
  });
}

/** For each offset at which a file has a reference: where that is in `facts.references`. */
export const referencesByOffset = derived(({ facts: { references } }: SourceFile) => {
  const rows = new Map<number, number>();
  for (let at = 0; at < references.count; at++) rows.set(references.offset(at), at);
  return rows;
});

/** The references whose name matches, in the files of one family. */
export function* referencesNamed(
  graph: Graph,
  family: string,
  names: RegExp,
): Generator<{ file: SourceFile; expr: Expr; offset: number }> {
  for (const file of graph.files) {
    if (file.family !== family || !file.facts.names.some((it) => names.test(it))) continue;
    const { references } = file.facts;
    for (let at = 0; at < references.count; at++) {
      const expr = references.expr(at);
      if (names.test(file.expressions.name(expr))) yield { file, expr, offset: references.offset(at) };
    }
  }
}

/** What a member is read from, if the reference at the offset is to one. */
export function receiverAt(file: SourceFile, offset: number): Expr | undefined {
  const reference = referencesByOffset(file).get(offset);
  const expr = reference === undefined ? undefined : file.facts.references.expr(reference);
  return expr !== undefined && file.expressions.op(expr) === Op.Member ? file.expressions.object(expr) : undefined;
}

/** The members of interfaces that a member fits by its shape. */
export const satisfiedBy = memoizeIn((graph: Graph, member: SymbolId) => graph.hierarchy.satisfied(member));
