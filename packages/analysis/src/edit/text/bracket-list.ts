// Writes the inside of a pair of brackets anew, with other items, and keeps its layout and each item's comments.
import type { BracketList, Span } from '@reforge/parser/internal';
import { lineEndingOf } from './source-text.ts';

export interface NewItem {
  text: string;
  /** The index that it had in the list, if it was there. */
  from: number | undefined;
}

/** What stands between two items, or between an item and a bracket. */
interface Gap {
  /** Comments between the item and its comma. */
  attached: string;
  hasComma: boolean;
  /** A comment that ends the line. */
  remark: string;
  space: string;
  /** Comments before the next item. */
  lead: string;
}

const BLOCK_COMMENT = String.raw`/\*(?:(?!\*/)[^])*\*/`;
const GAP = new RegExp(
  String.raw`^(?<attached>(?:[ \t]*${BLOCK_COMMENT})*)(?<comma>\s*,)?(?<remark>(?:[ \t]*${BLOCK_COMMENT})*[ \t]*(?:(?://|#)[^\r\n]*)?(?=\r?\n))?(?<space>\s*)(?<lead>[^]*)$`,
);
const NO_GAP: Gap = { attached: '', hasComma: false, remark: '', space: '', lead: '' };

export function rewrittenList(
  text: string,
  list: BracketList<Span>,
  items: readonly NewItem[],
  needsLastComma: boolean,
): string {
  const ends = [list.start, ...list.items.map(({ end }) => end)];
  const gaps = ends.map((end, at) => gapOf(text.slice(end, list.items[at]?.start ?? list.end), at === 0));
  if (items.length === 0) return '';
  if (list.items.length === 0) return filled(text.slice(list.start, list.end), items);
  const [first, last] = [gaps[0]!, gaps.at(-1)!];
  const lineBreak = gaps.find(({ space }) => space.includes('\n'))?.space ?? lineEndingOf(text);
  let result = first.remark;
  let endsLine = first.remark !== '';
  for (const [at, { text: item, from }] of items.entries()) {
    const [before, after] = from === undefined ? [NO_GAP, NO_GAP] : [gaps[from]!, gaps[from + 1]!];
    const space = at === 0 ? first.space : spaceBefore(gaps, at, from, items.length);
    const isLast = at === items.length - 1;
    const hasComma = !isLast || last.hasComma || (needsLastComma && after.remark !== '');
    result += (endsLine && !space.includes('\n') ? lineBreak : space) + before.lead + item + after.attached;
    result += (hasComma ? ',' : '') + after.remark;
    endsLine = after.remark !== '';
  }
  return result + (endsLine && !last.space.includes('\n') ? lineBreak : last.space) + last.lead;
}

/** `inside` is what an empty list holds: nothing, or a comment. */
function filled(inside: string, items: readonly NewItem[]): string {
  const written = items.map((it) => it.text).join(', ');
  return inside.trim() === '' ? written : `${written} ${inside.replace(/^ /, '')}`;
}

/** Before the first item, a comment on its line belongs to it. */
function gapOf(text: string, isFirst: boolean): Gap {
  if (isFirst && !text.includes('\n')) return { ...NO_GAP, space: /^\s*/.exec(text)![0], lead: text.trimStart() };
  const { attached = '', comma, remark = '', space = '', lead = '' } = GAP.exec(text)!.groups!;
  const ending = isFirst ? attached + remark : remark;
  return { attached, hasComma: comma !== undefined, remark: ending.trimEnd(), space, lead };
}

/** Items that only change places keep the lines as they are. Otherwise each keeps what stood before it. */
function spaceBefore(gaps: readonly Gap[], at: number, from: number | undefined, count: number): string {
  const inner = gaps.slice(1, -1).map(({ space }) => space);
  if (count === inner.length + 1) return inner[at - 1]!;
  if (from) return inner[from - 1]!;
  const spaces = inner.length > 0 ? inner : [gaps[0]!.space];
  if (!spaces.every((it) => it.includes('\n'))) return inner.find((it) => !it.includes('\n')) ?? ' ';
  return /\r?\n[ \t]*$/.exec(spaces[0]!)![0];
}
