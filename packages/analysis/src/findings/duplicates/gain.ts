// What merging copies would gain: the code that goes, less the parameters and branches that their differences become.
import { groupBy, sum } from '../../base/collections.ts';
import { type Difference, textOf } from './contrast.ts';
import type { Token } from './tokens.ts';

/** One copy, set against the one that would stay. */
export interface Pairing {
  /** The tokens of the one that would stay. */
  kept: readonly Token[];
  differences: readonly Difference[];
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
/** A copy that differs leaves a call behind. */
const CALL_COST = 2;
/** A line counts less if it says little: a guard, a field or an argument, or markup. */
const WORTH = { guard: 0.3, entry: 0.5, markup: 0.5 };
const EXITS = new Set(['return', 'throw', 'raise', 'continue', 'break']);
/** A guard leaves within this many lines. */
const GUARD_LINES = 2;

/** `all` are the differences of all the copies: each place in which any differs is a parameter for all. */
export function estimate({ kept, differences }: Pairing, all: readonly Difference[] = differences): Estimate {
  const statements = differences.filter(({ kind }) => kind === 'statement');
  const parameters = [
    ...new Map(all.filter(({ kind }) => kind !== 'statement').map((it) => [placeOf(it), it])).values(),
  ];
  const cost = sum([...parameters, ...statements].map(costOf));
  const lost = new Set(statements.flatMap(({ left }) => left));
  const lines = linesOf(kept);
  const shares = lines.map((line) => line.filter((it) => !lost.has(it)).length / line.length);
  // A function that differs stays, as a wrapper.
  const stays = (at: number) => cost > 0 && lines[at]![0]!.isSignature;
  const shared = sum(worthsOf(lines).map((worth, at) => (stays(at) ? 0 : worth * shares[at]!)));
  const fit = shared > 0 ? 1 - cost / shared : 0;
  const net = shared - cost - (cost > 0 ? CALL_COST : 0);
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

function linesOf(tokens: readonly Token[]): Token[][] {
  return [...groupBy(tokens, ({ line }) => line).values()];
}

function worthsOf(lines: readonly Token[][]): number[] {
  const worths = lines.map((line): number => {
    const words = line.filter(({ kind }) => kind !== 'mark');
    if (words.length === 0 || (line[0]!.text === '<' && line[1]?.text === '/')) return 0;
    if (line[0]!.text === '<' || line[0]!.text === '.') return WORTH.markup;
    return words.length <= 3 && words.every(({ kind }) => kind !== 'keyword' && kind !== 'callee') ? WORTH.entry : 1;
  });
  lines.forEach((line, at) => {
    if (line[0]!.text !== 'if') return;
    const exit = lines.slice(at + 1, at + 1 + GUARD_LINES).findIndex(([first]) => EXITS.has(first!.text));
    if (exit >= 0) worths.fill(WORTH.guard, at, at + exit + 2);
  });
  return worths;
}
