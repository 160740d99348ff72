// Random choices that are the same on every run with the same seed.
import { createHash } from 'node:crypto';

export class Dice {
  readonly #seed: string;
  #rolls = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.#roll() % items.length];
  }

  /** True with this probability. */
  chance(probability: number): boolean {
    return this.#roll() < probability * 2 ** 32;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + (this.#roll() % (high - low + 1));
  }

  shuffle<T>(items: readonly T[]): T[] {
    const ranked = items.map((item) => ({ item, rank: this.#roll() }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }

  #roll(): number {
    return createHash('sha256')
      .update(`${this.#seed} ${this.#rolls++}`)
      .digest()
      .readUInt32BE();
  }
}
