// Takes one entry out of a JSON, TOML or plain manifest, and leaves every other byte. Undefined means that it cannot.
import { isDeepStrictEqual } from 'node:util';
import { attempt } from '@reforge/host/internal';
import type { Span } from '@reforge/parser/internal';
import { parseToml } from '@reforge/state/internal';
import escapeRegExp from 'escape-string-regexp';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { asList, asTable, type Table, valueAt } from '../../base/loose-data.ts';

const COMMENT_LINE = /^\s*(?:#|\/\/|<!--.*-->\s*$)/;
/** The last line of a list or a table, or the first of the next. */
const GROUP_END = /^\s*(?:$|[\])}[]|<\/)/;
const STRING = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g;
const MAX_ENTRY_LINES = 60;

export function withoutJsonKey(text: string, path: readonly string[]): string | undefined {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const property = tree && findNodeAtLocation(tree, [...path])?.parent;
  const siblings = property?.parent?.children;
  if (!property || !siblings) return undefined;
  const endOf = ({ offset, length }: { offset: number; length: number }) => offset + length;
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(property) + step]);
  if (after) return cut(text, { start: property.offset, end: after.offset });
  if (before) return cut(text, { start: endOf(before), end: endOf(property) });
  return cut(text, { start: property.parent!.offset + 1, end: endOf(property.parent!) - 1 });
}

/** The entry may be a key, dotted keys, or a table of its own. */
export function withoutTomlKey(text: string, path: readonly string[]): string | undefined {
  const key = `["']?${escapeRegExp(path.at(-1)!)}["']?`;
  const starts = text.matchAll(new RegExp(String.raw`^[ \t]*(?:${key}[ \t]*[.=]|\[.*\.${key}\])`, 'gm'));
  const versions = [...starts].flatMap(({ index: start }) => {
    const ends = [...text.slice(start).matchAll(/.+/g)].slice(0, MAX_ENTRY_LINES);
    return ends.map(({ 0: line, index }) => withoutLines(text, { start, end: start + index + line.length }));
  });
  return firstThatReads(text, versions, (data) => {
    const table = asTable(valueAt(data, ...path.slice(0, -1)));
    return Object.hasOwn(table, path.at(-1)!) && delete table[path.at(-1)!];
  });
}

export function withoutTomlItem(text: string, path: readonly string[], isIt: (item: string) => boolean) {
  const versions = stringsIn(text, isIt).map((it) => withoutItem(text, it));
  return firstThatReads(text, versions, (data) => {
    const list = asList(valueAt(data, ...path));
    const at = list.findIndex((it) => typeof it === 'string' && isIt(it));
    return at >= 0 && list.splice(at, 1).length > 0;
  });
}

/** The quoted strings whose contents pass the test. */
export function stringsIn(text: string, isIt: (contents: string) => boolean): Span[] {
  return [...text.matchAll(STRING)].flatMap(({ 0: string, index: start }) =>
    isIt(string.slice(1, -1)) ? { start, end: start + string.length } : [],
  );
}

/** An item of a list with commas. */
export function withoutItem(text: string, { start, end }: Span): string {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (/(?:^|\n)[ \t]*$/.test(before) && /^[ \t]*,?[ \t]*(?:#.*)?(?:\r?\n|$)/.test(after))
    return withoutLines(text, { start, end });
  const comma = /^[ \t]*,[ \t]*(?=[^\s\]])/.exec(after)?.[0].length;
  if (comma) return cut(text, { start, end: end + comma });
  const lead = /,[ \t]*$/.exec(before)?.[0].length;
  return cut(text, lead ? { start: start - lead, end } : { start, end: end + /^[ \t]*,?/.exec(after)![0].length });
}

/** The lines that the span touches, with a comment that heads nothing else, and a blank line that is left over. */
export function withoutLines(text: string, { start, end }: Span): string {
  const above = text.slice(0, start).split(/(?<=\n)/);
  if (!above.at(-1)!.endsWith('\n')) above.pop();
  const below = text.slice(text.indexOf('\n', end - 1) + 1 || text.length).split(/(?<=\n)/);
  const endsGroup = GROUP_END.test(below[0]!);
  const first = above.findLastIndex((it) => !COMMENT_LINE.test(it)) + 1;
  // A comment at the top of the file is about all of it.
  if (first > 0 && (endsGroup || COMMENT_LINE.test(below[0]!))) above.length = first;
  if (above.at(-1)?.trim() === '' && endsGroup && !/^\s*\[/.test(below[0]!)) above.pop();
  const rest = above.join('') + below.join('');
  return text.endsWith('\n') ? rest : rest.replace(/\r?\n$/, '');
}

/** The first version whose data is the original's after `change`, which says whether it found anything to change. */
function firstThatReads(text: string, versions: readonly string[], change: (data: Table) => boolean) {
  const read = (it: string) => attempt(() => structuredClone(asTable(parseToml(it))));
  const expected = read(text);
  if (!expected || !change(expected)) return undefined;
  return versions.find((it) => isDeepStrictEqual(withoutEmptyTables(read(it)), withoutEmptyTables(expected)));
}

/** A table that only its last entry's header made goes with that. */
function withoutEmptyTables(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).map(([key, it]) => [key, withoutEmptyTables(it)]);
  return Object.fromEntries(entries.filter(([, it]) => !isDeepStrictEqual(it, {})));
}

function cut(text: string, { start, end }: Span): string {
  return text.slice(0, start) + text.slice(end);
}
