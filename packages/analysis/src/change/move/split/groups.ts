// Gathers a file's pieces into groups that are each worth a file, starting from the scan's `split`.
import { append, groupBy, sum } from '../../../base/collections.ts';
import { stemsIn } from '../../../base/words.ts';
import { isTelling } from '../../../findings/god-files/names.ts';
import { findCommunities, type Ties, tie } from '../../../graph/communities.ts';
import { linesOf, type Piece } from './pieces.ts';

/** In lines. */
export interface Sizes {
  least: number;
  most: number;
}

/** The scan groups by references alone. Where that leaves much over, or many small groups, names and order help. */
const MAX_UNSEEDED_SHARE = 0.2;
const MAX_SEEDS = 6;
/** A word or a user that more pieces share than this says nothing of which belong together. */
const MAX_SHARERS = 30;
/** Authors put related code together, but a reference says more. */
const NEIGHBOUR_WEIGHT = 0.35;

/** Every piece is in one group. `seeds` are the names that the scan has grouped. */
export function groupPieces(pieces: readonly Piece[], seeds: readonly (readonly string[])[], sizes: Sizes): Piece[][] {
  const seedOf = ({ names }: Piece) => seeds.findIndex((seed) => names.some((it) => seed.includes(it)));
  const seeded = groupBy(pieces, seedOf);
  const rest = seeded.get(-1) ?? [];
  const isWhole = linesOf(rest) <= MAX_UNSEEDED_SHARE * linesOf(pieces) && seeds.length <= MAX_SEEDS;
  const found = isWhole
    ? [...seeded].flatMap(([seed, group]) => (seed < 0 ? communitiesOf(group) : [group]))
    : communitiesOf(pieces);
  const groups = found.flatMap((it) => divided(it, sizes));
  return withoutScraps(pieces, groups, sizes);
}

function divided(group: Piece[], sizes: Sizes): Piece[][] {
  if (linesOf(group) <= sizes.most || group.length === 1) return [group];
  const communities = communitiesOf(group);
  if (communities.length > 1) return communities.flatMap((it) => divided(it, sizes));
  // All of it hangs together, so its largest piece is parted from what that is built of.
  const largest = group.reduce((a, b) => (b.lines > a.lines ? b : a));
  return [
    [largest],
    ...divided(
      group.filter((it) => it !== largest),
      sizes,
    ),
  ];
}

function communitiesOf(pieces: readonly Piece[]): Piece[][] {
  const communities = findCommunities(tiesOf(pieces));
  return [...groupBy(pieces.keys(), (at) => communities[at]!).values()].map((group) => group.map((at) => pieces[at]!));
}

function tiesOf(pieces: readonly Piece[]): Ties {
  const ties: Ties = pieces.map(() => new Map());
  const indexOf = new Map(pieces.map((piece, at) => [piece, at]));
  const referrers = new Map<number, number[]>();
  const sharers = new Map<unknown, number[]>();
  for (const [at, { names, uses, users }] of pieces.entries()) {
    for (const used of uses) if (indexOf.has(used)) append(referrers, indexOf.get(used)!, at);
    const words = new Set(names.flatMap((it) => stemsIn(it.slice(it.lastIndexOf('.') + 1))).filter(isTelling));
    for (const shared of [...words, ...users]) append(sharers, shared, at);
    if (at > 0) tie(ties, at - 1, at, NEIGHBOUR_WEIGHT);
  }
  // A helper belongs with its one user, and hardly with any of many.
  for (const [used, all] of referrers) for (const at of all) tie(ties, at, used, 2 / all.length);
  for (const [shared, all] of sharers) {
    const pull = (at: number) => (typeof shared === 'string' ? 1 : 0.5 / pieces[at]!.users.size);
    for (const [index, a] of all.length > MAX_SHARERS ? [] : all.entries())
      for (const b of all.slice(0, index)) tie(ties, a, b, Math.min(pull(a), pull(b)) / (all.length - 1));
  }
  return ties;
}

/** A group that is too small for a file joins the one to which it is most tied, of those that have room. */
function withoutScraps(pieces: readonly Piece[], groups: Piece[][], { least, most }: Sizes): Piece[][] {
  const ties = tiesOf(pieces);
  const indexOf = new Map(pieces.map((piece, at) => [piece, at]));
  const left = new Set(groups);
  for (const scrap of groups.toSorted((a, b) => linesOf(a) - linesOf(b))) {
    if (linesOf(scrap) >= least) continue;
    const pull = (group: Piece[]) =>
      sum(scrap.flatMap((a) => group.map((b) => ties[indexOf.get(a)!]!.get(indexOf.get(b)!) ?? 0)));
    const hosts = [...left].filter((it) => it !== scrap && linesOf(it) + linesOf(scrap) <= most);
    const [best] = hosts.map((group) => ({ group, pull: pull(group) })).sort((a, b) => b.pull - a.pull);
    if (!best?.pull) continue;
    best.group.push(...scrap);
    left.delete(scrap);
  }
  return [...left].map((group) => group.sort((a, b) => indexOf.get(a)! - indexOf.get(b)!));
}
