// Who calls a symbol, or what it calls, step by step.

import { groupBy, sum } from '../base/collections.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { constructorsOf, groupOverloads, isCallEdge, membersOf, typesBuiltBy } from '../graph/call-edges.ts';
import type { SymbolQuery } from '../graph/find-symbol.ts';
import { CERTAINTIES, type Certainty, type Graph } from '../graph/graph.ts';
import { nameEdgesFrom, nameEdgesTo } from '../graph/name-edges.ts';
import { isProductCode } from '../graph/network.ts';
import { containerOf, type GraphNode } from '../graph/nodes.ts';
import { lineOf } from '../graph/resolve/program.ts';
import { type EdgeType, edgesFrom, edgesTo, type SymbolEdge } from '../graph/symbol-edges.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { checkCounts, findSymbolNodes, incompleteAround } from './find-nodes.ts';
import { type Hop, hopOf, labelOf, placeOf } from './node-rows.ts';
import { type ServiceEdges, serviceEdges } from './services/linkage.ts';

type Way = 'inbound' | 'outbound';

export interface CallTraceOptions extends AnalysisOptions, SymbolQuery {
  direction?: Way | 'both' | undefined;
  /** Default: 2. */
  depth?: number | undefined;
  /** Of the rows. If there are more sites, those that join the same two symbols share a row. Default: 40. */
  limit?: number | undefined;
}

export interface Call extends Omit<Hop, 'type'> {
  depth: number;
  /** Set if it is no plain call: `decorated_by`, or `references` for a function that is taken as a value. */
  type?: EdgeType;
  /** If the row stands for several sites: how many, and the first of their lines. */
  sites?: number;
  lines?: number[];
  /** Only when both directions are traced. */
  direction?: Way;
  /** Of the callee of an outbound call, as `file:line`. */
  defined_at?: string;
  /** How many overloads or namesakes an outbound call could mean, if several. For namesakes, `to` is the bare name. */
  candidates?: number;
}

/** The calls that lead to a symbol, or from it. */
export interface CallTrace {
  root: string;
  symbol: string;
  defined_at: string;
  /** Of all the sites found, and of those that no row stands for. */
  total: number;
  unlisted?: number;
  /** The calls at depth 1, by certainty. */
  direct: Partial<Record<Certainty, number>>;
  /** Nearest first, then surest, then product code before tests. A certainty is that of the least sure step. */
  calls: Call[];
  incomplete?: BlindSpot[];
}

interface Step {
  edge: SymbolEdge;
  way: Way;
  depth: number;
  /** An index into `CERTAINTIES`. */
  doubt: number;
  candidates: number;
}

const MAX_LINES = 8;

export async function traceCalls(root: string, options: CallTraceOptions): Promise<CallTrace> {
  const { direction = 'inbound', depth = 2, limit = 40 } = options;
  checkCounts({ depth, limit });
  const view = await openView(root, options);
  const { graph } = view;
  const nodes = findSymbolNodes(view, options);
  const ways: Way[] = direction === 'both' ? ['outbound', 'inbound'] : [direction];
  const services = await serviceEdges(graph);
  const steps = ways
    .flatMap((way) => walk(graph, nodes, way, depth, services))
    .map((step) => ({ step, isAside: Number(!isProductCode(graph, step.edge.from)) }))
    .sort((a, b) => a.step.depth - b.step.depth || a.step.doubt - b.step.doubt || a.isAside - b.isAside)
    .map(({ step }) => step);
  const direct = groupBy(
    steps.filter((step) => step.depth === 1),
    ({ doubt }) => CERTAINTIES[doubt]!,
  );
  const rows = (steps.length > limit ? [...groupBy(steps, pairOf).values()] : steps.map((it) => [it])).slice(0, limit);
  const unlisted = steps.length - sum(rows.map(({ length }) => length));
  const callers = steps.filter(({ way }) => way === 'outbound').map(({ edge }) => edge.from);
  return {
    root: view.root,
    symbol: labelOf(view, nodes[0]!),
    defined_at: placeOf(view, nodes[0]!),
    total: steps.length,
    ...(unlisted > 0 && { unlisted }),
    direct: Object.fromEntries([...direct].map(([certainty, { length }]) => [certainty, length])),
    calls: rows.map((row) => callOf(view, row, direction === 'both')),
    ...incompleteAround(view, [...nodes, ...callers], direction === 'outbound' ? [] : nodes),
  };
}

