// A module's `__all__`.

import type { Span } from '@reforge/parser/internal';
import { baseName, folderOf, joinPath } from '../../../base/paths.ts';
import { bindsName } from '../../../edit/move/destination.ts';
import type { Move } from '../../../edit/move/move.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { indentStep } from '../../../edit/text/formatting.ts';
import { itemsOf, keepingItems, withItem } from '../../../edit/text/name-list.ts';
import { spanFrom } from '../../../edit/text/spans.ts';
import { editing } from '../editing.ts';
import type { Modules } from './modules.ts';

const MAX_LINE = 80;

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

  /** As a statement, for a new module that gets those of the names which this list has. */
  copyOf(names: readonly string[]): string | undefined {
    const own = names.filter((it) => this.has(it));
    if (own.length === 0) return undefined;
    const quote = /['"]/.exec(this.#all)![0];
    const items = own.map((it) => quote + it + quote);
    const line = `__all__ = [${items.join(', ')}]`;
    const indent = indentStep(this.#file) ?? '    ';
    return line.length < MAX_LINE ? line : `__all__ = [\n${items.map((it) => `${indent}${it},\n`).join('')}]`;
  }

  close(): void {
    const [file, span] = [this.#file, this.#span];
    if (!span || this.#text === file.slice(span)) return;
    const text = itemsOf(this.#text).length === 0 ? '' : this.#text.includes('\n') ? this.#text : this.#text.trim();
    // A tuple of one needs its comma.
    file.replace(span, file.text[span.end] === ')' && text && !text.includes(',') ? `${text},` : text);
  }
}

/** A package's `__all__` may list a module that it does not import, which `import *` then loads by that name. */
export async function followInPackageList(move: Move, { oldPlace, newPlace }: Modules): Promise<void> {
  const [old, name] = [baseName(oldPlace), baseName(newPlace)];
  const holder = move.graph.program.fileAt(joinPath(folderOf(oldPlace), '__init__.py'));
  if (!holder || oldPlace === newPlace || bindsName(move, holder, old)) return;
  const list = new ExportList(await move.open(holder.path));
  if (!list.has(old)) return;
  if (!list.isEditable(old)) move.review(holder.path, 0, `its __all__ lists ${old}, which would no longer be there`);
  list.remove(old);
  if (folderOf(oldPlace) === folderOf(newPlace)) list.add(name);
  list.close();
  for (const file of move.importersOf(holder.path)) {
    const star = file.facts.imports.find((it) => it.name === '*');
    if (star && file.facts.names.includes(old)) move.review(file.path, star.start, `this would no longer bring ${old}`);
  }
}
