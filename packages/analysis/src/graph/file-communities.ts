// The groups of files that have more to do with each other than with the rest.
import { derived, groupBy, sum } from '../base/collections.ts';
import { foldersAbove } from '../base/paths.ts';
import { findCommunities, modularity, type Ties, tie } from './communities.ts';
import type { Graph } from './graph.ts';
import { symbolNetwork } from './network.ts';
import { homeOf } from './nodes.ts';
import type { SourceFile } from './resolve/program.ts';

export interface Community {
  /** From 1, largest first. */
  id: number;
  /** The folder that holds most of it. */
  folder: string;
  /** The most central come first. */
  files: SourceFile[];
  /** The share of its ties that stay inside it. */
  cohesion: number;
}

export interface Communities {
  all: Community[];
  byFile: ReadonlyMap<SourceFile, Community>;
  modularity: number;
}

/** To be used makes a file more central than to use. */
const USER_SHARE = 0.3;

export const communitiesOf = derived((graph: Graph): Communities => {
  const { files, uses } = usesBetweenFiles(graph);
  const ties: Ties = files.map(() => new Map());
  for (const { from, to, weight } of uses) tie(ties, from, to, weight);
  const numbers = findCommunities(ties);
  const weightOf = (file: number, isCounted: (other: number) => boolean) =>
    sum([...ties[file]!].map(([other, weight]) => (isCounted(other) ? weight : 0)));
  const inside = files.map((_, file) => weightOf(file, (other) => numbers[other] === numbers[file]));
  const standing = files.map(() => 0);
  for (const { from, to, weight } of uses.filter((it) => numbers[it.from] === numbers[it.to])) {
    standing[to]! += weight;
    standing[from]! += USER_SHARE * weight;
  }
  const all = [...groupBy(files.keys(), (file) => numbers[file]!).values()]
    .sort((a, b) => b.length - a.length || a[0]! - b[0]!)
    .map((group, at): Community => {
      const members = group.sort((a, b) => standing[b]! - standing[a]! || a - b).map((file) => files[file]!);
      const total = sum(group.map((file) => weightOf(file, () => true)));
      return {
        id: at + 1,
        folder: mainFolder(group.map((file) => ({ path: files[file]!.path, weight: 1 + standing[file]! }))),
        files: members,
        cohesion: total === 0 ? 1 : sum(group.map((file) => inside[file]!)) / total,
      };
    });
  const byFile = new Map(all.flatMap((community) => community.files.map((file) => [file, community] as const)));
  return { all, byFile, modularity: modularity(ties, numbers) };
});

/** A file in which nothing uses or is used by anything has no place. */
function usesBetweenFiles(graph: Graph) {
  const { nodes, successors, inDegrees } = symbolNetwork(graph);
  const homes = nodes.map((node) => homeOf(graph, node));
  const files = [...new Set(homes.filter((_, vertex) => inDegrees[vertex]! + successors[vertex]!.length > 0))];
  const indexOf = new Map(files.map((file, index) => [file, index]));
  const uses: { from: number; to: number; weight: number }[] = [];
  for (const [from, heads] of successors.entries()) {
    for (const to of heads) {
      // A use of what everything uses says little about where its user belongs.
      const weight = 1 / Math.sqrt(inDegrees[to]!);
      if (homes[from] !== homes[to])
        uses.push({ from: indexOf.get(homes[from]!)!, to: indexOf.get(homes[to]!)!, weight });
    }
  }
  return { files, uses };
}

/** The deepest folder that holds more than half of the weight. */
function mainFolder(files: readonly { path: string; weight: number }[]): string {
  const weights = new Map<string, number>();
  for (const { path, weight } of files)
    for (const folder of foldersAbove(path)) weights.set(folder, (weights.get(folder) ?? 0) + weight);
  const holders = [...weights].filter(([, weight]) => 2 * weight > weights.get('')!).map(([folder]) => folder);
  return holders.sort((a, b) => b.length - a.length)[0]!;
}
