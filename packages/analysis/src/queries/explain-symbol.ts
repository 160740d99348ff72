// All that the graph knows of one symbol: what it is, what surrounds it, how central it is, and why it is live.
import { groupBy } from '../base/collections.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { shorten } from '../base/words.ts';
import { groupOverloads, membersOf } from '../graph/call-edges.ts';
import { pageRanks } from '../graph/centrality.ts';
import { communitiesOf } from '../graph/file-communities.ts';
import type { SymbolQuery } from '../graph/find-symbol.ts';
import { CERTAINTIES, type Certainty } from '../graph/graph.ts';
import { importanceOf } from '../graph/importance.ts';
import { nameEdgesTo } from '../graph/name-edges.ts';
import { symbolNetwork } from '../graph/network.ts';
import { containerOf, type GraphNode, homeOf, isFileNode } from '../graph/nodes.ts';
import { lineOf } from '../graph/resolve/program.ts';
import { type EdgeType, edgesFrom, edgesTo, type SymbolEdge } from '../graph/symbol-edges.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { describeSymbol, docOf } from './describe-symbol.ts';
import { checkCounts, findSymbolNodes, incompleteAround } from './find-nodes.ts';
import { communityName } from './list-communities.ts';
import { labelOf, rounded, type SymbolRow, symbolRow } from './node-rows.ts';
import { type WhyLive, whyLive } from './why-live.ts';

export interface ExplainOptions extends AnalysisOptions, SymbolQuery {
  /** Of the neighbours listed each way. Default: 12. */
  limit?: number | undefined;
}

export interface Neighbour {
  /** `Parent.name`, or a path for a file's top-level code. */
  symbol: string;
  type: EdgeType;
  /** For an edge in, its first site. For an edge out, where the neighbour is declared. */
  file: string;
  line: number;
  certainty: Certainty;
  /** If there are several. */
  sites?: number;
}

/** Sites by type and then by certainty. */
export type EdgeCounts = Partial<Record<EdgeType, Partial<Record<Certainty, number>>>>;

/** What the graph knows of one symbol. */
export interface Explanation extends SymbolRow {
  root: string;
  end_line: number;
  signature: string;
  overloads?: { line: number; signature: string }[];
  decorators?: readonly string[];
  doc?: string;
  members?: string[];
  edge_counts: { in: EdgeCounts; out: EdgeCounts };
  edges_in: Neighbour[];
  edges_out: Neighbour[];
  /** Both are null outside the product's code, as in a test. */
  community: { id: number; name: string } | null;
  /** `rank` is by PageRank, among `of` symbols. */
  centrality: { in_degree: number; out_degree: number; pagerank: number; rank: number; of: number } | null;
  why_live: WhyLive | null;
  incomplete?: BlindSpot[];
}

const MAX_DOC = 800;

export async function explainSymbol(root: string, options: ExplainOptions): Promise<Explanation> {
  const { limit = 12 } = options;
  checkCounts({ limit });
  const view = await openView(root, options);
  const { graph } = view;
  const nodes = findSymbolNodes(view, options);
  const [node, ...others] = nodes as [GraphNode, ...GraphNode[]];
  const { signature, end_line } = describeSymbol(graph, node);
  const { decorators } = graph.program.definition(node);
  const doc = shorten(docOf(graph, node), MAX_DOC);
  const isUse = ({ type }: SymbolEdge) => type !== 'contains';
  const sitesOf = (edges: SymbolEdge[]) => groupOverloads(graph, edges.filter(isUse)).map((rivals) => rivals[0]!);
  const incoming = sitesOf(nodes.flatMap((it) => [...edgesTo(graph, it), ...nameEdgesTo(graph, it)]));
  const own = nodes.flatMap((it) => edgesFrom(graph, it));
  // A type uses what its members use outside it.
  const inside = new Set([node, ...membersOf(graph, node)]);
  const ofMembers = [...inside].slice(1).flatMap((it) => edgesFrom(graph, it));
  const outgoing = sitesOf([...own, ...ofMembers.filter(({ to, type }) => !inside.has(to) && type !== 'overrides')]);
  const members = own.filter((edge) => !isUse(edge)).map(({ to }) => graph.program.definition(to).name);
  const overloads = others.map((it) => describeSymbol(graph, it)).map(({ line, signature }) => ({ line, signature }));
  const community = communitiesOf(graph).byFile.get(homeOf(graph, node));
  const centrality = centralityOf(view, node);
  return {
    root: view.root,
    ...symbolRow(view, node),
    end_line,
    signature,
    ...(overloads.length > 0 && { overloads }),
    ...(decorators.length > 0 && { decorators }),
    ...(doc && { doc }),
    ...(members.length > 0 && { members: [...new Set(members)] }),
    edge_counts: { in: countEdges(incoming), out: countEdges(outgoing) },
    edges_in: neighbours(view, incoming, 'from', limit),
    edges_out: neighbours(view, outgoing, 'to', limit),
    community: community && centrality ? { id: community.id, name: communityName(view, community) } : null,
    centrality,
    why_live: whyLive(view, nodes),
    ...incompleteAround(view, nodes, nodes),
  };
}

