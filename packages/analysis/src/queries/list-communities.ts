// The parts into which a repository falls by what uses what, or the members of one of them.

import { ReforgeError } from '@reforge/host/internal';
import { derived, groupBy } from '../base/collections.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import { baseName, foldersAbove } from '../base/paths.ts';
import { type Community, communitiesOf } from '../graph/file-communities.ts';
import type { Graph } from '../graph/graph.ts';
import { degreeOf, symbolNetwork } from '../graph/network.ts';
import { homeOf, isFileNode } from '../graph/nodes.ts';
import type { View } from '../graph/view.ts';
import { SUPPORTS } from '../languages/index.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { checkCounts, incompleteProduct } from './find-nodes.ts';
import { labelOf, rounded, type SymbolRow, symbolRow } from './node-rows.ts';

export interface CommunityOptions extends AnalysisOptions {
  /** Gives this community alone, with its members. */
  id?: number | undefined;
  /** Of the communities, or of one's files and members. Default: 20. */
  limit?: number | undefined;
}

export interface CommunitySummary {
  /** From 1, largest first. It holds until the code changes. */
  id: number;
  name: string;
  file_count: number;
  symbol_count: number;
  /** The share of its ties that stay inside it: 0 to 1. */
  cohesion: number;
  key_symbols: string[];
  /** The communities on which it leans most. */
  uses: number[];
}

/** Groups of files that have more to do with each other than with the rest. */
export interface CommunityList {
  root: string;
  total: number;
  /** Above 0.3, the communities are real. */
  modularity: number;
  communities: CommunitySummary[];
  /** Of the one that was asked for: its files, most central first, and its symbols by degree. */
  files?: string[];
  members?: (SymbolRow & { degree: number })[];
  incomplete?: BlindSpot[];
}

const KEY_SYMBOLS = 4;
const TOPICS = 3;
/** These stand for their folder. */
const INDEX_NAMES = ['main', 'lib', ...SUPPORTS.flatMap(({ overview }) => overview.indexNames)];
const SOURCE_FOLDER = /^(?:src|lib)$/;
const MAX_USES = 3;
const MAX_NAME_PARTS = 4;

export async function listCommunities(root: string, options: CommunityOptions = {}): Promise<CommunityList> {
  const { id, limit = 20 } = options;
  checkCounts({ limit });
  const view = await openView(root, options);
  const { all, modularity } = communitiesOf(view.graph);
  const sizes = new Map(all.map((it) => [it, it.files.filter(({ path }) => view.includes(path)).length]));
  const shown = all.filter((it) => sizes.get(it)! > 0).sort((a, b) => sizes.get(b)! - sizes.get(a)!);
  const chosen = id === undefined ? shown.slice(0, limit) : [communityWith(id, shown)];
  return {
    root: view.root,
    total: shown.length,
    modularity: rounded(modularity),
    communities: chosen.map((community) => summarise(view, community)),
    ...(id !== undefined && contentsOf(view, chosen[0]!, limit)),
    ...incompleteProduct(view),
  };
}

/** Such as `src/cart: basket, price, tax`. */
export function communityName(view: View, { folder, files }: Community): string {
  const paths = files.flatMap(({ path }) => (view.includes(path) ? path : []));
  const topics = [...new Set(paths.map(topicOf))].slice(0, TOPICS);
  const place = view.includes(folder) ? view.show(folder) : '.';
  const parts = place.split('/');
  const short = parts.length > MAX_NAME_PARTS ? [parts[0], '…', ...parts.slice(-2)].join('/') : place;
  return `${place === '.' ? '' : `${short}: `}${topics.join(', ')}`;
}

function topicOf(path: string): string {
  const stem = baseName(path).replace(/(?<=.)\..*/, '');
  const folders = INDEX_NAMES.includes(stem) ? foldersAbove(path).map(baseName) : [];
  return folders.find((name) => !SOURCE_FOLDER.test(name)) || stem;
}

function communityWith(id: number, communities: readonly Community[]): Community {
  const community = communities.find((it) => it.id === id);
  if (community) return community;
  throw new ReforgeError('BAD_ARGUMENT', `there is no community ${id} here`, 'list them first, without an id');
}

function contentsOf(view: View, community: Community, limit: number) {
  const network = symbolNetwork(view.graph);
  const members = symbolsIn(view, community).slice(0, limit);
  return {
    files: community.files.flatMap(({ path }) => (view.includes(path) ? view.show(path) : [])).slice(0, limit),
    members: members.map((vertex) => ({
      ...symbolRow(view, network.nodes[vertex]!),
      degree: degreeOf(network, vertex),
    })),
  };
}

function summarise(view: View, community: Community): CommunitySummary {
  const { graph } = view;
  const { nodes, successors } = symbolNetwork(graph);
  const symbols = symbolsIn(view, community);
  const labels = new Set(symbols.slice(0, 4 * KEY_SYMBOLS).map((vertex) => labelOf(view, nodes[vertex]!)));
  const used = verticesByCommunity(graph)
    .get(community)!
    .flatMap((vertex) => successors[vertex]!.map((to) => communitiesOf(graph).byFile.get(homeOf(graph, nodes[to]!))!));
  return {
    id: community.id,
    name: communityName(view, community),
    file_count: community.files.filter(({ path }) => view.includes(path)).length,
    symbol_count: symbols.length,
    cohesion: Number(community.cohesion.toFixed(2)),
    key_symbols: [...labels].slice(0, KEY_SYMBOLS),
    uses: [...groupBy(used, ({ id }) => id)]
      .filter(([id]) => id !== community.id)
      .sort((a, b) => b[1].length - a[1].length || a[0] - b[0])
      .slice(0, MAX_USES)
      .map(([id]) => id),
  };
}

function symbolsIn(view: View, community: Community): number[] {
  const { graph } = view;
  const { nodes } = symbolNetwork(graph);
  return verticesByCommunity(graph)
    .get(community)!
    .filter((vertex) => !isFileNode(graph, nodes[vertex]!) && view.includes(homeOf(graph, nodes[vertex]!).path));
}

/** Highest degree first. */
const verticesByCommunity = derived((graph: Graph) => {
  const network = symbolNetwork(graph);
  const vertices = [...network.nodes.keys()].sort((a, b) => degreeOf(network, b) - degreeOf(network, a));
  return groupBy(vertices, (vertex) => communitiesOf(graph).byFile.get(homeOf(graph, network.nodes[vertex]!)));
});
