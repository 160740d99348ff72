// A file's text and layout, with the edits that a move makes to it. It keeps the blank lines around them tidy.
import type { Layout, Span } from '@reforge/parser';
import escapeRegExp from 'escape-string-regexp';
import { type Replacement, replaced } from '../cuts/page.ts';

interface Edit extends Replacement {
  /** It stands between two lines, and belongs to neither. */
  isBetween?: boolean;
}

/** A noncharacter. Alone on a line with a digit, it stands for a gap of at least that many blank lines. */
const GAP = '\uffff';
const GAPS = new RegExp(`(?<=^|\\n)(?:[ \\t]*\\r?\\n)*(?:${GAP}\\d\\n(?:[ \\t]*\\r?\\n)*)+`, 'g');

export const NO_LAYOUT: Layout = { lists: [], strings: [], literals: [], comments: [] };

export class EditedFile {
  readonly path: string;
  /** As it was, but always with a last line end. Every offset counts in it. */
  readonly text: string;
  /** The same with spaces for the comments, and then for the contents of strings too. */
  readonly uncommented: string;
  readonly code: string;
  readonly layout: Layout;
  /** At the top level. */
  readonly statements: readonly Span[];
  readonly eol: string;
  readonly #lacksLastEol: boolean;
  #edits: Edit[] = [];

  constructor(path: string, text: string, layout: Layout, eol = /\r?\n/.exec(text)?.[0] ?? '\n') {
    this.path = path;
    this.eol = eol;
    this.#lacksLastEol = text !== '' && !text.endsWith('\n');
    this.text = this.#lacksLastEol ? text + eol : text;
    this.layout = layout;
    // A mask may have appended to the text.
    this.statements = layout.lists[0]?.items.filter(({ start }) => start < text.length) ?? [];
    this.uncommented = blanked(this.text, layout.comments);
    this.code = blanked(this.uncommented, layout.literals);
  }

  get isEdited(): boolean {
    return this.#edits.length > 0;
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

  isReplaced(offset: number): boolean {
    return this.#edits.some((edit) => contains(edit, offset));
  }

  replace({ start, end }: Span, text: string): void {
    const isKnown = start < end && this.#edits.some((it) => it.start === start && it.end === end && it.text === text);
    if (!isKnown && text !== this.text.slice(start, end)) this.#edits.push({ start, end, text });
  }

  insert(offset: number, text: string): void {
    this.replace({ start: offset, end: offset }, text);
  }

  /** At the start of a line, with at least so many blank lines before and after. */
  insertLines(offset: number, text: string, before = 0, after = 0): void {
    const lines = `${text.trimEnd()}\n`.replace(/\r?\n/g, this.eol);
    const spaced = `${before ? gap(before) : ''}${lines}${after ? gap(after) : ''}`;
    this.#edits.push({ start: offset, end: offset, text: spaced, isBetween: true });
  }

  /** Of the blank lines above and below, the greater number stays. Returns the lines, with the edits made in them. */
  cutLines(span: Span): string {
    const { start, end } = this.linesOf(span);
    const isInside = (it: Edit) => it.start < end && (it.isBetween ? it.start > start : it.start >= start);
    const text = this.#apply(this.#edits.filter(isInside), start, end);
    this.#edits = [...this.#edits.filter((it) => !isInside(it)), { start, end, text: gap(0) }];
    return text;
  }

  render(): string {
    const marked = this.#apply(this.#edits, 0, this.text.length);
    const text = !marked.includes(GAP)
      ? marked
      : marked.replace(GAPS, (run, at: number) => {
          if (at === 0 || at + run.length === marked.length) return '';
          const blanks = run.split(new RegExp(`${GAP}\\d\\n`)).map((it) => it.split('\n').length - 1);
          return this.eol.repeat(Math.max(blanks[0]!, blanks.at(-1)!, ...run.match(/\d/g)!.map(Number)));
        });
    return this.#lacksLastEol ? text.replace(/\r?\n$/, '') : text;
  }

  #apply(edits: readonly Edit[], start: number, end: number): string {
    let text = '';
    let at = start;
    const rank = ({ isBetween }: Edit) => (isBetween ? 0 : 1);
    for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end || rank(a) - rank(b))) {
      if (edit.start < at) throw new Error(`two edits of ${this.path} overlap at offset ${edit.start}`);
      text += this.text.slice(at, edit.start) + edit.text;
      at = edit.end;
    }
    return text + this.text.slice(at, end);
  }
}

export function contains({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}

export function spanAt(start: number, { length }: string): Span {
  return { start, end: start + length };
}

/** Finds a name, or a dotted one, where it is whole and follows no dot but a spread's. */
export function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\d_$]|(?<!\\.)\\.)${escapeRegExp(name)}(?![\\p{L}\\d_$])`, 'gu');
}

function gap(lines: number): string {
  return `${GAP}${lines}\n`;
}

function blanked(text: string, spans: readonly Span[]): string {
  return replaced(
    text,
    spans.map((it) => ({ ...it, text: text.slice(it.start, it.end).replace(/[^\r\n]/g, ' ') })),
  );
}
