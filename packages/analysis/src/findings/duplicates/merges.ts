// Parts a family into the sets of copies that one function could replace, and weighs each.
import { mixHash } from '@reforge/parser/internal';
import { groupBy, memoize, sum } from '../../base/collections.ts';
import { baseName, folderOf } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { contrast, type Difference, textOf } from './contrast.ts';
import type { Family } from './families.ts';
import { estimate, type Pairing, placeOf } from './gain.ts';
import { compare, EXACT, weaker } from './likeness.ts';
import { limitsOf } from './limits.ts';
import { type Fragment, linesIn, textHash } from './pieces.ts';
import { symbolAround } from './places.ts';
import { tokensOf } from './tokens.ts';

export interface Merge extends Family {
  gain: number;
  savedLines: number;
  /** Of the first member's tokens, so that it stays the same when the code moves. */
  hash: number;
  /** The members fill in one form, each does its work by another call, and merging them would gain next to nothing. */
  isConvention: boolean;
}

/** A copy is tried against this many sets, the latest first. */
const TRIES = 12;
/** A copy joins a set if the differences leave this much of what it shares with the set's first. */
const MIN_FIT = 0.55;
/** Of a larger set, this many copies stand for all. */
const SAMPLE = 12;
/** A row has this many members, which call as many different things in one place. */
const ROW = 3;
/** Longer functions share more than a form. */
const MAX_ROW_LINES = 40;
/** What is left of a gain if the copy could not simply import the other. */
const DISCOUNT = { otherProject: 0.25, linkedProject: 0.7, parallel: 0.4 };
/** A row is written so on purpose, to be read one member at a time. */
const ROW_DISCOUNT = 0.15;
/** With less for each copy, it is not listed at all. */
const MIN_ROW_GAIN = 2;

/** A family that grew by small changes may hold close copies, which are worth merging when the whole is not. */
export function mergesIn(graph: Graph, family: Family): Merge[] {
  const limits = limitsOf(graph.settings);
  const pair = pairer(graph);
  if (family.kind === 'exact' || family.members.length === 2) return [weigh(family, pair)];
  const sets: Family[] = [];
  const byText = new Map<number, Family>();
  for (const member of family.members) {
    const equal = byText.get(textHash(member));
    const [closest] = equal
      ? []
      : sets
          .slice(-TRIES)
          .flatMap((set) => {
            const likeness = compare(set.members[0]!, member, limits);
            return likeness ? { set, likeness } : [];
          })
          .sort((a, b) => b.likeness.similarity - a.likeness.similarity)
          .slice(0, 2)
          .filter(({ set }) => fits(pair(set.members[0]!, member)));
    const set = equal ?? closest?.set ?? { ...EXACT, members: [] };
    if (set.members.push(member) === 1) sets.push(set);
    if (closest) Object.assign(set, weaker(set, closest.likeness));
    byText.set(textHash(member), set);
  }
  const merges = sets.filter(({ members }) => members.length > 1).map((it) => weigh(it, pair));
  if (sets.length === 1) return merges;
  const rest = weigh({ ...family, members: sets.map(({ members }) => members[0]!) }, pair);
  if (merges.length === sets.length && rest.gain <= 0) return merges;
  // Its first member may be the first of a set too.
  return [
    ...merges,
    sets[0]!.members.length > 1 ? { ...rest, hash: mixHash(rest.hash, textHash(rest.members[1]!)) } : rest,
  ];
}

function fits(pairing: Pairing): boolean {
  const hard = pairing.differences.filter(({ kind }) => kind === 'callee' || kind === 'statement');
  return hard.length === 0 || estimate(pairing).fit >= MIN_FIT;
}

type Pair = (kept: Fragment, copy: Fragment) => Pairing;

export function pairer(graph: Graph): Pair {
  const tokens = memoize((fragment: Fragment) => tokensOf(graph, fragment));
  const against = memoize((kept: Fragment) =>
    memoize((copy: Fragment) => ({
      kept: tokens(kept),
      differences: textHash(kept) === textHash(copy) ? [] : contrast(tokens(kept), tokens(copy)),
    })),
  );
  return (kept, copy) => against(kept)(copy);
}

function weigh(family: Family, pair: Pair): Merge {
  const { members } = family;
  const [kept, ...copies] = members.slice(0, SAMPLE + 1) as [Fragment, ...Fragment[]];
  const pairings = copies.map((copy) => pair(kept, copy));
  const all = pairings.flatMap(({ differences }) => differences);
  const estimates = pairings.map((it) => estimate(it, all));
  const scale = (members.length - 1) / copies.length;
  const gains = estimates.map(({ gain }, at) => gain * (gain > 0 ? reachOf(copies[at]!, members.slice(0, at + 1)) : 1));
  const saved = estimates.map(({ savedShare }, at) => Math.min(savedShare * linesIn(kept), linesIn(copies[at]!)));
  const gain = scale * sum(gains);
  const callees = linesIn(kept) <= MAX_ROW_LINES ? calleesByPlace(all) : [];
  const isRow = callees.some(({ size }) => size + 1 >= ROW);
  const share = isRow ? ROW_DISCOUNT : 1;
  return {
    ...family,
    hash: textHash(kept),
    gain: share * gain,
    savedLines: Math.round(share * scale * sum(saved)),
    isConvention: isRow ? gain < MIN_ROW_GAIN * (members.length - 1) : gain <= 0 && callees.length > 1,
  };
}

/** For each call of the first member in whose place others call something else, what they call. */
function calleesByPlace(differences: readonly Difference[]): Set<string>[] {
  const callees = differences.filter(({ kind }) => kind === 'callee');
  return [...groupBy(callees, placeOf).values()].map((others) => new Set(others.map(({ right }) => textOf(right))));
}

/** How readily the copy could give way to one of the earlier ones, up to 1. */
function reachOf(copy: Fragment, earlier: readonly Fragment[]): number {
  return Math.max(...earlier.map((it) => projectShare(it, copy) * (areParallel(it, copy) ? DISCOUNT.parallel : 1)));
}

function projectShare({ file: { project: a } }: Fragment, { file: { project: b } }: Fragment): number {
  if (a === b || !a || !b) return 1;
  const uses = (user: typeof a, { name }: typeof a) => user.dependencies.some((it) => it.name === name);
  return uses(a, b) || uses(b, a) ? DISCOUNT.linkedProject : DISCOUNT.otherProject;
}

/** As `mysql/users` and `sqlite/users` are: one method in each of several drivers, kept apart so that each can change. */
function areParallel(a: Fragment, b: Fragment): boolean {
  const [x, y] = [a.file.path, b.file.path];
  if (x === y || baseName(x) !== baseName(y) || folderOf(folderOf(x)) !== folderOf(folderOf(y))) return false;
  const [m, n] = [a, b].map((it) => it.file.facts.definitions[symbolAround(it) - it.file.firstSymbol]);
  return m?.kind === 'method' && m.name === n?.name;
}
