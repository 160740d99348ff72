// How a run of statements becomes a function in a language.
import type { RegionLocal, Span } from '@reforge/parser/internal';
import type { Copy, Extraction } from '../../edit/extract/extraction.ts';
import type { EditedFile } from '../../edit/text/edited-file.ts';
import type { Replacement } from '../../edit/text/spans.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

export interface Extracting {
  /** Files of one unit see each other's top-level names without an import. */
  unitOf(file: SourceFile): string;
  /** What a name that is no local must have in common in the files of one unit. */
  meaningOf(graph: Graph, file: SourceFile, name: string): string;
  /** Whether a method's receiver may be passed to a plain function instead. */
  passesReceivers: boolean;
  /** Whether a nested function that stands at `place` could use the local as the copy does. */
  canShare(copy: Copy, local: RegionLocal, place: Span): boolean;
  spell(words: readonly string[]): string;
  /** The name for the new function, with whatever marks its kind. */
  nameFor(words: readonly string[], extraction: Extraction): string;
  /** `place` is the statement beside which the function stands. Refuses what it cannot write. */
  write(extraction: Extraction, model: Copy, place: Span): Written;
}

/** In its lines, a tab at the start stands for one step of indentation. */
export interface Written {
  /** What stands before the model's statements, and after them. */
  head: string[];
  foot: string[];
  /** Of those statements. */
  edits: Replacement[];
  /** What takes the place of a copy. */
  call(copy: Copy): string[];
  side: 'before' | 'after';
  /** The blank lines around the function. */
  gap: number;
  /** Mends the imports of a file that loses these copies, and may gain the function. */
  mendImports?(file: EditedFile, copies: readonly Copy[]): void;
}
