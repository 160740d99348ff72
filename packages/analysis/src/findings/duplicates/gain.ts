// What merging copies would gain: the code that goes, less the parameters and branches that their differences become.
import { sum } from '../../base/collections.ts';
import { type Difference, textOf } from './contrast.ts';
import { linesOf, type Token } from './tokens.ts';
import { worthsOf } from './worth.ts';

/** One copy, set against the one that would stay. */
export interface Pairing {
  /** The tokens of the one that would stay. */
  kept: readonly Token[];
  differences: readonly Difference[];
  /** What it costs to take the code out of its place. */
  seam: number;
}

export interface Estimate {
  /** In lines of logic. It is below zero where the merged code would be harder to read than the copies. */
  gain: number;
  /** The part of the shared logic that the differences leave, up to 1. */
  fit: number;
  /** The part of the copy's lines that would go. */
  savedShare: number;
}

/** In lines of logic. A callee must be passed as a function, and a statement needs a flag or a hook. */
const COST: Record<Difference['kind'], number> = {
  variable: 0,
  literal: 0.5,
  value: 1,
  name: 1.25,
  callee: 3,
  statement: 3,
};
/** A long literal, such as a query, is the very code that differs. It costs a line for each so many characters. */
const LITERAL_LINE = 60;
/** The lines that a branch or a passed function adds. */
const HOOK_LINES = 2;
/** Beyond so many parameters, each costs more than the one before. */
const EASY_PARAMETERS = 4;
const CROWDING = 0.25;
/** A copy that differs leaves a call behind. */
const CALL_COST = 2;

/** `all` are the differences of all the copies: each place in which any differs is a parameter for all. */
export function estimate({ kept, differences, seam }: Pairing, all: readonly Difference[] = differences): Estimate {
  const statements = differences.filter(({ kind }) => kind === 'statement');
  const parameters = [
    ...new Map(all.filter(({ kind }) => kind !== 'statement').map((it) => [placeOf(it), it])).values(),
  ];
  const costs = [...parameters, ...statements].map(costOf);
  const crowd = Math.max(sum(costs.map((it) => Math.min(it, 1))) - EASY_PARAMETERS, 0);
  const cost = sum(costs) + CROWDING * crowd ** 2;
  const lost = new Set(statements.flatMap(({ left }) => left));
  const lines = linesOf(kept);
  const shares = lines.map((line) => line.filter((it) => !lost.has(it)).length / line.length);
  // A function that differs stays, as a wrapper.
  const stays = (at: number) => cost + seam > 0 && lines[at]![0]!.isSignature;
  const shared = sum(worthsOf(lines).map((worth, at) => (stays(at) ? 0 : worth * shares[at]!)));
  const fit = shared > 0 ? 1 - cost / shared : 0;
  const net = shared - cost - Math.max(seam, cost > 0 ? CALL_COST : 0);
  const hooks = statements.length + parameters.filter(({ kind }) => kind === 'callee').length;
  return {
    // Merging what fits badly gives a function of flags, whatever it saves.
    gain: net > 0 ? net * fit ** 2 : net,
    fit,
    savedShare: Math.max(0, sum(shares) - HOOK_LINES * hooks) / Math.max(lines.length, 1),
  };
}

function costOf({ kind, left, right }: Difference): number {
  const length = kind === 'literal' ? Math.min(textOf(left).length, textOf(right).length) : 0;
  return COST[kind] + Math.floor(length / LITERAL_LINE);
}

/** Equal for differences that one parameter would settle. */
export function placeOf({ left, right }: Difference): string {
  return left.length > 0 ? textOf(left) : ` ${textOf(right)}`;
}
