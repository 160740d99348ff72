// How a language's files and symbols are moved.
import type { Move } from '../../edit/move/move.ts';
import type { Graph } from '../../graph/graph.ts';

/** Each hook makes its edits and reviews on the move, or refuses it. */
export interface Moving {
  /** What follows the stem of a file's name. */
  extension: RegExp;
  moveFile: ((move: Move) => Promise<void>) | undefined;
  /** `titles` are the languages' names as a user reads them. */
  symbols: { titles: readonly string[]; move(move: Move, names: readonly string[]): Promise<void> } | undefined;
  /** The language's own checks of the graph as it would be. */
  checkOutcome: ((move: Move, after: Graph) => void) | undefined;
  /** Cycles are between packages, which compile and load all the same. */
  allowsPackageCycles: boolean;
  /** Whether a glob is for one of the language's tools that loads nothing. `keys` are the lines that it stands under. */
  onlyChecks: ((config: string, keys: string, matchesMore: boolean) => boolean) | undefined;
  /** The glob of the sources behind a glob of built files. */
  sourceGlob: ((glob: string, holder: string) => string | undefined) | undefined;
  /** Undefined if a program never finds its sources by listing a folder. */
  folderScans: FolderScans | undefined;
}

export interface FolderScans {
  /** The functions that list a folder. */
  lister: RegExp;
  /** The names by which a file learns its own place. */
  ownPlace: RegExp;
  /** The member of a module that holds its folder. */
  folderMember: string | undefined;
  /** A glob of all the modules in a folder. */
  everyModule: RegExp;
}
