// Edits the package line and the imports of a Kotlin or Java file.
import type { Import, Span } from '@reforge/parser/internal';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { spanFrom } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';

const PACKAGE = /^([ \t]*package\s+)([\p{L}\d_.`]+)[ \t]*;?/mu;

export class JvmImports {
  readonly #file: EditedFile;
  readonly #source: SourceFile;
  readonly #removed = new Set<Import>();
  readonly #added = new Set<string>();

  constructor(source: SourceFile, file: EditedFile) {
    this.#source = source;
    this.#file = file;
  }

  remove(binding: Import): void {
    this.#removed.add(binding);
  }

  add(name: string): void {
    this.#added.add(`import ${name}${this.#source.language === 'java' ? ';' : ''}`);
  }

  /** The same statement for another name. It changes its place only where the imports are sorted. */
  replace(binding: Import, name: string): void {
    const text = this.#file.slice(binding).replace(binding.specifier, name);
    const keys = this.#groupOf(binding).map((it) => keyOf(this.#file.slice(it)));
    const hasComment =
      this.#file.slice(this.#file.linesOf(binding)).trim().replace(/;$/, '') !==
      this.#file.slice(binding).replace(/;$/, '');
    if (hasComment || keys.some((key, at) => at > 0 && keys[at - 1]! > key)) {
      this.#file.replace(binding, text);
      return;
    }
    this.#removed.add(binding);
    this.#added.add(text);
  }

  setPackage(name: string): void {
    const file = this.#file;
    const found = PACKAGE.exec(file.code);
    const line = `package ${name}${this.#source.language === 'java' ? ';' : ''}`;
    if (found && name) file.replace(spanFrom(found.index + found[1]!.length, found[2]!), name);
    else if (found) file.cutLines(spanFrom(found.index, found[0]));
    else if (name) file.insertLines(this.#top(), line, 1, 1);
  }

  close(): void {
    const file = this.#file;
    const { imports } = this.#source.facts;
    const kept = imports.filter((it) => !this.#removed.has(it)).map((it) => keyOf(file.slice(it)));
    const added = [...this.#added]
      .filter((it) => !kept.includes(keyOf(it)))
      .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    const apart = added.filter((text) => !this.#insertBeside(text));
    const found = PACKAGE.exec(file.code);
    const last = imports.at(-1);
    const end = last ? file.linesOf(last).end : found ? file.lineEnd(found.index + found[0].length) : this.#top();
    if (apart.length > 0) file.insertLines(end, apart.join('\n'), 1, 1);
    for (const binding of this.#removed) {
      if (file.standsAlone(binding)) file.cutLines(binding);
      else file.replace(binding, '');
    }
  }

  /** In the group of the import that is most like it; false if there is none of its kind. */
  #insertBeside(text: string): boolean {
    const file = this.#file;
    const key = keyOf(text);
    const kin = this.#source.facts.imports.filter((it) => isStatic(file.slice(it)) === isStatic(text));
    const likeness = (it: Import) => [...`${key}\0`].findIndex((letter, at) => keyOf(file.slice(it))[at] !== letter);
    const [nearest] = kin.toSorted((a, b) => likeness(b) - likeness(a));
    if (!nearest) return false;
    const group = this.#groupOf(nearest);
    // Some styles put `java` and `kotlin` last, so the search starts from the nearest import.
    const isAfter = (it: Import) => keyOf(file.slice(it)) > key;
    const at = group.indexOf(nearest);
    const next = isAfter(nearest)
      ? group[group.findLastIndex((it, index) => index < at && !isAfter(it)) + 1]
      : group.find((it, index) => index > at && (isAfter(it) || keyOf(file.slice(it)) < keyOf(file.slice(nearest))));
    file.insertLines(next ? file.lineStart(next.start) : file.linesOf(group.at(-1)!).end, text);
    return true;
  }

  /** The imports of its kind with no blank line between them. */
  #groupOf(binding: Import): Import[] {
    const { text } = this.#file;
    const isJoined = (a: Span, b: Span) =>
      !/\n\s*\n/.test(text.slice(Math.min(a.start, b.start), Math.max(a.start, b.start)));
    return this.#source.facts.imports.filter(
      (it) => isJoined(it, binding) && isStatic(this.#file.slice(it)) === isStatic(this.#file.slice(binding)),
    );
  }

  /** Below the licence and the file's annotations. */
  #top(): number {
    const file = this.#file;
    const start = file.code.search(/^(?!@file:)\S/m);
    if (start < 0) return file.text.length;
    const lines = file.withComments({ start, end: start + 1 });
    return /copyright|licen[cs]e/i.test(file.slice(lines)) ? file.lineStart(start) : lines.start;
  }
}

function isStatic(statement: string): boolean {
  return /^import\s+static\s/.test(statement);
}

function keyOf(statement: string): string {
  return statement.replace(/^import\s+|\s*;$/g, '');
}
