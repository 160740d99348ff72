// How well each definition fits a query's words, by its name, its type's name, its doc and its path.
import type { FileFacts } from '@reforge/parser/internal';
import { derived, memoize, sum } from '../../base/collections.ts';
import { stemsIn, termsOf, wordsIn } from '../../base/words.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

/** What a term is worth, by where it is found. */
const WORTH = { nameWord: 1, namePrefix: 0.7, parent: 0.7, abbreviation: 0.5, inName: 0.45, doc: 0.4, path: 0.35 };
/** A definition is dropped if it covers less than this share of what the best one does. */
const MIN_COVERAGE = 0.45;
const MIN_PART = 3;
const MAX_DOC = 300;

/** For each definition that fits, a score: about 1 if its name has just the query's words, and more if it is the query. */
export function relevanceByWords(graph: Graph, files: readonly SourceFile[], query: string): Map<SymbolId, number> {
  const terms = termsOf(query);
  // A name such as `$` has no words.
  if (terms.length === 0) {
    const named = graph.program.byName.get(query.trim()) ?? [];
    return new Map(named.filter((it) => files.includes(graph.program.fileOf(it))).map((it) => [it, 1]));
  }
  const probes = terms.map((term) => probeFor(term, terms.length === 1));
  const hint = new RegExp(probes.flatMap(({ term, shorts }) => [term, ...shorts]).join('|'));
  const found = files.flatMap((file) => candidatesIn(graph, file, probes, hint));
  const total = sum(files.map(({ facts }) => facts.definitions.length));
  // A rare word says more. One that is nowhere says nothing about which candidate is best.
  const rarities = terms.map((_, at) => {
    const count = found.filter(({ worths }) => worths[at]! > 0).length;
    return Math.log(2 + total / (count || total));
  });
  const parentWords = memoize((holder: SymbolId) => pad(stemsIn(qualifiedName(graph, holder))));
  const rarityOfAll = sum(rarities);
  const covered = found.map(({ symbol, file, name, worths }) => {
    const parent = terms.length > 1 ? parentWords(graph.evaluator.holderOf(symbol)) : '';
    const around = (term: string) =>
      parent.includes(` ${term} `) ? WORTH.parent : pathWords(file).includes(` ${term} `) ? WORTH.path : 0;
    const coverage = sum(terms.map((term, at) => Math.max(worths[at]!, around(term)) * rarities[at]!)) / rarityOfAll;
    const stems = name.trim().split(' ');
    const focus = stems.filter((stem) => terms.some((term) => stem.startsWith(term))).length / stems.length;
    return { symbol, coverage, focus };
  });
  const best = covered.reduce((most, { coverage }) => Math.max(most, coverage), 0);
  const bonusOf = exactness(graph, query);
  return new Map(
    covered
      .filter(({ coverage }) => coverage >= MIN_COVERAGE * best)
      .map(({ symbol, coverage, focus }) => [symbol, coverage ** 2 * (0.6 + 0.4 * focus) * bonusOf(symbol)]),
  );
}

const pathWords = derived(({ path }: SourceFile) => pad(stemsIn(path)));

/** Whoever types a whole name means that symbol, however little it is used. */
function exactness(graph: Graph, query: string): (symbol: SymbolId) => number {
  const written = query.trim().replaceAll('::', '.');
  const letters = wordsIn(written).join('');
  const isPhrase = /\s/.test(written);
  return (symbol) => {
    const name = written.includes('.') ? qualifiedName(graph, symbol) : graph.program.definition(symbol).name;
    if (name === written || name.endsWith(`.${written}`)) return letters === written ? 2.5 : 8;
    return name.toLowerCase().replace(/[_$#.-]/g, '') !== letters ? 1 : isPhrase ? 1.5 : 2;
  };
}

/** The ways in which a term may stand among padded words. */
interface Probe {
  term: string;
  word: string;
  prefix: string;
  /** `req` may stand for "request", and `config` for "configuration". */
  shorts: string[];
}

function probeFor(term: string, isAlone: boolean): Probe {
  const shorts: string[] = [];
  for (let length = MIN_PART; length < term.length && !isAlone; length++) shorts.push(` ${term.slice(0, length)} `);
  return { term, word: ` ${term} `, prefix: ` ${term}`, shorts };
}

/** `hint` matches wherever any probe does, and spares most files and definitions a closer look. */
function candidatesIn(graph: Graph, file: SourceFile, probes: readonly Probe[], hint: RegExp) {
  const { entries, vocabulary } = wordTable(graph, file);
  const candidates: { symbol: SymbolId; file: SourceFile; name: string; worths: number[] }[] = [];
  if (!hint.test(vocabulary)) return candidates;
  entries.forEach((entry, index) => {
    if (!hint.test(entry.all)) return;
    const worths = probes.map((probe) => worthOf(probe, entry));
    if (worths.some(Boolean)) candidates.push({ symbol: file.firstSymbol + index, file, name: entry.name, worths });
  });
  return candidates;
}

function worthOf({ term, word, prefix, shorts }: Probe, { name, joined, all }: Entry): number {
  if (name.includes(word) || joined === term) return WORTH.nameWord;
  if (name.includes(prefix)) return WORTH.namePrefix;
  if (shorts.some((short) => name.includes(short))) return WORTH.abbreviation;
  if (term.length > MIN_PART && joined.includes(term)) return WORTH.inName;
  return all.includes(word) ? WORTH.doc : 0;
}

/** A definition's stems: of its name, of its name as one word, and of those with the start of its doc. */
interface Entry {
  name: string;
  joined: string;
  all: string;
}

const wordTables = new WeakMap<FileFacts, { entries: Entry[]; vocabulary: string }>();

function wordTable(graph: Graph, { facts, path }: SourceFile) {
  if (!wordTables.has(facts)) {
    const text = facts.definitions.some(({ docEnd }) => docEnd > 0) ? graph.texts.withoutSecrets(path) : '';
    const entries = facts.definitions.map(({ name, docStart, docEnd }) => {
      const stems = stemsIn(name);
      const joined = stemsIn(wordsIn(name).join('')).join('');
      const doc = stemsIn(text.slice(docStart, Math.min(docEnd, docStart + MAX_DOC)));
      return { name: pad(stems), joined, all: pad([...stems, joined, ...doc]) };
    });
    wordTables.set(facts, { entries, vocabulary: pad([...new Set(entries.flatMap(({ all }) => all.split(' ')))]) });
  }
  return wordTables.get(facts)!;
}

/** With a space on each side of every word, so that a word is found by looking for a substring. */
function pad(words: readonly string[]): string {
  return ` ${words.join(' ')} `;
}
