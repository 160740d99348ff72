// A file's import statements as texts, from which names are taken and to which others are added.
import type { Span } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import type { EditedFile } from './edited-file.ts';
import { firstLineOf } from './lines.ts';
import { contains } from './spans.ts';
import type { EditSyntax } from './syntax.ts';

export interface Entry {
  /** As in the facts: the member that is taken, or empty for the module. */
  name: string;
  /** The name that it is given. */
  alias: string;
}

export interface Statement {
  /** Empty once nothing is left of it. */
  text: string;
  /** Only statements of one scope are merged or sorted together. */
  scope: string;
  indent: string;
  /** Empty for one that was added. */
  span: Span;
  /** The comment that follows one that was added. */
  remark?: string;
  gaps?: [before: number, after: number];
}

export interface ImportSyntax {
  editing: EditSyntax;
  /** Empty if no entry is kept. */
  keeping(text: string, isKept: (entry: Entry) => boolean): string;
  /** Undefined unless one statement can say both. */
  merged(into: string, text: string): string | undefined;
  /** Wraps or unwraps a statement whose names changed. */
  tidied(text: string, original: string, indent: string, isCopy?: boolean): string;
  /** Imports stand in sections, such as the standard library's, in this order. */
  sectionOf(text: string): number;
  keyOf(text: string): string;
  /** Whether the statement must come before all others, whatever the order of loading. */
  comesFirst(text: string): boolean;
  /** Matches a comment that speaks to a linter or a type checker. */
  pragma: RegExp;
  separatesSections: boolean;
  /** A tool keeps the statements sorted, so one that changes must move to its new place. */
  isSortedByTool: boolean;
}

/** The scope of the imports with which a file begins. */
export const HEAD = 'head';

export class ImportBook {
  readonly file: EditedFile;
  readonly statements: Statement[];
  readonly #syntax: ImportSyntax;
  /** Where the first import of a file without any would go. */
  readonly #top: number;
  /** Nothing is sorted or merged, since the order of loading matters. */
  keepsOrder: boolean;

  constructor(file: EditedFile, syntax: ImportSyntax, statements: Statement[], top: number, keepsOrder: boolean) {
    this.keepsOrder = keepsOrder;
    this.file = file;
    this.statements = statements;
    this.#syntax = syntax;
    this.#top = top;
  }

  at(offset: number): Statement | undefined {
    return this.statements.find(({ span }) => contains(span, offset));
  }

  /** The statement as it was written, with only some of its entries. */
  copy(statement: Statement, isCopied: (entry: Entry) => boolean): string {
    const original = this.file.slice(statement.span);
    const text = this.#syntax.keeping(original, isCopied);
    return text === original || text === '' ? text : this.#syntax.tidied(text, original, statement.indent, true);
  }

  remove(statement: Statement, isRemoved: (entry: Entry) => boolean): void {
    statement.text &&= this.#syntax.keeping(statement.text, (entry) => !isRemoved(entry));
  }

