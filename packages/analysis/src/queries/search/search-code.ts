// Searches the text of a repository's files, and puts the lines that matter most first.
import { NOT_TEXT, ReforgeError, runWithTimeLimit } from '@reforge/host/internal';
import { type FileFacts, findLineStarts, lineAt, TOP_LEVEL } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { forEachPaced } from '../../base/pacer.ts';
import { select } from '../../findings/selection.ts';
import { incompleteField } from '../../graph/blind-spots.ts';
import { qualifiedName } from '../../graph/find-symbol.ts';
import type { Graph } from '../../graph/graph.ts';
import { importanceOf } from '../../graph/importance.ts';
import { fileNode } from '../../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { checkCounts } from '../find-nodes.ts';
import { isWrittenByTool } from '../read-chunk.ts';
import { type LineFinder, type LineMatch, literalFinder, regexFinder, wordsFinder } from './line-matches.ts';
import { REGEX_LIMIT } from './regex-limit.ts';

export interface CodeSearchOptions extends AnalysisOptions {
  query: string;
  /** Whether the query is a regular expression, in which case matters. */
  regex?: boolean | undefined;
  /** A file, a folder or a glob. */
  path?: string | undefined;
  /** Default: 20. */
  limit?: number | undefined;
}

export interface CodeMatch {
  file: string;
  line: number;
  /** The line, or of a long one the part around the match. */
  text: string;
  /** The declaration in which the line stands. */
  symbol?: string;
}

/** The lines that match a query. */
export interface CodeSearch {
  root: string;
  /** Of the lines and files that match, listed or not. */
  total: number;
  total_files: number;
  /** Set if no line has the query as it is written. */
  note?: string;
  matches: CodeMatch[];
  incomplete?: BlindSpot[];
}

interface Hit {
  path: string;
  line: number;
  text: string;
  match: LineMatch;
  owner: SymbolId;
  score: number;
}

const BATCH = 200;
const MAX_TEXT = 200;
const WEIGHT = {
  declares: 3,
  wholeWord: 1.5,
  asWritten: 1.5,
  comment: 0.6,
  imports: 0.3,
  unparsed: 0.35,
  topLevel: 0.7,
};
/** Each further line of one file counts for less, so that a short list shows several files. */
const REPEAT_DECAY = 0.1;

export async function searchCode(root: string, options: CodeSearchOptions): Promise<CodeSearch> {
  const { query, regex, path, limit = 20 } = options;
  checkCounts({ limit });
  if (!query) throw new ReforgeError('BAD_ARGUMENT', 'the query is empty', 'give the text to search for');
  const finder = regex ? regexFinder(query) : literalFinder(query);
  const view = (await openView(root, options)).withLinked();
  const { graph } = view;
  const { includes } = select(view, { paths: path === undefined ? [] : [path] });
  const named = path === undefined ? undefined : view.locate(path);
  const paths = graph.tree.paths.filter((it) => includes(it) && (it === named || !machineWritten(graph).has(it)));
  const exact = await search(graph, paths, finder, limit, options);
  const loose = exact.total === 0 && !regex ? wordsFinder(query) : undefined;
  const { hits, total, files } = loose ? await search(graph, paths, loose, limit, options) : exact;
  const unread = graph.unread.filter(
    ({ file, reason }) => includes(file) && (reason === NOT_TEXT || graph.texts.withoutSecrets(file) === ''),
  );
  return {
    root: view.root,
    total,
    total_files: files,
    ...(loose && total > 0 && { note: 'no line has the query as written; these have all its words' }),
    matches: hits.map(({ path, line, text, match, owner }) => {
      const symbol = qualifiedName(graph, owner);
      return { file: view.show(path), line, text: excerpt(text, match), ...(symbol && { symbol }) };
    }),
    ...incompleteField(view, unread),
  };
}

/** The lines of one text that have `query`, for a caller that has no graph. */
export function findLines(text: string, query: string): Pick<CodeMatch, 'line' | 'text'>[] {
  const lineStarts = findLineStarts(text.replace(/\r(?!\n)/g, '\n'));
  return literalFinder(query)(text).map((it) => ({ line: lineAt(lineStarts, it.start), text: excerpt(text, it) }));
}

const machineWritten = derived(({ tree }: Graph) => new Set(tree.paths.filter(isWrittenByTool)));

