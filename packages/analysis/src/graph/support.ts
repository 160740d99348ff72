// What a language supplies to the graph and to liveness. languages/contract has the rest.
import type { Definition, FileFacts, Import, Language, ParseJob } from '@reforge/parser/internal';
import type { FileTree } from '../base/file-tree.ts';
import { type Patterns, patternsOf } from '../base/patterns.ts';
import type { Dependency, Project } from '../base/project.ts';
import type { FrameworkRule } from './framework-rule.ts';
import type { Graph } from './graph.ts';
import type { Program, SourceFile, SymbolId } from './resolve/program.ts';
import type { Evaluation, Resolver } from './resolve/resolver.ts';
import type { Repo, Toolchain } from './toolchain.ts';
import type { TracingRules } from './tracing-rules.ts';

export interface GraphSupport<P extends Project = Project> {
  family: string;
  languages: readonly Language[];
  /** What else users may call them. */
  otherNames: Readonly<Record<string, Language>>;
  /** What it adds to the general patterns. */
  patterns: Partial<Patterns>;
  toolchain: Toolchain;
  /** Outlines of the standard library, in the language itself, through which the repository's own types flow. */
  preludes: readonly ParseJob[];
  /** The rules of the language itself: its runtime, standard library and own toolchain. */
  builtins: readonly FrameworkRule[];
  /** The rules of all else. Without one of these, findings may lose confidence, but none may become falsely `high`. */
  frameworks: readonly FrameworkRule[];
  /** Globs over the names of loaders that load and call nothing of a project but what is named or handed to them. */
  plainLoaders: readonly string[];
  /** Whether extending an outside type can be enough to put a type to use, as with a metaclass or a scanned class path. */
  outsideBase: 'registers' | 'may-register' | 'inert';
  testing: TestMarks;
  imports: ImportFinding<P>;
  tracing: TracingRules;
  findProjects(tree: FileTree): P[] | Promise<P[]>;
  createResolver(context: LanguageContext<P>, evaluation: Evaluation): Resolver;
  /** Marks what manifests, the runtime and a library's users reach. What `frameworks` can say belongs there. */
  findRoots(context: LanguageContext<P>, graph: Graph, roots: Roots, rules: readonly FrameworkRule[]): void;
  /** Those that manifests and imports show, understood or not. Programs and config files are found for all languages. */
  findLoaders(context: LanguageContext<P>, graph: Graph, loaded: Loaded): Loader[];
  /** Undefined if the language's code is never bundled. */
  bundling: Bundling<P> | undefined;
  /** Whose words the file could make a path to code of: its `own`, those of `any` file, or none. */
  loadsByName(file: SourceFile): 'any' | 'own' | undefined;
  /** Whether whatever loads a file by its path can take what the file only re-exports. */
  offersReExports: boolean;
  /** What a page's template can call: `any` code, only what is `passed` to it, or its `component`'s methods by bare names. */
  templatesSee: 'any' | 'passed' | 'component';
  /** Whether an outside import is of the standard library. */
  isStandard(name: string): boolean;
  /** What it adds to the general ones. They matter only without `marksOutsideUses`. */
  callees: Partial<Callees<string>>;
  /** `findRoots` says which methods outside code may call and which internal names other files may use: no guess is made. */
  marksOutsideUses: boolean;
  /** Whether the language keeps all code that is not in the graph from the symbol, whatever loads its file. */
  isSealed(graph: Graph, symbol: SymbolId): boolean;
  /** `findRoots` says which public names other files may use, so a word in one casts no doubt. */
  ignoresMentions: boolean;
  /** Whether code that looks through a module or an object passes over this name, although nothing hides it. */
  isPrivateByConvention?(name: string): boolean;
  /** Whether the repository's own decorator of this name seems to do nothing but wrap what it is put on. */
  onlyWraps?(graph: Graph, decorator: string): boolean;
  /** Whether the file is there to be imported as its folder, though it lists no exports. */
  isPackageTop?(path: string): boolean;
  /** The name of the nested object that holds a type's static members. */
  companionName?: string;
  /** The name of an outside base of which the parser keeps only that it is a scalar. */
  scalarBase?: string;
  /** Whether the file shows that it was copied from a library. */
  isCopied?(graph: Graph, file: SourceFile): boolean;
  /** Whether a tool wrote the file, though no comment in it says so. */
  isGenerated?(tree: FileTree, path: string, facts: FileFacts): boolean;
  /** The condition on which a build has the file, as it is written there. */
  buildConditionOf?(file: SourceFile): string | undefined;
  /** The decorator that keeps a declaration out of some builds. */
  conditionDecorator?: string;
  /** Whether a string or a config could reach the symbol by naming it. */
  isReachableByName(graph: Graph, symbol: SymbolId): boolean;
  /** Without it, each mention of a type's name may be one that a framework builds the type from. */
  naming?: Naming;
  findUnusedDependencies(
    context: LanguageContext<P>,
    graph: Graph,
    rules: readonly FrameworkRule[],
  ): UnusedDependency[];
}

