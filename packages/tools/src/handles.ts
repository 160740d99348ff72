// Keeps what a handle stands for: the parts cut from a result, or a call that runs in the background.
import fs from 'node:fs';
import path from 'node:path';
import type { Cut } from '@reforge/compress/internal';
import { attempt, hashContent, type Progress, ReforgeError, writeFileAtomic } from '@reforge/host/internal';

export interface Remainder {
  /** Whose savings shrink as it is read. */
  tool: string;
  /** Absent if the call needed no repository. */
  root?: string | undefined;
  cuts: Cut[];
  /** The number of its texts' first line, if they are a part of a file. */
  firstLine?: number | undefined;
}

export interface BackgroundCall {
  root: string;
  progress?: Progress;
  isRunning: boolean;
  /** Of its result, once it has one. */
  byteLength: number;
  /** The call's result, within a budget. Waits for it, and throws what the call threw. */
  outcome(maxTokens: number): Promise<object>;
}

const MAX_HANDLES = 100;
const MAX_BYTES = 64 * 1024 * 1024;

/** The same content has the same handle, so a repeated call gives the same reply and takes no more room. */
export function handleFor(content: unknown): string {
  return hashContent(JSON.stringify(content)).slice(0, 12);
}

export class Handles {
  /** Least recently used first. A remainder is held as JSON in UTF-8, so that its size is known exactly. */
  readonly #held = new Map<string, Buffer | BackgroundCall>();
  readonly #folder: string | undefined;
  readonly #maxBytes: number;

  /** With a `folder`, remainders outlive the process. */
  constructor(folder?: string, maxBytes = MAX_BYTES) {
    this.#folder = folder;
    this.#maxBytes = maxBytes;
  }

  keepRemainder(handle: string, remainder: Remainder): void {
    const json = JSON.stringify(remainder);
    this.#keep(handle, Buffer.from(json));
    if (this.#folder) save(this.#folder, handle, json);
  }

  /** Call it again when the call has ended, and its size is known. */
  keepCall(handle: string, call: BackgroundCall): void {
    this.#keep(handle, call);
  }

  find(handle: string): Remainder | BackgroundCall {
    const held = this.#held.get(handle);
    if (held) this.#keep(handle, held);
    const found = Buffer.isBuffer(held) ? (JSON.parse(held.toString()) as Remainder) : held;
    const known = found ?? (this.#folder && load(this.#folder, handle));
    if (known) return known;
    throw new ReforgeError('HANDLE_EXPIRED', `handle ${handle} has expired or never existed`, 'repeat the first call');
  }

  /** The newest always stays, and so does a call that is still running. */
  #keep(handle: string, newest: Buffer | BackgroundCall): void {
    this.#held.delete(handle);
    this.#held.set(handle, newest);
    let total = [...this.#held.values()].reduce((sum, { byteLength }) => sum + byteLength, 0);
    // A result can be asked for again and the outcome of a write cannot, so remainders go first.
    const entries = [...this.#held].filter(([old, held]) => old !== handle && !('isRunning' in held && held.isRunning));
    entries.sort(([, a], [, b]) => Number('isRunning' in a) - Number('isRunning' in b));
    let remainders = [...this.#held.values()].filter((held) => Buffer.isBuffer(held)).length;
    for (const [old, held] of entries) {
      const isCrowded = Buffer.isBuffer(held) ? remainders > MAX_HANDLES : this.#held.size - remainders > MAX_HANDLES;
      if (!isCrowded && total <= this.#maxBytes) continue;
      this.#held.delete(old);
      total -= held.byteLength;
      remainders -= Number(Buffer.isBuffer(held));
    }
  }
}

function save(folder: string, handle: string, json: string): void {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileAtomic(path.join(folder, handle), json, { durable: false });
    const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
    const newestFirst = files.map((file) => ({ file, stats: fs.statSync(file) }));
    newestFirst.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
    let total = 0;
    newestFirst.forEach(({ file, stats }, rank) => {
      total += stats.size;
      if (rank >= MAX_HANDLES || (rank > 0 && total > MAX_BYTES)) fs.rmSync(file, { force: true });
    });
  } catch {
    // The reply is good without its remainder; `find` will say that the handle has expired.
  }
}

function load(folder: string, handle: string): Remainder | undefined {
  if (!/^[0-9a-f]+$/.test(handle)) return undefined;
  return attempt(() => JSON.parse(fs.readFileSync(path.join(folder, handle), 'utf8')));
}
