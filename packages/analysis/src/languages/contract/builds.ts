// How a language's code is compiled and loaded, which tells what a build or a test run can speak for.
import type { Project } from '../../base/project.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

export interface Builds<P extends Project = Project> {
  /** The commands that compile a file of the project. Folders are repository paths. */
  commandsFor(project: P, graph: Graph, path: string): Build[];
  /** Whether compilers that ran to their end have checked the file's types. */
  isChecked(graph: Graph, file: SourceFile, compiled: Compiled): boolean;
  /** The check follows only the names of modules, and code may reach what a file defines in many other ways. */
  checksOnlyModuleNames: boolean;
  /** False for a file that this machine's builds leave out. */
  isBuiltHere(file: SourceFile): boolean;
  /** Tells the entries of the bundler that runs in a folder. Undefined if the language's code is never bundled. */
  bundlerEntries: ((graph: Graph, folder: string, args: readonly string[]) => (path: string) => boolean) | undefined;
  /** The files that loading this one is sure to load. With `takesLazy`, also those that running its code may. */
  loadsOf(graph: Graph, file: SourceFile, takesLazy: boolean): SourceFile[];
  /** A function is there before the code of its file has run. */
  hoistsFunctions: boolean;
  /** The path, from the importer's folder, that a specifier spells which starts with a dot. */
  pathOfImport(specifier: string, isAsset: boolean): string;
  /** The name of the folder into which packages are installed, if one lies inside projects. */
  installFolder: string | undefined;
}

export interface Build {
  command: string;
  /** Where it runs, from the root. */
  folder: string;
  /** It keeps the classes of code that is gone, and tests would pass on those, so both must run in a clean copy. */
  keepsOldOutput?: true;
  /** It writes the declarations that other packages are checked against, so it runs in a copy. */
  emits?: true;
  /** Until they are installed, every use of the package's dependencies is an error. */
  needsPackages?: true;
}

export interface Compiled {
  /** Those that ran at the root of the file's project. */
  commands: readonly string[];
  /** The file's path from that root; empty if it lies elsewhere. */
  inProject: string;
  /** A compiler said that it read the file. */
  isListed: boolean;
}

/** The other files that it imports or refers to. Where there is no order of loading, those are what it loads. */
export function filesUsedBy(graph: Graph, file: SourceFile): SourceFile[] {
  const found = new Set(graph.importEdges(file).map(({ to }) => to));
  for (const symbol of graph.links(file).exact.symbols) found.add(graph.program.fileOf(symbol));
  return [...found].filter((it) => it !== file && it.role !== 'prelude');
}

/** Where an import runs as a statement does. One in a branch may not run. */
export function importsThatRun(
  graph: Graph,
  file: SourceFile,
  takesLazy: boolean,
  isInBranch: (text: string, offset: number) => boolean,
) {
  const runs = (index: number) =>
    takesLazy ? !isPattern(file, index) : !isInBranch(graph.texts.read(file.path), file.facts.imports[index]!.start);
  return graph
    .importEdges(file)
    .filter(({ kind, imports }) => (kind === 'runtime' || (takesLazy && kind === 'lazy')) && imports.some(runs));
}
