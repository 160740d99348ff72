// Which files running one file loads, and which files use it.
import { append, closure, derived } from '../../base/collections.ts';
import { textsIn } from '../../base/loose-data.ts';
import { folderOf, foldersAbove, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { isPattern } from '../../graph/imports.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Package } from '../../languages/typescript/manifests.ts';
import { isBuiltHere } from './compiled-files.ts';
import { isMockedForAll, mockedBy } from './mocks.ts';

export interface Entry {
  file: SourceFile;
  /** All of its tests passed, so an import inside one of them has run too. */
  ranWhole: boolean;
}

/**
 * The files that the entries are sure to load. An import inside a function may never run, so it counts only with
 * `takesAll`, as for a bundler. The search may end once it has every one of `wanted`.
 */
export function loadedBy(
  graph: Graph,
  entries: readonly Entry[],
  wanted?: readonly SourceFile[],
  takesAll = false,
): Set<SourceFile> {
  const loaded = new Set<SourceFile>();
  const seenUnmocked = new Set<SourceFile>();
  for (const { file: entry, ranWhole } of entries) {
    if (wanted?.every((it) => loaded.has(it))) break;
    const isMocked = mockedBy(graph, entry);
    const seen = isMocked ? new Set<SourceFile>() : seenUnmocked;
    const queue = [entry, ...(ranWhole ? loadsOf(graph, entry, true) : []), ...testSupportOf(graph, entry)];
    for (const file of queue) {
      if (seen.has(file) || !isBuiltHere(file)) continue;
      if (file !== entry && !takesAll && (isMocked?.(file) || isMockedForAll(graph, file))) continue;
      seen.add(file);
      loaded.add(file);
      const next = takesAll ? graph.importEdges(file).map(({ to }) => to) : loadsOf(graph, file, false);
      for (const it of next) queue.push(it);
    }
  }
  return loaded;
}

/** The files themselves, and all that may load one of them, directly or not. */
export function loadersOf(graph: Graph, files: readonly SourceFile[]): Set<SourceFile> {
  return withSources(files, loaders(graph));
}

export function withImporters(graph: Graph, files: readonly SourceFile[]): Set<SourceFile> {
  return withSources(files, users(graph));
}

/** The other files that import it, or refer to one of its symbols. */
export function usersOf(graph: Graph, file: SourceFile): Set<SourceFile> {
  return new Set(users(graph).get(file));
}

function loadsOf(graph: Graph, file: SourceFile, takesLazy: boolean): SourceFile[] {
  // These have no order of loading: what a file refers to is there when it runs.
  if (file.family === 'jvm' || file.language === 'rust') return dependenciesOf(graph, file);
  if (file.language === 'go') {
    const imported = graph.importTargets(file).flatMap((it) => (it.kind === 'package' ? it.files : []));
    const siblings = graph.tree.filesIn(folderOf(file.path)).flatMap((it) => graph.program.fileAt(it) ?? []);
    const own = siblings.filter((it) => it.language === 'go' && (file.role === 'test' || it.role !== 'test'));
    return [...own, ...imported];
  }
  const imported = graph
    .importEdges(file)
    .filter(({ kind }) => kind === 'runtime' || (takesLazy && kind === 'lazy'))
    .filter(({ imports }) => imports.some((it) => (takesLazy ? !isPattern(file, it) : !isConditional(graph, file, it))))
    .filter(({ to, imports }) => !isLoadedAsBuilt(graph, file, to, imports[0]!))
    .map(({ to }) => to);
  return file.language === 'python' ? [...imported, ...filesAbove(graph, file, '__init__.py', true)] : imported;
}

/** pytest loads these before a test file. */
function testSupportOf(graph: Graph, file: SourceFile): SourceFile[] {
  const isPytest = file.language === 'python' && /\bpytest\b/.test(file.project?.testCommand ?? '');
  return isPytest && file.role === 'test' ? filesAbove(graph, file, 'conftest.py', false) : [];
}

function filesAbove({ program }: Graph, { path }: SourceFile, name: string, endsAtGap: boolean): SourceFile[] {
  const found = foldersAbove(path).map((folder) => program.fileAt(joinPath(folder, name)));
  const gap = endsAtGap ? found.indexOf(undefined) : -1;
  return found.slice(0, gap < 0 ? undefined : gap).flatMap((it) => it ?? []);
}

/** The graph leads from a package's name to its source, where a test would get what was last built from that. */
function isLoadedAsBuilt({ tree }: Graph, from: SourceFile, { project }: SourceFile, index: number): boolean {
  if (project?.ecosystem !== 'npm' || project.name === '') return false;
  if (!`${from.facts.imports[index]!.specifier}/`.startsWith(`${project.name}/`)) return false;
  const { main, exports } = (project as Package).data;
  const entries = textsIn([main, exports]).filter((it) => /\.[cm]?[jt]sx?$/.test(it) && !it.includes('*'));
  return entries.length > 0 && !entries.some((it) => tree.has(joinPath(project.root, it)));
}

/** An import in a branch, such as `if sys.platform == 'win32':`, may not run. */
function isConditional(graph: Graph, { path, facts, language }: SourceFile, index: number): boolean {
  const text = graph.texts.read(path);
  const lineAt = (offset: number) => text.lastIndexOf('\n', offset) + 1;
  let start = lineAt(facts.imports[index]!.start);
  const line = () => /.*/.exec(text.slice(start, start + 400))![0];
  if (language !== 'python') return /^(?:\s|if\b|.*(?:&&|\?)).*\brequire\(/.test(line());
  // A name in brackets may stand on a later line of its statement.
  while (start > 0 && !/\bimport\b/.test(line())) start = start > 1 ? lineAt(start - 2) : 0;
  return !/^(?:from|import)\b/.test(line());
}

function dependenciesOf(graph: Graph, file: SourceFile): SourceFile[] {
  const found = new Set(graph.importEdges(file).map(({ to }) => to));
  const { exact } = graph.links(file);
  for (const symbol of exact.symbols) found.add(graph.program.fileOf(symbol));
  return [...found].filter((it) => it !== file && it.role !== 'prelude');
}

type Reverse = Map<SourceFile, SourceFile[]>;

function reversed(graph: Graph, next: (file: SourceFile) => SourceFile[]): Reverse {
  const reverse: Reverse = new Map();
  for (const file of graph.files) for (const to of next(file)) append(reverse, to, file);
  return reverse;
}

const users = derived((graph: Graph) => reversed(graph, (file) => dependenciesOf(graph, file)));
const loaders = derived((graph: Graph) => reversed(graph, (file) => loadsOf(graph, file, true)));

function withSources(files: readonly SourceFile[], reverse: Reverse): Set<SourceFile> {
  return closure(files, (it) => reverse.get(it) ?? []);
}