export interface Bundling<P extends Project = Project> {
  /** Finds the files that run only as part of a bundle. */
  findBundled(context: LanguageContext<P>, rules: readonly FrameworkRule[]): (file: SourceFile) => boolean;
  /** Whether a string of the file is a URL and no path, provided that the file runs only in a bundle. */
  isAddress(graph: Graph, text: string, file: SourceFile): boolean;
  /** Whether the file at a path is the config of a bundler that builds a page's script, whose exports are dropped. */
  buildsPages(graph: Graph, path: string): boolean;
  /** Whether a file that was not parsed is what a bundler wrote. */
  isOutput(graph: Graph, path: string): boolean;
}

/** Outside code that is known to do little. Each is a list of patterns for a callee's whole dotted path or, if it says so, a name. */
export interface Callees<T> {
  /** Standard names that need no import, and so come from no wildcard. */
  implicit: T;
  /** These show, test or compare a value, and keep nothing. */
  shows: T;
  /** These turn a value into text or data, or fill a template with it. */
  serialises: T;
  /** These check or copy their first argument. A later one may be a handler. */
  readsFirst: T;
  /** These only hold a value, or give it back in some form. */
  keeps: T;
  /** Standard functions that may call their arguments, although the prelude outlines them. */
  givesAway: T;
  /** The names of methods that only pass values on, whichever library made their receiver. */
  passesOn: T;
  /** The names of methods that let a script or a remote caller call an object's methods by name. */
  publishes: T;
  /** The names of members whose value stands for their receiver. */
  givesReceiver: T;
}

export interface TestMarks {
  /** Whether the file is a test, or supports tests. */
  isTest(path: string): boolean;
  /** Whether a definition is a test or a module of them. Undefined if tests never stand in the same file as the code. */
  marksInlineTest: ((definition: Definition) => boolean) | undefined;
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
export interface LanguageContext<P extends Project = Project> extends Repo {
  projects: readonly P[];
  /** Without the preludes. A file's `project` is one of `projects`. */
  files: readonly SourceFile[];
}

export function contextOf(
  support: GraphSupport,
  whole: { tree: FileTree; supports: readonly GraphSupport[]; projects: readonly Project[]; program: Program },
): LanguageContext {
  return {
    tree: whole.tree,
    supports: whole.supports,
    patterns: patternsOf(whole.supports),
    projects: whole.projects.filter(({ language }) => support.languages.includes(language)),
    files: whole.program.files.filter(({ family, role }) => family === support.family && role !== 'prelude'),
  };
}

/**
 * Why something is in use. What only `api` and `test` roots reach is a `low` finding.
 * `offered` is the public API of an application that may have outside users: it keeps nothing alive, and casts doubt.
 */
export type Tier = 'entry' | 'api' | 'offered' | 'test';

/** The tier of a project's public API. */
export function apiTierOf(project: Project | undefined): Tier {
  return project?.kindDoubt === undefined ? 'api' : 'offered';
}

/** A `reason` completes "it is in use because ..."; the tier is `entry` unless given. */
export interface Roots {
  /** The file's top level runs. */
  run(file: SourceFile, reason: string, tier?: Tier): void;
  /** The file runs, and all that it exports is used. */
  enter(file: SourceFile, reason: string, tier?: Tier): void;
  /** The file runs, and all that it declares is used. */
  useAll(file: SourceFile, reason: string, tier?: Tier): void;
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

/** Something outside the repository that may load a project's files, or read what they export. */
export interface Loader {
  /** What rules and reforge.toml call it: a program, a package, a section of a manifest, or a file's name. */
  name: string;
  /** It is understood if any of these is, such as the name under which a distribution is imported. */
  aliases?: readonly string[];
  /** Why it is taken for one: "package.json runs it". */
  evidence: string;
  /** It may load whatever lies in this folder. */
  folder: string;
  /** Narrows that. */
  reaches?(file: SourceFile): boolean;
  /** Widens `reaches` to single symbols of other files, such as the getters of any class. */
  reachesSymbol?(symbol: SymbolId): boolean;
}

/** Whether a file that has a type's name as a word could mean the type by it. */
export interface Naming {
  inResource(graph: Graph, path: string, name: string): boolean;
  inStrings(graph: Graph, file: SourceFile, type: SymbolId, importsUnknown: (file: SourceFile) => boolean): boolean;
}

/** What is known to be in use. */
export interface Loaded {
  isLoaded(file: SourceFile): boolean;
  /** Whether the file is not loaded, and no other in its folder is: the place of files that are found by their paths. */
  isInUnreachedFolder(file: SourceFile): boolean;
  /** Whether no live code imports the file. A tool that does not start the project has no cause to look into any other. */
  isUnimported: (file: SourceFile) => boolean;
  /** Whether the file would run only as part of a bundle, in which nothing can find it by its path or a name. */
  isBundled(file: SourceFile): boolean;
  /** The rules that are on. */
  rulesOf(language: Language): readonly FrameworkRule[];
}

export interface UnusedDependency {
  dependency: Dependency;
  confidence: 'high' | 'medium';
  /** The compiler links only what is named, so no loader can put it to use. */
  isSealed?: boolean;
  /** The projects that could have used it, where they are not just the one that declares it. */
  users?: readonly Project[];
  reason: string;
}
