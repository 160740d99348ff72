// Deletes items from a list, with the commas, spaces and comments that go with them.
import type { Span } from '@reforge/parser/internal';
import { firstLineOf, type Lines, lastLineOf, linesOf } from './lines.ts';
import type { SourceText } from './source-text.ts';
import { firstAfter, insertion, lastBefore, type Replacement, union } from './spans.ts';
import type { EditSyntax, ShortenedList } from './syntax.ts';

/** Whole lines are given apart, since the blank lines around them depend on all that the file loses. */
export function deleteItems(source: SourceText, syntax: EditSyntax, list: ShortenedList, spans: readonly Span[]) {
  const { kept } = list;
  const lines: Lines[] = [];
  const edits: Replacement[] = [];
  const { uncommented: code } = source;
  const hasBackslash = ({ start, end }: Span) => /\\\r?\n/.test(code.slice(start, end));
  const isContinuedList = list.hasCommas && hasBackslash(list);
  const commaAfter = (at: number) => (list.hasCommas ? matchAt(/\s*,/y, code, at) : 0);
  for (const run of list.hasCommas ? runsOf(spans, kept) : joinedByLine(source, spans).map((it) => [it])) {
    const all = union(run);
    const before = lastBefore(kept, all.start);
    const after = firstAfter(kept, all.end);
    const end = all.end + commaAfter(all.end);
    const needsComma = list.kind === 'tuple' && kept.length === 1;
    const dropsComma = list.hasCommas && before && end === all.end && !needsComma;
    // A backslash makes one line of several.
    const joinsAfter = after && (isContinuedList || /^\s*\\$/.test(source.codeAfter(end)));
    const joinsBefore = before && (isContinuedList || /^\s*\\\s*$/.test(code.slice(before.end, all.start)));
    if (joinsAfter) {
      edits.push({ start: all.start, end: after.start, text: '' });
    } else if (joinsBefore) {
      edits.push({ start: before.end - Number(code[before.end - 1] === ';'), end: all.end, text: '' });
    } else if (linesOf(source, { start: all.start, end })) {
      const widened = run.map((it) => ({ start: it.start, end: it.end + commaAfter(it.end) }));
      for (const span of joinedByLine(source, widened))
        lines.push({ first: firstLineOf(source, syntax, span, kept), last: lastLineOf(source, span) });
      const comma = dropsComma ? before.end + commaAfter(before.end) : 0;
      if (comma) edits.push({ start: comma - 1, end: comma, text: '' });
    } else if (after && (!before || source.codeAfter(end) !== '')) {
      const isBeside =
        source.codeAfter(end) !== '' || code.slice(end, after.start) === source.text.slice(end, after.start);
      const keepsComma = needsComma && commaAfter(after.end) === 0;
      edits.push({ start: all.start, end: isBeside ? after.start : end, text: '' });
      if (keepsComma) edits.push(insertion(after.end, ','));
    } else if (before && source.lineAt(before.end - 1) === source.lineAt(all.start)) {
      const hasComma = commaAfter(all.end) > 0;
      edits.push({ start: before.end, end: all.end, text: needsComma && !hasComma ? ',' : '' });
    } else if (dropsComma && code.slice(before.end, all.start) === source.text.slice(before.end, all.start)) {
      edits.push({ start: before.end, end, text: '' });
    } else {
      edits.push({ start: all.start, end: end + matchAt(/[ \t]*/y, source.text, end), text: '' });
    }
  }
  return { lines, edits };
}

/** The statements or members that deletions bring together, with no separator or method's body to end the first. */
export function newNeighbours(source: SourceText, { items, kept, kind, hasCommas }: ShortenedList) {
  return (hasCommas ? [] : kept.slice(1)).flatMap((after, at) => {
    const before = kept[at]!;
    if (lastBefore(items, after.start) === before) return [];
    const first = source.slice(before);
    const isMethod = kind === 'members' && /^[^=]*\(/.test(first) && first.endsWith('}');
    return isMethod || /[;,]$/.test(first) || source.codeBefore(after.start).endsWith(';') ? [] : { before, after };
  });
}

/** Spans with no kept item between them. */
function runsOf(spans: readonly Span[], kept: readonly Span[]): Span[][] {
  const runs: Span[][] = [];
  for (const span of spans) {
    const last = runs.at(-1)?.at(-1);
    if (last && lastBefore(kept, last.start) === lastBefore(kept, span.start)) runs.at(-1)!.push(span);
    else runs.push([span]);
  }
  return runs;
}

function joinedByLine(source: SourceText, spans: readonly Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    const isContinued = last && /^[\s;]*\\\s*$/.test(source.uncommented.slice(last.end, span.start));
    if (last && (isContinued || source.lineAt(last.end - 1) === source.lineAt(span.start))) last.end = span.end;
    else joined.push({ ...span });
  }
  return joined;
}

function matchAt(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.exec(text)?.[0].length ?? 0;
}
