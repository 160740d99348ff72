// Reads a long list or text one budget at a time. The pages, joined, are exactly the whole.
import escapeRegExp from 'escape-string-regexp';
import { TEXT_PIECE } from './parts.ts';
import { loadCounter, usableTokens } from './tokens.ts';

/** Where a page starts, and how large it may be. */
export interface PageOptions {
  /** 0 means no cap. */
  maxTokens: number;
  /** Counts items of a list, UTF-16 units of a text, or matches of `query`. */
  offset?: number;
  /** Keeps only the items, or the lines of a text, that hold this text in any case. */
  query?: string;
  /** Keeps only these lines of a text, both included. `offset` then counts from the first. */
  lines?: [first: number, last: number];
  /** The number of a text's first line. Default: 1. */
  firstLine?: number;
  /** Fields that the page opens with. They count against the budget. */
  heading?: Record<string, unknown>;
}

/** Has `items` for a list or a query, and `text` for a text. */
export interface Page {
  offset: number;
  /** In the unit of `offset`. */
  total: number;
  /** Null on the last page. */
  next_offset: number | null;
  items?: unknown[];
  text?: string;
}

/** An item is never split: one that alone exceeds the budget gets a page of its own. */
export async function readPage(value: unknown[] | string, options: PageOptions): Promise<Page> {
  const { offset = 0, heading } = options;
  const source = narrow(value, options);
  const total = source.length;
  const frame = { ...heading, offset, total, next_offset: total };
  const rest = source.slice(offset);
  const shown =
    typeof rest === 'string'
      ? (await takeWithin(pieces(rest), frame, options)).join('')
      : await takeWithin(rest, frame, options);
  const end = offset + shown.length;
  const content = typeof shown === 'string' ? { text: shown } : { items: shown };
  return { ...frame, next_offset: end < total ? end : null, ...content };
}

async function takeWithin<Unit>(units: Iterable<Unit>, frame: object, { maxTokens }: PageOptions): Promise<Unit[]> {
  if (maxTokens === 0) return [...units];
  const count = await loadCounter();
  let room = usableTokens(maxTokens) - count(JSON.stringify({ ...frame, items: [] }));
  const taken: Unit[] = [];
  for (const unit of units) {
    room -= count(`${JSON.stringify(unit)},`, maxTokens);
    if (room < 0 && taken.length > 0) break;
    taken.push(unit);
  }
  return taken;
}

function* pieces(text: string): Iterable<string> {
  for (const [piece] of text.matchAll(TEXT_PIECE)) yield piece;
}

function narrow(value: unknown[] | string, { query, lines, firstLine = 1 }: PageOptions): unknown[] | string {
  if (Array.isArray(value)) return query ? value.filter((item) => holds(item, query.toLowerCase())) : value;
  if (!query && !lines) return value;
  const [first, last] = lines ?? [0, Number.POSITIVE_INFINITY];
  const chosen = [...value.matchAll(/[^\n]*\n|[^\n]+/g)]
    .map((match, at) => ({ line: firstLine + at, offset: match.index, text: match[0] }))
    .filter(({ line }) => first <= line && line <= last);
  if (!query) return chosen.map(({ text }) => text).join('');
  const pattern = new RegExp(escapeRegExp(query), 'gi');
  return chosen.flatMap((line) => excerpts(line, pattern));
}

/** Characters on each side of a match. */
const EXCERPT = 200;

/** A line that matches, or the stretches around the matches in a very long one, such as minified JSON. */
function excerpts({ line, offset, text }: { line: number; offset: number; text: string }, pattern: RegExp): object[] {
  const reach = text.length > 5 * EXCERPT ? EXCERPT : text.length;
  const found: object[] = [];
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    if (match.index + match[0].length <= end) continue;
    const start = Math.max(0, match.index - reach);
    end = match.index + match[0].length + reach;
    found.push({ line, offset: offset + start, text: text.slice(start, end).replace(/\r?\n$/, '') });
  }
  return found;
}

/** Looks at values only: a field's name would match every item. */
function holds(value: unknown, query: string): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).some((field) => holds(field, query));
  return String(value).toLowerCase().includes(query);
}
