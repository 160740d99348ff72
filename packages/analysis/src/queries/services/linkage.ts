// The links between a graph's services, worked out once for each protocol, and as edges between its nodes.

import { derived, groupBy, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { fileNode, type GraphNode, symbolNode } from '../../graph/nodes.ts';
import { NO_SYMBOL } from '../../graph/resolve/program.ts';
import type { SymbolEdge } from '../../graph/symbol-edges.ts';
import { type Place, symbolAround } from '../../graph/tracing/places.ts';
import { linkHttp, servesHttp } from './http/link-http.ts';
import { linkGraphql } from './link-graphql.ts';
import { linkGrpc } from './link-grpc.ts';
import { linkTauri } from './link-tauri.ts';
import { type Linkage, PROTOCOLS, type Protocol } from './model.ts';

/** `calls` edges, each with its `route`, by the node that they leave and the one that they reach. */
export interface ServiceEdges {
  all: readonly SymbolEdge[];
  from(node: GraphNode): readonly SymbolEdge[];
  to(node: GraphNode): readonly SymbolEdge[];
}

const LINKERS: Record<Protocol, (graph: Graph) => Promise<Linkage>> = {
  http: linkHttp,
  grpc: linkGrpc,
  graphql: linkGraphql,
  tauri: linkTauri,
};

export const linkageOf = derived((graph: Graph) => memoize((protocol: Protocol) => LINKERS[protocol](graph)));

/** An edge from each client to its handler. Where nothing is served, no file is read for it. */
export const serviceEdges = derived(async (graph: Graph): Promise<ServiceEdges> => {
  const protocols = PROTOCOLS.filter((it) => it !== 'http' || servesHttp(graph));
  const linkages = await Promise.all(protocols.map(linkageOf(graph)));
  const nodeAt = (source: NonNullable<Place['source']>) => {
    const symbol = symbolAround(source);
    return symbol === NO_SYMBOL ? fileNode(graph, source.file) : symbolNode(graph, symbol);
  };
  const all = linkages
    .flatMap(({ links }) => links)
    .flatMap(({ client: { source: client }, server: { source: server }, route, doubt }): SymbolEdge | [] =>
      client && server
        ? {
            from: nodeAt(client),
            to: nodeAt(server),
            type: 'calls',
            certainty: doubt ? 'name' : 'exact',
            ...client,
            route,
          }
        : [],
    );
  const [leaving, reaching] = [groupBy(all, ({ from }) => from), groupBy(all, ({ to }) => to)];
  return { all, from: (node) => leaving.get(node) ?? [], to: (node) => reaching.get(node) ?? [] };
});
