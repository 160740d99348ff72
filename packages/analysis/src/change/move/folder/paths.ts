// Paths in strings and configs that lead into a folder that moves, or out of it. Imports are checked by the graph.
import escapeRegExp from 'escape-string-regexp';
import { isSearchedForMentions } from '../../../base/file-roles.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import type { FolderPaths, Move } from '../../../edit/move/move.ts';
import { reviewMatches } from '../../../edit/move/old-place.ts';
import { contains } from '../../../edit/text/spans.ts';

/** What a line of code has if it puts a path together. */
const JOINS = /\b(?:[jJ]oin|resolve|Path|Dir|FS|static|embed)\b|_(?:folder|dir)\b|\/ ['"]|directory/;
const UPWARDS = /(?<![\w./])(?:\.\/)?(?:\.\.\/)+[\w@.-]*/g;

export function reviewFolderPaths(move: Move, folder: FolderPaths): void {
  const { program, texts } = move.graph;
  const name = baseName(folder.from);
  const holdsData = [...move.paths.keys()].some((it) => !program.fileAt(it));
  const pattern = new RegExp(`(?<![\\w@./~$>}-])(?:[\\w@.~$<>{}-]*/)*${escapeRegExp(name)}(?![\\w.-])/?`, 'g');
  reviewMatches(move, name, pattern, (match, holder, offset) => {
    const [text, source] = [texts.read(holder), program.fileAt(holder)];
    const line = text.slice(text.lastIndexOf('\n', offset) + 1, text.indexOf('\n', offset) + 1 || undefined);
    const isQuoted = /['"`]/.test(text[offset - 1] ?? '');
    const isKey = /^['"]?\s*[:=]/.test(text.slice(offset + match.length, offset + match.length + 4));
    if (
      source?.facts.imports.some(
        (it) => contains(it, offset) || (it.specifier.includes(match) && line.includes(it.specifier)),
      )
    )
      return undefined;
    // Alone, a word is a path only in a config, or where code makes one of it.
    const isWord = !match.includes('/');
    if (isWord && (source ? !isQuoted || !JOINS.test(line) : isKey)) return undefined;
    const isNamed =
      namesFolder(move, match, holder, folder) ||
      (isWord && source && (holdsData || JOINS.test(line)) && line.includes(baseName(folderOf(folder.from))));
    return isNamed ? `${match} names the old place of ${move.show(folder.from)}` : undefined;
  });
  for (const holder of [...move.paths.keys()].filter((it) => program.fileAt(it) || isSearchedForMentions(it))) {
    for (const { 0: written, index } of texts.read(holder).matchAll(UPWARDS)) {
      const [then, now] = [holder, move.newPath(holder)].map((it) => joinPath(folderOf(it), written));
      const isImport = program.fileAt(holder)?.facts.imports.some((it) => contains(it, index));
      const isThere = move.graph.tree.has(then!) || move.graph.tree.hasFolder(then!);
      if (isThere && then !== now && !isWithin(folder.from, then!) && !isImport && !move.isRewritten(holder, index))
        move.review(holder, index, `${written} would lead to another place`);
    }
  }
}

/** A path starts at its text's folder or at one above, or else at a variable or an alias that could be any. */
function namesFolder({ graph }: Move, written: string, holder: string, { from }: FolderPaths): boolean {
  const [, start, rest = ''] = /^((?:.*[@~$>}][^/]*)?\/)?(.*?)\/?$/.exec(written)!;
  const tail = joinPath(rest);
  if (start)
    return start === '/'
      ? (tail.includes('/') && `/${tail}`.endsWith(`/${from}`)) || (tail === from && !graph.program.fileAt(holder))
      : `/${from}`.endsWith(`/${tail}`);
  const bases = rest.startsWith('..') ? [folderOf(holder)] : foldersAbove(holder);
  return bases.map((it) => joinPath(it, rest)).find((it) => graph.tree.hasFolder(it)) === from;
}
