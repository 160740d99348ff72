// What every reader of a file of commands is given, and the formats that they share.
import { parseDocument } from 'yaml';
import { asList, asTable, type Table } from '../../projects/loose-data.ts';
import type { FileTree } from '../../repository/file-tree.ts';
import type { Script } from '../script.ts';

export interface Source {
  tree: FileTree;
  file: string;
  folder: string;
  /** The nearest folder with a manifest, at or above the file's. */
  project: string;
}

export type Reader = (source: Source) => Script[];

const MAX_CHARACTERS = 512 * 1024;

/** Undefined if the file is too large or `parse` throws, which the tree notes as a problem. */
export function parsed<T>({ tree, file }: Source, parse: (text: string) => T): T | undefined {
  return tree.parse(file, (text) => {
    if (text.length > MAX_CHARACTERS) throw new Error('it is too large to read for commands');
    return parse(text.replaceAll('\r\n', '\n'));
  });
}

/** Errors are passed over: many such files are templates, and most of one can still be read. */
export function yamlOf(source: Source): Table {
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'silent' } as const;
  return asTable(parsed(source, (text) => parseDocument(text, options).toJS({ maxAliasCount: 10_000 })));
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
