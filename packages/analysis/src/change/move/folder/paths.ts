// Paths in strings and configs that lead into a folder that moves, or out of it. Imports are checked by the graph.
import escapeRegExp from 'escape-string-regexp';
import { isSearchedForMentions } from '../../../base/file-roles.ts';
import { baseName, folderOf, foldersAbove, isWithin, joinPath } from '../../../base/paths.ts';
import type { FolderPaths, Move } from '../../../edit/move/move.ts';
import { reviewMatches } from '../../../edit/move/old-place.ts';
import { contains } from '../../../edit/text/spans.ts';

/** What a line of code has if it puts a path together. */
const JOINS = /\b(?:[jJ]oin|resolve|Path|Dir|FS|embed)\b|\bstatic\(|_(?:folder|dir)\b|\/ ['"]|directory/;
const UPWARDS = /(?<![\w./])(?:\.\/)?(?:\.\.\/)+[\w@.-]*/g;
/** Frameworks and tools look in these with no path written anywhere. */
const BY_CONVENTION =
  /(?:^|\/)(?:\.[\w-]+|templates|views|static|public|assets|resources|res|locales?|translations|migrations|prisma|testdata|fixtures)(?=\/|$)/;

export function reviewFolderPaths(move: Move, folder: FolderPaths): void {
  reviewPathsInto(move, folder);
  reviewPathsOutOf(move, folder);
  const data = [...move.paths.keys()].find((it) => !move.graph.program.fileAt(it));
  const home = BY_CONVENTION.exec(folder.from);
  if (data && home)
    move.review(data, 0, `a framework or a tool may look for it under ${baseName(home[0])}, with no path to rewrite`);
}

function reviewPathsInto(move: Move, folder: FolderPaths): void {
  const { program, texts } = move.graph;
  const name = baseName(folder.from);
  const pattern = new RegExp(`(?<![\\w@./~$>}-])(?:[\\w@.~$<>{}-]*/)*${escapeRegExp(name)}(?![\\w.-])/?`, 'g');
  reviewMatches(move, name, pattern, (match, holder, offset) => {
    const [text, source] = [texts.read(holder), program.fileAt(holder)];
    const line = text.slice(text.lastIndexOf('\n', offset) + 1, text.indexOf('\n', offset) + 1 || undefined);
    const isImport = source?.facts.imports.some(
      (it) => contains(it, offset) || (it.specifier.includes(match) && line.includes(it.specifier)),
    );
    // Alone, a word is a path only as a value in a config, or where code makes one of it.
    const isJoined = source !== undefined && /['"`]/.test(text[offset - 1] ?? '') && JOINS.test(line);
    const isValue = !source && !/^['"]?\s*[:=]/.test(text.slice(offset + match.length, offset + match.length + 4));
    if (isImport || !(match.includes('/') || isJoined || isValue)) return undefined;
    const isJoinedToParent = isJoined && match === name && line.includes(baseName(folderOf(folder.from)));
    const isNamed = isJoinedToParent || namesFolder(move, match, holder, folder);
    return isNamed ? `${match} names the old place of ${move.show(folder.from)}` : undefined;
  });
}

function reviewPathsOutOf(move: Move, folder: FolderPaths): void {
  const { program, texts, tree } = move.graph;
  for (const holder of [...move.paths.keys()].filter((it) => program.fileAt(it) || isSearchedForMentions(it))) {
    for (const { 0: written, index } of texts.read(holder).matchAll(UPWARDS)) {
      const [then, now] = [joinPath(folderOf(holder), written), joinPath(folderOf(move.newPath(holder)), written)];
      const isImport = program.fileAt(holder)?.facts.imports.some((it) => contains(it, index));
      const isLost = (tree.has(then) || tree.hasFolder(then)) && then !== now && !isWithin(folder.from, then);
      if (isLost && !isImport && !move.isRewritten(holder, index))
        move.review(holder, index, `${written} would lead to another place`);
    }
  }
}

/** A path starts at its text's folder or at one above, or else at a variable or an alias that could be any. */
function namesFolder({ graph }: Move, written: string, holder: string, { from }: FolderPaths): boolean {
  const [, start, rest = ''] = /^((?:.*[@~$>}][^/]*)?\/)?(.*?)\/?$/.exec(written)!;
  const tail = joinPath(rest);
  // In code, one word after a slash is a route.
  if (start === '/') return `/${tail}`.endsWith(`/${from}`) && (tail.includes('/') || !graph.program.fileAt(holder));
  // `@scope/name` is a package, and `</name` a tag.
  if (start && /^@\w|<\/$/.test(start) && !tail.includes('/')) return false;
  if (start) return `/${from}`.endsWith(`/${tail}`);
  const bases = rest.startsWith('..') ? [folderOf(holder)] : foldersAbove(holder);
  return bases.map((it) => joinPath(it, rest)).find((it) => graph.tree.hasFolder(it)) === from;
}
