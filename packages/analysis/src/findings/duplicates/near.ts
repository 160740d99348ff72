// Near copies among functions. They share rare pieces, and are of about one size.
import { Piece } from '@reforge/parser/internal';
import type { Link } from './families.ts';
import { compare } from './likeness.ts';
import type { Limits } from './limits.ts';
import { type Fragment, overlap, tokensIn } from './pieces.ts';

/** A function looks for near copies through this many of its rarest pieces, and this many neighbours in each. */
const RARE_PIECES = 6;
const NEIGHBOURS = 4;
const MIN_PIECE_TOKENS = 4;
/** A pair is worth comparing in full if its shapes fall no further than this below the least similarity. */
const SHAPE_SLACK = 0.2;
const FULL_COMPARISONS = 3;

export function nearLinks(functions: Fragment[], limits: Limits): Link[] {
  const minSizeRatio = limits.similarity / (2 - limits.similarity);
  functions.sort((a, b) => tokensIn(a) - tokensIn(b));
  const sizes = Int32Array.from(functions, tokensIn);
  const holders = new Holders(functions);
  const shapes = new Array<Int32Array | undefined>(functions.length).fill(undefined);
  const shapesOf = (index: number) => (shapes[index] ??= sortedShapes(functions[index]!));
  const links: Link[] = [];
  functions.forEach((a, index) => {
    const candidates: { b: Fragment; share: number }[] = [];
    for (const other of holders.neighboursOf(index)) {
      const b = functions[other]!;
      if (sizes[index]! < minSizeRatio * sizes[other]! || overlap(a, b)) continue;
      const share = (2 * commonTokens(shapesOf(index), shapesOf(other))) / (sizes[index]! + sizes[other]!);
      if (share >= limits.similarity - SHAPE_SLACK) candidates.push({ b, share });
    }
    for (const { b } of candidates.sort((x, y) => y.share - x.share).slice(0, FULL_COMPARISONS)) {
      const likeness = compare(a, b, limits);
      if (likeness) links.push({ a, b, kind: likeness.kind, similarity: likeness.similarity });
    }
  });
  return links;
}

/** For each piece, a chain of the functions that have it, in their order. An entry is one function in one chain. */
class Holders {
  readonly #functionAt: number[] = [];
  readonly #next: number[] = [];
  readonly #chainAt: number[] = [];
  readonly #chainLengths: number[] = [];
  /** A function's entries lie together, from here to the next function's. */
  readonly #firstEntries: number[] = [];

  constructor(functions: readonly Fragment[]) {
    const lastEntries = new Map<number, number>();
    functions.forEach(({ pieces, first, last }, index) => {
      this.#firstEntries.push(this.#next.length);
      for (let row = first; row <= last; row++) {
        if (pieces.tokens(row) < MIN_PIECE_TOKENS) continue;
        // Small integers make faster keys.
        const key = pieces.key(row) >> 1;
        const previous = lastEntries.get(key);
        if (previous === undefined || this.#functionAt[previous] !== index)
          lastEntries.set(key, this.#add(index, previous));
      }
    });
    this.#firstEntries.push(this.#next.length);
  }

  /** The next few functions in the chains of this one's rarest shared pieces. */
  neighboursOf(index: number): number[] {
    const lengthAt = (entry: number) => this.#chainLengths[this.#chainAt[entry]!]!;
    const shared: number[] = [];
    for (let entry = this.#firstEntries[index]!; entry < this.#firstEntries[index + 1]!; entry++)
      if (lengthAt(entry) > 1) shared.push(entry);
    const neighbours: number[] = [];
    for (const start of shared.sort((x, y) => lengthAt(x) - lengthAt(y)).slice(0, RARE_PIECES)) {
      for (
        let entry = this.#next[start]!, taken = 0;
        entry >= 0 && taken < NEIGHBOURS;
        entry = this.#next[entry]!, taken++
      ) {
        if (!neighbours.includes(this.#functionAt[entry]!)) neighbours.push(this.#functionAt[entry]!);
      }
    }
    return neighbours;
  }

  #add(index: number, previous: number | undefined): number {
    const entry = this.#next.push(-1) - 1;
    const chain = previous === undefined ? this.#chainLengths.push(0) - 1 : this.#chainAt[previous]!;
    if (previous !== undefined) this.#next[previous] = entry;
    this.#functionAt.push(index);
    this.#chainAt.push(chain);
    this.#chainLengths[chain]!++;
    return entry;
  }
}

const TOKEN_BITS = 8;
const TOKENS_MASK = 2 ** TOKEN_BITS - 1;

/** Each piece's shape, with its token count in the low bits. */
function sortedShapes({ pieces, first, last }: Fragment): Int32Array {
  const shapes = new Int32Array(last - first + 1);
  for (let row = first; row <= last; row++)
    shapes[row - first] = (pieces.get(row, Piece.Shape) & ~TOKENS_MASK) | Math.min(pieces.tokens(row), TOKENS_MASK);
  return shapes.sort();
}

function commonTokens(a: Int32Array, b: Int32Array): number {
  let tokens = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i]! >> TOKEN_BITS) - (b[j]! >> TOKEN_BITS);
    if (difference === 0) tokens += Math.min(a[i]! & TOKENS_MASK, b[j]! & TOKENS_MASK);
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return tokens;
}
