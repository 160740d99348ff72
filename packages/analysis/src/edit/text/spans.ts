// Spans of a text: searching among those that are in order and do not overlap, and replacing them.
import type { Span } from '@reforge/parser/internal';
import { firstWhere } from '../../base/collections.ts';

export interface Replacement extends Span {
  text: string;
}

/** Insertions at one place keep their order. */
export function replaced(text: string, replacements: readonly Replacement[], within?: Span): string {
  let result = '';
  let at = within?.start ?? 0;
  for (const it of replacements.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (it.start < at) throw new Error(`two edits overlap at offset ${it.start}`);
    result += text.slice(at, it.start) + it.text;
    at = it.end;
  }
  return result + text.slice(at, within?.end);
}

export function contains({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}

export function covers(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The index of the first span that passes a test which all later ones pass too, or else the length. */
export function firstIndex<T>(spans: readonly T[], passes: (span: T) => boolean): number {
  return firstWhere(spans.length, (at) => passes(spans[at]!));
}

export function touching<T extends Span>(spans: readonly T[], { start, end }: Span): T[] {
  return spans.slice(
    firstIndex(spans, (it) => it.end > start),
    firstIndex(spans, (it) => it.start >= end),
  );
}

/** Those that begin in the span. They need only be in the order of their starts. */
export function beginningIn<T extends { start: number }>(spans: readonly T[], { start, end }: Span): T[] {
  return spans.slice(
    firstIndex(spans, (it) => it.start >= start),
    firstIndex(spans, (it) => it.start >= end),
  );
}

export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return touching(spans, characterAt(offset))[0];
}

export function lastBefore<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans[firstIndex(spans, (it) => it.end > offset) - 1];
}

export function firstAfter<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans[firstIndex(spans, (it) => it.start >= offset)];
}

/** Puts any spans in order, without those that begin inside another. An insertion comes before what starts there. */
export function distinct<T extends Span>(spans: readonly T[]): T[] {
  const reach = ({ start, end }: Span) => (start === end ? Number.MAX_SAFE_INTEGER : end);
  const result: T[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || reach(b) - reach(a)))
    if (span.start >= (result.at(-1)?.end ?? 0)) result.push(span);
  return result;
}

export function union(spans: readonly Span[]): Span {
  const start = spans.reduce((least, it) => Math.min(least, it.start), Number.POSITIVE_INFINITY);
  return { start, end: spans.reduce((most, it) => Math.max(most, it.end), 0) };
}

export function characterAt(offset: number): Span {
  return { start: offset, end: offset + 1 };
}

export function spanFrom(start: number, { length }: string): Span {
  return { start, end: start + length };
}

export function insertion(offset: number, text: string): Replacement {
  return { start: offset, end: offset, text };
}
