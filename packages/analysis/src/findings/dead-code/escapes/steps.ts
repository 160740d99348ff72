// The work list of a search in which each step is taken once, with the widest access that it was given.
import type { Access } from './access.ts';

/** For each step of one kind, the widest access that it was given. */
export type Widest<Key> = Map<Key, Access>;

export class Steps {
  /** One for each `Access`. A step adds none that is wider than itself. */
  readonly #queues: (() => void)[][] = [[], [], [], []];
  readonly #taken = [0, 0, 0, 0];

  /** Does nothing if the step has been added with that access or a wider one. */
  add<Key>(widest: Widest<Key>, key: Key, access: Access, step: () => void): void {
    if (access <= (widest.get(key) ?? 0)) return;
    widest.set(key, access);
    this.#queues[access]!.push(() => widest.get(key) === access && step());
  }

  /** Takes those of at least that access, the widest first, until `isDone`. A later call goes on from there. */
  take(least: Access, isDone: () => boolean): void {
    for (let access = this.#queues.length - 1; access >= least; access--) {
      const queue = this.#queues[access]!;
      while (this.#taken[access]! < queue.length && !isDone()) queue[this.#taken[access]!++]!();
    }
  }
}
