// An item is sealed if its crate is all there, and no other crate or generator can see it.
import { derived } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, type SymbolId } from '../../graph/resolve/program.ts';
import { includesBuildOutput } from './generated-uses.ts';
import { resolverOf } from './resolver.ts';

export function isSealed(graph: Graph, symbol: SymbolId): boolean {
  const file = graph.program.fileOf(symbol);
  const { tree } = resolverOf(graph, file);
  const crates = tree.cratesOf(file);
  if (tree.isStray(file) || crates.some((it) => growingCrates(graph).has(it))) return false;
  const { kind, visibility } = graph.program.definition(symbol);
  // Nothing can link a program, but a generator may describe its types in another language.
  return visibility !== 'public' || (!isTypeKind(kind) && crates.every((it) => it.kind !== 'lib'));
}

/** Those that include what a build writes. */
const growingCrates = derived((graph: Graph) => {
  const files = graph.files.filter((it) => it.language === 'rust' && includesBuildOutput(it));
  return new Set(files.flatMap((it) => resolverOf(graph, it).tree.cratesOf(it)));
});