/** A match by name is listed at depth 1, and never followed. */
function walk(graph: Graph, start: readonly GraphNode[], way: Way, maxDepth: number, services: ServiceEdges): Step[] {
  const isInbound = way === 'inbound';
  const steps: Step[] = [];
  const listed = new Set<string>();
  const add = (rivals: SymbolEdge[], depth: number, doubt: number) => {
    const edge = rivals[0]!;
    const callee = edge.route
      ? `${edge.to} ${edge.route}`
      : `${containerOf(graph, edge.to)} ${graph.program.definition(edge.to).name}`;
    const site = `${edge.from} ${callee} ${edge.type} ${edge.certainty} ${lineOf(edge.file, edge.offset)}`;
    if (!listed.has(site)) steps.push({ edge, way, depth, doubt, candidates: isInbound ? 1 : rivals.length });
    listed.add(site);
  };
  const first = isInbound ? start : start.flatMap((node) => [node, ...membersOf(graph, node)]);
  const remote = (node: GraphNode, certainty: Certainty) =>
    (isInbound ? services.to(node) : services.from(node)).filter((it) => it.certainty === certainty).map((it) => [it]);
  const seen = new Set<GraphNode>();
  let frontier = new Map(first.map((node) => [node, 0]));
  for (let depth = 1; depth <= maxDepth && frontier.size > 0; depth++) {
    const next = new Map<GraphNode, number>();
    for (const [node, before] of [...frontier].sort((a, b) => a[1] - b[1])) {
      if (seen.has(node)) continue;
      seen.add(node);
      const edges = callsAt(graph, [node, ...standInsFor(graph, node, way)], isInbound ? edgesTo : edgesFrom);
      for (const rivals of [...groupOverloads(graph, edges), ...remote(node, 'exact')]) {
        const doubt = Math.max(before, CERTAINTIES.indexOf(rivals[0]!.certainty));
        add(rivals, depth, doubt);
        for (const { from, to } of rivals) {
          const other = isInbound ? from : to;
          next.set(other, Math.min(doubt, next.get(other) ?? doubt));
        }
      }
    }
    frontier = next;
  }
  const guesses = callsAt(graph, first, isInbound ? nameEdgesTo : nameEdgesFrom);
  for (const rivals of groupBy(guesses, ({ file, offset }) => `${file.id} ${offset}`).values())
    add(rivals, 1, CERTAINTIES.indexOf('name'));
  for (const edge of first.flatMap((node) => remote(node, 'name'))) add(edge, 1, CERTAINTIES.indexOf('name'));
  return steps;
}

/** To call a type is to call its constructor. */
function standInsFor(graph: Graph, node: GraphNode, way: Way): GraphNode[] {
  const constructors = constructorsOf(graph, node);
  if (way === 'outbound') return constructors;
  return [...constructors.filter((it) => containerOf(graph, it) === node), ...typesBuiltBy(graph, node)];
}

function callsAt(graph: Graph, nodes: readonly GraphNode[], edgesOf: typeof edgesTo): SymbolEdge[] {
  return nodes.flatMap((node) => edgesOf(graph, node).filter((edge) => isCallEdge(graph, edge)));
}

function pairOf({ edge: { from, to, type, file }, way, doubt }: Step): string {
  return `${from} ${to} ${type} ${file.id} ${way} ${doubt}`;
}

function callOf(view: View, sites: readonly Step[], showsWay: boolean): Call {
  const { edge, way, depth, doubt, candidates } = sites[0]!;
  const lines = sites.slice(0, MAX_LINES).map(({ edge }) => lineOf(edge.file, edge.offset));
  const { from, to, type, file, line, route } = hopOf(view, edge);
  return {
    from,
    to: candidates > 1 && edge.certainty === 'name' ? view.graph.program.definition(edge.to).name : to,
    file,
    line,
    depth,
    certainty: CERTAINTIES[doubt]!,
    ...(route && { route }),
    ...(type !== 'calls' && { type }),
    ...(sites.length > 1 && { sites: sites.length, lines }),
    ...(showsWay && { direction: way }),
    ...(candidates > 1 ? { candidates } : way === 'outbound' && { defined_at: placeOf(view, edge.to) }),
  };
}
