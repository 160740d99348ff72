// What a script exports, and edits to that, in either module system.

import { Op, type Span } from '@reforge/parser/internal';
import { type Move, refuse } from '../../../edit/move/move.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { itemsOf, keepingItems, withItem } from '../../../edit/text/name-list.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { editing } from '../editing.ts';
import { entryOf, type Habits } from './imports.ts';

/** A list of plain names: `export { a, b }` or `module.exports = { a, b }`. */
const LIST = /^(export\s*(?:type\s*)?\{|module\.exports\s*=\s*\{)([\w$\s,:]*)\}\s*;?$/;
/** `exports.a = a` and `export default a`. */
const SINGLE = /^(?:(?:module\.)?exports\.[\w$]+\s*=|export\s+default)\s*[\w$]+\s*;?$/;

const MODULE_SYNTAX = /^\s*(?:import\s*[\w{*'"]|export\s)|\bimport\.meta\b/m;

export function isModule({ code, path }: EditedFile): boolean {
  return MODULE_SYNTAX.test(code) || /\.m[jt]s$/.test(path);
}

export function isCommonJs(file: EditedFile): boolean {
  const { code, path } = file;
  if (isModule(file)) return false;
  return /\bmodule\.exports\b|^exports\.|\brequire\(/m.test(code) || path.endsWith('.cjs');
}

/** A file that neither imports nor exports is what its importers take it for, or else like `model`. */
export function usesRequire(move: Move, file: EditedFile, model?: EditedFile): boolean {
  if (isCommonJs(file) || isModule(file)) return isCommonJs(file);
  const [importer] = move.importersOf(file.path);
  if (model || !importer) return model !== undefined && usesRequire(move, model);
  return importer.language === 'javascript' && !MODULE_SYNTAX.test(move.graph.texts.read(importer.path));
}

/** The names under which the file exports a top-level name. */
export function exportedAs({ facts, expressions }: SourceFile, name: string): string[] {
  const nameOf = (value: number) =>
    expressions.op(value) === Op.Definition
      ? facts.definitions[expressions.definitionIndex(value)]!.name
      : expressions.op(value) === Op.Name && expressions.name(value);
  return [...new Set(facts.exports.filter(({ value }) => nameOf(value) === name).map((it) => it.name))];
}

/** The statements that only export names declared elsewhere in the file. */
export class ExportLists {
  readonly #file: EditedFile;
  readonly #lists: { statement: Span; inside: Span; text: string }[];
  readonly #singles: Span[];
  readonly #added: string[] = [];

  constructor(file: EditedFile) {
    const codeOf = ({ start, end }: Span) => file.code.slice(start, end);
    this.#file = file;
    this.#singles = file.statements.filter((it) => SINGLE.test(codeOf(it)));
    this.#lists = file.statements.flatMap((statement) => {
      const [, head, list] = LIST.exec(codeOf(statement)) ?? [];
      if (!head) return [];
      const inside = { start: statement.start + head.length, end: statement.start + head.length + list!.length };
      return { statement, inside, text: file.slice(inside) };
    });
  }

  /** What must stay at the end of a CommonJS file. */
  get closing(): Span | undefined {
    const last = this.#file.statements.at(-1);
    return last && this.holds(last.start) ? last : undefined;
  }

  holds(offset: number): boolean {
    return [...this.#singles, ...this.#lists.map(({ statement }) => statement)].some((it) => contains(it, offset));
  }

  /** Whether the use at `offset` is an entry that exports the name as itself. */
  isPlainEntry(name: string, offset: number): boolean {
    const list = this.#lists.find(({ inside }) => contains(inside, offset));
    const item = list && itemsOf(this.#file.slice(list.inside)).find((it) => contains(it, offset - list.inside.start));
    if (item) return entryOf(item.text).name === name && entryOf(item.text).alias === name;
    return this.#singles.some((it) => contains(it, offset) && this.#file.slice(it).includes(`exports.${name} =`));
  }

  remove(name: string, offset: number): void {
    const list = this.#lists.find(({ inside }) => contains(inside, offset));
    if (list)
      list.text = keepingItems(
        list.text,
        editing,
        (item) => entryOf(item).name !== name || entryOf(item).alias !== name,
      );
    else this.#file.cutLines(this.#singles.find((it) => contains(it, offset))!);
  }

  /** To a CommonJS file. */
  add(name: string): void {
    const list = this.#lists.find(({ statement }) => this.#file.slice(statement).startsWith('module'));
    // A declaration that stands below the list has no value yet.
    if (list && list.statement === this.closing) list.text = withItem(list.text, name);
    else this.#added.push(name);
  }

  /** Makes the edits. A file without exports gets a list, unless it `assignsEach`. */
  close({ semicolon, padding }: Habits, assignsEach: boolean): void {
    const file = this.#file;
    for (const { statement, inside, text } of this.#lists) {
      if (text === file.slice(inside)) continue;
      if (itemsOf(text).length > 0) file.replace(inside, text);
      else file.cutLines(statement);
    }
    if (this.#added.length === 0) return;
    const isReplaced = /\bmodule\.exports\s*=/.test(file.code);
    if (/\bmodule\.exports\s*=\s*(?!\s|\{)/.test(file.code))
      refuse(
        `${file.path} exports one value, and cannot export ${this.#added.join(', ')} too`,
        'move those as well, or choose another file',
      );
    const each = this.#added
      .map((name) => `${isReplaced ? 'module.' : ''}exports.${name} = ${name}${semicolon}`)
      .join('\n');
    const list = `module.exports = {${padding}${this.#added.join(', ')}${padding}}${semicolon}`;
    file.insertLines(file.text.length, assignsEach || /\bexports\b/.test(file.code) ? each : list, 1);
  }
}
