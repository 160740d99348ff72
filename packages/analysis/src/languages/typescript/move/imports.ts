// The syntax of `import`, `export ... from`, and a `require` that stands for an import.

import type { Move } from '../../../edit/move/move.ts';
import type { EditedFile } from '../../../edit/text/edited-file.ts';
import { indentStep } from '../../../edit/text/formatting.ts';
import { type Entry, HEAD, ImportBook, type ImportSyntax } from '../../../edit/text/import-book.ts';
import { itemsOf, keepingItems, namesOf, unfolded, withItem, withoutComments } from '../../../edit/text/name-list.ts';
import { editing } from '../editing.ts';
import { fits, joined, type ListStyle, listStyle, PADDING } from '../list-style.ts';
import { isNodeModule } from '../standard-names.ts';
import { isRelative } from './specifiers.ts';

const MODULE_STATEMENT = /^(?:import\b(?!\s*[(.])(?:[^'"=]*\bfrom)?|export\s*(?:type\s*)?[{*][^'"=]*\bfrom)\s*['"]/;
const REQUIRE =
  /^(?:const|let|var|import)\s*(?:\{[\w$\s,:]*\}|[\w$]+)\s*=\s*require\(\s*['"][^'"]*['"]\s*\)(?:\.[\w$]+)?\s*;?\s*$/;
const SPECIFIER = /((?:\bfrom|^import|\brequire\()\s*)(['"])(.*?)\2/;
const TYPE_ONLY = /^(?:import|export)\s+type\b(?!\s*,|\s+from\b)/;

/** How a file writes an import. */
export interface Habits {
  quote: string;
  semicolon: string;
  padding: string;
  hasInlineTypes: boolean;
}

export function isImport(statement: string): boolean {
  return MODULE_STATEMENT.test(statement) || REQUIRE.test(statement);
}

export function scriptImports(move: Move, file: EditedFile, model: EditedFile = file): ImportBook {
  const codeOf = ({ start, end }: { start: number; end: number }) => file.code.slice(start, end);
  const body = file.statements.find((it) => !/^(?:['"]|#!)/.test(codeOf(it)));
  const others = file.statements.find((it) => it.start >= (body?.start ?? 0) && !isImport(codeOf(it)));
  const statements = file.statements
    .filter((it) => isImport(codeOf(it)))
    .map((span) => {
      const text = file.slice(span);
      const isLate = others && others.start < span.start && !text.startsWith('import');
      const indent = /^[ \t]*/.exec(file.slice(file.linesOf(span)))![0];
      // A component may have two scripts.
      const script = /\.(?:vue|svelte)$/.test(file.path) ? file.text.lastIndexOf('<script', span.start) : '';
      return { text, span, indent, scope: text.startsWith('export') ? 'exports' : isLate ? 'late' : HEAD + script };
    });
  const lines = body && file.withComments(body);
  const header =
    lines &&
    /^(?:#!.*\n|\/\/\/ *<ref.*\n|\/[/*] *(?:@ts-(?:no)?check|@jsx|eslint-disable |Copyright|SPDX).*\n)*/.exec(
      file.slice(lines),
    )![0];
  const top = lines ? lines.start + header!.length : file.text.length;
  return new ImportBook(
    file,
    syntaxFor(listStyle(move.graph.tree, model), model),
    statements,
    top,
    move.precautions !== undefined,
  );
}

export function habitsOf(...files: EditedFile[]): Habits {
  const find = (pattern: RegExp) => files.map(({ uncommented }) => pattern.exec(uncommented)).find(Boolean);
  const statement = find(/(?:\bfrom |^import |\brequire\()(['"])[^'"\n]*\1\)?(;?)\s*$/m);
  return {
    quote: statement?.[1] ?? find(/['"]/)?.[0] ?? "'",
    semicolon: statement?.[2] ?? (find(/;\s*$/m) || !find(/^\s*(?:return|(?:export )?const) .*[\w)'"]$/m) ? ';' : ''),
    padding: find(PADDING)?.[1] ?? ' ',
    hasInlineTypes:
      find(/^(?:import|export) (?:type \{|\{[^}]*\btype [\w$])/m)?.[0].includes(' type {') === false &&
      !find(/^import type /m),
  };
}

export function specifierOf(statement: string): string {
  return SPECIFIER.exec(statement)?.[3] ?? '';
}

/** With another specifier, and in a file's quotes and semicolons. */
export function restated(statement: string, specifier: string, habits?: Habits): string {
  const text = statement.replace(
    SPECIFIER,
    (_, lead, quote) => `${lead}${habits?.quote ?? quote}${specifier}${habits?.quote ?? quote}`,
  );
  return habits ? text.replace(/;?$/, habits.semicolon) : text;
}

/** An import of a module that is there to load it. */
export function bareImport(specifier: string, isRequired: boolean, habits: Habits): string {
  return restated(isRequired ? "require('')" : "import ''", specifier, habits);
}

/** What stays of an import whose names have all gone, where its module must still be loaded. */
export function withoutNames(statement: string, habits: Habits): string {
  return bareImport(specifierOf(statement), statement.includes('require('), habits);
}

/** The statements that take names from a module. Types may need one of their own. */
export function statementsTaking(
  keyword: 'import' | 'export' | 'const',
  entries: readonly { text: string; isType: boolean }[],
  specifier: string,
  { quote, semicolon, padding, hasInlineTypes }: Habits,
): string[] {
  const module = quote + specifier + quote;
  const write = (lead: string, names: string[]) => {
    const list = `{${padding}${names.reduce((all, name) => withItem(all, name), '').trim()}${padding}}`;
    return names.length === 0
      ? []
      : `${lead} ${list} ${keyword === 'const' ? `= require(${module})` : `from ${module}`}${semicolon}`;
  };
  const [types, values] = [true, false].map((isType) =>
    entries.filter((it) => it.isType === isType).map(({ text }) => text),
  );
  if (hasInlineTypes && values!.length > 0)
    return [write(keyword, [...values!, ...types!.map((it) => `type ${it}`)])].flat();
  return [write(`${keyword} type`, types!), write(keyword, values!)].flat();
}

export function entryOf(item: string): Entry {
  const [name = '', alias = name] = item.replace(/^type (?!as \S+$)/, '').split(/ as | ?: ?/);
  return { name, alias };
}

function listIn(statement: string): { head: string; list: string; tail: string } | undefined {
  const clause = withoutComments(statement.slice(0, SPECIFIER.exec(statement)?.index));
  const [open, close] = [clause.indexOf('{') + 1, clause.lastIndexOf('}')];
  return open
    ? { head: statement.slice(0, open), list: statement.slice(open, close), tail: statement.slice(close) }
    : undefined;
}

function keeping(text: string, isKept: (entry: Entry) => boolean): string {
  const parts = listIn(text);
  const lone = /^(import\s+(?:type\s+(?!from\b))?)([\w$]+)(\s*,\s*|\s+(?=from\b))/.exec(text);
  const whole = /\*\s*as\s+([\w$]+)|^\w+\s+([\w$]+)\s*=.*?(?:\)\.([\w$]+))?;?$/s.exec(parts ? '' : text);
  const list = parts && keepingItems(parts.list, editing, (item) => isKept(entryOf(item)));
  const hasRest = parts
    ? itemsOf(list!).length > 0
    : whole
      ? isKept({ name: whole[3] ?? '', alias: whole[1] ?? whole[2]! })
      : !lone && isKept({ name: '', alias: '' });
  const hasDefault = lone && isKept({ name: 'default', alias: lone[2]! });
  if (!hasRest) return hasDefault ? `${lone[1]}${lone[2]} ${text.slice(SPECIFIER.exec(text)!.index)}` : '';
  const rest = parts ? parts.head + list + parts.tail : text;
  const kept = lone && !hasDefault ? lone[1] + rest.slice(lone[0].length) : rest;
  // With nothing but inline types left, the module would still be loaded.
  const isAllTypes =
    kept !== text && !hasDefault && parts && itemsOf(list!).every((it) => /^type (?!as\b)/.test(it.text));
  return isAllTypes ? kept.replace(/\btype\s+(?=[\w$])/g, '').replace(/^\w+/, '$& type') : kept;
}

function merged(into: string, text: string): string | undefined {
  if (into === text) return into;
  const [a, b] = [listIn(into), listIn(text)];
  const isAlike = /^\w+/.exec(into)![0] === /^\w+/.exec(text)![0] && specifierOf(into) === specifierOf(text);
  if (!a || !b || !isAlike || b.head.includes(',') || TYPE_ONLY.test(into) !== TYPE_ONLY.test(text)) return undefined;
  return a.head + itemsOf(b.list).reduce((list, item) => withItem(list, item.text), a.list) + a.tail;
}

function syntaxFor(style: ListStyle, model: EditedFile): ImportSyntax {
  return {
    editing,
    keeping,
    merged,
    tidied(text, original, indent, isCopy) {
      const [parts, old] = [listIn(text), listIn(original)];
      if (!parts || withoutComments(parts.list) !== parts.list) return text;
      const onLine = ({ head, list, tail }: typeof parts) => ({ head: indent + head, names: namesOf(list), tail });
      const [before, after] = [onLine(old ?? parts), onLine(parts)];
      if (parts.list.includes('\n')) {
        // One name that is copied out of a list has no layout of its own to keep.
        const isEnforced = style.isEnforced || (!!isCopy && after.names.length === 1);
        const list =
          text === original ? undefined : joined((old ?? parts).list, before, after, { ...style, isEnforced });
        return parts.head + (list ?? parts.list) + parts.tail;
      }
      if (fits(after, style) || after.names.length < 2 || (old && original !== text && !fits(before, style)))
        return text;
      const list = unfolded(parts.list, indent, indentStep(model) ?? '  ', model.eol);
      const omitsLastComma = /^import [^'"]*[\w$]\s*\n\s*\} from/m.test(model.uncommented);
      return parts.head + (omitsLastComma ? list.replace(/,(?=\s*$)/, '') : list) + parts.tail;
    },
    sectionOf(text) {
      const specifier = specifierOf(text);
      return isNodeModule(specifier) ? 0 : isRelative(specifier) ? 3 : /^(?:[@~]\/|[#$])/.test(specifier) ? 2 : 1;
    },
    keyOf: (text) => specifierOf(text).toLowerCase(),
    comesFirst: () => false,
    pragma: /-(?:next-)?line\b|@ts-(?:ignore|expect)|biome-ignore/,
    separatesSections: false,
    isSortedByTool: false,
  };
}
