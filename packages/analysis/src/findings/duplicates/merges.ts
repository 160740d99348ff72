// Weighs the merges that a family of copies allows.
import { mixHash } from '@reforge/parser/internal';
import { groupBy, memoize, sum } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { contrast, type Difference, textOf } from './contrast.ts';
import type { Family } from './families.ts';
import { estimate, placeOf } from './gain.ts';
import { limitsOf } from './limits.ts';
import { type Fragment, linesIn, textHash } from './pieces.ts';
import { reachOf } from './reach.ts';
import { namingCost, seamCost } from './seams.ts';
import { isAboutOthers, type Pair, setsIn } from './sets.ts';
import { tokensOf } from './tokens.ts';

export interface Merge extends Family {
  gain: number;
  savedLines: number;
  /** Of the first member's tokens, so that it stays the same when the code moves. */
  hash: number;
  /** The members fill in one form, each for another thing, and merging them would gain next to nothing. */
  isConvention: boolean;
}

/** Of a larger set, this many copies stand for all. */
const SAMPLE = 12;
/** A row has this many members, which call as many different things in one place. */
const ROW = 3;
/** Longer functions share more than a form. */
const MAX_ROW_LINES = 40;
/** A row is written so on purpose, to be read one member at a time. */
const ROW_DISCOUNT = 0.15;
/** With less for each copy, it is not listed at all. */
const MIN_ROW_GAIN = 2;

/** A loose family may hold close copies, which are worth merging when the whole is not. */
export function mergesIn(graph: Graph, family: Family): Merge[] {
  const pair = pairer(graph);
  const weighed = (it: Family) => weigh(graph, it, pair);
  if (family.kind === 'exact' || family.members.length === 2) return [weighed(family)];
  const { sets, drifted } = setsIn(family, pair, limitsOf(graph.settings));
  const close = sets.filter(({ members }) => members.length > 1);
  const shown = new Set(drifted.map(({ members }) => members[1]));
  const rest = sets.map(({ members }) => members[0]!).filter((it) => !shown.has(it));
  const loose = [...drifted, ...(rest.length > 1 ? [{ ...family, members: rest }] : [])].map(weighed);
  const listed = new Set(close.flatMap(({ members }) => members));
  return [
    ...close.map(weighed),
    // The first member may be the first of a set too.
    ...loose
      .filter((it) => it.gain > 0 || !it.members.every((member) => listed.has(member)))
      .map((it) => ({ ...it, hash: mixHash(it.hash, textHash(it.members[1]!)) })),
  ];
}

export function pairer(graph: Graph): Pair {
  const tokens = memoize((fragment: Fragment) => tokensOf(graph, fragment));
  const seam = memoize((fragment: Fragment) => seamCost(graph, fragment, tokens(fragment)));
  const against = memoize((kept: Fragment) =>
    memoize((copy: Fragment) => ({
      kept: tokens(kept),
      seam: Math.max(seam(kept), namingCost(kept, copy)),
      differences: textHash(kept) === textHash(copy) ? [] : contrast(tokens(kept), tokens(copy)),
    })),
  );
  return (kept, copy) => against(kept)(copy);
}

function weigh(graph: Graph, family: Family, pair: Pair): Merge {
  const { members } = family;
  const [kept, ...copies] = members.slice(0, SAMPLE + 1) as [Fragment, ...Fragment[]];
  const pairings = copies.map((copy) => pair(kept, copy));
  const all = pairings.flatMap(({ differences }) => differences);
  const estimates = pairings.map((it) => estimate(it, all));
  const scale = (members.length - 1) / copies.length;
  const reaches = copies.map((copy, at) => reachOf(graph, copy, members.slice(0, at + 1)));
  const gains = estimates.map(({ gain }, at) => gain * (gain > 0 ? reaches[at]! : 1));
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
    isConvention: isRow
      ? gain < MIN_ROW_GAIN * (members.length - 1)
      : gain <= 0 && members.length >= ROW && pairings.every(isAboutOthers),
  };
}

/** For each call of the first member in whose place others call something else, what they call. */
function calleesByPlace(differences: readonly Difference[]): Set<string>[] {
  const callees = differences.filter(({ kind }) => kind === 'callee');
  return [...groupBy(callees, placeOf).values()].map((others) => new Set(others.map(({ right }) => textOf(right))));
}
