// A file's text with the edits that are made to it. It keeps the blank lines around them tidy.
import type { Layout, Span } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { lineEndingOf, SourceText } from './source-text.ts';
import { contains, type Replacement, replaced } from './spans.ts';

interface Edit extends Replacement {
  /** It stands between two lines, and belongs to neither. */
  isBetween?: boolean;
}

/** A noncharacter. Alone on a line with a digit, it stands for a gap of at least that many blank lines. */
const GAP = '\uffff';
const GAPS = new RegExp(`(?<=^|\\n)(?:[ \\t]*\\r?\\n)*(?:${GAP}\\d\\n(?:[ \\t]*\\r?\\n)*)+`, 'g');

/** Its `text` always has a last line end, which `render` takes off again if the file had none. */
export class EditedFile extends SourceText {
  readonly #lacksLastEol: boolean;
  #edits: Edit[] = [];

  constructor(path: string, text: string, layout: Layout, eol = lineEndingOf(text)) {
    const lacksLastEol = text !== '' && !text.endsWith('\n');
    super(path, lacksLastEol ? text + eol : text, layout, eol);
    this.#lacksLastEol = lacksLastEol;
  }

  get isEdited(): boolean {
    return this.#edits.length > 0;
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
    const text = this.#apply(this.#edits.filter(isInside), { start, end });
    this.#edits = [...this.#edits.filter((it) => !isInside(it)), { start, end, text: gap(0) }];
    return text;
  }

  /** Puts the text of each of `sources`, with the edits made in it, in the place of the same one of `places`. */
  reorder(places: readonly Span[], sources: readonly Span[]): void {
    const editsIn = (span: Span) => this.#edits.filter((it) => contains(span, it.start));
    const texts = sources.map((it) => this.#apply(editsIn(it), it));
    this.#edits = this.#edits.filter((edit) => !sources.some((it) => contains(it, edit.start)));
    for (const [at, place] of places.entries()) this.replace(place, texts[at]!);
  }

  render(): string {
    const marked = this.#apply(this.#edits);
    const text = !marked.includes(GAP)
      ? marked
      : marked.replace(GAPS, (run, at: number) => {
          if (at === 0 || at + run.length === marked.length) return '';
          const blanks = run.split(new RegExp(`${GAP}\\d\\n`)).map((it) => it.split('\n').length - 1);
          // Lines that a blank one parted, such as two groups of imports, stay apart.
          const between = Number(blanks.some((it) => it > 0));
          return this.eol.repeat(Math.max(blanks[0]!, blanks.at(-1)!, between, ...run.match(/\d/g)!.map(Number)));
        });
    return this.#lacksLastEol ? text.replace(/\r?\n$/, '') : text;
  }

  #apply(edits: readonly Edit[], within?: Span): string {
    return replaced(this.text, [...edits.filter((it) => it.isBetween), ...edits.filter((it) => !it.isBetween)], within);
  }
}

/** Finds a name, or a dotted one, where it is whole and follows no dot but a spread's. */
export function wordPattern(name: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\d_$]|(?<!\\.)\\.)${escapeRegExp(name)}(?![\\p{L}\\d_$])`, 'gu');
}

function gap(lines: number): string {
  return `${GAP}${lines}\n`;
}
