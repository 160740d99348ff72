// One of the two modules between which symbols move: the imports that it gains and loses, and what it exports.
import type { Definition, Span } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { bindsName, importsOfMoved } from '../../../edit/move/destination.ts';
import { type Move, refuse } from '../../../edit/move/move.ts';
import { nameUses } from '../../../edit/move/selection.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import type { ImportBook } from '../../../edit/text/import-book.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { ExportLists, usesRequire } from './exports.ts';
import { type Habits, habitsOf, restated, scriptImports, statementsTaking } from './imports.ts';

export interface Taken {
  /** As it is exported. */
  name: string;
  alias: string;
  isType: boolean;
}

export class Side {
  readonly file: EditedFile;
  /** Undefined for a new file. */
  readonly parsed: SourceFile | undefined;
  readonly book: ImportBook;
  readonly lists: ExportLists;
  readonly habits: Habits;
  readonly isCommonJs: boolean;
  readonly #move: Move;
  /** The old file, in which every declaration still stands. */
  readonly #old: EditedFile;
  readonly #exported = new Set<Span>();

  constructor(move: Move, file: EditedFile, old: EditedFile, book?: ImportBook) {
    this.#move = move;
    this.#old = old;
    this.file = file;
    this.parsed = move.graph.program.fileAt(file.path);
    this.book = book ?? scriptImports(move, file, this.parsed ? file : old);
    this.lists = new ExportLists(file);
    this.habits = habitsOf(file, old);
    this.isCommonJs = usesRequire(move, old);
  }

  /** Whether the file must still import the name. An import as a type alone gives way to one of the value. */
  lacks(name: string, isType: boolean): boolean {
    const binding = this.parsed?.facts.imports.find(({ alias }) => alias === name);
    const statement = binding && this.book.at(binding.start);
    const asType = new RegExp(`^import\\s+type\\b|\\btype\\s+(?:[\\w$]+\\s+as\\s+)?${escapeRegExp(name)}(?![\\w$])`);
    if (isType || !statement || !asType.test(this.file.slice(statement.span)))
      return !bindsName(this.#move, this.parsed, name);
    this.book.remove(statement, ({ alias }) => alias === name);
    return true;
  }

  take(keyword: 'import' | 'export', names: readonly Taken[], specifier: string): void {
    const { book, habits } = this;
    const isDefault = ({ name }: Taken) => name === 'default' && keyword === 'import';
    for (const { alias } of names.filter(isDefault)) book.add(restated(`import ${alias} from ''`, specifier, habits));
    const entries = names
      .filter((it) => !isDefault(it))
      .map(({ name, alias, isType }) => {
        return { text: name === alias ? name : `${name}${this.isCommonJs ? ':' : ' as'} ${alias}`, isType };
      });
    for (const text of statementsTaking(this.isCommonJs ? 'const' : keyword, entries, specifier, habits))
      book.add(text);
  }

  export(name: string, definitions: readonly Definition[]): void {
    if (this.isCommonJs) {
      this.lists.add(name);
      return;
    }
    const old = this.#old;
    for (const statement of old.statements) {
      const { start, end } = statement;
      const code = old.code.slice(start, end);
      const isDeclared = definitions.some((it) => it.start < end && start < it.end);
      if (!isDeclared || /^(?:@[\s\S]*?\s)?export\b/.test(code) || this.#exported.has(statement)) continue;
      this.#exported.add(statement);
      // A class's decorators stand before `export`.
      old.insert(start + (code.startsWith('@') ? code.search(/(?<=\s)(?:abstract\s+)?class\s/) : 0), 'export ');
    }
  }

  /** Of a file that is no more. */
  dropImportsOfSource(): void {
    for (const { start } of this.parsed ? this.#move.importsOfSource(this.parsed) : []) {
      const statement = this.book.at(start);
      if (statement) statement.text = '';
    }
  }

  /** The destination may have imported or passed on what it now declares, and by way of a barrel too. */
  dropImportsOfMoved(exported: ReadonlySet<string>): void {
    const { parsed, book, lists } = this;
    for (const { name, alias, start } of importsOfMoved(this.#move, parsed)) {
      const statement = book.at(start);
      const problem = name ? `exports ${name} under another name` : `takes ${this.#move.source} as a whole`;
      if (!alias && !parsed!.facts.exports.some((it) => it.start === start && it.name === name))
        refuse(`${this.#move.target} ${problem}`, 'choose another file');
      if (statement) book.remove(statement, (entry) => entry.name === name);
      for (const { offset } of nameUses(parsed!).filter((it) => it.name === alias && exported.has(alias)))
        if (lists.isPlainEntry(alias, offset)) lists.remove(alias, offset);
    }
  }
}
