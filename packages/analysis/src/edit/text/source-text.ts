// A file's text and layout, and what an editor asks about its lines, lists and comments.
import { findLineStarts, type ItemList, type Layout, lineAt, type Span } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { covers, firstAfter, firstIndex, replaced } from './spans.ts';

export const NO_LAYOUT: Layout = { lists: [], strings: [], literals: [], comments: [] };

/** Lines count from 0. */
export class SourceText<L extends Layout = Layout> {
  readonly path: string;
  readonly text: string;
  readonly layout: L;
  readonly eol: string;
  /** The text with spaces for the comments. Line ends stay. */
  readonly uncommented: string;
  /** At the top level. */
  readonly statements: readonly Span[];
  readonly #lineStarts: Int32Array;
  #code: string | undefined;

  constructor(path: string, text: string, layout: L, eol = lineEndingOf(text)) {
    this.path = path;
    this.text = text;
    this.layout = layout;
    this.eol = eol;
    this.uncommented = blanked(text, layout.comments);
    // The parser may have appended to the text.
    this.statements = layout.lists[0]?.items.filter(({ start }) => start < text.length) ?? [];
    this.#lineStarts = findLineStarts(text);
  }

  /** The text with spaces for the comments and for the contents of strings. */
  get code(): string {
    this.#code ??= blanked(this.uncommented, this.layout.literals);
    return this.#code;
  }

  /** The innermost list that holds the span. */
  listAround(span: Span): ItemList {
    const { byStart, outer } = nestingOf(this.layout);
    let list = byStart[firstIndex(byStart, (it) => it.start > span.start) - 1];
    while (list && !covers(list, span)) list = outer.get(list);
    return list ?? this.layout.lists[0]!;
  }

  /** The lists that hold this one, innermost first. */
  listsAbove(list: ItemList): ItemList[] {
    const { outer } = nestingOf(this.layout);
    const lists: ItemList[] = [];
    for (let it = outer.get(list); it; it = outer.get(it)) lists.push(it);
    return lists;
  }

  /** Whether the statement is a string and nothing else. */
  isString({ start, end }: Span): boolean {
    const string = firstAfter(this.layout.strings, start);
    return string?.start === start && /^;?$/.test(this.text.slice(string.end, end));
  }

  get lineCount(): number {
    return this.#lineStarts.length;
  }

  lineAt(offset: number): number {
    return lineAt(this.#lineStarts, offset) - 1;
  }

  startOf(line: number): number {
    return this.#lineStarts[line] ?? this.text.length;
  }

  /** Without its line end. Empty outside the file. */
  line(line: number): string {
    return line < 0 ? '' : this.text.slice(this.startOf(line), this.startOf(line + 1)).replace(/\r?\n$/, '');
  }

  isBlank(line: number): boolean {
    return this.line(line).trim() === '';
  }

  indentOf(line: number): string {
    return /^[ \t]*/.exec(this.line(line))![0];
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  /** Past the line end. */
  lineEnd(offset: number): number {
    return this.text.indexOf('\n', offset) + 1 || this.text.length;
  }

  linesOf({ start, end }: Span): Span {
    return { start: this.lineStart(start), end: this.lineEnd(Math.max(start, end - 1)) };
  }

  /** Whether no other code shares its lines. */
  standsAlone(span: Span): boolean {
    const { start, end } = this.linesOf(span);
    const isContinued = /\\\r?\n$/.test(this.uncommented.slice(Math.max(start - 3, 0), start));
    return (
      !isContinued && !/[^\s;]/.test(this.uncommented.slice(start, span.start) + this.uncommented.slice(span.end, end))
    );
  }

  /** Its lines, with the comments directly above them. */
  withComments(span: Span): Span {
    const lines = this.linesOf(span);
    for (const comment of this.layout.comments.filter(({ start }) => start < lines.start).reverse()) {
      const above = this.linesOf(comment);
      if (above.end < lines.start || !this.standsAlone(comment)) break;
      lines.start = above.start;
    }
    return lines;
  }

  /** The code between the start of the line and the offset. */
  codeBefore(offset: number): string {
    return this.uncommented.slice(this.startOf(this.lineAt(offset)), offset).trim();
  }

  /** The code from the offset to the end of its line. */
  codeAfter(offset: number): string {
    return this.uncommented.slice(offset, this.startOf(this.lineAt(offset) + 1)).trim();
  }

  /** What stands before the span on its first line, and the code after it on its last. */
  beside({ start, end }: Span): { head: string; tail: string } {
    const tail = this.uncommented.slice(end, this.lineEnd(end)).trimEnd();
    return { head: this.text.slice(this.lineStart(start), start), tail };
  }

  /** The comment that ends on the line, if no code stands beside it. */
  commentEndingOn(line: number): Span | undefined {
    const [start, end] = [this.startOf(line), this.startOf(line + 1)];
    if (line < 0 || this.uncommented.slice(start, end).trim() !== '') return undefined;
    const comment = this.layout.comments[firstIndex(this.layout.comments, (it) => it.end > start)];
    return comment && comment.end <= end && this.codeBefore(comment.start) === '' ? comment : undefined;
  }
}

export function lineEndingOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

const nestingOf = derived(({ lists }: Layout) => {
  const byStart = lists.toSorted((a, b) => a.start - b.start);
  const outer = new Map<ItemList, ItemList>();
  for (const [at, list] of byStart.entries()) {
    let holder = byStart[at - 1];
    while (holder && !covers(holder, list)) holder = outer.get(holder);
    if (at > 0) outer.set(list, holder ?? lists[0]!);
  }
  return { byStart, outer };
});

function blanked(text: string, spans: readonly Span[]): string {
  return replaced(
    text,
    spans.map((it) => ({ ...it, text: text.slice(it.start, it.end).replace(/[^\r\n]/g, ' ') })),
  );
}
