// How a removal's results name a declaration or a file, in a way that outlasts edits around it.
import type { DefinitionKind } from '@reforge/parser/internal';
import { lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';

export interface Subject {
  /** `*` for a whole file. */
  symbol: string;
  parent?: string;
  file: string;
  /** Present if it is no declaration, but the file's import, export or dependency of that name. */
  entry?: EntryKind;
}

export type EntryKind = 'import' | 'export' | 'dependency';

export interface Kept extends Subject {
  reason: string;
}

export interface Removed extends Subject {
  kind: DefinitionKind;
  /** Before the change. */
  line: number;
  lines: number;
}

/** An import, an export or a dependency that went by itself. */
export interface RemovedEntry {
  name: string;
  file: string;
  /** Before the change. */
  line: number;
}

export function subjectOf(view: View, symbol: SymbolId): Subject {
  const { program, evaluator } = view.graph;
  const holder = evaluator.holderOf(symbol);
  return {
    symbol: program.definition(symbol).name,
    ...(holder !== NO_SYMBOL && { parent: program.definition(holder).name }),
    file: view.show(program.fileOf(symbol).path),
  };
}

export function fileSubject(view: View, { path }: SourceFile): Subject {
  return { symbol: '*', file: view.show(path) };
}

export function entrySubject(view: View, path: string, entry: EntryKind, name: string): Subject {
  return { symbol: name, file: view.show(path), entry };
}

export function removalOf(view: View, symbol: SymbolId): Removed {
  const file = view.graph.program.fileOf(symbol);
  const { kind, start, end } = view.graph.program.definition(symbol);
  const line = lineOf(file, start);
  return { ...subjectOf(view, symbol), kind, line, lines: lineOf(file, end - 1) - line + 1 };
}

export function isSameSubject(a: Subject, b: Subject): boolean {
  return keyOf(a) === keyOf(b);
}

export function keyOf({ file, parent, symbol, entry }: Subject): string {
  return `${file}\0${parent ?? ''}\0${symbol}\0${entry ?? ''}`;
}
