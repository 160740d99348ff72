// The cheapest chain of edges from one symbol or file to another.

import type { BlindSpot } from '../base/file-tree.ts';
import { constructorsOf, membersOf } from '../graph/call-edges.ts';
import type { Graph } from '../graph/graph.ts';
import { fileNode, type GraphNode, homeOf, isFileNode, symbolNodesIn } from '../graph/nodes.ts';
import { EDGE_TYPES, type EdgeType, edgesFrom, type SymbolEdge } from '../graph/symbol-edges.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { findNodes, incompleteAround } from './find-nodes.ts';
import { type Hop, hopOf } from './node-rows.ts';
import { type ServiceEdges, serviceEdges } from './services/linkage.ts';

export interface PathOptions extends AnalysisOptions {
  /** A name, `Parent.name`, `file:line` or a file. */
  from: string;
  to: string;
  /** Default: all. */
  edgeTypes?: readonly EdgeType[] | undefined;
}

/** The cheapest chain of edges between two nodes. */
export interface PathResult {
  root: string;
  found: boolean;
  /** The sum of the weights of its edges. */
  cost?: number;
  path: Hop[];
  /** If there is no path, but one leads the other way. */
  reverse_path?: Hop[];
  incomplete?: BlindSpot[];
}

/** Control flow is the cheapest. That a type has some member says least about what its user does. */
const WEIGHTS: Record<EdgeType, number> = {
  calls: 1,
  decorated_by: 2,
  references: 2,
  extends: 2,
  implements: 2,
  overrides: 3,
  imports: 3,
  uses_type: 4,
  contains: 8,
};
const DISPATCH_SURCHARGE = 1;

export async function findPath(root: string, options: PathOptions): Promise<PathResult> {
  const view = await openView(root, options);
  const from = findNodes(view, options.from);
  const to = findNodes(view, options.to);
  const types = new Set(options.edgeTypes?.length ? options.edgeTypes : EDGE_TYPES);
  const hops = (edges: SymbolEdge[]) => edges.map((edge) => hopOf(view, edge));
  const services = await serviceEdges(view.graph);
  const forward = cheapest(view.graph, from, to, types, services);
  if (forward) return { root: view.root, found: true, cost: forward.cost, path: hops(forward.edges) };
  const backward = cheapest(view.graph, to, from, types, services);
  return {
    root: view.root,
    found: false,
    path: [],
    ...(backward && { reverse_path: hops(backward.edges) }),
    ...incompleteAround(view, [...from, ...to], to),
  };
}

interface Arrival {
  node: GraphNode;
  edge?: SymbolEdge;
  before?: Arrival;
}

/** Dijkstra's method, with a bucket for each cost. A type stands for its members too, and a file for its symbols. */
function cheapest(
  graph: Graph,
  from: GraphNode[],
  to: GraphNode[],
  types: ReadonlySet<EdgeType>,
  services: ServiceEdges,
) {
  const withMembers = (nodes: GraphNode[]) => nodes.flatMap((node) => [node, ...membersOf(graph, node)]);
  const goals = new Set(withMembers(to));
  const isGoal = ({ node, edge }: Arrival) =>
    edge
      ? goals.has(node) || goals.has(fileNode(graph, homeOf(graph, node)))
      : from.includes(node) && to.includes(node);
  const starts = from.flatMap((node) => (isFileNode(graph, node) ? nodesIn(graph, node) : withMembers([node])));
  const buckets: Arrival[][] = [starts.filter((it) => from.includes(it) || !to.includes(it)).map((node) => ({ node }))];
  const settled = new Set<GraphNode>();
  for (let cost = 0; cost < buckets.length; cost++) {
    for (const arrival of buckets[cost] ?? []) {
      if (settled.has(arrival.node)) continue;
      if (isGoal(arrival)) return { cost, edges: edgesBehind(arrival) };
      settled.add(arrival.node);
      const runs = arrival.edge?.type === 'calls' ? constructorsOf(graph, arrival.node) : [];
      for (const node of runs) buckets[cost]!.push({ ...arrival, node });
      const remote = services.from(arrival.node).filter(({ certainty }) => certainty === 'exact');
      for (const edge of [...edgesFrom(graph, arrival.node), ...remote]) {
        if (!types.has(edge.type) || settled.has(edge.to)) continue;
        const total = cost + WEIGHTS[edge.type] + (edge.certainty === 'dispatch' ? DISPATCH_SURCHARGE : 0);
        buckets[total] ??= [];
        buckets[total].push({ node: edge.to, edge, before: arrival });
      }
    }
  }
  return undefined;
}

function nodesIn(graph: Graph, file: GraphNode): GraphNode[] {
  return [file, ...symbolNodesIn(graph, homeOf(graph, file))];
}

function edgesBehind(arrival: Arrival): SymbolEdge[] {
  const edges: SymbolEdge[] = [];
  for (let at: Arrival | undefined = arrival; at?.edge; at = at.before) edges.push(at.edge);
  return edges.reverse();
}
