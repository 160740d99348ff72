// The syntax of Python's import statements, wherever they stand.

import type { Move } from '../../../edit/move/move.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { indentStep } from '../../../edit/text/formatting.ts';
import { type Entry, HEAD, ImportBook, type ImportSyntax, type Statement } from '../../../edit/text/import-book.ts';
import { keepingItems, namesOf, unfolded, withItem, withoutComments } from '../../../edit/text/name-list.ts';
import { editing, fitsAgain, lineWidth, usesIsort } from '../editing.ts';
import { STANDARD_MODULES } from '../standard-names.ts';
import { type Modules, splitSpecifier } from './modules.ts';

/** The scope of the imports under a top-level `if TYPE_CHECKING:`. */
export const TYPING = 'typing';
export const TYPING_GUARD = /^if (?:\w+\.)?TYPE_CHECKING:/;

const STATEMENT =
  /(?<=^[ \t]*|[;:][ \t]*)(?:from[ \t]*([.\p{L}\d_]+)[ \t]+import\b[ \t]*(?:\([^)]*\)|(?:\\\r?\n|[^;\r\n])*[^\s;])|import[ \t]+(?:\\\r?\n|[^;\r\n])*[^\s;])/gmu;
const PARTS = /^((?:from\s*([^\s\\]+)\s+)?import\b[ \t]*\(?)([\s\S]*?)(\)?)$/;

