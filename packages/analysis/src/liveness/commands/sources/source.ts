// The formats that the readers of files of commands share.
import { Composer, type CST, isScalar, Lexer, Parser, visit } from 'yaml';
import { asList, asTable, type Table } from '../../../base/loose-data.ts';
import type { Source } from '../../../graph/toolchain.ts';

const MAX_CHARACTERS = 512 * 1024;
export const MAX_NESTING = 100;

/** Undefined if the file is too large or `parse` throws, which the tree notes as a problem. */
export function parsed<T>({ tree, file }: Pick<Source, 'tree' | 'file'>, parse: (text: string) => T): T | undefined {
  return tree.parse(tree.follow(file), (text) => {
    if (text.length > MAX_CHARACTERS) throw new Error('it is too large to read for commands');
    return parse(text.replace(/\r\n?/g, '\n'));
  });
}

/** Errors are passed over: many such files are templates, and most of one can still be read. */
export function yamlOf(source: Pick<Source, 'tree' | 'file'>): Table {
  return asTable(parsed(source, parseYaml));
}

function parseYaml(text: string): unknown {
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: 'silent' });
  const [document] = composer.compose(tokensOf(text), true);
  // A template's `{{ a }}` is a table as a key, and turning nested ones into text takes exponential time.
  visit(document!, { Pair: (_, { key }) => (isScalar(key) ? undefined : visit.REMOVE) });
  return document!.toJS({ maxAliasCount: 10_000 });
}

/** The composer recurses, and running out of stack in it can end the process. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_NESTING) throw new Error('it is too deeply nested to read for commands');
  }
  yield* parser.end();
}

/** A string, or the strings of a list. */
export function textsOf(value: unknown): string[] {
  return asList(value)
    .flat()
    .filter((it) => typeof it === 'string');
}

/** Visits each table once, although YAML's aliases can repeat one or make it hold itself. */
export function tablesIn(value: unknown, seen = new Set<unknown>()): Table[] {
  if (typeof value !== 'object' || value === null || seen.has(value)) return [];
  seen.add(value);
  const inner = Object.values(value).flatMap((it) => tablesIn(it, seen));
  return Array.isArray(value) ? inner : [value as Table, ...inner];
}

/** Joins each line that ends in a backslash with the next. */
export function logicalLines(text: string): string[] {
  return text.replace(/\\[ \t]*\n/g, ' ').split('\n');
}
