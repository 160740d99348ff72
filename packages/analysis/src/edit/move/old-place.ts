// Finds the strings, configs, scripts and manifests that still name the place that code has left.
import { dialectOf } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { derived } from '../../base/collections.ts';
import { isSearchedForMentions } from '../../base/file-roles.ts';
import {
  baseName,
  folderOf,
  foldersAbove,
  isWithin,
  joinPath,
  relativeTo,
  withoutExtension,
} from '../../base/paths.ts';
import type { Draft } from '../draft.ts';
import { spanFrom } from '../text/spans.ts';
import type { Move } from './move.ts';

export const DOCUMENT = /\.(?:mdx?|markdown|rst|adoc)$/;
/** Documents that tell of the past: changelogs, release notes, decision records, posts, the manuals of old versions. */
export const RECORD =
  /(?:^|\/)(?:CHANGE|HISTORY|NEWS|RELEASE|UPGRAD|MIGRAT|what-?s-?new|(?:\.changes(?:et)?|\.?adrs?|[\w-]*decisions?(?:[-_]\w+)?|rfcs|blog|_posts|versioned_docs)\/)/i;
/** Files that no analysis reads, but in which a path does something. */
const PATH_LIST = /(?:^|\/)(?:CODEOWNERS|CMakeLists\.txt|\.\w+(?:ignore|attributes))$/;
/** What stands before a word of a comment, a link or a document's role. A `//tool:directive` is no comment. */
const PROSE = /^\s*(?:\/\/(?![a-z]+:[a-z])|\/\*|#(?!!))|:[a-z]+:`(?:[^`]*<)?[~.]?$|https?:$/;
const BUILT_PATH = /^(?:dist|build|lib|out)\/(?:(?:cjs|esm?|types)\/)?/;

interface OldPlaces {
  /** Where a text names the old place. One that has a reason is under review; the others are in prose. */
  places: { path: string; offset: number; reason?: string }[];
  /** The new dotted name of each module, class or function that had one. */
  names: Map<string, string>;
  /** The top-level names that their old file no longer offers. */
  symbols: Set<string>;
}

/** What a move has noted for the documents and comments, which follow it once its code is planned. */
export const oldPlacesOf = derived((_: Draft): OldPlaces => ({ places: [], names: new Map(), symbols: new Set() }));

/** The name by which imports know a file: that of its folder, for an index. */
export function moduleStem({ graph, from, extension }: Move, path: string): string {
  const stem = baseName(path).replace(extension, '');
  return (graph.supportOf(from.language).patterns.indexStem?.test(stem) && baseName(folderOf(path))) || stem;
}

/**
 * Reviews each match of `pattern` that was not rewritten and for which `reasonFor` has a reason. One in a comment or
 * a document is only noted. Every match holds `word`.
 */
export function reviewMatches(
  move: Move,
  word: string,
  pattern: RegExp,
  reasonFor: (match: string, path: string, offset: number) => string | undefined,
): void {
  const { tree, texts, program } = move.graph;
  const others = tree.paths.filter((it) => program.fileAt(it) || PATH_LIST.test(it) || DOCUMENT.test(it));
  const { places } = oldPlacesOf(move.draft);
  for (const path of new Set([...texts.filesWith(word), ...others])) {
    const text = RECORD.test(path) && !isSearchedForMentions(path) && !program.fileAt(path) ? '' : texts.read(path);
    if (!text.includes(word)) continue;
    for (const { 0: match, index } of text.matchAll(pattern)) {
      const reason = move.isRewritten(path, index) ? undefined : reasonFor(match, path, index);
      if (!reason) continue;
      const line = text.slice(text.lastIndexOf('\n', index) + 1, index);
      // A line of a crontab may begin with a star too.
      const isProse = (PROSE.test(line) || (/^\s*\*/.test(line) && dialectOf(path))) && !PATH_LIST.test(path);
      // A page of MDX runs its imports.
      const isRun = !isProse && (!DOCUMENT.test(path) || (path.endsWith('.mdx') && isSearchedForMentions(path)));
      places.push({ path, offset: index, ...(isRun && { reason }) });
      if (isRun) move.review(path, index, reason);
    }
  }
}

/** Rewrites the commands in which one of `programs`, a pattern, is certain to run the old path. */
export async function rewriteCommands(move: Move, programs: string): Promise<void> {
  const command = String.raw`\b(?:${programs})(?: +(?:--?[\w-]+(?:=\S+)?|watch|run))* +(?:\./)?`;
  const { from, to, graph } = move;
  const holders = foldersAbove(from.path).flatMap((folder) => (isWithin(folder, to) ? graph.tree.filesIn(folder) : []));
  for (const holder of holders.filter((it) => graph.patterns.runsInItsFolder.test(it))) {
    const [old, path] = [from.path, to].map((it) => relativeTo(folderOf(holder), it));
    if (!/^[\w./-]+$/.test(path!) || !graph.texts.read(holder).includes(old!)) continue;
    const file = await move.open(holder);
    for (const { index } of file.text.matchAll(new RegExp(`(?<=${command})${escapeRegExp(old!)}(?=[\\s"])`, 'g')))
      if (!/\bcd\s|--(?:prefix|cwd|filter)\b/.test(file.text.slice(file.lineStart(index), index)))
        file.replace(spanFrom(index, old!), path!);
  }
}

export function reviewOldPaths(move: Move): void {
  const { program } = move.graph;
  for (const old of [...move.paths.keys(), ...move.deleted].filter((it) => program.fileAt(it)?.facts.names.length)) {
    const stem = baseName(old).replace(move.extension, '');
    const pattern = new RegExp(
      `(?<![\\w@./-])(?:[\\w@.-]*/)*${escapeRegExp(stem)}(?:\\.[a-z]+)*(?![\\w/-]|": *["{])`,
      'g',
    );
    reviewMatches(move, stem, pattern, (match, path) => {
      const isImport = program.fileAt(path)?.facts.imports.some(({ specifier }) => specifier === match);
      return !isImport && namesFile(move, match, path, old)
        ? `${match} names the old place of ${move.show(old)}`
        : undefined;
    });
    const parts = `['"]${escapeRegExp(baseName(folderOf(old)))}['"]\\s*[,/]\\s*['"]${escapeRegExp(baseName(old))}['"]`;
    reviewMatches(move, stem, new RegExp(parts, 'g'), () => `this puts together the old path of ${move.show(old)}`);
  }
}

/** A path in a text starts at the text's folder or at one above, or ends the file's own. It may be of the built file. */
function namesFile(move: Move, written: string, holder: string, file: string): boolean {
  const { tree, patterns } = move.graph;
  const extension = move.extension.exec(written)?.[0];
  // Without an extension, a lone word is no path, and one that starts at a slash is a route.
  if (!extension && !/^[^/].*\//.test(written)) return false;
  const isCompiled = (path: string) => patterns.transpiled.test(path);
  if (extension && !file.endsWith(extension) && !(isCompiled(extension) && isCompiled(file))) return false;
  const [bare, stem] = [written.replace(move.extension, ''), file.replace(move.extension, '')];
  const exists = (it: string) => tree.filesIn(folderOf(it)).some((other) => withoutExtension(other) === it);
  const places = foldersAbove(holder).map((folder) => joinPath(folder, bare));
  const nearest = places.find((it) => it === stem || exists(it));
  if (nearest !== undefined) return nearest === stem;
  const tail = joinPath(bare.replace(/^(?:\.*\/)+/, '')).replace(BUILT_PATH, '');
  const ends = (path: string) => `/${path.replace(move.extension, '')}`.endsWith(`/${tail}`);
  // What is as true of the new path, or of another file, says nothing of the old place.
  const isTelling = tail.includes('/') || (extension && tree.named(baseName(file)).length === 1);
  return Boolean(isTelling) && ends(file) && !(ends(move.paths.get(file) ?? '') && !written.includes('/'));
}
