// A file's text with its layout, and the questions about lines and comments that cutting asks.
import {
  dialectOf,
  findLineStarts,
  type ItemList,
  type Language,
  type Layout,
  languageOf,
  lineAt,
  type Operations,
  readLayout,
  type Span,
} from '@reforge/parser';
import { covers, firstAfter, firstIndex } from './spans.ts';

export interface Replacement extends Span {
  text: string;
}

/** Lines count from 0. */
export class Page {
  readonly text: string;
  readonly language: Language;
  readonly lists: readonly ItemList[];
  readonly comments: readonly Span[];
  /** The text with every comment blanked, and its line ends kept. */
  readonly code: string;
  readonly execution: Operations;
  readonly #strings: readonly Span[];
  readonly #lineStarts: Int32Array;
  readonly #byStart: readonly ItemList[];
  readonly #outer = new Map<ItemList, ItemList>();

  static async read(path: string, text: string): Promise<Page> {
    const dialect = dialectOf(path)!;
    return new Page(text, languageOf(dialect), await readLayout({ dialect, text }));
  }

  private constructor(
    text: string,
    language: Language,
    { lists, comments, strings, execution }: Layout & { execution: Operations },
  ) {
    this.text = text;
    this.language = language;
    this.lists = lists;
    this.comments = comments;
    this.code = replaced(
      text,
      comments.map((it) => ({ ...it, text: text.slice(it.start, it.end).replace(/[^\r\n]/g, ' ') })),
    );
    this.execution = execution;
    this.#strings = strings;
    this.#lineStarts = findLineStarts(text);
    this.#byStart = lists.toSorted((a, b) => a.start - b.start);
    for (const [at, list] of this.#byStart.entries())
      if (at > 0) this.#outer.set(list, this.#around(this.#byStart[at - 1], list));
  }

  get isScript(): boolean {
    return this.language === 'typescript' || this.language === 'javascript';
  }

  /** The innermost list that holds the span. */
  listAround(span: Span): ItemList {
    return this.#around(this.#byStart[firstIndex(this.#byStart, (it) => it.start > span.start) - 1], span);
  }

  /** The lists that hold this one, innermost first. */
  listsAbove(list: ItemList): ItemList[] {
    const lists: ItemList[] = [];
    for (let it = this.#outer.get(list); it; it = this.#outer.get(it)) lists.push(it);
    return lists;
  }

  /** Whether the statement is a string and nothing else. */
  isString({ start, end }: Span): boolean {
    const string = firstAfter(this.#strings, start);
    return string?.start === start && /^;?$/.test(this.text.slice(string.end, end));
  }

  #around(from: ItemList | undefined, span: Span): ItemList {
    let list = from;
    while (list && !covers(list, span)) list = this.#outer.get(list);
    return list ?? this.lists[0]!;
  }

  get lineCount(): number {
    return this.#lineStarts.length;
  }

  get lineEnding(): string {
    return /\r?\n/.exec(this.text)?.[0] ?? '\n';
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

  /** The code between the start of the line and the offset. */
  codeBefore(offset: number): string {
    return this.code.slice(this.startOf(this.lineAt(offset)), offset).trim();
  }

  /** The code from the offset to the end of its line. */
  codeAfter(offset: number): string {
    return this.code.slice(offset, this.startOf(this.lineAt(offset) + 1)).trim();
  }

  /** The comment that ends on the line, if no code stands beside it. */
  commentEndingOn(line: number): Span | undefined {
    const [start, end] = [this.startOf(line), this.startOf(line + 1)];
    if (line < 0 || this.code.slice(start, end).trim() !== '') return undefined;
    const comment = this.comments[firstIndex(this.comments, (it) => it.end > start)];
    return comment && comment.end <= end && this.codeBefore(comment.start) === '' ? comment : undefined;
  }
}

export function replaced(text: string, replacements: readonly Replacement[]): string {
  let result = '';
  let at = 0;
  for (const it of replacements.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(at, it.start) + it.text;
    at = it.end;
  }
  return result + text.slice(at);
}
