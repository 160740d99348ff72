// The searches from which a language tells whether anything uses an import, as the files stand.
import type { Import } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import type { Graph } from '../graph/graph.ts';
import { lineOf, type SourceFile } from '../graph/resolve/program.ts';
import { namesIn } from './remove/uses.ts';

export interface Binding extends Import {
  /** Into `facts.imports`. */
  index: number;
}

/** The imports that bind a name which no reference of the file has. */
export function unnamedImports(file: SourceFile): Binding[] {
  const { names } = namesIn(file);
  return file.facts.imports.flatMap((binding, index) =>
    binding.alias && !names.has(binding.alias) && !names.has(`#${index}`) ? { ...binding, index } : [],
  );
}

/** Whether the module would still be imported without all of `unused`. */
export function staysImported({ facts }: SourceFile, { specifier }: Import, unused: readonly Binding[]): boolean {
  return facts.imports.some(
    (it, at) => it.specifier === specifier && it.kind === 'runtime' && !unused.some(({ index }) => index === at),
  );
}

export function wordPattern(word: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}_])${escapeRegExp(word)}(?![\\p{L}\\p{N}_])`, 'u');
}

/** `line` counts from 1. Empty outside the file. */
function textOfLine(graph: Graph, { path, facts: { lineStarts } }: SourceFile, line: number): string {
  return line < 1 || line > lineStarts.length
    ? ''
    : graph.texts.read(path).slice(lineStarts[line - 1], lineStarts[line]);
}

/** The line on which the import statement around an offset begins. */
function statementLine(graph: Graph, file: SourceFile, offset: number): number {
  const own = lineOf(file, offset);
  for (let line = own; line > Math.max(0, own - MAX_STATEMENT_LINES); line--)
    if (STATEMENT.test(textOfLine(graph, file, line))) return line;
  return own;
}

const STATEMENT = /^(?![\s}]*from\s*['"])\s*(?:import|from|use|const|let|var)\b/;
const MAX_STATEMENT_LINES = 200;
const COMMENT_LINE = /^\s*(?:\/[/*]|#)/;

/** The line at an offset and the first line of its statement, each with a comment that stands right above it. */
export function remarksOn(graph: Graph, file: SourceFile, offset: number): string {
  const own = lineOf(file, offset);
  const first = file.facts.imports.some(({ start }) => start === offset) ? statementLine(graph, file, offset) : own;
  return [first, own]
    .map((line) => {
      const above = textOfLine(graph, file, line - 1);
      return (COMMENT_LINE.test(above) ? above : '') + textOfLine(graph, file, line);
    })
    .join('');
}

/** The lines that hold the one at an offset, innermost first, going by their indentation. */
export function enclosingLines(graph: Graph, file: SourceFile, offset: number): string[] {
  const indentOf = (text: string) => text.length - text.trimStart().length;
  const lines: string[] = [];
  let line = lineOf(file, offset);
  for (let indent = indentOf(textOfLine(graph, file, line)); indent > 0 && line > 1; ) {
    const text = textOfLine(graph, file, --line);
    if (text.trim() === '' || COMMENT_LINE.test(text) || indentOf(text) >= indent) continue;
    indent = indentOf(text);
    lines.push(text.trim());
  }
  return lines;
}
