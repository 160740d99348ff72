// Matches the symbols of changed files with their old selves: by name, then across files, then by likeness.
import { DefinitionFlag, TOP_LEVEL, UNKNOWN } from '@reforge/parser/internal';
import { derived, groupBy } from '../base/collections.ts';
import type { Patterns } from '../base/patterns.ts';
import type { Graph } from './graph.ts';
import { isCallableKind, isTypeKind, type SourceFile, type SymbolId } from './resolve/program.ts';

/** A definition, named by its text alone, so that a broken reference elsewhere does not change who it is. */
export interface Entry {
  symbol: SymbolId;
  file: SourceFile;
  name: string;
  /** The dotted name of what holds it. */
  holder: string;
  depth: number;
  /** Namesakes of different sorts are different symbols. */
  sort: string;
  /** No code outside its body can name it. */
  isLocal: boolean;
  text(): string;
  patterns: Patterns;
}

/** Of the words of two definitions, the share that they must have in common. */
const LIKENESS = { renamed: 0.6, moved: 0.4 };
/** Past this many comparisons in one scope, a rename is not looked for. */
const MAX_COMPARISONS = 50_000;

export function entriesOf(graph: Graph, file: SourceFile): Entry[] {
  const entries: Entry[] = [];
  file.facts.definitions.forEach(({ name, kind, parent, flags, attachesTo, start, end }, index) => {
    const outer = parent === TOP_LEVEL ? undefined : entries[parent];
    const attached = attachesTo === UNKNOWN ? '' : file.expressions.path(attachesTo);
    const isBlock = kind === 'impl';
    entries.push({
      symbol: file.firstSymbol + index,
      file,
      name: isBlock ? '' : name,
      holder: [outer && fullName(outer), attached].filter(Boolean).join('.'),
      depth: (outer ? outer.depth + 1 : 0) + (attached ? 1 : 0),
      sort:
        isBlock || kind === 'constructor' ? kind : isCallableKind(kind) ? 'callable' : isTypeKind(kind) ? 'type' : kind,
      isLocal: (flags & DefinitionFlag.Local) !== 0 || (outer?.isLocal ?? false) || (name === '' && !isBlock),
      text: () => graph.texts.read(file.path).slice(start, end),
      patterns: graph.patterns,
    });
  });
  return entries;
}

export function fullName({ holder, name }: Pick<Entry, 'holder' | 'name'>): string {
  return holder && name ? `${holder}.${name}` : holder || name;
}

type Entries = readonly Entry[];

/** For each old entry that lives on, its new one. `newPath` tells where an old file is now. */
export function pairEntries(olds: Entries, news: Entries, newPath: (file: SourceFile) => string): Map<Entry, Entry> {
  const pairs = new Map<Entry, Entry>();
  const taken = new Set<Entry>();
  const renamedHolders = new Map<string, string>();
  const holderOf = (entry: Entry) => renamedHolders.get(entry.holder) ?? entry.holder;
  const newsByDepth = groupBy(news, ({ depth }) => depth);
  for (const [depth, level] of [...groupBy(olds, ({ depth }) => depth)].sort(([a], [b]) => a - b)) {
    const match = (keyOf: (entry: Entry, path: string, holder: string) => string, least: number) => {
      const free = (newsByDepth.get(depth) ?? []).filter((it) => !taken.has(it));
      const offers = groupBy(free, (it) => keyOf(it, it.file.path, it.holder));
      const wanting = level.filter((it) => !pairs.has(it));
      for (const [key, group] of groupBy(wanting, (it) => keyOf(it, newPath(it.file), holderOf(it)))) {
        for (const [old, current] of bestPairs(group, offers.get(key) ?? [], least)) {
          pairs.set(old, current);
          taken.add(current);
          if (old.name && fullName(old) !== fullName(current)) renamedHolders.set(fullName(old), fullName(current));
        }
      }
    };
    match((it, path, holder) => `${path}\0${holder}\0${it.name}\0${it.sort}`, 0);
    // A function that became a constant, or an interface that became an alias, is still the symbol of that name.
    match((it, path, holder) => `${path}\0${holder}\0${it.name}`, 0);
    match((it, _, holder) => `${it.file.family}\0${holder}\0${it.name}\0${it.sort}`, LIKENESS.moved);
    match((it, path, holder) => `${path}\0${holder}\0${it.sort}`, LIKENESS.renamed);
  }
  return pairs;
}

/** The likest first; among equals, in order. */
function bestPairs(olds: Entry[], news: Entry[], least: number): [Entry, Entry][] {
  if (least === 0 && olds.length === 1 && news.length === 1) return [[olds[0]!, news[0]!]];
  if (olds.length * news.length > MAX_COMPARISONS)
    return least > 0 ? [] : olds.slice(0, news.length).map((old, at) => [old, news[at]!]);
  const likeness = (a: Entry, b: Entry) => shareInCommon(wordsOf(a), wordsOf(b));
  const scored = olds.flatMap((old) => news.map((current) => ({ old, current, score: likeness(old, current) })));
  return likestPairs(scored.filter(({ score }) => score >= least));
}

/** Takes the best offer that is left, again and again, so that nothing is in two pairs. */
export function likestPairs<T>(offers: { old: T; current: T; score: number }[]): [T, T][] {
  const used = new Set<T>();
  return offers
    .sort((a, b) => b.score - a.score)
    .filter(({ old, current }) => !used.has(old) && !used.has(current) && used.add(old).add(current))
    .map(({ old, current }) => [old, current]);
}

export function shareInCommon(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let common = 0;
  for (const word of a) if (b.has(word)) common++;
  return a.size + b.size === 0 ? 1 : (2 * common) / (a.size + b.size);
}

const wordsOf = derived(({ text, name, patterns }: Entry) => {
  const words = [...new Set(text().match(/[\p{ID_Continue}$]+/gu))];
  return new Set(words.filter((it) => it !== name && !patterns.commonKeyword.test(it)));
});
