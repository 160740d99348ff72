// Encoded facts on disk, one file for each content. It holds no path and no stamp, so any checkout can share it.
// Entries appear by rename and carry a checksum: two processes need no lock, and a damaged entry is just a miss.
// A cache that is full, read-only or gone only makes the next run slower, so a write may fail unreported.
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { attempt, cacheFolder, hashContent } from '@reforge/host/internal';
import { type Dialect, extractorVersion } from '@reforge/parser/internal';

const DEFAULT_LIMIT_MB = 1024;
/** Each shard has an equal part of the limit, so that keeping to it never means listing the whole cache. */
const SHARD_COUNT = 16;
const CHECKSUM_BYTES = 4;
/** An entry that is read is marked as used, but not more often than this. */
const TOUCH_MS = 60 * 60_000;

let version: string | undefined;
/** By folder: what this process has written there since it last listed it. */
const untrimmedBytes = new Map<string, number>();
/** A shard may pass its limit by this share before it is listed again, so that small edits do not each pay for that. */
const TRIM_SLACK = 0.02;

export class FactCache {
  readonly #folder = path.join(cacheFolder(), 'facts');
  readonly #shardLimit =
    (Number(process.env.REFORGE_CACHE_MB || Number.NaN) >= 0
      ? Number(process.env.REFORGE_CACHE_MB)
      : DEFAULT_LIMIT_MB) *
    (2 ** 20 / SHARD_COUNT);
  readonly #written = new Set<string>();

  /** Everything that facts depend on. */
  static keyOf(dialect: Dialect, content: Uint8Array | string): string {
    version ??= extractorVersion();
    return `${hashContent(content).slice(0, 32)}-${dialect}-${version}`;
  }

  get(key: string): Uint8Array | undefined {
    let descriptor: number | undefined;
    try {
      descriptor = fs.openSync(this.#pathOf(key), 'r');
      const { size, mtimeMs } = fs.fstatSync(descriptor);
      const entry = Buffer.allocUnsafeSlow(size);
      fs.readSync(descriptor, entry);
      const encoded = entry.subarray(CHECKSUM_BYTES);
      if (entry.readUInt32LE() !== checksum(key, encoded)) return undefined;
      if (Date.now() - mtimeMs > TOUCH_MS) attempt(() => fs.utimesSync(this.#pathOf(key), new Date(), new Date()));
      return encoded;
    } catch {
      return undefined;
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  }

  put(key: string, encoded: Uint8Array): void {
    if (encoded.length > this.#shardLimit) return;
    const file = this.#pathOf(key);
    const temporary = `${file}.${process.pid}.tmp`;
    const entry = Buffer.allocUnsafe(CHECKSUM_BYTES + encoded.length);
    entry.writeUInt32LE(checksum(key, encoded));
    entry.set(encoded, CHECKSUM_BYTES);
    attempt(() => {
      if (!this.#written.has(path.dirname(file))) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      this.#written.add(path.dirname(file));
      // What earlier processes left untrimmed is unknown. A random guess has a shard listed as often as if it were known.
      const untrimmed = untrimmedBytes.get(path.dirname(file)) ?? Math.random() * this.#shardLimit * TRIM_SLACK;
      untrimmedBytes.set(path.dirname(file), untrimmed + entry.length);
      fs.writeFileSync(temporary, entry);
      fs.renameSync(temporary, file);
    });
  }

  /** Drops the entries that were used longest ago, from each shard that has outgrown its limit. */
  trim(): void {
    for (const shard of this.#written) {
      if (untrimmedBytes.get(shard)! <= this.#shardLimit * TRIM_SLACK) continue;
      attempt(() => this.#trimShard(shard));
      untrimmedBytes.set(shard, 0);
    }
    this.#written.clear();
  }

  #trimShard(shard: string): void {
    const entries = fs.readdirSync(shard).flatMap((name) => {
      const stats = fs.statSync(`${shard}/${name}`, { throwIfNoEntry: false });
      return stats ? { name, size: stats.size, used: stats.mtimeMs } : [];
    });
    let kept = 0;
    for (const { name, size } of entries.sort((a, b) => b.used - a.used)) {
      kept += size;
      if (kept > this.#shardLimit) fs.rmSync(`${shard}/${name}`, { force: true });
    }
  }

  #pathOf(key: string): string {
    return `${this.#folder}/${key[0]}/${key}`;
  }
}

function checksum(key: string, encoded: Uint8Array): number {
  return crc32(encoded, crc32(key));
}
