// The files or symbols that the most depends on, that depend on the most, or that change the most.
import { readHistory } from '@reforge/gitops/internal';
import { ReforgeError } from '@reforge/host/internal';
import type { BlindSpot } from '../base/file-tree.ts';
import { select } from '../findings/selection.ts';
import { betweennessOf, pageRanks } from '../graph/centrality.ts';
import { degreeOf, fileNetwork, type Network, symbolNetwork } from '../graph/network.ts';
import { homeOf, isFileNode } from '../graph/nodes.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { checkCounts, incompleteProduct } from './find-nodes.ts';
import { rounded, type SymbolRow, symbolRow } from './node-rows.ts';

export const HOTSPOT_METRICS = ['degree', 'in_degree', 'out_degree', 'betweenness', 'pagerank', 'churn'] as const;
export type HotspotMetric = (typeof HOTSPOT_METRICS)[number];

export interface HotspotOptions extends AnalysisOptions {
  metric?: HotspotMetric | undefined;
  level?: 'file' | 'symbol' | undefined;
  /** A file, a folder or a glob. It narrows what is listed, not what is measured. */
  path?: string | undefined;
  /** Default: 15. */
  limit?: number | undefined;
}

export type Hotspot = (SymbolRow | { file: string; lines: number }) & {
  score: number;
  in_degree: number;
  out_degree: number;
};

/** Files or symbols, ranked by one metric. */
export interface Hotspots {
  root: string;
  metric: HotspotMetric;
  level: 'file' | 'symbol';
  /** Set if the scores are estimates. */
  sampled?: { sources: number; of: number };
  /** What the scores leave out. */
  note?: string;
  hotspots: Hotspot[];
  incomplete?: BlindSpot[];
}

type Measure = Pick<Hotspots, 'sampled' | 'note'> & { scoreOf(vertex: number): number };

export async function findHotspots(root: string, options: HotspotOptions = {}): Promise<Hotspots> {
  const { metric = 'degree', level = 'file', path, limit = 15 } = options;
  checkCounts({ limit });
  if (metric === 'churn' && level === 'symbol')
    throw new ReforgeError('BAD_ARGUMENT', 'churn is counted for files, not symbols', 'use the level "file"');
  const view = await openView(root, options);
  const { graph } = view;
  const files = new Set(select(view, { paths: path === undefined ? [] : [path] }).files);
  const network = level === 'file' ? fileNetwork(graph) : symbolNetwork(graph);
  const { scoreOf, ...remarks } = await measure(view, network, metric, options);
  const hotspots = network.nodes
    .map((node, vertex) => ({ node, vertex, score: scoreOf(vertex) }))
    .filter(({ node, score }) => score > 0 && isFileNode(graph, node) === (level === 'file'))
    .filter(({ node }) => files.has(homeOf(graph, node)))
    .sort((a, b) => b.score - a.score || degreeOf(network, b.vertex) - degreeOf(network, a.vertex))
    .slice(0, limit)
    .map(({ node, vertex, score }) => {
      const { path, facts } = homeOf(graph, node);
      return {
        ...(level === 'file' ? { file: view.show(path), lines: facts.lineStarts.length } : symbolRow(view, node)),
        score: rounded(score),
        in_degree: network.inDegrees[vertex]!,
        out_degree: network.successors[vertex]!.length,
      };
    });
  return { root: view.root, metric, level, ...remarks, hotspots, ...(metric !== 'churn' && incompleteProduct(view)) };
}

async function measure(
  view: View,
  network: Network,
  metric: HotspotMetric,
  options: AnalysisOptions,
): Promise<Measure> {
  switch (metric) {
    case 'degree':
      return { scoreOf: (vertex) => degreeOf(network, vertex) };
    case 'in_degree':
      return { scoreOf: (vertex) => network.inDegrees[vertex]! };
    case 'out_degree':
      return { scoreOf: (vertex) => network.successors[vertex]!.length };
    case 'pagerank':
      return { scoreOf: (vertex) => pageRanks(network)[vertex]! };
    case 'betweenness': {
      const { scores, sample } = await betweennessOf(network, options);
      return { scoreOf: (vertex) => scores[vertex]!, ...(sample && { sampled: sample }) };
    }
    case 'churn': {
      const history = await readHistory(view.root, options);
      if ('unavailable' in history)
        throw new ReforgeError('NO_HISTORY', `churn cannot be counted: ${history.unavailable}`, 'use another metric');
      const commits = history.churn();
      return {
        scoreOf: (vertex) => commits.get(view.show(homeOf(view.graph, network.nodes[vertex]!).path)) ?? 0,
        ...(history.cut && { note: history.cut }),
      };
    }
  }
}
