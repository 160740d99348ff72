// What a language says of imports that serve nothing, and of those that no manifest provides.
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** These findings have no confidence level, so whatever is in doubt is left out. */
export interface Dependencies {
  /** The imports that could be deleted as they stand. It is not asked about a file that was read only in part. */
  unusedImports(graph: Graph, file: SourceFile): ImportedName[];
  /** The file's uses of packages that no manifest declares. Undefined where it is usual to rely on indirect ones. */
  undeclared: ((graph: Graph, file: SourceFile) => UndeclaredUse[]) | undefined;
}

export interface ImportedName {
  /** Into `facts.imports`. */
  index: number;
  /** What the file would call it. */
  name: string;
}

export interface UndeclaredUse {
  offset: number;
  /** As a manifest would have it, if that is known; otherwise as it is imported. */
  name: string;
}
