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
import { BINARY } from '../base/read-file.ts';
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

export const UNREAD: SourceState = { key: undefined, parsed: undefined, failure: undefined };

export interface LoaderOptions {
  /** Parse everything again, and replace what the cache has. */
  rebuild?: boolean | undefined;
  /** How many threads parse; by default, as many as the work is worth. */
  workers?: number | undefined;
}

interface Source {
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
  #pending: Source[] = [];
  #pendingBytes = 0;

  constructor(options: LoaderOptions) {
    this.#options = options;
  }

  /** Fills the source's `state` now, or in `parsePending`. */
  load(source: Source, known?: SourceState): void {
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
}

/** Each file is read again when its turn comes, so that the texts are never all in memory. It may have changed since. */
function* jobsOf(pending: readonly Source[]): Generator<ParseJob & Pick<Source, 'state' | 'isPrivate'>> {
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
