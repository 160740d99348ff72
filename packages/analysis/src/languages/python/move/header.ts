// The imports with which a Python module begins, its `if TYPE_CHECKING:` block among them.

import { type Span, Want } from '@reforge/parser/internal';
import { bindsName } from '../../../edit/move/destination.ts';
import type { Move } from '../../../edit/move/move.ts';
import type { Selection } from '../../../edit/move/selection.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { indentStep } from '../../../edit/text/formatting.ts';
import { type Entry, HEAD, type ImportBook } from '../../../edit/text/import-book.ts';
import { contains } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import { isPackageFile } from '../module-locator.ts';
import { binds, entriesOf, moduleOf, pythonImports, TYPING, TYPING_GUARD, withModule } from './imports.ts';
import type { Modules } from './modules.ts';

export class Header {
  readonly book: ImportBook;
  /** The `if TYPE_CHECKING:` statement. */
  readonly guard: Span | undefined;
  readonly defersAnnotations: boolean;
  /** Imports for a block that the file does not have yet. */
  readonly #guarded: string[] = [];
  readonly #model: EditedFile;
  readonly #move: Move;

  constructor(
    move: Move,
    modules: Modules,
    file: EditedFile,
    model = file,
    book = pythonImports(move, modules, file, model),
  ) {
    this.book = book;
    this.#move = move;
    this.#model = model;
    this.guard = file.statements.find((it) => TYPING_GUARD.test(file.slice(it)));
    this.defersAnnotations = /^from __future__ import .*\bannotations\b/m.test(file.code);
  }

