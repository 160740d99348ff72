// Gets a source file's facts in the cheapest way there is: from memory, from the cache, or by parsing.
import { type CallControl, decodeText } from '@reforge/host/internal';
import {
  type Dialect,
  decodeFacts,
  Expressions,
  type FileFacts,
  type ParseJob,
  parseAll,
} from '@reforge/parser/internal';
import { BINARY, readBytes } from '../base/read-file.ts';
import { FactCache } from './fact-cache.ts';

export interface Parsed {
  facts: FileFacts;
  expressions: Expressions;
}

/** All three are undefined for a file that is not source. */
export interface SourceState {
  /** The cache key of the content that was read. */
  key: string | undefined;
  parsed: Parsed | undefined;
  /** Why there are no facts. */
  failure: string | undefined;
}

export interface LoaderOptions {
  /** Parse everything again, and replace what the cache has. */
  rebuild?: boolean | undefined;
  /** How many threads parse; by default, as many as the work is worth. */
  workers?: number | undefined;
}

interface Pending {
  dialect: Dialect;
  state: SourceState;
  /** Facts hold strings, so those of a file that may have secrets stay out of the cache. */
  isPrivate?: boolean;
  read(): Uint8Array | string | undefined;
}

/** Serves one refresh. */
export class FactLoader {
  readonly counts = { parsed: 0, cached: 0 };
  readonly #options: LoaderOptions;
  readonly #cache = new FactCache();
  #pending: Pending[] = [];
  #pendingBytes = 0;

  constructor(options: LoaderOptions) {
    this.#options = options;
  }

  /** Fills `state` now, or in `parsePending`. */
  load(file: string, dialect: Dialect, state: SourceState, known: SourceState | undefined): void {
    const read = () => {
      const bytes = readBytes(file);
      if ('reason' in bytes) state.failure = bytes.reason;
      return 'reason' in bytes ? undefined : bytes;
    };
    this.#find({ dialect, state, read }, known);
  }

  /** Like `load`, for content that is not on disk. */
  loadBytes(
    bytes: Uint8Array,
    dialect: Dialect,
    state: SourceState,
    known: SourceState | undefined,
    isPrivate: boolean,
  ): void {
    this.#find({ dialect, state, isPrivate, read: () => bytes }, known);
  }

  loadText({ dialect, text }: ParseJob): SourceState {
    const state = { key: undefined, parsed: undefined, failure: undefined };
    this.#find({ dialect, state, read: () => text }, undefined);
    return state;
  }

  async parsePending({ signal, onProgress }: CallControl): Promise<void> {
    const [pending, totalBytes] = [this.#pending, this.#pendingBytes];
    if (pending.length === 0) return;
    this.#pending = [];
    this.#pendingBytes = 0;
    let done = 0;
    const options = { totalBytes, signal, workers: this.#options.workers };
    await parseAll(
      jobsOf(pending),
      ({ state, isPrivate }, outcome) => {
        if ('failure' in outcome) {
          state.failure = outcome.failure;
        } else {
          if (!isPrivate) this.#cache.put(state.key!, outcome.encoded);
          state.parsed = parsedFrom(outcome.encoded);
        }
        this.counts.parsed++;
        onProgress?.({ phase: 'parsing', done: ++done, total: pending.length });
      },
      options,
    );
    this.#cache.trim();
  }

  #find(source: Pending, known: SourceState | undefined): void {
    const { dialect, state } = source;
    const content = source.read();
    if (content === undefined) return;
    state.key = FactCache.keyOf(dialect, content);
    if (known?.key === state.key) {
      state.parsed = known.parsed;
      state.failure = known.failure;
      return;
    }
    const encoded = this.#options.rebuild ? undefined : this.#cache.get(state.key);
    if (encoded) {
      state.parsed = parsedFrom(encoded);
      this.counts.cached++;
    } else {
      this.#pending.push(source);
      this.#pendingBytes += content.length;
    }
  }
}

/** Each file is read again when its turn comes, so that the texts are never all in memory. It may have changed since. */
function* jobsOf(pending: readonly Pending[]): Generator<ParseJob & Pick<Pending, 'state' | 'isPrivate'>> {
  for (const { dialect, state, read, isPrivate = false } of pending) {
    const content = read();
    if (content === undefined) continue;
    state.key = FactCache.keyOf(dialect, content);
    const text = typeof content === 'string' ? content : decodeText(content)?.text;
    if (text === undefined) state.failure = BINARY.reason;
    else yield { dialect, text, state, isPrivate };
  }
}

function parsedFrom(encoded: Uint8Array): Parsed {
  const facts = decodeFacts(encoded);
  return { facts, expressions: new Expressions(facts) };
}
