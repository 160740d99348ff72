// The indexes that are kept in memory between calls.
import type { Layout } from '../base/members.ts';
import { RepositoryIndex } from './repository-index.ts';

const IDLE_MS = 10 * 60_000;
const MAX_OPEN = 8;

/** An index that is idle for long, or is one too many, is dropped. The next call rebuilds it from the cache on disk. */
export class Workspace {
  /** By layout; least recently used first. */
  readonly #indexes = new Map<string, { index: RepositoryIndex; expiry: NodeJS.Timeout }>();

  open(layout: Layout): RepositoryIndex {
    const key = JSON.stringify(layout);
    const index = this.#indexes.get(key)?.index ?? new RepositoryIndex(layout);
    this.#drop(key);
    this.#indexes.set(key, { index, expiry: setTimeout(() => this.#drop(key), IDLE_MS).unref() });
    if (this.#indexes.size > MAX_OPEN) this.#drop(this.#indexes.keys().next().value!);
    return index;
  }

  find(layout: Layout): RepositoryIndex | undefined {
    return this.#indexes.get(JSON.stringify(layout))?.index;
  }

  close(): void {
    for (const key of this.#indexes.keys()) this.#drop(key);
  }

  #drop(key: string): void {
    clearTimeout(this.#indexes.get(key)?.expiry);
    this.#indexes.delete(key);
  }
}
