// Divides files into regions, between which values are followed: functions, variables, members and loose statements.

import { dialectOf, type Expr, findFlows, isListing, Op, TOP_LEVEL } from '@reforge/parser/internal';
import { append, derived, groupBy, memoizeIn } from '../../base/collections.ts';
import { boundReferences } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';

/** The symbol of a function, a variable, a member or a type's header. Below zero, the statements of a file. */
export type Region = number;

export function regionAt(file: SourceFile, offset: number): Region {
  const index = regionsIn(file)[offset] ?? TOP_LEVEL;
  return index === TOP_LEVEL ? -1 - file.id : file.firstSymbol + index;
}

export function regionOf({ program }: Graph, symbol: SymbolId): Region {
  return regionAt(program.fileOf(symbol), program.definition(symbol).nameStart);
}

export function fileOfRegion({ program }: Graph, region: Region): SourceFile {
  return region < 0 ? program.files[-1 - region]! : program.fileOf(region);
}

/** The repository's symbols that the region uses. */
export function usedBy(graph: Graph, region: Region) {
  return usesIn(graph, fileOfRegion(graph, region)).get(region) ?? [];
}

/** The type arguments that are written in the file's calls. */
export const typeArgumentsByCallee = derived(({ expressions }: SourceFile) => {
  const written = new Map<Expr, Expr[]>();
  for (let expr = 0; expr < expressions.count; expr++) {
    if (expressions.op(expr) !== Op.Call) continue;
    const callee = expressions.callee(expr);
    // Go's `a[b](c)` may call an element of `a`, or else `a` itself.
    const named = expressions.op(callee) === Op.Preferred ? expressions.right(callee) : callee;
    for (const argument of expressions.typeArguments(expr)) append(written, named, argument);
  }
  return written;
});

/** The places at which each region of a file hands a value on. */
export const flowsIn = memoizeIn(async (graph: Graph, file: SourceFile) => {
  const flows = await findFlows(dialectOf(file.path)!, graph.texts.read(file.path));
  return groupBy(flows, ({ offset }) => regionAt(file, offset));
});

/** For each offset, the definition that is its region. What is declared inside a function is a part of that. */
const regionsIn = derived(({ facts: { definitions } }: SourceFile) => {
  const regions = new Int32Array(definitions.reduce((last, { end }) => Math.max(last, end), 0)).fill(TOP_LEVEL);
  definitions.forEach(({ start, end }, index) => {
    const outer = definitions[regions[start]!];
    if (!outer || isTypeKind(outer.kind) || outer.kind === 'impl' || outer.kind === 'module')
      regions.fill(index, start, end);
  });
  return regions;
});

const usesIn = memoizeIn((graph: Graph, file: SourceFile) => {
  const uses = boundReferences(graph, file).filter(
    ({ symbol, use }) => !isListing(use) && graph.program.fileOf(symbol).role !== 'prelude',
  );
  return groupBy(uses, ({ offset }) => regionAt(file, offset));
});
