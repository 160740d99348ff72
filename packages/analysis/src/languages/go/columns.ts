// gofmt aligns neighbouring declarations in columns, so deleting one may narrow or widen the rest.
import type { ItemList, Span } from '@reforge/parser/internal';
import { sum } from '../../base/collections.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { firstAfter, type Replacement, touching } from '../../edit/text/spans.ts';
import type { ShortenedList } from '../../edit/text/syntax.ts';

/** The parts of a line that are aligned. One that the line lacks is undefined, and the last is always there. */
type Row = (Span | undefined)[];

const VALUE_SPEC = /^([\p{L}\d_]+(?:, [\p{L}\d_]+)*) *([^=\n]*?) *(=.*)?$/du;
const FIELD = /^([\p{L}\d_]+(?:, [\p{L}\d_]+)*) +([^`\n]*?) *(`.*`)?$/du;
const TYPE_SPEC = /^([\p{L}\d_]+(?:\[[^\]]+\s[^\]]+\])?) +(.*)$/du;

/** `deletions` are of whole lines, in order. A gap that was not as gofmt makes it is left alone. */
export function realigned(list: ShortenedList, source: SourceText, deletions: readonly Replacement[]): Replacement[] {
  const before = gapsAmong(source, list, list.items, []);
  return [...gapsAmong(source, list, list.kept, deletions).values()].flatMap(({ start, end, text }) => {
    const old = source.text.slice(start, end);
    return old !== text && old === before.get(start)?.text ? { start, end, text } : [];
  });
}

/** What gofmt would put between the parts of the items, by where that begins. */
function gapsAmong(source: SourceText, list: ItemList, items: readonly Span[], deletions: readonly Replacement[]) {
  const keyword = /\b(const|var|type|struct) [({]\s*$/.exec(
    source.uncommented.slice(Math.max(0, list.start - 8), list.start),
  )?.[1];
  const rows =
    keyword === 'const' || keyword === 'var' ? valueRows(source, items) : items.map((it) => rowOf(source, it, keyword));
  const gaps = new Map<number, Replacement>();
  let first = 0;
  for (const [at, item] of items.entries()) {
    const next = items[at + 1];
    if (next && linesBetween(source, { start: item.start, end: next.start }, deletions) === 1) continue;
    for (const gap of aligned(source, rows.slice(first, at + 1))) gaps.set(gap.start, gap);
    first = at + 1;
  }
  return gaps;
}

function linesBetween(source: SourceText, span: Span, deletions: readonly Replacement[]): number {
  const count = ({ start, end }: Span) => source.lineAt(end) - source.lineAt(start);
  return touching(deletions, span).reduce((left, it) => left - count(it) + it.text.split('\n').length - 1, count(span));
}

/** Names, type, value and comment. A run of specs with values has a column of types only if one of them has a type. */
function valueRows(source: SourceText, items: readonly Span[]): Row[] {
  const specs = items.map((it) => partsOf(source, it, VALUE_SPEC));
  const keepsType = specs.map(([, type]) => type !== undefined);
  for (const step of [1, -1]) {
    for (let at = step > 0 ? 1 : specs.length - 2; specs[at]; at += step)
      if (specs[at]![2] && specs[at - step]![2]) keepsType[at] ||= keepsType[at - step]!;
  }
  return specs.map(([names, type, value], at) => {
    const row = keepsType[at] ? [names, type, value] : [names, value, undefined];
    const comment = commentAfter(source, items[at]!);
    return comment ? [...row, comment] : row.slice(0, row.findLastIndex(Boolean) + 1);
  });
}

function rowOf(source: SourceText, item: Span, keyword: string | undefined): Row {
  const { start, end } = item;
  const comment = commentAfter(source, item) ?? [];
  if (keyword === 'struct') {
    const parts = partsOf(source, item, FIELD).filter(Boolean);
    return [parts.length > 0 ? parts : item, comment].flat();
  }
  if (keyword) return [...partsOf(source, item, TYPE_SPEC), comment].flat();
  const text = source.slice(item);
  if (!/^func .*\}$/.test(text)) return [item, comment].flat();
  const body = text.endsWith(' {}') ? end - 2 : source.listAround({ start: end - 1, end: end - 1 }).start - 1;
  const header = { start, end: start + source.text.slice(start, body).trimEnd().length };
  return [header, { start: body, end }, comment].flat();
}

/** The groups of a pattern in the item's first line. */
function partsOf(source: SourceText, { start, end }: Span, pattern: RegExp): Row {
  const [, ...groups] = pattern.exec(source.uncommented.slice(start, end).split('\n', 1)[0]!.trimEnd())?.indices ?? [];
  return groups.map((it) => (it && it[0] < it[1] ? { start: start + it[0], end: start + it[1] } : undefined));
}

function commentAfter(source: SourceText, { start, end }: Span): Span | undefined {
  const comment = firstAfter(source.layout.comments, end);
  return comment && source.lineAt(comment.start) === source.lineAt(start) && source.codeAfter(end) === ''
    ? comment
    : undefined;
}

/** A column spans the neighbouring rows that have a further part, and is a space wider than its widest. */
function aligned(source: SourceText, rows: readonly Row[]): Replacement[] {
  const lengthOf = (part: Span | undefined) => (part ? [...source.slice(part)].length : 0);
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
