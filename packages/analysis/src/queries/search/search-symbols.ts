// Finds symbols by words or by a pattern, best first, and perhaps what lies around them.
import { compileRegex, ReforgeError, runWithTimeLimit } from '@reforge/host/internal';
import { DEFINITION_KINDS, DefinitionFlag, type DefinitionKind } from '@reforge/parser/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import { termsOf } from '../../base/words.ts';
import { type Selection, select } from '../../findings/selection.ts';
import { blindSpots, incompleteField } from '../../graph/blind-spots.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { importanceOf } from '../../graph/importance.ts';
import { type GraphNode, symbolNode } from '../../graph/nodes.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openSearchedViews } from '../../workspace/open.ts';
import { describeSymbol } from '../describe-symbol.ts';
import { checkCounts } from '../find-nodes.ts';
import { type Hop, hopOf, type SymbolRow, symbolRow } from '../node-rows.ts';
import { expandFrom } from './expand.ts';
import { REGEX_LIMIT } from './regex-limit.ts';
import { relevanceByWords } from './symbol-relevance.ts';

export interface SymbolSearchOptions extends AnalysisOptions {
  /** Words, or a name in any case convention. */
  query?: string | undefined;
  /** A regular expression for the name or for `Parent.name`. With `query`, it filters. */
  pattern?: string | undefined;
  kind?: string | undefined;
  /** A file, a folder or a glob. */
  path?: string | undefined;
  /** The name of one configured repository. Default: all. */
  repo?: string | undefined;
  /** Adds the symbols that use the best matches or are used by them. */
  expand?: 'none' | 'bfs' | 'dfs' | undefined;
  /** Of the expansion. Default: 1. */
  depth?: number | undefined;
  /** Of the matches, and again of the symbols around them. Default: 15. */
  limit?: number | undefined;
}

export interface FoundSymbol extends SymbolRow {
  signature: string;
  doc?: string;
  /** Only outside the repository that was asked about. */
  repo?: string;
  /** Only for a symbol that the expansion added: how far out it is, and the edge that led to it. */
  depth?: number;
  via?: Hop;
}

/** The symbols that match a query. */
export interface SymbolSearch {
  root: string;
  /** Of the matches, listed or not. */
  total: number;
  symbols: FoundSymbol[];
  incomplete?: BlindSpot[];
}

const KIND_WEIGHTS: Partial<Record<DefinitionKind, number>> = {
  field: 0.6,
  variable: 0.8,
  module: 0.7,
  constructor: 0.7,
};
const KIND_ALIASES = new Map<string, DefinitionKind>([
  ['struct', 'class'],
  ['trait', 'interface'],
  ['constant', 'variable'],
  ['property', 'field'],
]);
const LOCAL_WEIGHT = 0.6;
const MAX_SEEDS = 3;

export async function searchSymbols(root: string, options: SymbolSearchOptions): Promise<SymbolSearch> {
  const { query, pattern, path, expand = 'none', depth = 1, limit = 15 } = options;
  checkCounts({ depth, limit });
  if (!query?.trim() && !pattern && !options.kind)
    throw new ReforgeError('BAD_ARGUMENT', 'there is nothing to search for', 'give a query or a pattern');
  const kind = options.kind === undefined ? undefined : kindNamed(options.kind);
  const regex = pattern ? compileRegex(pattern) : undefined;
  const views = await openSearchedViews(root, options);
  const searches = views.flatMap((view) => {
    const { graph } = view;
    const holdsPath = path === undefined || views.length === 1 || view.includes(view.locate(path));
    if (!holdsPath) return [];
    const selection = select(view, { paths: path === undefined ? [] : [path] });
    const isOfKind = (symbol: SymbolId) => {
      const definition = graph.program.definition(symbol);
      return kind ? definition.kind === kind : definition.kind !== 'impl' && definition.name !== '';
    };
    const fitting = [...relevanceOf(graph, selection.files, query)].filter(([symbol]) => isOfKind(symbol));
    const matches = scoresOf(graph, regex ? matching(graph, fitting, regex) : fitting);
    return {
      matches: [...matches].map(([node, score]) => ({ view, node, score })),
      unread: unreadMatches(selection, query, regex),
    };
  });
  const ranked = searches.flatMap(({ matches }) => matches).sort((a, b) => b.score - a.score || a.node - b.node);
  const unread = searches.flatMap((it) => it.unread);
  const best = ranked.slice(0, limit);
  const around = views.flatMap((view) => {
    const nodesOf = (matches: typeof best) => matches.flatMap((it) => (it.view === view ? it.node : []));
    if (expand === 'none') return [];
    const reached = expandFrom(view.graph, nodesOf(best.slice(0, MAX_SEEDS)), nodesOf(best), { expand, depth, limit });
    return reached.map(({ node, depth, edge }) => ({ ...foundSymbol(view, node), depth, via: hopOf(view, edge) }));
  });
  return {
    root: views[0]!.root,
    total: ranked.length,
    symbols: [...best.map(({ view, node }) => foundSymbol(view, node)), ...around],
    ...incompleteField(views[0]!, unread),
  };
}

