// The edges of certainty `name`. One loose `x.get()` matches every `get`, so they are kept apart and never followed.
import { usesBySymbol } from './bound-uses.ts';
import type { Graph } from './graph.ts';
import { declarationsOf, type GraphNode, isFileNode, ownerNode } from './nodes.ts';
import type { SourceFile, SymbolId } from './resolve/program.ts';
import { distinctEdges, edgesFrom, edgesTo, filesOf, referenceEdge, type SymbolEdge } from './symbol-edges.ts';
import { filesByUnboundName } from './users.ts';

/** What a node's unbound and computed references could mean. */
export function nameEdgesFrom(graph: Graph, node: GraphNode): SymbolEdge[] {
  const edges: (SymbolEdge | undefined)[] = [];
  for (const file of filesOf(graph, node)) {
    const { possible, loose } = graph.links(file);
    const isHere = (reference: number) => ownerNode(graph, file, file.facts.references.owner(reference)) === node;
    possible.forEach((reference, symbol) => {
      if (isHere(reference)) edges.push(referenceEdge(graph, file, reference, symbol, 'name'));
    });
    for (const [name, references] of loose) {
      const namesakes = graph.program.byName.get(name);
      for (const reference of namesakes ? references.filter(isHere) : [])
        for (const symbol of namesakes!) edges.push(looseEdge(graph, file, reference, symbol));
    }
  }
  return notAmong(edges, edgesFrom(graph, node));
}

/** The unbound and computed references that could mean a node. */
export function nameEdgesTo(graph: Graph, node: GraphNode): SymbolEdge[] {
  if (isFileNode(graph, node)) return [];
  const { name } = graph.program.definition(node);
  const edges: (SymbolEdge | undefined)[] = [];
  for (const symbol of declarationsOf(graph, node)) {
    usesBySymbol(graph).possible.forEachUse(symbol, (file, reference) =>
      edges.push(referenceEdge(graph, file, reference, symbol, 'name')),
    );
    for (const file of filesByUnboundName(graph).get(name) ?? []) {
      for (const reference of graph.links(file).loose.get(name) ?? [])
        edges.push(looseEdge(graph, file, reference, symbol));
    }
  }
  return notAmong(edges, edgesTo(graph, node));
}

function looseEdge(graph: Graph, file: SourceFile, reference: number, symbol: SymbolId): SymbolEdge | undefined {
  if (graph.program.definition(symbol).kind === 'impl' || !graph.couldMean(file, reference, symbol)) return undefined;
  return referenceEdge(graph, file, reference, symbol, 'name');
}

function notAmong(guesses: (SymbolEdge | undefined)[], bound: readonly SymbolEdge[]): SymbolEdge[] {
  if (guesses.length === 0) return [];
  return distinctEdges([...guesses, ...bound]).filter(({ certainty }) => certainty === 'name');
}
