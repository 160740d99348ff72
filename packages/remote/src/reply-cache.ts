// Keeps GitHub's replies in the cache folder, for each token apart.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, cacheFolder, hashContent, writeFileAtomic } from '@reforge/host/internal';
import type { Settings } from './settings.ts';

export interface Kept {
  body: Buffer;
  etag?: string | undefined;
  /** The URL of the next page. */
  next?: string | undefined;
}

const MAX_ENTRY_BYTES = 16 * 2 ** 20;
const MAX_AGE_MS = 7 * 86_400_000;

/** One reply's place. A cache that cannot be read or written is only slower. */
export class CacheSlot {
  readonly #file: string;
  readonly #ttlMs: number;

  /** The token counts towards the file's name, from which it cannot be recovered. */
  constructor({ token, ttlMs }: Settings, ...key: string[]) {
    this.#file = path.join(cacheFolder(), 'github', hashContent(JSON.stringify([token, ...key])));
    this.#ttlMs = ttlMs;
  }

  /** A reply that is no longer fresh still has its ETag. */
  read(): (Kept & { isFresh: boolean }) | undefined {
    return attempt(() => {
      const bytes = fs.readFileSync(this.#file);
      const end = bytes.indexOf('\n');
      const { time, hash, etag, next } = JSON.parse(bytes.toString('utf8', 0, end));
      const body = bytes.subarray(end + 1);
      const age = Date.now() - time;
      return hash === hashContent(body) ? { body, etag, next, isFresh: age >= 0 && age < this.#ttlMs } : undefined;
    });
  }

  write({ body, etag, next }: Kept): void {
    if (body.length > MAX_ENTRY_BYTES) return;
    const head = JSON.stringify({ time: Date.now(), hash: hashContent(body), etag, next });
    const folder = path.dirname(this.#file);
    attempt(() => {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileAtomic(this.#file, Buffer.concat([Buffer.from(`${head}\n`), body]), { mode: 0o600, durable: false });
      if (!swept.has(folder)) sweep(folder);
    });
  }
}

const swept = new Set<string>();

function sweep(folder: string): void {
  swept.add(folder);
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (Date.now() - fs.statSync(file).mtimeMs > MAX_AGE_MS) fs.rmSync(file, { force: true });
  }
}