  /** `origin` is the statement that it takes over from. */
  add(text: string, origin?: Statement, scope = origin?.scope ?? HEAD): void {
    const syntax = this.#syntax;
    const peers = this.statements.filter((it) => it.scope === scope);
    const remark = origin ? this.#remarkFor(origin) : '';
    // A comment above a statement is about that statement, there.
    const isPinned = origin?.text === '' && origin !== this.statements[0] && this.#commentAbove(origin) !== '';
    for (const peer of remark || isPinned || (this.keepsOrder && origin) ? [] : peers) {
      const merged = peer.text && syntax.merged(peer.text, text);
      if (!merged) continue;
      peer.text = merged;
      return;
    }
    const last = origin ?? peers.at(-1);
    if (this.keepsOrder && last && !syntax.comesFirst(text)) {
      if (origin?.text === '') origin.text = text;
      else this.#insert({ text, scope, remark }, last, false, [0, 0]);
      return;
    }
    const written = (it: Statement) => this.file.slice(it.span);
    const sectionOf = (it: Statement) => syntax.sectionOf(it.text || written(it));
    const [section, key] = [syntax.sectionOf(text), syntax.keyOf(text)];
    const fellows = peers.filter((it) => sectionOf(it) === section);
    const keys = fellows.filter(written).map((it) => syntax.keyOf(written(it)));
    const isSorted = keys.every((it, at) => at === 0 || keys[at - 1]! <= it);
    const staysPut = origin && !(syntax.isSortedByTool && !isPinned && isSorted && fellows.includes(origin));
    const next = isSorted && !staysPut ? fellows.find((it) => it.text && syntax.keyOf(it.text) > key) : undefined;
    const before = fellows.slice(0, next && fellows.indexOf(next));
    const beside = staysPut ? origin : (next ?? fellows.at(-1));
    const isInPlace = staysPut || (origin && before.lastIndexOf(origin) > before.findLastIndex((it) => it.text !== ''));
    const gap = Number(syntax.separatesSections);
    const lower = peers.findLast((it) => sectionOf(it) < section);
    if (origin?.text === '' && isInPlace) origin.text = text;
    else if (beside) this.#insert({ text, scope, remark }, beside, beside === next, [0, 0]);
    else if (peers[0]) this.#insert({ text, scope, remark }, lower ?? peers[0], !lower, [gap, gap]);
    else this.statements.unshift({ text, scope, indent: '', span: { start: this.#top, end: this.#top }, gaps: [1, 1] });
  }

  /** Statements for a place that has none yet, in their order and sections. */
  asBlock(texts: readonly string[]): string {
    const { sectionOf, keyOf } = this.#syntax;
    const sorted = texts.toSorted((a, b) => sectionOf(a) - sectionOf(b) || compareText(keyOf(a), keyOf(b)));
    return [...groupBy(sorted, sectionOf).values()].map((it) => it.join('\n')).join('\n\n');
  }

  /** Makes the edits. */
  close(): void {
    const { file } = this;
    for (const statement of this.statements) {
      const { text, span, indent, remark = '', gaps = [0, 0] } = statement;
      const original = file.slice(span);
      if (text === original) continue;
      const tidied = text && this.#syntax.tidied(text, original || text, indent);
      if (!original) file.insertLines(span.start, indent + tidied + remark, ...gaps);
      else if (tidied) file.replace(span, tidied.replace(/\r?\n/g, file.eol));
      else if (file.standsAlone(span)) file.cutLines(this.#linesOf(statement));
      else file.replace({ ...span, end: span.end + /^;? */.exec(file.text.slice(span.end))![0].length }, '');
    }
  }

  /** A comment at the end of the line goes with the whole statement. One for a linter is copied to its parts. */
  #remarkFor({ text, span }: Statement): string {
    const { file } = this;
    const rest =
      span.start < span.end && file.standsAlone(span)
        ? file.text.slice(span.end, file.linesOf(span).end).trimEnd()
        : '';
    return /#|\/\//.test(rest) && (text === '' || this.#syntax.pragma.test(rest)) ? rest : '';
  }

  #commentAbove({ span }: Statement): string {
    return span.start < span.end
      ? this.file.text.slice(this.file.withComments(span).start, this.file.lineStart(span.start))
      : '';
  }

  /** The lines of a statement that goes, with the comments that are about it alone. */
  #linesOf(statement: Statement): Span {
    const { file, statements } = this;
    const { span } = statement;
    const kept = file.listAround(span).items.filter((it) => this.at(it.start)?.text !== '');
    const start = file.startOf(firstLineOf(file, this.#syntax.editing, span, kept));
    // One that was added may stand between it and those comments.
    return { start: Math.max(start, statements[statements.indexOf(statement) - 1]?.span.end ?? 0), end: span.end };
  }

  #insert(
    added: Pick<Statement, 'text' | 'scope' | 'remark'>,
    beside: Statement,
    isBefore: boolean,
    gaps: [number, number],
  ): void {
    const { file, statements } = this;
    const isAdded = beside.span.start === beside.span.end;
    // The comment above the first import may be the file's own.
    const lines = isAdded
      ? beside.span
      : beside === statements[0]
        ? file.linesOf(beside.span)
        : file.withComments(beside.span);
    const at = isBefore ? lines.start : lines.end;
    const side = isBefore ? 0 : 1;
    // It takes its neighbour's place at the edge of their section.
    if (beside.gaps) [gaps[side], beside.gaps[side]] = [Math.max(gaps[side], beside.gaps[side]), 0];
    const statement = { ...added, indent: beside.indent, span: { start: at, end: at }, gaps };
    statements.splice(statements.indexOf(beside) + side, 0, statement);
  }
}
