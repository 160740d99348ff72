// How central each vertex of a network is: PageRank, and betweenness by Brandes's method.
import type { CallControl } from '@reforge/host/internal';
import { derived } from '../base/collections.ts';
import { forEachPaced } from '../base/pacer.ts';
import type { Network } from './network.ts';

export interface Betweenness {
  /** How many shortest paths between other vertices pass through each; a tie counts in part. */
  scores: Float64Array;
  /** Set if the scores are estimates, from the paths that start at only some of the vertices that have any. */
  sample?: { sources: number; of: number };
}

type Arcs = Pick<Network, 'successors' | 'arcCount'>;

const DAMPING = 0.85;
const MAX_ROUNDS = 100;
const TOLERANCE = 1e-7;
/** Sources times arcs: about a second at worst. */
const MAX_STEPS = 1e8;
const MIN_SOURCES = 100;

/** Scaled so that the mean is 1. */
export const pageRanks = derived(({ successors }: Arcs): Float64Array => {
  const count = successors.length;
  let ranks = new Float64Array(count).fill(1);
  for (let round = 0, change = count; round < MAX_ROUNDS && change > TOLERANCE * count; round++) {
    const next = new Float64Array(count);
    let unspent = count;
    for (let vertex = 0; vertex < count; vertex++) {
      const heads = successors[vertex]!;
      if (heads.length === 0) continue;
      const given = DAMPING * ranks[vertex]!;
      for (const head of heads) next[head]! += given / heads.length;
      unspent -= given;
    }
    change = 0;
    for (let vertex = 0; vertex < count; vertex++) {
      next[vertex]! += unspent / count;
      change += Math.abs(next[vertex]! - ranks[vertex]!);
    }
    ranks = next;
  }
  return ranks;
});

const knownBetweenness = new WeakMap<Arcs, Betweenness>();

export async function betweennessOf(network: Arcs, control: CallControl, maxSteps = MAX_STEPS): Promise<Betweenness> {
  const known = knownBetweenness.get(network);
  if (known) return known;
  const { successors, arcCount } = network;
  const all = [...successors.keys()].filter((vertex) => successors[vertex]!.length > 0);
  const count = Math.min(all.length, Math.max(MIN_SOURCES, Math.floor(maxSteps / arcCount)));
  // Vertices are in the order of their paths, so an even stride covers every folder, and needs no seed.
  const sources = Array.from({ length: count }, (_, at) => all[Math.floor(((at + 0.5) * all.length) / count)]!);
  const scores = new Float64Array(successors.length);
  await forEachPaced('measuring betweenness', sources, control, pathCounter(successors, scores, all.length / count));
  const result = { scores, ...(count < all.length && { sample: { sources: count, of: all.length } }) };
  knownBetweenness.set(network, result);
  return result;
}

/** Gives a function that adds to `scores` the shortest paths from one source, each at `weight`. */
function pathCounter(successors: Arcs['successors'], scores: Float64Array, weight: number) {
  const distances = new Int32Array(scores.length).fill(-1);
  const paths = new Float64Array(scores.length);
  const shares = new Float64Array(scores.length);
  return (source: number) => {
    const order = [source];
    distances[source] = 0;
    paths[source] = 1;
    for (const vertex of order) {
      for (const head of successors[vertex]!) {
        if (distances[head]! < 0) {
          distances[head] = distances[vertex]! + 1;
          paths[head] = 0;
          order.push(head);
        }
        if (distances[head] === distances[vertex]! + 1) paths[head]! += paths[vertex]!;
      }
    }
    for (let at = order.length - 1; at > 0; at--) {
      const vertex = order[at]!;
      let share = 0;
      for (const head of successors[vertex]!)
        if (distances[head] === distances[vertex]! + 1) share += (paths[vertex]! / paths[head]!) * (1 + shares[head]!);
      shares[vertex] = share;
      scores[vertex]! += share * weight;
    }
    for (const vertex of order) distances[vertex] = -1;
  };
}
