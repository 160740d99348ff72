// gofmt aligns neighbouring declarations in columns, so cutting one may narrow or widen the rest.
import type { ItemList, Span } from '@reforge/parser';
import { sum } from '../../base/collections.ts';
import type { Page, Replacement } from './page.ts';
import { firstAfter, touching } from './spans.ts';

/** The parts of a line that are aligned. One that the line lacks is undefined, and the last is always there. */
type Row = (Span | undefined)[];

const VALUE_SPEC = /^([\p{L}\d_]+(?:, [\p{L}\d_]+)*) *([^=\n]*?) *(=.*)?$/du;
const TYPE_SPEC = /^([\p{L}\d_]+(?:\[[^\]]+\s[^\]]+\])?) +(.*)$/du;

/** `cuts` are of whole lines, in order. A gap that was not as gofmt makes it is left alone. */
export function realigned(
  page: Page,
  list: ItemList,
  kept: readonly Span[],
  cuts: readonly Replacement[],
): Replacement[] {
  const before = gapsAmong(page, list, list.items, []);
  return [...gapsAmong(page, list, kept, cuts).values()].flatMap(({ start, end, text }) => {
    const old = page.text.slice(start, end);
    return old !== text && old === before.get(start)?.text ? { start, end, text } : [];
  });
}

/** What gofmt would put between the parts of the items, by where that begins. */
function gapsAmong(page: Page, list: ItemList, items: readonly Span[], cuts: readonly Replacement[]) {
  const keyword = /\b(const|var|type) \(\s*$/.exec(page.code.slice(Math.max(0, list.start - 8), list.start))?.[1];
  const rows = keyword && keyword !== 'type' ? valueRows(page, items) : items.map((it) => rowOf(page, it, keyword));
  const gaps = new Map<number, Replacement>();
  let first = 0;
  for (const [at, item] of items.entries()) {
    const next = items[at + 1];
    if (next && linesBetween(page, { start: item.start, end: next.start }, cuts) === 1) continue;
    for (const gap of aligned(page, rows.slice(first, at + 1))) gaps.set(gap.start, gap);
    first = at + 1;
  }
  return gaps;
}

function linesBetween(page: Page, span: Span, cuts: readonly Replacement[]): number {
  const count = ({ start, end }: Span) => page.lineAt(end) - page.lineAt(start);
  return touching(cuts, span).reduce((left, it) => left - count(it) + it.text.split('\n').length - 1, count(span));
}

/** Names, type, value and comment. A run of specs with values has a column of types only if one of them has a type. */
function valueRows(page: Page, items: readonly Span[]): Row[] {
  const specs = items.map((it) => partsOf(page, it, VALUE_SPEC));
  const keepsType = specs.map(([, type]) => type !== undefined);
  for (const step of [1, -1]) {
    for (let at = step > 0 ? 1 : specs.length - 2; specs[at]; at += step)
      if (specs[at]![2] && specs[at - step]![2]) keepsType[at] ||= keepsType[at - step]!;
  }
  return specs.map(([names, type, value], at) => {
    const row = keepsType[at] ? [names, type, value] : [names, value, undefined];
    const comment = commentAfter(page, items[at]!);
    return comment ? [...row, comment] : row.slice(0, row.findLastIndex(Boolean) + 1);
  });
}

function rowOf(page: Page, item: Span, keyword: string | undefined): Row {
  const { start, end } = item;
  const comment = commentAfter(page, item) ?? [];
  if (keyword) return [...partsOf(page, item, TYPE_SPEC), comment].flat();
  const text = page.slice(item);
  if (!/^func .*\}$/.test(text)) return [item, comment].flat();
  const body = text.endsWith(' {}') ? end - 2 : page.listAround({ start: end - 1, end: end - 1 }).start - 1;
  const header = { start, end: start + page.text.slice(start, body).trimEnd().length };
  return [header, { start: body, end }, comment].flat();
}

/** The groups of a pattern in the item's first line. */
function partsOf(page: Page, { start, end }: Span, pattern: RegExp): Row {
  const [, ...groups] = pattern.exec(page.code.slice(start, end).split('\n', 1)[0]!.trimEnd())?.indices ?? [];
  return groups.map((it) => (it && it[0] < it[1] ? { start: start + it[0], end: start + it[1] } : undefined));
}

function commentAfter(page: Page, { start, end }: Span): Span | undefined {
  const comment = firstAfter(page.comments, end);
  return comment && page.lineAt(comment.start) === page.lineAt(start) && page.codeAfter(end) === ''
    ? comment
    : undefined;
}

/** A column spans the neighbouring rows that have a further part, and is a space wider than its widest. */
function aligned(page: Page, rows: readonly Row[]): Replacement[] {
  const lengthOf = (part: Span | undefined) => (part ? [...page.slice(part)].length : 0);
  const widths = rows.map((): number[] => []);
  for (let column = 0; rows.some((it) => it.length > column + 1); column++) {
    let run: number[] = [];
    for (const [at, row] of [...rows, []].entries()) {
      if (row.length > column + 1) {
        run.push(at);
        continue;
      }
      const widest = run.reduce((most, it) => Math.max(most, lengthOf(rows[it]![column])), 0);
      for (const it of run) widths[it]![column] = widest && widest + 1;
      run = [];
    }
  }
  return rows.flatMap((row, at) =>
    row.flatMap((part, column) => {
      const next = row.findIndex((it, index) => it && index > column);
      if (!part || next < 0) return [];
      const spaces = sum(widths[at]!.slice(column, next)) - lengthOf(part);
      return { start: part.end, end: row[next]!.start, text: ' '.repeat(spaces) };
    }),
  );
}
