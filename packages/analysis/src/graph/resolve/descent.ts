// Runs a recursion of any depth on a call stack of bounded depth.
import { memoize } from '../../base/collections.ts';

const MAX_DEPTH = 160;

export interface Recursion<A, B, V> {
  /** It may be given up half-way and run again, so it must leave nothing unfinished that `unwind` does not clear. */
  compute(a: A, b: B): V;
  /** Forgets the computations that were under way. */
  unwind(): void;
  /** The answer to a question that depends on itself. */
  circular: V;
}

/**
 * When the stack is full, all that is under way is given up, and the question at half its depth is answered first.
 * Taking the one at half the depth, not the deepest, leaves room for its siblings.
 */
export class Descent<A, B, V> {
  readonly #recursion: Recursion<A, B, V>;
  #depth = 0;
  #halfway: [A, B] | undefined;
  /** The answers that were worked out first, and `circular` for the questions that wait for them. */
  #answers: ((a: A) => Map<B, V>) | undefined;

  constructor(recursion: Recursion<A, B, V>) {
    this.#recursion = recursion;
  }

  get isIdle(): boolean {
    return this.#depth === 0;
  }

  /** `weight` is for a caller that has used more of the stack than usual since the last question: at most 64. */
  ask(a: A, b: B, weight = 1): V {
    const depth = this.#depth;
    if (depth === 0) return this.#drive(a, b);
    if (this.#answers?.(a).has(b)) return this.#answers(a).get(b) as V;
    if (depth >= MAX_DEPTH) throw this;
    this.#depth += weight;
    if (depth < MAX_DEPTH / 2 && this.#depth >= MAX_DEPTH / 2) this.#halfway = [a, b];
    const value = this.#recursion.compute(a, b);
    this.#depth = depth;
    return value;
  }

  #drive(a: A, b: B): V {
    let waiting: [A, B][] | undefined;
    try {
      for (;;) {
        this.#depth = 1;
        try {
          const value = this.#recursion.compute(a, b);
          if (!waiting?.length) return value;
          this.#answers!(a).set(b, value);
          [a, b] = waiting.pop()!;
        } catch (thrown) {
          this.#recursion.unwind();
          if (thrown !== this) throw thrown;
          this.#answers ??= memoize(() => new Map());
          this.#answers(a).set(b, this.#recursion.circular);
          waiting ??= [];
          waiting.push([a, b]);
          [a, b] = this.#halfway!;
        }
      }
    } finally {
      this.#depth = 0;
      this.#answers = undefined;
    }
  }
}
