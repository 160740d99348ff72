// Writes the shared function into one unit of files, and a call in the place of each copy there.
import type { Span } from '@reforge/parser/internal';
import { groupBy, sum } from '../../base/collections.ts';
import type { Draft } from '../../edit/draft.ts';
import type { Copy, Extraction } from '../../edit/extract/extraction.ts';
import { EditedFile } from '../../edit/text/edited-file.ts';
import { indentStep } from '../../edit/text/formatting.ts';
import { firstLineOf } from '../../edit/text/lines.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import { covers, type Replacement, replaced, spanAt } from '../../edit/text/spans.ts';
import type { Extracting, Written } from '../../languages/contract/extracting.ts';
import { supportOf } from '../../languages/index.ts';
import { bestExplained, linesOfCopy, linesReplaced } from './comments.ts';
import { placeOf } from './homes.ts';
import { codeLines } from './runs.ts';

export interface Rewrite {
  copies: readonly Copy[];
  /** The copy whose text the function gets. It stands in that copy's file. */
  model: Copy;
  place: Span;
  written: Written;
  calls: string[][];
}

/** One for each unit. */
export function rewritesOf(rules: Extracting, extraction: Extraction): Rewrite[] {
  return [...groupBy(extraction.copies, ({ file }) => rules.unitOf(file)).values()].map((copies) => {
    const model = bestExplained(copies);
    const place = placeOf(
      extraction.home,
      copies.filter(({ file }) => file === model.file),
    );
    const written = rules.write(extraction, model, place);
    return { copies, model, place, written, calls: copies.map(written.call) };
  });
}

/** In lines of code, once the units' functions have become one. */
export function linesSaved(rewrites: readonly Rewrite[]): number {
  const { model, written } = rewrites[0]!;
  const linesIn = ({ source, region }: Copy) => codeLines(source, region);
  const gone = sum(rewrites.flatMap(({ copies }) => copies.map(linesIn)));
  const calls = sum(rewrites.flatMap((it) => it.calls.map(({ length }) => length)));
  return gone - calls - linesIn(model) - [...written.head, ...written.foot].filter(Boolean).length;
}

export function applyRewrite(draft: Draft, extraction: Extraction, rewrite: Rewrite): void {
  const { model, place, written } = rewrite;
  for (const [{ path, language }, copies] of groupBy(rewrite.copies, ({ file }) => file)) {
    const { source } = copies[0]!;
    const file = new EditedFile(path, source.text, source.layout);
    for (const copy of copies) {
      const lines = indented(copy, rewrite.calls[rewrite.copies.indexOf(copy)]!, indentAt(source, copy.region));
      file.replace(linesReplaced(copy, model, extraction.name), `${lines.join(file.eol)}${file.eol}`);
    }
    if (path === model.file.path) {
      const first = firstLineOf(source, supportOf(language).editing, place, []);
      const offset = written.side === 'before' ? source.startOf(first) : file.linesOf(place).end;
      const opensList = written.side === 'before' && /[{:]$/.test(source.line(first - 1).trimEnd());
      const closesList = written.side === 'after' && /^\s*\}/.test(source.line(source.lineAt(offset)));
      file.insertLines(
        offset,
        functionText(extraction, rewrite),
        opensList ? 0 : written.gap,
        closesList ? 0 : written.gap,
      );
    }
    written.mendImports?.(file, copies);
    draft.replace(path, 0, source.text.length, file.render());
  }
}

function functionText(extraction: Extraction, { model, place, written }: Rewrite): string {
  const { source } = model;
  const indent = indentAt(source, place);
  const renames = renamesIn(extraction, model);
  const { edits } = written;
  const lines = linesOfCopy(model, model);
  const shifts = shiftsIn(source, lines, indentAt(source, model.region), indent + stepOf(model));
  const isKept = (it: Replacement) =>
    !edits.some((edit) => edit.start < edit.end && covers(edit, it) && it.end > edit.start);
  const body = replaced(source.text, [...shifts.filter(isKept), ...edits, ...renames.filter(isKept)], lines);
  const [head, foot] = [written.head, written.foot].map((it) => indented(model, it, indent));
  return [...head!, body.replace(/\r?\n$/, ''), ...foot!].join('\n');
}

function renamesIn({ names, slots }: Extraction, { region }: Copy): Replacement[] {
  const locals = region.uses.filter(({ local }) => names[local] !== region.locals[local]!.name);
  return [
    ...locals.map(({ start, end, local }) => ({ start, end, text: names[local]! })),
    ...slots.flatMap(({ name, places }) =>
      places
        .map((it) => region.literals[it]!)
        .map(({ start, end, isInMarkup }) => ({ start, end, text: isInMarkup ? `{${name}}` : name })),
    ),
  ];
}

/** The lines of a string stay as they are. */
function shiftsIn(source: SourceText, lines: Span, from: string, to: string): Replacement[] {
  const shifts: Replacement[] = [];
  for (let line = source.lineAt(lines.start); source.startOf(line) < lines.end; line++) {
    const start = source.startOf(line);
    if (!isInString(source, line) && !source.isBlank(line) && source.line(line).startsWith(from))
      shifts.push({ start, end: start + from.length, text: to });
  }
  return shifts;
}

function indented(copy: Copy, lines: readonly string[], indent: string): string[] {
  return lines.map((line) => line && indent + line.replace(/^\t+/, (tabs) => stepOf(copy).repeat(tabs.length)));
}

function indentAt(source: SourceText, { start }: Span): string {
  return source.indentOf(source.lineAt(start));
}

/** As the copy is indented within what holds it. A file may start with markup that is laid out otherwise. */
function stepOf({ source, region }: Copy): string {
  const own = indentAt(source, region);
  const isOuter = (line: number) =>
    source.codeAfter(source.startOf(line)) !== '' &&
    !isInString(source, line) &&
    source.indentOf(line).length < own.length;
  let line = source.lineAt(region.start);
  while (line > 0 && !isOuter(line)) line--;
  return own.slice(source.indentOf(line).length) || (indentStep(source) ?? '  ');
}

function isInString(source: SourceText, line: number): boolean {
  const start = source.startOf(line);
  return (spanAt(source.layout.strings, start)?.start ?? start) < start;
}
