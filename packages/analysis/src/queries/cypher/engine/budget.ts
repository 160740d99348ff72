// Stops a query that takes too long or holds too much.
import { ReforgeError } from '@reforge/host/internal';

export const NARROWING =
  'start from a named node, bound each * (as in *1..4), and use DISTINCT, shortestPath or LIMIT without ORDER BY';

const MAX_VALUES = 3_000_000;
const STEPS_PER_CHECK = 64;
const CHARACTERS_PER_VALUE = 64;

export class Budget {
  readonly #milliseconds: number;
  readonly #deadline: number;
  #steps = 0;
  #values = 0;

  constructor(milliseconds: number) {
    this.#milliseconds = milliseconds;
    this.#deadline = performance.now() + milliseconds;
  }

  step(): void {
    if (++this.#steps % STEPS_PER_CHECK === 0 && performance.now() > this.#deadline)
      throw new ReforgeError('TIME_LIMIT', `the query was stopped after ${this.#milliseconds / 1000} s`, NARROWING);
  }

  /** Counts values that are kept, or made in bulk. */
  hold(values: number): void {
    this.#values += values;
    if (this.#values > MAX_VALUES)
      throw new ReforgeError('TOO_LARGE', `the query was stopped at ${MAX_VALUES} values`, NARROWING);
  }

  /** Counts a text by its length, so that short ones are free. */
  holdText(length: number): void {
    this.hold(Math.floor(length / CHARACTERS_PER_VALUE));
  }
}
