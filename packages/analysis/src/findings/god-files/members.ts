// Groups the members of a class in which a few shared ones tie all the others together.
import { groupBy } from '../../base/collections.ts';
import { findCommunities, type Ties, tie } from '../../graph/communities.ts';
import { cheapestCuts } from '../cycles/cuts.ts';
import { partsByWord } from './names.ts';
import type { Part } from './parts.ts';

/** In place of a community, for a member that stays in the class. */
export const STAYS = -1;

/** A member is the core of its class if this share of the methods use it, or it uses as many, within these bounds. */
const CORE_SHARE = 0.25;
const FEW = 4;
const MANY = 10;

/** The core stays. The rest are tied by their references and by the words in their names. */
export function groupMembers(parts: readonly Part[]): { ties: Ties; communities: number[] } {
  const many = Math.min(Math.max(CORE_SHARE * parts.filter(({ isCode }) => isCode).length, FEW), MANY);
  const users = groupBy(
    parts.flatMap(({ uses }) => [...uses]),
    (part) => part,
  );
  const isCore = parts.map(
    ({ uses }, part) =>
      (users.get(part)?.length ?? 0) > many || [...uses].filter((other) => parts[other]!.isCode).length > many,
  );
  const ties: Ties = parts.map(() => new Map());
  const join = (a: number, b: number, weight: number) => isCore[a] || isCore[b] || tie(ties, a, b, weight);
  for (const [part, { uses }] of parts.entries())
    for (const other of uses) join(part, other, 1 / Math.sqrt(users.get(other)!.length));
  const indexOf = new Map(parts.map((part, index) => [part, index]));
  for (const namesakes of partsByWord(parts).values()) {
    // A word in most names is a habit of the class, and no subject.
    if (namesakes.length > 2 * many) continue;
    const indexes = namesakes.map((part) => indexOf.get(part)!);
    for (const [at, a] of indexes.entries()) for (const b of indexes.slice(0, at)) join(a, b, 1 / indexes.length);
  }
  const communities = findCommunities(ties).map((community, part) => (isCore[part] ? STAYS : community));
  for (const part of loopMakers(parts, communities)) communities[part] = STAYS;
  return { ties, communities };
}

/** The fewest members found without which no two groups use each other. */
function loopMakers(parts: readonly Part[], communities: readonly number[]): number[] {
  const crossings = parts.flatMap(({ uses }, part) => {
    const from = communities[part]!;
    const targets = [...new Set([...uses].map((other) => communities[other]!))];
    return targets.filter((to) => to !== from && to !== STAYS && from !== STAYS).map((to) => ({ part, from, to }));
  });
  const arcs = [...groupBy(crossings, ({ from, to }) => from * parts.length + to).values()].map((parallel) => ({
    ...parallel[0]!,
    cost: parallel.length,
    makers: parallel.map(({ part }) => part),
  }));
  return arcs.length === 0 ? [] : cheapestCuts(parts.length, arcs).flatMap(({ makers }) => makers);
}