function countEdges(edges: readonly SymbolEdge[]): EdgeCounts {
  const counts: EdgeCounts = {};
  for (const { type, certainty } of edges) {
    counts[type] ??= {};
    counts[type][certainty] = (counts[type][certainty] ?? 0) + 1;
  }
  return counts;
}

/** How much an edge of each type tells about a symbol. */
const INTEREST: Partial<Record<EdgeType, number>> = { references: 0.5, uses_type: 0.6, calls: 1, decorated_by: 1 };
const INHERITANCE_INTEREST = 1.5;
/** Each further neighbour of one type and certainty counts for less, so that a short list shows every kind. */
const REPEAT_DECAY = 0.9;

function neighbours(view: View, edges: readonly SymbolEdge[], end: 'from' | 'to', limit: number): Neighbour[] {
  const { graph } = view;
  const doubtOf = ({ certainty }: SymbolEdge) => CERTAINTIES.indexOf(certainty);
  // A type's own members say least about what it is for.
  const isInside = ({ from, to }: SymbolEdge) => !isFileNode(graph, from) && containerOf(graph, from) === to;
  const weightOf = (edge: SymbolEdge) => importanceOf(graph, edge[end]) / (isInside(edge) ? 4 : 1);
  const ranked = [...groupBy(edges, ({ type, certainty }) => `${type} ${certainty}`).values()].flatMap((alike) =>
    [...groupBy(alike, (edge) => edge[end]).values()]
      .map((sites) => ({ edge: sites[0]!, sites: sites.length, score: weightOf(sites[0]!) }))
      .sort((a, b) => b.score - a.score)
      .map(({ edge, sites, score }, at) => {
        const interest = (INTEREST[edge.type] ?? INHERITANCE_INTEREST) / (edge.certainty === 'name' ? 3 : 1);
        return { edge, sites, score: score * interest * REPEAT_DECAY ** at };
      }),
  );
  return ranked
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .sort((a, b) => doubtOf(a.edge) - doubtOf(b.edge))
    .map(({ edge, sites }) => {
      const { file, line } =
        end === 'to'
          ? symbolRow(view, edge.to)
          : { file: view.show(edge.file.path), line: lineOf(edge.file, edge.offset) };
      const { type, certainty } = edge;
      return { symbol: labelOf(view, edge[end]), type, file, line, certainty, ...(sites > 1 && { sites }) };
    });
}

function centralityOf({ graph }: View, node: GraphNode): Explanation['centrality'] {
  const network = symbolNetwork(graph);
  const vertex = network.vertexOf.get(node);
  if (vertex === undefined) return null;
  const ranks = pageRanks(network);
  const symbolRanks = ranks.filter((_, other) => !isFileNode(graph, network.nodes[other]!));
  return {
    in_degree: network.inDegrees[vertex]!,
    out_degree: network.successors[vertex]!.length,
    pagerank: rounded(ranks[vertex]!),
    rank: symbolRanks.filter((rank) => rank > ranks[vertex]!).length + 1,
    of: symbolRanks.length,
  };
}
