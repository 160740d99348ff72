// How a file stops loading another while all code stays where it is.
import type { Move } from '../../edit/move/move.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** An `index` is into the file's `facts.imports`. */
export interface Rewiring {
  /** Where the file gets what it offers under that name, if it only passes that on. */
  sourceOf(graph: Graph, offer: Origin): Origin | undefined;
  /** Whether only a type checker needs the import. */
  isForTypes(graph: Graph, file: SourceFile, index: number): boolean;
  /** Whether a tool reads the name from the text of its file, so that it must stay there. */
  isPinned(name: string): boolean;
  /** Makes the edits on `move`, which moves no code. Returns the changes that it could not make, each with why. */
  rewrite(move: Move, changes: readonly ImportChange[]): Promise<Map<ImportChange, string>>;
}

/** A file, and the name under which it offers something. An empty name is the module itself. */
export interface Origin {
  file: SourceFile;
  name: string;
}

export type ImportChange = { file: SourceFile; index: number } & (
  | { kind: 'unused' | 'type' }
  | { kind: 'direct'; origin: Origin }
);