function kindNamed(written: string): DefinitionKind {
  const kinds = DEFINITION_KINDS.filter((kind) => kind !== 'impl');
  const name = written.toLowerCase();
  const kind = KIND_ALIASES.get(name) ?? kinds.find((it) => it === name);
  if (kind) return kind;
  throw new ReforgeError('BAD_ARGUMENT', `${written} is not a kind of symbol`, `choose from ${kinds.join(', ')}`);
}

function relevanceOf(graph: Graph, files: readonly SourceFile[], query = ''): Iterable<[SymbolId, number]> {
  if (query.trim()) return relevanceByWords(graph, files, query);
  return files.flatMap((file) => graph.program.symbolsIn(file).map((symbol): [SymbolId, number] => [symbol, 1]));
}

/** A name that the pattern matches whole comes before one that it matches in part. */
function matching(graph: Graph, scored: [SymbolId, number][], regex: RegExp): [SymbolId, number][] {
  // The name of a type would otherwise match all its members.
  const isQualified = regex.source.includes('\\.');
  const names = scored.map(([symbol]) => [
    graph.program.definition(symbol).name,
    ...(isQualified ? [qualifiedName(graph, symbol)] : []),
  ]);
  const fit = (name: string) => {
    const match = regex.exec(name);
    return match ? 1 + match[0].length / name.length : 0;
  };
  const fits = runWithTimeLimit(() => names.map((own) => Math.max(...own.map(fit))), REGEX_LIMIT);
  return scored.flatMap(([symbol, score], at) => (fits[at]! > 0 ? [[symbol, score * fits[at]!]] : []));
}

function scoresOf(graph: Graph, scored: [SymbolId, number][]): Map<GraphNode, number> {
  const scores = new Map<GraphNode, number>();
  for (const [symbol, relevance] of scored) {
    const { kind, flags } = graph.program.definition(symbol);
    const weight = (KIND_WEIGHTS[kind] ?? 1) * (flags & DefinitionFlag.Local ? LOCAL_WEIGHT : 1);
    const node = symbolNode(graph, symbol);
    scores.set(node, Math.max(relevance * weight * importanceOf(graph, symbol), scores.get(node) ?? 0));
  }
  return scores;
}

function foundSymbol(view: View, node: GraphNode): FoundSymbol {
  const { signature, doc } = describeSymbol(view.graph, node);
  const member = view.graph.tree.memberAt(view.graph.program.fileOf(node).path)!;
  const isOwn = member === view.graph.tree.memberAt(view.prefix);
  return { ...symbolRow(view, node), signature, ...(doc && { doc }), ...(!isOwn && { repo: member.name }) };
}

/** The files, unread or read in part, that may declare a match. An unresolved import hides no declaration. */
function unreadMatches({ view: { graph }, includes }: Selection, query = '', regex?: RegExp): BlindSpot[] {
  const terms = termsOf(query).map((term) => new RegExp(term, 'i'));
  const isPartly = ({ file, reason }: BlindSpot) => graph.program.fileAt(file) && reason.startsWith('read in part');
  const spots = [...graph.unread, ...blindSpots(graph).filter(isPartly)].filter(({ file }) => includes(file));
  const texts = spots.map(({ file }) => graph.texts.withoutSecrets(file));
  const couldMatch = (text: string) =>
    text === '' ||
    (terms.every((term) => term.test(text)) && (!regex || text.split(/[^\w$]+/).some((word) => regex.test(word))));
  const filter = () => spots.filter((_, at) => couldMatch(texts[at]!));
  return regex && spots.length > 0 ? runWithTimeLimit(filter, REGEX_LIMIT) : filter();
}
