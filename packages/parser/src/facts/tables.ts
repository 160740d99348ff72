// The packed tables of a file's facts. Each is read by the number of a row, from 0 up to `count`.
import type { Expr } from './expressions.ts';
import type { Use } from './facts.ts';

abstract class Table {
  readonly rows: Int32Array;
  readonly count: number;

  constructor(rows: Int32Array, columns: number) {
    this.rows = rows;
    this.count = rows.length / columns;
  }
}

/** Every use of a name. Locals and parameters never appear. */
export class References extends Table {
  constructor(rows: Int32Array) {
    super(rows, 4);
  }

  expr(reference: number): Expr {
    return this.rows[reference * 4]!;
  }

  /** The index of the definition in which it stands, or `TOP_LEVEL`. */
  owner(reference: number): number {
    return this.rows[reference * 4 + 1]!;
  }

  /** Where the name stands. */
  offset(reference: number): number {
    return this.rows[reference * 4 + 2]!;
  }

  use(reference: number): Use {
    return this.rows[reference * 4 + 3] as Use;
  }
}

/** The written calls whose arguments can be counted. */
export class Calls extends Table {
  constructor(rows: Int32Array) {
    super(rows, 2);
  }

  expr(call: number): Expr {
    return this.rows[call * 2]!;
  }

  /** Where the arguments start. */
  offset(call: number): number {
    return this.rows[call * 2 + 1]!;
  }
}

/** The values that are passed, stored, returned or thrown. */
export class Transfers extends Table {
  constructor(rows: Int32Array) {
    super(rows, 4);
  }

  /** An argument's position, or a `Transfer`. */
  position(transfer: number): number {
    return this.rows[transfer * 4]!;
  }

  value(transfer: number): Expr {
    return this.rows[transfer * 4 + 1]!;
  }

  /** The callee, or the place that takes the value. */
  target(transfer: number): Expr {
    return this.rows[transfer * 4 + 2]!;
  }

  owner(transfer: number): number {
    return this.rows[transfer * 4 + 3]!;
  }
}

/** The strings that could name a symbol or a file. */
export class Mentions extends Table {
  readonly #names: readonly string[];

  constructor(rows: Int32Array, names: readonly string[]) {
    super(rows, 3);
    this.#names = names;
  }

  text(mention: number): string {
    return this.#names[this.rows[mention * 3]!]!;
  }

  owner(mention: number): number {
    return this.rows[mention * 3 + 1]!;
  }

  offset(mention: number): number {
    return this.rows[mention * 3 + 2]!;
  }
}

/** The words of all other strings. */
export class ProseWords extends Table {
  constructor(rows: Int32Array) {
    super(rows, 2);
  }

  /** By `hashWord`. */
  hash(word: number): number {
    return this.rows[word * 2]!;
  }

  owner(word: number): number {
    return this.rows[word * 2 + 1]!;
  }
}
