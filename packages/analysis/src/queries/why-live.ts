// The shortest chain from a root to a symbol, over the same edges by which dead code is found.
import { append, derived } from '../base/collections.ts';
import { dispatchOf } from '../graph/dispatch.ts';
import type { Graph } from '../graph/graph.ts';
import { isInlineTest } from '../graph/inline-tests.ts';
import { nameEdgesFrom } from '../graph/name-edges.ts';
import { declarationsOf, fileNode, type GraphNode, homeOf, isFileNode, symbolNode } from '../graph/nodes.ts';
import { NO_SYMBOL } from '../graph/resolve/program.ts';
import { type EdgeType, edgesFrom, edgesTo, type SymbolEdge } from '../graph/symbol-edges.ts';
import type { View } from '../graph/view.ts';
import { Wanted } from '../liveness/edges.ts';
import { livenessOf } from '../liveness/liveness.ts';
import { isMentioned } from '../liveness/text-mentions.ts';
import { type Hop, hopOf, labelOf } from './node-rows.ts';

/** Beside the graph's own: a member keeps alive what it `belongs_to`, and the overrides that it `dispatches_to`. */
type LinkType = EdgeType | 'belongs_to' | 'dispatches_to';

export interface WhyLive {
  root: string;
  /** Why that is a root. */
  reason: string;
  /** Empty if the symbol is itself the root. A `contains` hop says why the member lives with its holder. */
  path: (Hop<LinkType> & { reason?: string })[];
}

/** Null if nothing reaches the symbol. */
export function whyLive(view: View, nodes: readonly GraphNode[]): WhyLive | null {
  const { graph } = view;
  const { order, parents, reasons } = forestOf(graph);
  const [end] = nodes
    .flatMap((node) => declarationsOf(graph, node))
    .filter((symbol) => order[symbol]! > 0)
    .sort((a, b) => order[a]! - order[b]!);
  if (end === undefined) return null;
  const chain = [end];
  while (!reasons.has(chain.at(-1)!)) chain.push(parents[chain.at(-1)!]!);
  chain.reverse();
  const folded = chain.map((node) => (isFileNode(graph, node) ? node : symbolNode(graph, node)));
  const path = folded.flatMap((to, at) => {
    if (at === 0 || folded[at - 1] === to) return [];
    const hop = hopOf(view, linkBetween(graph, folded[at - 1]!, to));
    return hop.type === 'contains' ? { ...hop, reason: livenessOf(graph).roots.callbacks.get(to) ?? '' } : hop;
  });
  return { root: labelOf(view, folded[0]!), reason: reasons.get(chain[0]!)!, path };
}

/** The product's roots come before the tests', and for each, chains without a match by name come first. */
const forestOf = derived((graph: Graph) => {
  const { edges, roots, reach } = livenessOf(graph);
  /** When each node was reached, from 1. */
  const order = new Int32Array(edges.count);
  const parents = new Int32Array(edges.count);
  const reasons = new Map<GraphNode, string>();
  const queue: GraphNode[] = [];
  const isWanted = (node: GraphNode) => order[node] === 0 && reach.has(node);
  const wanted = new Wanted(isWanted);
  const guesses: [GraphNode, GraphNode][] = [];
  /** That the product could dispatch to a test's mock, or has its name, is the last reason for the mock to be live. */
  const deferred: [GraphNode, GraphNode][] = [];
  let takesTests = false;
  const callbacks = new Map<GraphNode, GraphNode[]>();
  for (const symbol of roots.callbacks.keys()) append(callbacks, holderNode(graph, symbol), symbol);

  const add = (node: GraphNode, parent: GraphNode) => {
    if (!isWanted(node)) return;
    if (!takesTests && isTest(graph, node)) return void deferred.push([node, parent]);
    order[node] = queue.push(node);
    parents[node] = parent;
  };
  const addRoot = (node: GraphNode, reason: string) => {
    if (!isWanted(node)) return;
    reasons.set(node, reason);
    order[node] = queue.push(node);
  };
  let done = 0;
  const spread = () => {
    while (done < queue.length) {
      for (; done < queue.length; done++) {
        const node = queue[done]!;
        for (const target of [...edges.certainFrom(node), ...(callbacks.get(node) ?? [])]) add(target, node);
        edges.forEachPossible(node, wanted, (symbol) => {
          if (dispatchOf(graph).basesOf(symbol).includes(node)) add(symbol, node);
          else guesses.push([symbol, node]);
        });
      }
      for (const [symbol, node] of guesses.splice(0)) add(symbol, node);
    }
  };
  for (const [node, reason] of [...roots.tiers.api, ...roots.tiers.entry]) addRoot(node, reason);
  spread();
  takesTests = true;
  for (const [node, reason] of roots.tiers.test) addRoot(node, reason);
  spread();
  for (const [node, parent] of deferred) add(node, parent);
  spread();
  for (let symbol = 0; symbol < graph.program.symbolCount; symbol++) {
    if (!isWanted(symbol) || !isMentioned(graph, symbol)) continue;
    addRoot(symbol, `its name stands in ${graph.texts.filesWith(graph.program.definition(symbol).name)[0]}`);
  }
  spread();
  return { order, parents, reasons };
});

function isTest(graph: Graph, node: GraphNode): boolean {
  return homeOf(graph, node).role === 'test' || (!isFileNode(graph, node) && isInlineTest(graph, node));
}

function holderNode(graph: Graph, symbol: GraphNode): GraphNode {
  const holder = graph.evaluator.holderOf(symbol);
  return holder === NO_SYMBOL ? fileNode(graph, homeOf(graph, symbol)) : holder;
}

/** The edge behind a step, or where liveness passes without one, what stands in for it. */
function linkBetween(graph: Graph, from: GraphNode, to: GraphNode): Omit<SymbolEdge, 'type'> & { type: LinkType } {
  const { program } = graph;
  const isUse = ({ type }: SymbolEdge) => type !== 'contains';
  const home = homeOf(graph, from);
  // A file runs the initialisers of its variables.
  const isFrom = (edge: SymbolEdge) => edge.from === from || (isFileNode(graph, from) && isInitialiser(edge));
  const isInitialiser = (edge: SymbolEdge) =>
    edge.file === home && !isFileNode(graph, edge.from) && program.definition(edge.from).kind === 'variable';
  const written = edgesTo(graph, to).filter(isUse);
  const bound = edgesFrom(graph, from).find((edge) => edge.to === to && isUse(edge)) ?? written.find(isFrom);
  if (bound) return { ...bound, from };
  const at = (node: GraphNode, type: LinkType, certainty: SymbolEdge['certainty']) => {
    const offset = isFileNode(graph, node) ? 0 : program.definition(node).nameStart;
    return { from, to, type, certainty, file: homeOf(graph, node), offset };
  };
  const holds = (outer: GraphNode, inner: GraphNode) =>
    !isFileNode(graph, inner) && (holderNode(graph, inner) === outer || program.parent(inner) === outer);
  if (holds(to, from) || to === fileNode(graph, home)) return at(from, 'belongs_to', 'exact');
  if (isFileNode(graph, to))
    return { ...(written.find(({ file }) => file === home) ?? at(from, 'imports', 'exact')), from };
  if (holds(from, to) && livenessOf(graph).roots.callbacks.has(to)) return at(to, 'contains', 'exact');
  if (dispatchOf(graph).basesOf(to).includes(from)) return at(to, 'dispatches_to', 'dispatch');
  return nameEdgesFrom(graph, from).find((edge) => edge.to === to) ?? at(from, 'references', 'name');
}
