// The symbols around a search's best matches, breadth first or depth first.
import type { Graph } from '../../graph/graph.ts';
import { importanceOf } from '../../graph/importance.ts';
import { type GraphNode, isFileNode } from '../../graph/nodes.ts';
import { edgesFrom, edgesTo, type SymbolEdge } from '../../graph/symbol-edges.ts';

export interface Reached {
  node: GraphNode;
  depth: number;
  edge: SymbolEdge;
}

interface Walk {
  expand: 'bfs' | 'dfs';
  depth: number;
  limit: number;
}

/** In the order of the walk, without those that are `listed` already. */
export function expandFrom(graph: Graph, seeds: GraphNode[], listed: GraphNode[], walk: Walk): Reached[] {
  const shown = new Set(listed);
  const depths = new Map(seeds.map((node) => [node, 0]));
  const reached: Reached[] = [];
  let pending = seeds.flatMap((seed) => neighboursOf(graph, seed, 1));
  for (let at = 0; at < pending.length && reached.length < walk.limit; at++) {
    const next = pending[at]!;
    // Depth first, a symbol may be met again by a shorter way, from which more is in reach.
    if ((depths.get(next.node) ?? Number.POSITIVE_INFINITY) <= next.depth) continue;
    depths.set(next.node, next.depth);
    if (!shown.has(next.node)) reached.push(next);
    shown.add(next.node);
    const further = next.depth < walk.depth ? neighboursOf(graph, next.node, next.depth + 1) : [];
    if (walk.expand === 'bfs') for (const it of further) pending.push(it);
    else [pending, at] = [further.concat(pending.slice(at + 1)), -1];
  }
  return reached;
}

/** Calls come before other uses, and then what matters most. */
function neighboursOf(graph: Graph, node: GraphNode, depth: number): Reached[] {
  return [...edgesFrom(graph, node), ...edgesTo(graph, node)]
    .map((edge) => ({ node: edge.from === node ? edge.to : edge.from, depth, edge }))
    .filter((it) => it.edge.type !== 'contains' && !isFileNode(graph, it.node))
    .map((it) => ({ it, score: importanceOf(graph, it.node) * (it.edge.type === 'calls' ? 2 : 1) }))
    .sort((a, b) => b.score - a.score)
    .map(({ it }) => it);
}
