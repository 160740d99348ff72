// What a language's programs do while they load. Removals and moves must keep that as it is.
import type { Import, Span, Use } from '@reforge/parser/internal';
import type { Link, Start } from '../../edit/loading/links.ts';
import type { Footprint, Shared, Trace } from '../../edit/loading/steps.ts';
import type { Move } from '../../edit/move/move.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

/** By what an import runs: a file's statements, a package's initialisers, or nothing. */
export type Loading = ModuleLoading | PackageLoading | (Initialisers & { unit: 'none' });

export type IsGone = (file: SourceFile, offset: number) => boolean;

interface Initialisers {
  /** Whether an initialiser that uses the symbol in this way runs code of the repository. */
  runsCode(graph: Graph, symbol: SymbolId, use: Use): boolean;
}

export interface PackageLoading extends Initialisers {
  unit: 'package';
  calls: CallRules;
  /** Whatever must keep its effects through a removal. `links` has the imports that are to go. */
  starts(graph: Graph, isGone: IsGone, links: ReadonlyMap<Import, Link>): Start[];
  /** How the package is initialised, before symbols move inside it and after. */
  traces(move: Move, reader: CodeReader, after: Graph): Trace[];
}

export interface CodeReader {
  statementsOf(file: SourceFile): readonly Span[];
  /** `depth` is 1 for the call of a function, and 0 for a statement. */
  footprintOf(file: SourceFile, span: Span, depth?: number): Footprint;
}

export interface ModuleLoading {
  unit: 'module';
  calls: CallRules;
  syntax: ModuleSyntax;
  /** Imports that the compiler sees before the file runs. */
  declarations:
    | { pattern: RegExp; areAll(file: SourceFile): boolean; areHoisted(graph: Graph, file: SourceFile): boolean }
    | undefined;
  /** The name of the list of places where modules are found, if a program can change it. */
  searchPath: string | undefined;
  /** An imported variable keeps the value that it had then. */
  copiesVariables: boolean;
  /** Type annotations are evaluated. */
  evaluatesTypes: boolean;
  /** Whether the import loads its module, at any time. */
  isLoading(graph: Graph, file: SourceFile, index: number): boolean;
  /** The imports that stay after a removal, and that the compiler will drop from now on. */
  newlyErased(graph: Graph, file: SourceFile, code: string, isGone: IsGone): number[];
  /** The files that importing this one runs, in order. */
  filesLoadedWith(graph: Graph, file: SourceFile, isStar?: boolean): readonly SourceFile[];
  /** Finds the modules that code counts on others to load: the repository's `own`, and those `loadedBy` an import. */
  findBorrowed: ((graph: Graph, isGone: IsGone) => Borrowed) | undefined;
  isStandard(specifier: string): boolean;
  /** A name for the library that an outside import loads. */
  libraryOf(file: SourceFile, specifier: string): string;
  /** A name for each thing that an outside import loads and that may have an effect, the same in every importer. */
  outsideEffects(graph: Graph, file: SourceFile, index: number): string[];
  /** What the line changes, if it imports something for its effect alone. */
  effectOfImport(line: string, specifier: string): Shared | undefined;
  /** Whether the text shows that the file is also run by itself. */
  isProgram(text: string, hasStatements: boolean): boolean;
  /** For a component, whose script runs for each instance: the offsets of what applies once it is loaded. */
  effectsOfComponent(graph: Graph, file: SourceFile): number[] | undefined;
  /** The reads that a compiler adds to the file, in order. */
  addedReads(graph: Graph, file: SourceFile): readonly { start: number; symbol: SymbolId }[];
  /** Whether a framework learns of the declaration only because its file is loaded. */
  registersItself(graph: Graph, symbol: SymbolId): boolean;
  /** Whether a base may hear of the class when it is declared. */
  isKnownToBase(graph: Graph, symbol: SymbolId): boolean;
}

export interface Borrowed {
  own: ReadonlySet<SourceFile>;
  loadedBy(binding: Import): string[];
}

/** Patterns over source text. */
export interface ModuleSyntax {
  /** A statement that does nothing but import. */
  onlyImports: RegExp;
  /** A statement that runs only in the file at which the program starts, and a quick test of a whole file for one. */
  mainGuard: RegExp;
  mentionsMain: RegExp;
  /** A line that is no part of a block of plain imports. */
  beyondImports: RegExp;
  /** An import that, in a cycle, silently takes what has been exported so far. */
  partialImport: RegExp;
  /** Callees that are harmless even as a statement, and those that only compute a value. */
  harmlessCallee: RegExp;
  pureCallee: RegExp;
  /** A function that prints, and may be called if it is passed on. */
  printer: RegExp;
  /** A name that all modules of the process share. */
  global: RegExp;
  /** The start of a value that is a built-in collection, or null. */
  collection: RegExp;
  /** A whole value that starts empty, and so is there to be filled. */
  emptyCollection: RegExp;
  /** Code that changes a variable of the environment. */
  setsEnvironment: RegExp;
  /** A value that runs code or changes when it is merely read or iterated, and a function that returns one. */
  activeValue: RegExp;
  generator: RegExp;
  /** What stands before a call that is only described, as by a JSX element. */
  elementOpener: string | undefined;
}

/** What running code does. The patterns are over the qualified names of what lies outside the repository. */
export interface CallRules {
  /** The module that an import's alias stands for. */
  moduleOf(binding: Import): string;
  /** Whether calling it only makes a value: a component, a schema, a date. */
  makesValue(name: string): boolean;
  /** Loads a module or calls a base class, which is followed in another way. */
  ignored: RegExp;
  prints: RegExp;
  declaresTests: RegExp;
  changesArgument: RegExp;
  /** Even where the result is kept. */
  changesProcess: RegExp;
  changesSearchPath: RegExp;
  readsProcess: RegExp;
  /** Reading it stops the program if the environment is not what it expects. */
  mayFail: RegExp;
  /** Assigning to these patches nothing: the module's own exports, and the environment. */
  exports: RegExp;
  environment: RegExp;
  /** The names of the methods that run when an instance is made. */
  constructors: RegExp;
  /** The members that run when a value is turned into a string, a number or a list. */
  conversions: readonly string[];
  /** The member through which all instances of a class are changed. */
  prototype: string | undefined;
  /** Every field gets its value with the class, and not with an instance. */
  hasClassFields: boolean;
  /** Whether the function exists before its declaration has run. */
  isHoisted(signature: string): boolean;
  isGetter(graph: Graph, symbol: SymbolId): boolean;
  /** The members of a base or a metaclass that run when a class is derived from it. */
  subclassHooks: ((graph: Graph, type: SymbolId) => SymbolId[]) | undefined;
}

/** The reason that liveness gives for a declaration that makes itself known to a framework. */
export const REGISTERS = /may register it$/;

/** Matches each of the names, which may hold stars, and their subpaths. */
export function packagePattern(names: string): RegExp {
  const patterns = names.split(/\s+/).map((it) => it.replaceAll('.', '\\.').replaceAll('*', '[^/]*'));
  return new RegExp(`^(?:${patterns.join('|')})(?:$|[/.])`);
}
