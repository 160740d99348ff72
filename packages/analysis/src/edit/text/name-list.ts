// Edits the inside of a list of names, such as an import's braces, and leaves its layout and comments as they are.
import type { Span } from '@reforge/parser';
import { compareText } from '../../base/paths.ts';

export interface Item extends Span {
  text: string;
}

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*|(?<![\w'"])#.*|\\(?=\r?\n)/g;

/** Constants, then classes, then the rest, as isort has it. */
const caseRank = (name: string) => (/^[A-Z\d_]{2,}\b/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2);
const ignoringCase = (a: string, b: string) => compareText(a.toLowerCase(), b.toLowerCase());
const ORDERS = [(a: string, b: string) => caseRank(a) - caseRank(b) || ignoringCase(a, b), ignoringCase, compareText];

export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment) => comment.replace(/[^\r\n]/g, ' '));
}

export function itemsOf(list: string): Item[] {
  return [...withoutComments(list).matchAll(/[^\s,](?:[^,]*[^\s,])?/g)].map(({ 0: text, index: start }) => ({
    start,
    end: start + text.length,
    text: text.replace(/\s+/g, ' '),
  }));
}

export function keepingItems(list: string, isKept: (item: string) => boolean): string {
  const items = itemsOf(list);
  const at = items.findLastIndex(({ text }) => !isKept(text));
  if (at < 0) return list;
  const [previous, item, next] = [items[at - 1], items[at]!, items[at + 1]];
  const line = ownLine(list, item);
  const cut = (start: number, end: number) => list.slice(0, start) + list.slice(end);
  const sharesLine = previous && !list.slice(previous.end, item.start).includes('\n');
  let rest: string;
  if (line) rest = cut(line.start, line.end);
  else if (next && !(sharesLine && list.slice(item.end, next.start).includes('\n'))) rest = cut(item.start, next.start);
  else rest = cut(previous?.end ?? item.start, item.end);
  if (line && previous && !hasComma(list, item))
    rest = rest.slice(0, previous.end) + rest.slice(previous.end).replace(',', '');
  return keepingItems(rest, isKept);
}

/** In its place if the list is sorted, and else at the end. */
export function withItem(list: string, text: string): string {
  const items = itemsOf(list);
  if (items.some((it) => it.text === text)) return list;
  if (items.length === 0) return ` ${text} `;
  const keyOf = (item: string) => item.replace(/^type (?=\S)|['"]/g, '');
  const keys = items.map((it) => keyOf(it.text));
  const order = ORDERS.find((compare) => keys.every((key, at) => at === 0 || compare(keys[at - 1]!, key) <= 0));
  const next = order && items.find((_, at) => order(keys[at]!, keyOf(text)) > 0);
  const neighbour = next ?? items.at(-1)!;
  const line = ownLine(list, neighbour);
  const insert = (at: number, added: string) => list.slice(0, at) + added + list.slice(at);
  if (!line) return next ? insert(next.start, `${text}, `) : insert(neighbour.end, `, ${text}`);
  const [indent, eol] = [list.slice(line.start, neighbour.start), list.includes('\r\n') ? '\r\n' : '\n'];
  if (hasComma(list, neighbour)) return insert(next ? line.start : line.end, `${indent}${text},${eol}`);
  if (next) return insert(line.start, `${indent}${text},${eol}`);
  const rest = `${list.slice(neighbour.end, line.end)}${indent}${text}${eol}${list.slice(line.end)}`;
  return `${list.slice(0, neighbour.end)},${rest}`;
}

/** One item a line. */
export function unfolded(list: string, indent: string, step: string, eol: string): string {
  const lines = itemsOf(list).map(({ text }) => `${indent}${step}${text},${eol}`);
  return eol + lines.join('') + indent;
}

export function folded(list: string): string {
  return itemsOf(list)
    .map(({ text }) => text)
    .join(', ');
}

function hasComma(list: string, { end }: Span): boolean {
  return /^\s*,/.test(withoutComments(list).slice(end));
}

function ownLine(list: string, { start, end }: Span): Span | undefined {
  const before = /\n([ \t]*)$/.exec(list.slice(0, start))?.[1];
  const after = /^[ \t]*,?[ \t]*\r?\n/.exec(withoutComments(list).slice(end))?.[0];
  return before === undefined || !after ? undefined : { start: start - before.length, end: end + after.length };
}
