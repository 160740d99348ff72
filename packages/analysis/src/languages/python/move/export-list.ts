// A module's `__all__`.

import type { Span } from '@reforge/parser/internal';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { itemsOf, keepingItems, withItem } from '../../../edit/text/name-list.ts';
import { spanFrom } from '../../../edit/text/spans.ts';
import { editing } from '../editing.ts';

export class ExportList {
  readonly exists: boolean;
  readonly #file: EditedFile;
  /** The inside of the first list. Any later one is left alone. */
  readonly #span: Span | undefined;
  readonly #all: string;
  #text: string;

  constructor(file: EditedFile) {
    const found = /^(__all__\b[^=\n]*=\s*[[(])([^\])]*)/m.exec(file.code);
    const statements = file.statements.map((it) => file.slice(it));
    this.#file = file;
    this.#all = statements.filter((it) => it.startsWith('__all__')).join('\n');
    this.exists = this.#all !== '';
    this.#span = found ? spanFrom(found.index + found[1]!.length, found[2]!) : undefined;
    this.#text = this.#span ? file.slice(this.#span) : '';
  }

  has(name: string): boolean {
    return this.#all.includes(`"${name}"`) || this.#all.includes(`'${name}'`);
  }

  isEditable(name: string): boolean {
    return !this.has(name) || itemsOf(this.#text).some(({ text }) => text.slice(1, -1) === name);
  }

  add(name: string): void {
    const quote = /['"]/.exec(this.#text)?.[0] ?? '"';
    if (!this.has(name)) this.#text = withItem(this.#text, quote + name + quote);
  }

  remove(name: string): void {
    this.#text = keepingItems(this.#text, editing, (item) => item.slice(1, -1) !== name);
  }

  close(): void {
    const [file, span] = [this.#file, this.#span];
    if (!span || this.#text === file.slice(span)) return;
    const text = itemsOf(this.#text).length === 0 ? '' : this.#text.includes('\n') ? this.#text : this.#text.trim();
    // A tuple of one needs its comma.
    file.replace(span, file.text[span.end] === ')' && text && !text.includes(',') ? `${text},` : text);
  }
}
