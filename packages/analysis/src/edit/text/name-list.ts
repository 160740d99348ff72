// Edits the inside of a list of names, such as an import's braces, and leaves its layout and comments as they are.
import type { Span } from '@reforge/parser/internal';
import { compareText } from '../../base/paths.ts';
import { withSpacing } from './lines.ts';
import { deleteItems } from './list-items.ts';
import { NO_LAYOUT, SourceText } from './source-text.ts';
import { distinct, replaced, spanFrom } from './spans.ts';
import type { EditSyntax } from './syntax.ts';

export interface Item extends Span {
  text: string;
}

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*|(?<![\w'"])#.*/g;

/** Constants, then classes, then the rest, as isort has it. */
const caseRank = (name: string) => (/^[A-Z\d_]{2,}\b/.test(name) ? 0 : /^[A-Z]/.test(name) ? 1 : 2);
const ignoringCase = (a: string, b: string) => compareText(a.toLowerCase(), b.toLowerCase());
const ORDERS = [(a: string, b: string) => caseRank(a) - caseRank(b) || ignoringCase(a, b), ignoringCase, compareText];

/** And without the backslashes that continue lines. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment) => comment.replace(/[^\r\n]/g, ' ')).replace(/\\(?=\r?\n)/g, ' ');
}

export function itemsOf(list: string): Item[] {
  return [...withoutComments(list).matchAll(/[^\s,](?:[^,]*[^\s,])?/g)].map(({ 0: text, index: start }) => ({
    start,
    end: start + text.length,
    text: text.replace(/\s+/g, ' '),
  }));
}

/** Empty if no item is kept. */
export function keepingItems(list: string, syntax: EditSyntax, isKept: (item: string) => boolean): string {
  const items = itemsOf(list);
  const kept = items.filter(({ text }) => isKept(text));
  if (kept.length === items.length) return list;
  if (kept.length === 0) return '';
  // The brackets keep the first and last items from seeming to have their lines to themselves.
  const inside = ({ start, end }: Span) => ({ start: start + 1, end: end + 1 });
  const comments = [...list.matchAll(COMMENT)].map((it) => inside(spanFrom(it.index, it[0])));
  const source = new SourceText('', `(${list})`, { ...NO_LAYOUT, comments });
  const shortened = { ...spanFrom(1, list), items: items.map(inside), kept: kept.map(inside), hasCommas: true };
  const gone = items.filter((it) => !kept.includes(it)).map(inside);
  const { lines, edits } = deleteItems(source, syntax, { ...shortened, whenEmpty: 'stays' }, gone);
  return replaced(source.text, distinct([...edits, ...withSpacing(source, syntax, lines)])).slice(1, -1);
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
  const lines = namesOf(list).map((text) => `${indent}${step}${text},${eol}`);
  return eol + lines.join('') + indent;
}

export function namesOf(list: string): string[] {
  return itemsOf(list).map(({ text }) => text);
}

function hasComma(list: string, { end }: Span): boolean {
  return /^\s*,/.test(withoutComments(list).slice(end));
}

function ownLine(list: string, { start, end }: Span): Span | undefined {
  const before = /\n([ \t]*)$/.exec(list.slice(0, start))?.[1];
  const after = /^[ \t]*,?[ \t]*\r?\n/.exec(withoutComments(list).slice(end))?.[0];
  return before === undefined || !after ? undefined : { start: start - before.length, end: end + after.length };
}
