// Whether two fragments are copies of each other, and of what kind.
import { Piece, PieceFlag } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { Limits } from './limits.ts';
import { type Fragment, linesIn, textHash, tokensIn } from './pieces.ts';

/** Closest first. */
const CLONE_KINDS = ['exact', 'renamed', 'near'] as const;
export type CloneKind = (typeof CLONE_KINDS)[number];

export interface Likeness {
  kind: CloneKind;
  /** The share of their tokens that lies in matching pieces. */
  similarity: number;
}

export const EXACT: Likeness = { kind: 'exact', similarity: 1 };
/** With more, two functions fill the same form with different data. */
const MAX_OTHER_DATA = 0.5;
/** A statement that was changed, but names the same things, counts this much. */
const CHANGED_CREDIT = 0.7;
/**
 * Short code often has the same shape by chance, and is a copy only if it names the same members, callees and types.
 * The share of those that must agree falls from `most` to `least` as the substance grows to `at`.
 */
const AGREEMENT = {
  renamed: { most: 0.7, least: 0, at: 130 },
  near: { most: 0.85, least: 0.5, at: 130 },
};

export function isLargeEnough(fragment: Fragment, { function: least }: Limits): boolean {
  return linesIn(fragment) >= least.lines && tokensIn(fragment) >= least.tokens;
}

/** The tokens that say something new: outside signatures, and in pieces whose shape has not come before. */
export function substanceOf({ pieces, first, last }: Fragment): number {
  const shapes = new Set<number>();
  let substance = 0;
  for (let row = first; row <= last; row++) {
    const shape = pieces.get(row, Piece.Shape);
    if (pieces.is(row, PieceFlag.Signature) || shapes.has(shape)) continue;
    shapes.add(shape);
    substance += pieces.tokens(row);
  }
  return substance;
}

export function compare(a: Fragment, b: Fragment, limits: Limits): Likeness | undefined {
  const isSameShape = haveSameShape(a, b);
  if (isSameShape && textHash(a) === textHash(b)) return EXACT;
  const match = new Match(a, b);
  if (isSameShape) for (let row = a.first; row <= a.last; row++) match.add(row, row - a.first + b.first, 1);
  else match.pairOff();
  const kind = isSameShape ? 'renamed' : 'near';
  const similarity = isSameShape ? 1 : Math.min((2 * match.tokens) / (tokensIn(a) + tokensIn(b)), 0.99);
  if (!isSameShape && match.otherData > MAX_OTHER_DATA * match.substance) return undefined;
  const { most, least, at } = AGREEMENT[kind];
  const growth = Math.min((match.substance - limits.substance) / (at - limits.substance), 1);
  const isCopy = similarity >= limits.similarity && growth >= 0 && match.agreement >= most - growth * (most - least);
  return isCopy ? { kind, similarity } : undefined;
}

export function weaker(a: Likeness, b: Likeness): Likeness {
  const kind = CLONE_KINDS[Math.max(CLONE_KINDS.indexOf(a.kind), CLONE_KINDS.indexOf(b.kind))]!;
  return { kind, similarity: Math.min(a.similarity, b.similarity) };
}

function haveSameShape(a: Fragment, b: Fragment): boolean {
  if (a.last - a.first !== b.last - b.first) return false;
  for (let row = a.first; row <= a.last; row++) {
    if (a.pieces.deepShapes[row] !== b.pieces.deepShapes[row - a.first + b.first]) return false;
  }
  return true;
}

const SHORT_LIST = 100;

type KeyOf = (fragment: Fragment, row: number) => number;

/** The pieces of two fragments, paired. */
class Match {
  tokens = 0;
  substance = 0;
  /** The part of `substance` that is mostly literals, and not the same ones. */
  otherData = 0;
  readonly #a: Fragment;
  readonly #b: Fragment;
  readonly #shapes = new Set<number>();
  #commonNames = 0;
  #allNames = 0;

  constructor(a: Fragment, b: Fragment) {
    this.#a = a;
    this.#b = b;
  }

  get agreement(): number {
    // One name is taken on trust, so that a single difference does not decide where there are few.
    return (this.#commonNames + 1) / (this.#allNames + 1);
  }

  /** Pairs equal pieces first, then those of one shape, then those with the same names. Order does not matter. */
  pairOff(): void {
    let rest: [number[], number[]] = [rowsOf(this.#a), rowsOf(this.#b)];
    rest = this.#pairBy(rest, 1, ({ pieces }, row) => pieces.key(row));
    rest = this.#pairBy(rest, 1, ({ pieces }, row) => pieces.get(row, Piece.Shape));
    this.#pairBy(rest, CHANGED_CREDIT, ({ pieces }, row) => pieces.get(row, Piece.Names));
  }

  add(rowA: number, rowB: number, credit: number): void {
    const a = this.#a.pieces;
    const b = this.#b.pieces;
    const tokens = credit * Math.min(a.tokens(rowA), b.tokens(rowB));
    const namesA = a.get(rowA, Piece.Names);
    const namesB = b.get(rowB, Piece.Names);
    this.tokens += tokens;
    this.#commonNames += countBits(namesA & namesB);
    this.#allNames += Math.max(countBits(namesA), countBits(namesB));
    const shape = a.get(rowA, Piece.Shape);
    if (a.is(rowA, PieceFlag.Signature) || this.#shapes.has(shape)) return;
    this.#shapes.add(shape);
    const isOtherData = a.is(rowA, PieceFlag.Data) && a.get(rowA, Piece.Text) !== b.get(rowB, Piece.Text);
    if (isOtherData) this.otherData += tokens;
    this.substance += tokens;
  }

  /** Returns the rows that are left on each side. A key of 0 matches nothing. */
  #pairBy([left, right]: [number[], number[]], credit: number, keyOf: KeyOf): [number[], number[]] {
    if (left.length === 0 || right.length === 0) return [left, right];
    const keys = right.map((row) => keyOf(this.#b, row));
    // Searching a short list is quicker than building a map of it.
    const places = keys.length > SHORT_LIST ? groupBy([...keys.keys()].reverse(), (at) => keys[at]!) : undefined;
    const taken = new Uint8Array(keys.length);
    const unpaired = left.filter((row) => {
      const key = keyOf(this.#a, row);
      const at = key === 0 ? -1 : places ? (places.get(key)?.pop() ?? -1) : keys.indexOf(key);
      if (at < 0) return true;
      keys[at] = 0;
      taken[at] = 1;
      this.add(row, right[at]!, credit);
      return false;
    });
    return [unpaired, right.filter((_, at) => !taken[at])];
  }
}

function rowsOf({ first, last }: Fragment): number[] {
  const rows: number[] = [];
  for (let row = first; row <= last; row++) rows.push(row);
  return rows;
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}
