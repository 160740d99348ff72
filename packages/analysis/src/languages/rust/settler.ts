// Remembers what imports resolve to, though they may depend on each other in circles.
import { Descent } from '../../graph/resolve/descent.ts';
import type { Value } from '../../graph/resolve/values.ts';

export class Settler {
  readonly #settled = new Map<number, Value | undefined>();
  /** Under way, or failed while another was, which may be why. Each gets a new try in the next search. */
  readonly #pending = new Set<number>();
  readonly #descent: Descent<number, undefined, Value | undefined>;

  constructor(resolve: (key: number) => Value | undefined) {
    this.#descent = new Descent({
      compute: (key) => {
        this.#pending.add(key);
        const value = resolve(key);
        if (value) this.#settled.set(key, value);
        return value;
      },
      unwind: () => this.#pending.clear(),
      circular: undefined,
    });
  }

  /** While an import is under way, what is looked up lacks whatever that import brings. */
  get isIdle(): boolean {
    return this.#descent.isIdle;
  }

  settle(key: number): Value | undefined {
    if (this.#settled.has(key)) return this.#settled.get(key);
    if (this.#pending.has(key)) return undefined;
    const value = this.#descent.ask(key, undefined);
    if (!this.isIdle) return value;
    this.#settled.set(key, value);
    this.#pending.clear();
    return value;
  }
}