  /** Whether the module must still import the name. An import for the type checker alone gives way to one that runs. */
  lacks(name: string, mustRun: boolean): boolean {
    const { book } = this;
    const weak = book.statements.filter(
      (it) => mustRun && it.scope === TYPING && binds(book.file.slice(it.span), name),
    );
    for (const statement of weak) book.remove(statement, ({ alias }) => alias === name);
    return weak.length > 0 || !bindsName(this.#move, this.#move.graph.program.fileAt(book.file.path), name);
  }

  /** Whether these bindings of a name are all under the guard, so that it does not exist at run time. */
  isForChecker(bindings: readonly Span[]): boolean {
    const { guard, book } = this;
    const hasElse = guard && /^el(?:se|if)\b/m.test(book.file.code.slice(guard.start, guard.end));
    return (
      guard !== undefined && !hasElse && bindings.length > 0 && bindings.every(({ start }) => contains(guard, start))
    );
  }

  add(text: string, scope: string): void {
    if (scope === TYPING && !this.book.statements.some((it) => it.scope === TYPING)) this.#guarded.push(dedented(text));
    else this.book.add(text, undefined, scope);
  }

  /** Makes the edits. `other` shows how a new block is written. */
  close(other: Header): void {
    const { book, guard } = this;
    const { file } = book;
    const guardLine = (it: Header) => TYPING_GUARD.exec(it.guard ? it.book.file.slice(it.guard) : '')?.[0];
    const line = guardLine(this) ?? guardLine(other) ?? 'if TYPE_CHECKING:';
    const name = /^if (\w+)/.exec(line)![1]!;
    if (this.#guarded.length > 0 && !book.statements.some(({ text }) => binds(text, name)))
      book.add(
        name === 'TYPE_CHECKING'
          ? 'from typing import TYPE_CHECKING'
          : `import typing${name === 'typing' ? '' : ` as ${name}`}`,
      );
    const inside = book.statements.filter(({ scope }) => scope === TYPING);
    const rest =
      guard &&
      inside.reduce(
        (text, { span }) => text.replace(file.code.slice(span.start, span.end), ''),
        file.code.slice(guard.start + line.length, guard.end),
      );
    const isEmptied =
      guard &&
      inside.length > 0 &&
      inside.every(({ text }) => !text) &&
      !/^\s*?\n[ \t]+\S/.test(rest!.replace(/\n\s*\n/g, '\n'));
    if (isEmptied && rest!.trim()) inside[0]!.text = 'pass';
    else if (isEmptied && name === 'TYPE_CHECKING' && [...file.code.matchAll(wordPattern(name))].length === 2)
      for (const statement of book.statements) book.remove(statement, ({ alias }) => alias === name);
    book.close();
    if (isEmptied && !rest!.trim()) file.cutLines(file.withComments(guard));
    if (this.#guarded.length === 0) return;
    const step = indentStep(this.#model) ?? '    ';
    const last = book.statements.findLast(({ scope }) => scope === HEAD)!.span;
    const body = book.asBlock(this.#guarded).replace(/^(?=.)/gm, step);
    file.insertLines(last.start === last.end ? last.end : file.linesOf(last).end, `${line}\n${body}`, 1, 1);
  }
}

/**
 * Copies the imports of the names that the moving code uses, and drops those of which no use stays. Returns the names
 * that are imported under a condition, which only the old module can supply.
 */
export function carryImports(
  move: Move,
  modules: Modules,
  source: Header,
  destination: Header,
  used: ReadonlySet<string>,
  stays: ReadonlySet<string>,
): string[] {
  const { from, to, graph } = move;
  const { book } = source;
  const { imports } = from.facts;
  const isPlain = (offset: number) => book.at(offset)?.indent === '' || book.at(offset)?.scope === TYPING;
  const conditional = imports
    .filter(
      ({ alias, start }) => used.has(alias) && (!isPlain(start) || graph.program.topLevel(from, alias).length > 0),
    )
    .map(({ alias }) => alias);
  const isNeeded = ({ alias }: Entry) => used.has(alias) && !conditional.includes(alias);
  const starred = [...used].filter((name) => !bindsName(move, from, name));
  const givesStarred = (at: number) => {
    const module = graph.importValue(from, at);
    return module.kind !== 'module' || starred.some((name) => symbolsOf(module.member(name, Want.Any)).length > 0);
  };
  // Of two imports that bind one name, the later wins.
  const binders = imports.flatMap(({ name, alias }, at) =>
    name === '*' ? (givesStarred(at) ? '*' : []) : name && used.has(alias) ? alias : [],
  );
  destination.book.keepsOrder ||= new Set(binders).size < binders.length;
  for (const statement of book.statements.filter(({ span }) => span.start < span.end && isPlain(span.start))) {
    const original = book.file.slice(statement.span);
    const specifier = moduleOf(original);
    const scope = statement.scope === TYPING ? TYPING : HEAD;
    const isStarNeeded = imports.some(
      (it, at) => it.name === '*' && contains(statement.span, it.start) && givesStarred(at),
    );
    const isMissing = (entry: Entry) =>
      isNeeded(entry) && (destination.lacks(entry.alias, scope === HEAD) || (!specifier && entry.name.includes('.')));
    const copy = specifier === '__future__' || isStarNeeded ? original : book.copy(statement, isMissing);
    const isPassedOn = ({ name, alias }: Entry) =>
      (isPackageFile(from.path) && specifier.startsWith('.')) ||
      entriesOf(original).includes(`${name} as ${name}`) ||
      stays.has(alias);
    book.remove(statement, (entry) => isNeeded(entry) && !isPassedOn(entry));
    const place = specifier.startsWith('.') ? modules.placeOf(specifier, from.path) : undefined;
    const text =
      place === undefined ? copy : copy && withModule(copy, modules.specifierFor(place, to, { specifier, place }));
    if (text) destination.add(text, scope);
  }
  return conditional;
}

/** With `from __future__ import annotations` they are strings, to whatever reads them at run time. */
export function reviewAnnotations(move: Move, selection: Selection, source: Header, destination: Header): void {
  if (source.defersAnnotations === destination.defersAnnotations || move.created.has(move.to)) return;
  const { file } = destination.book;
  const changed = source.defersAnnotations ? file.code : selection.texts.join('\n');
  const reads = ({ facts }: SourceFile) =>
    ['__annotations__', 'annotation', 'return_annotation'].some((it) => facts.names.includes(it)) ||
    (facts.names.includes('dataclasses') && facts.names.includes('fields'));
  const reader = /->|\w: *[\w'"]/.test(changed) && move.files.find(reads);
  if (reader)
    move.review(
      move.to,
      0,
      `only one of the two modules defers its annotations, and ${move.show(reader.path)} reads some`,
    );
}

/** A wrapped statement's later lines, as they would be at the top level. */
function dedented(text: string): string {
  const indent = /\n([ \t]+)\)$/.exec(text)?.[1];
  return indent ? text.replaceAll(`\n${indent}`, '\n') : text;
}
