// Shortens JSON to JSON: a long array, or an object used as a map, becomes a table of its notable rows.
import { clip, type Focus } from '../compressor.ts';
import { shortenLog } from '../logs/log.ts';
import { isRecord } from '../parts.ts';
import { categoriesOf, columnsOf, notableRows, type RowFocus, reportsError } from './notable.ts';
import { parseJson, printJson } from './parse.ts';

/** By stage. */
const STRING_LENGTH = [300, 160, 80];
const WHOLE_ROWS = [10, 5, 3];
const WHOLE_KEYS = [40, 30, 20];
const MAX_SUMMARIES = 12;
/** Rows that each have their own fields would make a table of little but nulls. */
const MAX_CELLS_PER_VALUE = 10;

/** Undefined if the text is not JSON, or is nested too deeply to walk. */
export function shortenJson(text: string, focus: Focus): string | undefined {
  const value = parseJson(text);
  try {
    return value && printJson(shorten(value, focus));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function shorten(value: unknown, focus: Focus): unknown {
  if (typeof value === 'string') return shortenString(value, focus);
  if (Array.isArray(value)) {
    const isShort = value.length <= WHOLE_ROWS[focus.stage]!;
    if (isShort && (value.length < 3 || !value.every(isRecord))) return value.map((item) => shorten(item, focus));
    return tabulate(value, undefined, isShort ? [...value.keys()] : notableRows(value, undefined, focus), focus);
  }
  if (!isRecord(value)) return value;
  const [keys, rows] = [Object.keys(value), Object.values(value)];
  // A record with many fields has values of several types, and each field matters.
  const isMap = keys.length > WHOLE_KEYS[focus.stage]! && rows.every((row) => typeof row === typeof rows[0]);
  if (isMap) return tabulate(rows, keys, notableRows(rows, keys, focus), focus);
  return Object.fromEntries(keys.map((key) => [key, shorten(value[key], focus)]));
}

function shortenString(text: string, focus: Focus): string {
  const length = STRING_LENGTH[focus.stage]!;
  if (text.length <= length) return text;
  // Most often a stack trace or a program's output.
  if (/\n[ \t]+(?:at |File ")/.test(text)) return shortenLog(text, focus);
  return clip(text, focus.matches?.(text) ? 10 * length : length);
}

/** Each row opens with its index or key. A field that a row lacks is null. */
function tabulate(rows: unknown[], keys: string[] | undefined, chosen: number[], focus: Focus): object {
  const nameOf = (at: number) => keys?.[at] ?? at;
  // Inside a row, lists and texts are detail.
  const inner: RowFocus = {
    vital: focus.stage,
    ...focus,
    stage: chosen.length < rows.length && focus.stage === 0 ? 1 : focus.stage,
  };
  const unshown = rows.filter(reportsError).length - chosen.filter((at) => reportsError(rows[at])).length;
  const head = {
    $total: rows.length,
    ...(unshown > 0 && { $more_errors: unshown }),
    ...(chosen.length < rows.length && summarise(rows)),
  };
  const asList = () => ({ ...head, $rows: chosen.map((at) => [nameOf(at), shorten(rows[at], inner)]) });
  if (!rows.every(isRecord)) return asList();
  const cell = (row: Record<string, unknown>, field: string) => (Object.hasOwn(row, field) ? row[field] : null);
  const filled = chosen.flatMap((at) => Object.keys(rows[at]!));
  const fields = [...new Set(filled)];
  if (chosen.length * fields.length > MAX_CELLS_PER_VALUE * filled.length) return asList();
  const differing = differingFields(rows);
  const same = fields.filter((field) => !differing.has(field));
  const columns = fields.filter((field) => differing.has(field));
  const shared = same.map((field) => [field, shorten(cell(rows[0]!, field), inner)]);
  return {
    ...head,
    ...(same.length > 0 && { $same: Object.fromEntries(shared) }),
    $columns: ['#', ...columns],
    $rows: chosen.map((at) => [nameOf(at), ...columns.map((field) => shorten(cell(rows[at]!, field), inner))]),
  };
}

/** Those that are not the same in every row. Each row is asked only about its own fields, which may be few of many. */
function differingFields(rows: Record<string, unknown>[]): Set<string> {
  const differing = new Set<string>();
  const seen = new Map<string, { text: string; count: number }>();
  for (const [field, value] of rows.flatMap(Object.entries)) {
    if (value === null || differing.has(field)) continue;
    const text = JSON.stringify(value);
    const first = seen.get(field);
    if (!first) seen.set(field, { text, count: 1 });
    else if (first.text === text) first.count++;
    else differing.add(field);
  }
  for (const [field, { count }] of seen) if (count < rows.length) differing.add(field);
  return differing;
}

/** Of all rows: how often each value of a column with few occurs, and the least and greatest of each other number. */
function summarise(rows: unknown[]): object {
  const counts: [string, object][] = [];
  const ranges: [string, number[]][] = [];
  for (const [name, cells] of columnsOf(rows)) {
    if (cells.length < rows.length / 2 || counts.length + ranges.length >= MAX_SUMMARIES) continue;
    const categories = [...(categoriesOf(cells) ?? [])].map(([value, group]) => [value, group.length]);
    const numbers = cells.flatMap(({ value }) => (typeof value === 'number' ? value : [])).sort((a, b) => a - b);
    if (categories.length > 1) counts.push([name, Object.fromEntries(categories)]);
    else if (numbers[0] !== numbers.at(-1)) ranges.push([name, [numbers[0]!, numbers.at(-1)!]]);
  }
  return {
    ...(counts.length > 0 && { $counts: Object.fromEntries(counts) }),
    ...(ranges.length > 0 && { $ranges: Object.fromEntries(ranges) }),
  };
}
