// Two states of a repository, and which file and symbol of the one is which of the other.
import { groupBy, memoize } from '../base/collections.ts';
import { baseName } from '../base/paths.ts';
import type { Graph } from './graph.ts';
import { type Entry, entriesOf, fullName, likestPairs, pairEntries, shareInCommon } from './pairing.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from './resolve/program.ts';
import type { View } from './view.ts';

/** What became of an old symbol, for whoever still looks for it. */
export interface Fate {
  /** Its old dotted name and file. */
  symbol: string;
  cause: string;
  reason: string;
  renamed_to?: string;
  moved_to?: string;
}

const MIN_FILE_LIKENESS = 0.6;

export class Comparison {
  readonly before: Graph;
  readonly after: Graph;
  readonly view: View;
  /** Paths that came, went or differ. */
  readonly changed: ReadonlySet<string>;
  /** The changed source files, as they are now. */
  readonly edited: readonly SourceFile[];
  /** The new path of each source file that moved. */
  readonly moves: ReadonlyMap<string, string>;
  /** The definitions of the changed files, then and now. */
  readonly olds: readonly Entry[];
  readonly news: readonly Entry[];
  readonly pairs: ReadonlyMap<Entry, Entry>;
  /** By name: old symbols that were removed, renamed or moved. */
  readonly departed: ReadonlyMap<string, readonly Entry[]>;
  /** Whether a file that says what the code depends on has changed. */
  readonly hasNewManifest: boolean;
  readonly #oldEntries: Map<SymbolId, Entry>;
  readonly #oldSelves: Map<SymbolId, SymbolId>;
  readonly #origins: Map<string, string>;
  readonly #departedAs = memoize((name: string) => new Set(this.departed.get(name)));

  constructor(before: View, after: View, changed: readonly string[]) {
    this.before = before.graph;
    this.after = after.graph;
    this.view = after;
    this.changed = new Set(changed);
    this.edited = changed.flatMap((path) => this.after.program.fileAt(path) ?? []);
    this.hasNewManifest = changed.some((it) => this.after.tree.wasConsulted(it) && !this.after.program.fileAt(it));
    const former = changed.flatMap((path) => this.before.program.fileAt(path) ?? []);
    this.moves = findMoves(
      former.filter(({ path }) => !this.after.tree.has(path)),
      this.edited.filter(({ path }) => !this.before.tree.has(path)),
    );
    this.#origins = new Map([...this.moves].map(([from, to]) => [to, from]));
    this.olds = former.flatMap((file) => entriesOf(this.before, file));
    this.news = this.edited.flatMap((file) => entriesOf(this.after, file));
    this.pairs = pairEntries(this.olds, this.news, ({ path }) => this.newPath(path));
    this.#oldEntries = new Map(this.olds.map((entry) => [entry.symbol, entry]));
    this.#oldSelves = new Map([...this.pairs].map(([old, current]) => [current.symbol, old.symbol]));
    const hasDeparted = (old: Entry) => {
      const current = this.pairs.get(old);
      return !old.isLocal && old.name !== '' && (current?.name !== old.name || current.file.path !== old.file.path);
    };
    this.departed = groupBy(this.olds.filter(hasDeparted), ({ name }) => name);
  }

  newPath(oldPath: string): string {
    return this.moves.get(oldPath) ?? oldPath;
  }

  /** Undefined for a new file. */
  oldFile({ path }: SourceFile): SourceFile | undefined {
    return this.before.program.fileAt(this.#origins.get(path) ?? path);
  }

  /** `NO_SYMBOL` for a new one. */
  oldSymbol(symbol: SymbolId): SymbolId {
    const file = this.after.program.fileOf(symbol);
    return this.changed.has(file.path)
      ? (this.#oldSelves.get(symbol) ?? NO_SYMBOL)
      : samePlace(symbol, file, this.before.program.fileAt(file.path));
  }

  /** `NO_SYMBOL` for one that was removed. */
  newSymbol(old: SymbolId): SymbolId {
    if (old === NO_SYMBOL) return NO_SYMBOL;
    const entry = this.#oldEntries.get(old);
    if (entry) return this.pairs.get(entry)?.symbol ?? NO_SYMBOL;
    const file = this.before.program.fileOf(old);
    return samePlace(old, file, this.after.program.fileAt(file.path));
  }

  /** Undefined if the symbol is still where it was, under its name. */
  fateOf(old: SymbolId): Fate | undefined {
    const entry = this.#oldEntries.get(old);
    if (!entry || !this.#departedAs(entry.name).has(entry)) return undefined;
    const current = this.pairs.get(entry);
    const fate = { symbol: fullName(entry), cause: entry.file.path };
    if (!current) return { ...fate, reason: `${fate.symbol} was removed from ${this.view.show(fate.cause)}` };
    if (current.name !== entry.name)
      return { ...fate, reason: `${fate.symbol} was renamed to ${current.name}`, renamed_to: current.name };
    const moved_to = this.view.show(current.file.path);
    return { ...fate, reason: `${fate.symbol} was moved to ${moved_to}`, moved_to };
  }
}

function samePlace(symbol: SymbolId, from: SourceFile, to: SourceFile | undefined): SymbolId {
  const isSame = to?.facts.definitions.length === from.facts.definitions.length;
  return isSame ? to.firstSymbol + symbol - from.firstSymbol : NO_SYMBOL;
}

/** A file has moved if a new one holds mostly the same names; less is enough if it kept its own. */
function findMoves(gone: readonly SourceFile[], added: readonly SourceFile[]): Map<string, string> {
  const namesOf = ({ facts }: SourceFile) => new Set([...facts.names, ...facts.imports.map(({ name }) => name)]);
  const offers = added.map((file) => ({ file, names: namesOf(file) }));
  const scored = gone.flatMap((old) => {
    const names = namesOf(old);
    return offers.flatMap(({ file, names: others }) => {
      const bonus = baseName(old.path) === baseName(file.path) ? 0.2 : 0;
      const mayBeAlike =
        file.family === old.family && Math.max(names.size, others.size) <= 4 * Math.min(names.size, others.size);
      const score = mayBeAlike ? shareInCommon(names, others) + bonus : 0;
      return score >= MIN_FILE_LIKENESS ? { old: old.path, current: file.path, score } : [];
    });
  });
  return new Map(likestPairs(scored));
}
