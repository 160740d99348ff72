// Wraps a shortened list of imported or exported names as Prettier or rustfmt would.
import type { ItemList, Span } from '@reforge/parser';
import type { ListStyle } from './formatters.ts';
import type { SourceText } from './source-text.ts';
import type { Replacement } from './spans.ts';

/** Undefined if cutting the entries out is enough. `lost` counts the characters that go from the line before the list. */
export function rewrapped(
  source: SourceText,
  list: ItemList,
  kept: Span[],
  style: ListStyle | undefined,
  lost: number,
): Replacement[] | undefined {
  const { text, language } = source;
  if (list.kind !== 'names' || language === 'python') return undefined;
  if (source.uncommented.slice(list.start, list.end) !== source.slice(list)) return undefined;
  const names = kept.map((it) => source.slice(it));
  const isRust = language === 'rust';
  if (isRust && names.length === 1 && !/^self\b|\n/.test(names[0]!)) {
    // The entry is left where it is, since it may be a list that loses names too.
    return [
      { start: list.start - 1, end: kept[0]!.start, text: '' },
      { start: kept[0]!.end, end: list.end + 1, text: '' },
    ];
  }
  if (isRust && names.join() === 'self' && text.startsWith('::{', list.start - 3))
    return [{ start: list.start - 3, end: list.end + 1, text: '' }];
  const first = source.lineAt(list.start - 1);
  const last = source.lineAt(list.end);
  if (!style || first === last || names.some((it) => /[{\n]/.test(it))) return undefined;
  const { width, padding } = style;
  const head = text.slice(source.startOf(first), list.start);
  const tail = source.uncommented.slice(list.end, source.startOf(last + 1)).trimEnd();
  const joined = (items: readonly Span[]) => padding + items.map((it) => source.slice(it)).join(', ') + padding;
  const lengthOf = (items: readonly Span[]) => head.length + joined(items).length + tail.length;
  // A list that would have fitted on a line, or has two names on one, is laid out by hand.
  if (!style.isConfigured && (lengthOf(list.items) <= width || last - first <= list.items.length)) return undefined;
  const span = { start: list.start, end: list.end };
  // Prettier never breaks an import or an export of one name.
  const isSingle =
    !isRust && kept.length === 1 && /^(?:import|export) (?:type )?\{$/.test(head.replace(lost ? /[\w$]+, / : '', ''));
  // rustfmt spares a column, and two for a list inside another.
  const margin = isRust ? (tail.endsWith(';') ? 1 : 2) : 0;
  if (isSingle || lengthOf(kept) - lost <= width - margin) return [{ ...span, text: joined(kept) }];
  if (!isRust) return undefined;
  const rows = filled(names, source.indentOf(first + 1), width);
  return [{ ...span, text: ['', ...rows, source.indentOf(last)].join(source.eol) }];
}

function filled(names: readonly string[], indent: string, width: number): string[] {
  const rows: string[] = [];
  for (const name of names) {
    const longer = `${rows.at(-1)} ${name},`;
    if (rows.length > 0 && longer.length < width) rows[rows.length - 1] = longer;
    else rows.push(`${indent}${name},`);
  }
  return rows;
}