/** `model` gives a new file its style. */
export function pythonImports(move: Move, modules: Modules, file: EditedFile, model: EditedFile = file): ImportBook {
  const { code } = file;
  const textOf = (span: { start: number }) => code.slice(span.start, span.start + 40);
  const body = file.statements.filter((it, at) => at > 0 || !/^[ru]?['"]/i.test(textOf(it)));
  const headEnd = body.find((it) => !/^(?:from|import)\b|^__\w+__\s*=/.test(textOf(it)))?.start ?? code.length;
  const statements = [...code.matchAll(STATEMENT)].map(({ 0: found, index: start }): Statement => {
    const span = { start, end: start + found.length };
    const indent = /^[ \t]*/.exec(code.slice(file.lineStart(start), start))![0];
    const holder = file.statements.find(({ end }) => start < end)!;
    const above = code.slice(holder.start, start).split('\n').slice(0, -1);
    const opener = above.findLastIndex((line) => line.trim() && /^\s*/.exec(line)![0].length < indent.length);
    // Statements may be merged only if nothing but imports stands between them.
    const run = code
      .slice(0, start)
      .replace(/(?:^[ \t]*(?:(?:from|import)\b[^(\n]*(?:\([^)]*\).*)?)?\r?\n)*[ \t]*(?![\s\S])/m, '').length;
    const isTyping = indent && opener === 0 && TYPING_GUARD.test(textOf(holder));
    const scope = holder.start === start && start < headEnd ? HEAD : isTyping ? TYPING : `${run} ${indent}`;
    return { text: file.slice(span), span, indent, scope };
  });
  const first = body[0] && file.withComments(body[0]);
  const header = first && /^(?:#(?:!|.*(?:coding[:=]|Copyright|SPDX)).*\n)*/.exec(file.slice(first))![0];
  const top = first ? first.start + header!.length : file.text.length;
  return new ImportBook(file, syntaxFor(move, modules, model), statements, top, move.precautions !== undefined);
}

/** Empty for a plain `import`. */
export function moduleOf(statement: string): string {
  return PARTS.exec(statement)?.[2] ?? '';
}

export function withModule(statement: string, module: string): string {
  return statement.replace(/^(from\s*)\S+/, `$1${module}`);
}

/** For a plain `import`, the name is the module's. */
export function entryOf(item: string): Entry {
  const [name = '', alias = name.split('.')[0]!] = item.split(' as ');
  return { name, alias };
}

export function entriesOf(statement: string): string[] {
  return namesOf(PARTS.exec(statement)?.[3] ?? '');
}

export function binds(statement: string, name: string): boolean {
  return entriesOf(statement).some((it) => entryOf(it).alias === name);
}

/** A statement for each name if the file has that habit, and else one for all. */
export function statementsTaking(module: string, names: readonly string[], model: EditedFile): string[] {
  const lists = hasOneNameALine(model)
    ? names.toSorted()
    : [names.reduce((all, name) => withItem(all, name), '').trim()];
  return lists.filter(Boolean).map((list) => `from ${module} import ${list}`);
}

/** Whether the file has the word nowhere but in the module of a `from`. */
export function isFreeName({ code }: EditedFile, name: string): boolean {
  const isInModuleName = (offset: number) => /\bfrom\s+$/.test(code.slice(Math.max(offset - 8, 0), offset));
  return [...code.matchAll(wordPattern(name))].every(({ index }) => isInModuleName(index));
}

/** An import of a module that is there to load it. The name that it binds is one that `file` does not use. */
export function bareImport(module: string, file: EditedFile): string {
  const [parent, stem] = splitSpecifier(module);
  return `${parent ? `from ${parent} ` : ''}import ${stem}${isFreeName(file, stem) ? '' : ` as _${stem}`}  # noqa: F401`;
}

/** What stays of an import whose names have all gone, where its module must still be loaded. */
export function withoutNames(statement: string, file: EditedFile): string {
  const module = moduleOf(statement);
  return /\w$/.test(module) ? bareImport(module, file) : statement;
}

function hasOneNameALine({ code }: EditedFile): boolean {
  const modules = [...code.matchAll(/^from (\S+) import/gm)].map((it) => it[1]);
  return new Set(modules).size < modules.length && !/^from \S+ import (?:\(\s*)?[\w ]+,\s*\w/m.test(code);
}

function syntaxFor(move: Move, modules: Modules, model: EditedFile): ImportSyntax {
  const { tree } = move.graph;
  const width = lineWidth(tree, model);
  const nameOf = (text: string) => moduleOf(text) || entryOf(entriesOf(text)[0] ?? '').name;
  const isOneALine = hasOneNameALine(model) || (!/^from \S+ import.*,/m.test(model.code) && modules.isOneNameALine);
  return {
    editing,
    keeping(text, isKept) {
      const [, head, , list = '', tail] = PARTS.exec(text)!;
      const kept = keepingItems(list, editing, (item) => isKept(entryOf(item)));
      return kept && head + kept + tail;
    },
    merged(into, text) {
      if (moduleOf(into) === moduleOf(text) && entriesOf(text).every((it) => entriesOf(into).includes(it))) return into;
      const isPlain = (it: string) => !entriesOf(it).some((entry) => entry === '*' || entry.includes(' as '));
      if (!moduleOf(into) || moduleOf(into) !== moduleOf(text) || isOneALine || !isPlain(into) || !isPlain(text))
        return undefined;
      const [, head, , list = '', tail] = PARTS.exec(into)!;
      return head + entriesOf(text).reduce(withItem, list) + tail;
    },
    tidied(text, original, indent) {
      const [, head = '', module, list = '', tail] = PARTS.exec(text)!;
      if (!module || list.includes('#') || withoutComments(list) !== list) return text;
      const oneLine = (it: string) => `from ${moduleOf(it)} import ${entriesOf(it).join(', ')}`;
      const fits = (it: string) => indent.length + oneLine(it).length <= width;
      if (tail) return fitsAgain(oneLine(original), oneLine(text), width - indent.length) ? oneLine(text) : text;
      if (fits(text) || (original !== text && !fits(original)) || list.trim() === '*') return text;
      return `${head}(${unfolded(list, indent, indentStep(model) ?? '    ', model.eol)})`;
    },
    sectionOf(text) {
      const name = nameOf(text);
      const head = name.split('.')[0]!;
      return name === '__future__'
        ? 0
        : head === ''
          ? 4
          : STANDARD_MODULES.has(head)
            ? 1
            : modules.isOwn(head, model.path)
              ? 3
              : 2;
    },
    // `..` sorts before `.`, and both before any name.
    keyOf: (text) =>
      `${moduleOf(text) ? 1 : 0} ${nameOf(text)
        .replace(/^\.+/, (dots) => `${9 - dots.length}`)
        .toLowerCase()} `,
    comesFirst: (text) => text.includes('__future__'),
    pragma: /\bnoqa\b|\b(?:type|pyright|pylint):|-(?:next-)?line\b/,
    separatesSections: true,
    isSortedByTool: usesIsort(tree, model.path),
  };
}
