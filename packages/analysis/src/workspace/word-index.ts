// Finds the files that have some words, without asking each file about each word.
import { includesSorted, sum } from '../base/collections.ts';

export interface FileWords {
  path: string;
  /** Their hashes, sorted. */
  words: Int32Array;
}

/** The files of bucket `n` are `files[starts[n]]` up to `files[starts[n + 1]]`, in order. */
interface Buckets {
  starts: Int32Array;
  files: Int32Array;
}

export class WordIndex {
  readonly #files: readonly FileWords[];
  readonly #wordCount: number;
  readonly #answers = new Map<string, readonly string[]>();
  #buckets: Buckets | undefined;

  constructor(files: readonly FileWords[]) {
    this.#files = files;
    this.#wordCount = sum(files.map(({ words }) => words.length));
  }

  /** In the order given. */
  filesWithAll(hashes: readonly number[]): readonly string[] {
    const key = hashes.join();
    if (!this.#answers.has(key)) {
      const found = this.#candidates(hashes).filter(({ words }) => hashes.every((it) => includesSorted(words, it)));
      this.#answers.set(
        key,
        found.map(({ path }) => path),
      );
    }
    return this.#answers.get(key)!;
  }

  #candidates(hashes: readonly number[]): readonly FileWords[] {
    // The buckets are built once asking every file has cost as much as they will, so a few questions stay cheap.
    if (this.#answers.size * this.#files.length <= this.#wordCount) return this.#files;
    this.#buckets ??= fillBuckets(this.#files, this.#wordCount + 1);
    const { starts, files } = this.#buckets;
    const lists = hashes.map((hash) => {
      const bucket = bucketOf(hash, starts.length - 1);
      return files.subarray(starts[bucket], starts[bucket + 1]);
    });
    const shortest = lists.reduce((a, b) => (b.length < a.length ? b : a));
    return [...new Set(shortest)].map((at) => this.#files[at]!);
  }
}

/** A counting sort, which needs two numbers for each word where a map would need an array. */
function fillBuckets(all: readonly FileWords[], count: number): Buckets {
  const starts = new Int32Array(count + 1);
  for (const { words } of all) for (const hash of words) starts[bucketOf(hash, count)]!++;
  for (let bucket = 1; bucket <= count; bucket++) starts[bucket]! += starts[bucket - 1]!;
  const files = new Int32Array(starts[count]!);
  for (let at = all.length - 1; at >= 0; at--)
    for (const hash of all[at]!.words) files[--starts[bucketOf(hash, count)]!] = at;
  return { starts, files };
}

function bucketOf(hash: number, count: number): number {
  return (hash >>> 0) % count;
}
