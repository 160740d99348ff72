// What a language supplies to the analysis.
import type { DefinitionKind, Import, Language, ParseJob } from '@reforge/parser';
import type { Graph } from '../graph/graph.ts';
import type { Dependency, Project } from '../projects/project.ts';
import type { FileTree } from '../repository/file-tree.ts';
import type { SourceFile, SymbolId } from '../resolve/program.ts';
import type { Evaluation, Resolver } from '../resolve/resolver.ts';

export interface LanguageSupport<P extends Project = Project> {
  family: string;
  languages: readonly Language[];
  /** Outlines of the standard library, in the language itself, through which the repository's own types flow. */
  preludes: readonly ParseJob[];
  frameworks: readonly FrameworkRule[];
  /** Whether extending an outside type can be enough to put a type to use, as with a metaclass or a scanned class path. */
  outsideBase: 'registers' | 'may-register' | 'inert';
  knownBases?: readonly KnownBase[];
  isTest(path: string): boolean;
  imports: ImportFinding<P>;
  findProjects(tree: FileTree): P[] | Promise<P[]>;
  createResolver(context: LanguageContext<P>, evaluation: Evaluation): Resolver;
  /** Marks what manifests, the runtime and a library's users reach. What `frameworks` can say belongs there. */
  findRoots(context: LanguageContext<P>, graph: Graph, roots: Roots): void;
  /** `findRoots` says which methods outside code may call and which internal names other files may use: no guess is made. */
  marksOutsideUses?: boolean;
  /** `findRoots` also says which public names other files may use, so a word in one casts no doubt. */
  ignoresMentions?: boolean;
  /** Whether a string or a config could reach the symbol by naming it. */
  isReachableByName(graph: Graph, symbol: SymbolId): boolean;
  findUnusedDependencies?(context: LanguageContext<P>, graph: Graph): UnusedDependency[];
}

export type WrittenImport = Pick<Import, 'specifier' | 'name'>;

/** How imports are followed into the files that the listing leaves out, which are parsed only if they use the rest. */
export interface ImportFinding<P extends Project = Project> {
  /** The files of a folder see each other without imports. */
  sharesFolder?: boolean;
  /** The imports of a text, by a quick search that may find too many. */
  find(text: string): WrittenImport[];
  /** The finder gives the files that an import loads. `disk` has the unlisted ones too. */
  createFinder(
    listed: FileTree,
    disk: FileTree,
    projects: readonly P[],
  ): (written: WrittenImport, from: string) => readonly string[];
}

/** The part of a repository that belongs to one family. */
export interface LanguageContext<P extends Project = Project> {
  tree: FileTree;
  projects: readonly P[];
  /** Without the preludes. A file's `project` is one of `projects`. */
  files: readonly SourceFile[];
}

/** Why something is in use. What only `api` and `test` roots reach is a `low` finding. */
export type Tier = 'entry' | 'api' | 'test';

/** A `reason` completes "it is in use because ..."; the tier is `entry` unless given. */
export interface Roots {
  /** The file's top level runs. */
  run(file: SourceFile, reason: string, tier?: Tier): void;
  /** The file runs, and all that it exports is used. */
  enter(file: SourceFile, reason: string, tier?: Tier): void;
  /** From now on, `enter` uses only the exports that `isRead` names. The others are in doubt. */
  limitEntry(file: SourceFile, isRead: (name: string) => boolean, doubt: string): void;
  /** The file runs, and its default export is used. */
  useDefault(file: SourceFile, reason: string): void;
  /** The symbol is used, and with it whatever holds it. For `api`, so are its public members and the types it hands out. */
  use(symbol: SymbolId, reason: string, tier?: Tier): void;
  /** A member is used whenever its type is; a top-level symbol, whenever its file is loaded. */
  callBack(symbol: SymbolId, reason: string): void;
  /** If the symbol, or anything in the file, turns out dead, this keeps it from `high`. It completes "but ...". */
  doubt(subject: SymbolId | SourceFile, doubt: string): void;
  /** A doubt that holds only if nothing is seen to load the file. */
  doubtIfUnloaded(file: SourceFile, doubt: string): void;
}

/** What a framework or a tool calls, as data. Paths are globs from the root of a file's project. */
export interface FrameworkRule {
  name: string;
  /** Any one match turns the rule on for the repository. Without this, it is always on. */
  enabledBy?: {
    /** Globs over the dependencies of manifests, and over the specifiers of imports. */
    packages?: readonly string[];
    files?: readonly string[];
  };
  /** Files that run, and whose exports are all used. */
  entryFiles?: readonly string[];
  /** Entry files of which the tool reads only some exports. A file that has none of those is not meant. */
  readsOnly?: { files: readonly string[]; exports: readonly string[] };
  /** Files that run. */
  runFiles?: readonly string[];
  /** Symbols that are used, and with them whatever holds them. */
  entries?: readonly SymbolPattern[];
  /** Members that are used whenever their type is. */
  callbacks?: readonly SymbolPattern[];
  /** Decorators that register nothing, by the last part of their name. Any other keeps its symbol alive. */
  inertDecorators?: readonly string[];
  /** Outside base classes that neither register a subtype nor call its methods, by the last part of their name. */
  inertBases?: readonly string[];
  /** Outside base classes that register no subtype, but may call its methods. */
  plainBases?: readonly string[];
}

/** Outside base classes whose hooks are known. Any other method of a subtype is only in doubt. */
export interface KnownBase {
  /** The packages that define them. None, for the language's own. */
  packages: readonly string[];
  /** Globs over the last part of the name. */
  names: readonly string[];
  /** Globs over the methods that they, or their framework, may call. */
  calls: readonly string[];
}

/** Every part that is given must match, each by any one of its globs. */
export interface SymbolPattern {
  files?: readonly string[];
  names?: readonly string[];
  kinds?: readonly DefinitionKind[];
  /** By the last part of the name. */
  decorators?: readonly string[];
  /** By the last part of the name, through any number of the repository's own types. */
  supertypes?: readonly string[];
  /** What the type that holds the symbol must match. */
  holder?: SymbolPattern;
}

export interface UnusedDependency {
  dependency: Dependency;
  confidence: 'high' | 'medium';
  reason: string;
}
