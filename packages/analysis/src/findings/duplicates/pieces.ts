// One file's fingerprints, and the stretches of code that they describe.
import {
  type FileFacts,
  LINES_SHIFT,
  MAX_PIECE_COUNT,
  mixHash,
  PIECE_SIZE,
  Piece,
  TOKENS_SHIFT,
} from '@reforge/parser/internal';
import { derived, firstWhere } from '../../base/collections.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** A function or a run of statements: the rows from `first` to `last`, inclusive. */
export interface Fragment {
  file: SourceFile;
  pieces: Pieces;
  first: number;
  last: number;
}

export class Pieces {
  readonly count: number;
  /** By row: the first of the rows that lie inside it, or else itself. */
  readonly firstInside: Int32Array;
  /** By row: a hash of the shapes of it and of all inside it. */
  readonly deepShapes: Int32Array;
  /** The same, with their names. */
  readonly deepKeys: Int32Array;
  readonly #rows: Int32Array;
  readonly #tokensBefore: Int32Array;
  readonly #linesBefore: Int32Array;

  constructor(rows: Int32Array) {
    this.#rows = rows;
    this.count = rows.length / PIECE_SIZE;
    const column = () => new Int32Array(this.count + 1);
    this.firstInside = column();
    this.deepShapes = column();
    this.deepKeys = column();
    this.#tokensBefore = column();
    this.#linesBefore = column();
    for (let row = 0; row < this.count; row++) this.#index(row);
  }

  get(row: number, column: (typeof Piece)[keyof typeof Piece]): number {
    return this.#rows[row * PIECE_SIZE + column]!;
  }

  /** Whether the row has a `PieceFlag`. */
  is(row: number, flag: number): boolean {
    return (this.get(row, Piece.Size) & flag) !== 0;
  }

  /** A hash of the row's own shape and names. */
  key(row: number): number {
    return mixHash(this.get(row, Piece.Shape), this.get(row, Piece.Names));
  }

  tokens(first: number, last = first): number {
    return this.#tokensBefore[last + 1]! - this.#tokensBefore[first]!;
  }

  /** Lines of code: without blank lines, comments and the rows of data tables. */
  lines(first: number, last: number): number {
    return this.#linesBefore[last + 1]! - this.#linesBefore[first]!;
  }

  /** The rows that lie between two offsets, in order. A row follows those inside it, so their ends never fall. */
  rowsWithin(start: number, end: number): number[] {
    const rows: number[] = [];
    let row = firstWhere(this.count, (it) => this.get(it, Piece.End) >= start);
    for (; row < this.count && this.get(row, Piece.End) <= end; row++)
      if (this.get(row, Piece.Start) >= start) rows.push(row);
    return rows;
  }

  #index(row: number): void {
    const size = this.get(row, Piece.Size);
    this.#tokensBefore[row + 1] = this.#tokensBefore[row]! + ((size >> TOKENS_SHIFT) & MAX_PIECE_COUNT);
    this.#linesBefore[row + 1] = this.#linesBefore[row]! + (size >> LINES_SHIFT);
    let shape = mixHash(0, this.get(row, Piece.Shape));
    let key = mixHash(0, this.key(row));
    let first = row;
    while (first > 0 && this.get(first - 1, Piece.Start) >= this.get(row, Piece.Start)) {
      shape = mixHash(shape, this.deepShapes[first - 1]!);
      key = mixHash(key, this.deepKeys[first - 1]!);
      first = this.firstInside[first - 1]!;
    }
    this.firstInside[row] = first;
    this.deepShapes[row] = shape;
    this.deepKeys[row] = key;
  }
}

export const piecesOf = derived((facts: FileFacts) => new Pieces(facts.fingerprints));

export function tokensIn({ pieces, first, last }: Fragment): number {
  return pieces.tokens(first, last);
}

export function linesIn({ pieces, first, last }: Fragment): number {
  return pieces.lines(first, last);
}

export function overlap(a: Fragment, b: Fragment): boolean {
  return a.file === b.file && a.first <= b.last && b.first <= a.last;
}

export function byPlace(a: Fragment, b: Fragment): number {
  return a.file.id - b.file.id || a.first - b.first || b.last - a.last;
}

/** Equal for exact copies. The nesting counts, which indentation alone may decide. */
export function textHash({ pieces, first, last }: Fragment): number {
  let hash = 0;
  for (let row = first; row <= last; row++)
    hash = mixHash(mixHash(hash, pieces.get(row, Piece.Text)), row - pieces.firstInside[row]!);
  return hash;
}