async function search(graph: Graph, paths: string[], find: LineFinder, limit: number, options: CodeSearchOptions) {
  const batches = Array.from({ length: Math.ceil(paths.length / BATCH) }, (_, at) =>
    paths.slice(at * BATCH, (at + 1) * BATCH),
  );
  const found = { hits: [] as Hit[], total: 0, files: 0 };
  let milliseconds = REGEX_LIMIT.milliseconds;
  await forEachPaced('searching', batches, options, (batch) => {
    const texts = batch.map((path) => graph.texts.withoutSecrets(path));
    const started = performance.now();
    const findAll = () => texts.map(find);
    const matches = options.regex ? runWithTimeLimit(findAll, { ...REGEX_LIMIT, milliseconds }) : findAll();
    milliseconds = Math.max(1, Math.round(milliseconds - (performance.now() - started)));
    matches.forEach((lines, at) => {
      if (lines.length === 0) return;
      found.total += lines.length;
      found.files++;
      for (const hit of hitsIn(graph, batch[at]!, texts[at]!, lines, options.query).slice(0, limit))
        found.hits.push(hit);
    });
    found.hits = found.hits.sort((a, b) => b.score - a.score).slice(0, limit);
  });
  return found;
}

/** Best first. */
function hitsIn(graph: Graph, path: string, text: string, matches: readonly LineMatch[], query: string): Hit[] {
  const file = graph.program.fileAt(path);
  const lineStarts = file?.facts.lineStarts ?? findLineStarts(text.replace(/\r(?!\n)/g, '\n'));
  const hits = matches.map((match) => {
    const { start, end, lineStart } = match;
    const line = lineAt(lineStarts, start);
    const index = file ? (ownersByLine(file.facts)[line] ?? TOP_LEVEL) : TOP_LEVEL;
    const owner = index === TOP_LEVEL ? NO_SYMBOL : file!.firstSymbol + index;
    const score =
      (file ? placeWeight(graph, file, owner, match) : WEIGHT.unparsed) *
      (/[\w$]/.test(text.charAt(start - 1) + text.charAt(end)) ? 1 : WEIGHT.wholeWord) *
      (text.startsWith(query, start) ? WEIGHT.asWritten : 1) *
      (/^\s*(?:\/[/*]|\*|#(?!\[))/.test(text.slice(lineStart, start)) ? WEIGHT.comment : 1);
    return { path, line, text, match, owner, score };
  });
  hits.sort((a, b) => b.score - a.score);
  for (const [at, hit] of hits.entries()) hit.score /= 1 + REPEAT_DECAY * at;
  return hits;
}

function placeWeight(graph: Graph, file: SourceFile, owner: SymbolId, { start, end }: LineMatch): number {
  if (owner === NO_SYMBOL) {
    const isImport = file.facts.imports.some((it) => it.start < end && start < it.end);
    return importanceOf(graph, fileNode(graph, file)) * (isImport ? WEIGHT.imports : WEIGHT.topLevel);
  }
  const { name, nameStart, kind } = graph.program.definition(owner);
  const shared = Math.min(end, nameStart + name.length) - Math.max(start, nameStart);
  const declared = shared > 0 ? (shared / name.length) * (kind === 'field' ? 0.5 : 1) : 0;
  return importanceOf(graph, owner) * (1 + (WEIGHT.declares - 1) * declared);
}

/** For each line, the innermost definition around it or its doc. Of those that begin on one line, the first. */
const ownersByLine = derived(({ lineStarts, definitions }: FileFacts) => {
  const owners = new Int32Array(lineStarts.length + 1).fill(TOP_LEVEL);
  const begun = new Set<number>();
  definitions.forEach(({ start, end, nameStart, docStart, docEnd }, index) => {
    const first = lineAt(lineStarts, docEnd > 0 ? Math.min(docStart, start) : start);
    owners.fill(index, begun.has(first) ? first + 1 : first, lineAt(lineStarts, Math.max(start, end - 1)) + 1);
    begun.add(lineAt(lineStarts, nameStart));
  });
  return owners;
});

function excerpt(text: string, { lineStart, lineEnd, start }: LineMatch): string {
  const line = text.slice(lineStart, lineEnd).trim();
  if (line.length <= MAX_TEXT) return line;
  const from = Math.max(lineStart, Math.min(start - MAX_TEXT / 4, lineEnd - MAX_TEXT));
  const part = text.slice(from, from + MAX_TEXT).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${from > lineStart ? '…' : ''}${part.trim()}${from + MAX_TEXT < lineEnd ? '…' : ''}`;
}
