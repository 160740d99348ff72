// How a language's files and symbols are moved.

import type { Span } from '@reforge/parser/internal';
import type { FolderPaths, Move } from '../../edit/move/move.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

/** Each hook makes its edits and reviews on the move, or refuses it. */
export interface Moving {
  /** What follows the stem of a file's name. */
  extension: RegExp;
  moveFile(move: Move): Promise<void>;
  /** `members` are the moves of the language's files in the folder. `move` is the first, or else of any of its files. */
  moveFolder(move: Move, folder: FolderPaths, members: readonly Move[]): Promise<void>;
  /** Private symbols that must get these names first, since the move puts them out of their users' reach. */
  renamesNeeded?(move: Move, names: readonly string[] | undefined): Promise<Map<SymbolId, string>>;
  /** `titles` are the languages' names as a user reads them. */
  symbols:
    | { titles: readonly string[]; move(move: Move, names: readonly string[]): Promise<void>; splitting: Splitting }
    | undefined;
  /** The language's own checks of the graph as it would be. */
  checkOutcome: ((move: Move, after: Graph) => void) | undefined;
  /** Those that a top-level declaration registers, where a language has that habit. */
  routesOf?(statement: string): Route[];
  /** A name that a module imports can be had from it like one of its own. */
  exposesImports?: boolean;
  /** Cycles are between packages, which compile and load all the same. */
  allowsPackageCycles: boolean;
  /** Whether a glob is for one of the language's tools that loads nothing. `keys` are the lines that it stands under. */
  onlyChecks: ((config: string, keys: string, matchesMore: boolean) => boolean) | undefined;
  /** The glob of the sources behind a glob of built files. */
  sourceGlob: ((glob: string, holder: string) => string | undefined) | undefined;
  /** Undefined if a program never finds its sources by listing a folder. */
  folderScans: FolderScans | undefined;
}

export interface Route {
  /** The name of what it is added to. */
  router: string;
  /** It runs around the requests of every route, in its order among the other hooks. */
  isHook: boolean;
  /** Undefined if it may be any. For a hook, its kind. */
  method: string | undefined;
  /** `*` stands for any one, and `**` for all the rest. */
  segments: readonly string[];
  /** Its router tries the paths without a variable first, whatever their order. */
  isRanked: boolean;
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

/** What the split of a god file asks about its top-level statements, and about the files that it makes. */
export interface Splitting {
  /** Why no symbol can leave the file, if that is so. */
  obstacle(file: SourceFile): string | undefined;
  /** Imports, and whatever else a move writes again in each file that needs it. */
  isBoilerplate(statement: Span, source: SourceText): boolean;
  /** It would mean something else in another file. */
  staysPut(statement: Span, source: SourceText): boolean;
  /** Whether the name is what the file is for, as a default export is. */
  isMain(name: string, file: SourceFile): boolean;
  /** A statement that belongs with the name in its first group. */
  setting: RegExp | undefined;
  /** Names in the boilerplate that a move should be given along with the code that uses them. */
  companions?(source: SourceText): readonly string[];
  /** The usual names of folders for code like the file's, where its own folder holds routes. */
  plainFolders(file: SourceFile): readonly string[];
  /** Undefined if the words make no name that the language would take. */
  fileName(file: NewFile): string | undefined;
}

export interface NewFile {
  /** In lower case. */
  words: readonly string[];
  /** The declaration whose name the words are, if they are one's. */
  symbol?: string;
  folder: string;
  graph: Graph;
  from: SourceFile;
  source: SourceText;
  /** The statements that it gets. */
  spans: readonly Span[];
}
