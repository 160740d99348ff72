// Groups the nodes of a weighted, undirected graph so that most weight lies inside groups: Louvain's method.
import { sum } from '../base/collections.ts';

/** For each node, the weight of its tie to each neighbour. Ties are listed at both ends. */
export type Ties = Map<number, number>[];

const MAX_PASSES = 10;

export function tie(ties: Ties, a: number, b: number, weight: number): void {
  addTo(ties[a]!, b, weight);
  addTo(ties[b]!, a, weight);
}

/** Each node's community, numbered from 0. The same ties always give the same answer. */
export function findCommunities(ties: Ties): number[] {
  let communities = ties.map((_, node) => node);
  for (let level = ties; ; ) {
    const moved = moveNodes(level);
    const count = new Set(moved).size;
    if (count === level.length) return communities;
    communities = communities.map((node) => moved[node]!);
    const merged: Ties = Array.from({ length: count }, () => new Map());
    level.forEach((neighbours, node) => {
      for (const [other, weight] of neighbours) addTo(merged[moved[node]!]!, moved[other]!, weight);
    });
    level = merged;
  }
}

/** The share of weight inside communities, less what chance would put there. Above 0.3, they are real. */
export function modularity(ties: Ties, communities: readonly number[]): number {
  const degrees = new Map<number, number>();
  let inside = 0;
  ties.forEach((neighbours, node) => {
    for (const [other, weight] of neighbours) {
      addTo(degrees, communities[node]!, weight);
      if (communities[other] === communities[node]) inside += weight;
    }
  });
  const total = sum(degrees.values());
  return total && inside / total - sum([...degrees.values()].map((degree) => (degree / total) ** 2));
}

function moveNodes(ties: Ties): number[] {
  const degrees = ties.map((neighbours) => sum(neighbours.values()));
  const total = sum(degrees);
  const communities = ties.map((_, node) => node);
  const sizes = [...degrees];
  for (let pass = 0, hasMoved = true; hasMoved && pass < MAX_PASSES; pass++) {
    hasMoved = false;
    ties.forEach((neighbours, node) => {
      const home = communities[node]!;
      const pulls = new Map([[home, 0]]);
      for (const [other, weight] of neighbours) if (other !== node) addTo(pulls, communities[other]!, weight);
      sizes[home]! -= degrees[node]!;
      const gain = (community: number) => pulls.get(community)! - (sizes[community]! * degrees[node]!) / total;
      let best = home;
      for (const community of pulls.keys()) if (gain(community) > gain(best) + 1e-9) best = community;
      sizes[best]! += degrees[node]!;
      communities[node] = best;
      hasMoved ||= best !== home;
    });
  }
  const numbers = new Map([...new Set(communities)].map((community, index) => [community, index]));
  return communities.map((community) => numbers.get(community)!);
}

function addTo(weights: Map<number, number>, key: number, weight: number): void {
  weights.set(key, (weights.get(key) ?? 0) + weight);
}
