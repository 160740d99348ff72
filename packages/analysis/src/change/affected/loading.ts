// Which files running one file loads, and which files use it.
import { closure, derived, reversed } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { filesUsedBy } from '../../languages/contract/builds.ts';
import { supportOf } from '../../languages/index.ts';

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
    const { mocks, loadedBefore } = supportOf(entry.language).testing;
    const isMocked = mocks?.mockedBy(graph, entry);
    const seen = isMocked ? new Set<SourceFile>() : seenUnmocked;
    const queue = [entry, ...(ranWhole ? loadsOf(graph, entry, true) : []), ...loadedBefore(graph, entry)];
    for (const file of queue) {
      const { builds, testing } = supportOf(file.language);
      if (seen.has(file) || !builds.isBuiltHere(file)) continue;
      if (file !== entry && !takesAll && (isMocked?.(file) || testing.mocks?.isMockedForAll(graph, file))) continue;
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
  return closure(files, (it) => loaders(graph).get(it) ?? []);
}

export function withImporters(graph: Graph, files: readonly SourceFile[]): Set<SourceFile> {
  return closure(files, (it) => users(graph).get(it) ?? []);
}

/** The other files that import it, or refer to one of its symbols. */
export function usersOf(graph: Graph, file: SourceFile): Set<SourceFile> {
  return new Set(users(graph).get(file));
}

function loadsOf(graph: Graph, file: SourceFile, takesLazy: boolean): SourceFile[] {
  return supportOf(file.language).builds.loadsOf(graph, file, takesLazy);
}

const users = derived((graph: Graph) => reversed(graph.files, (file) => filesUsedBy(graph, file)));
const loaders = derived((graph: Graph) => reversed(graph.files, (file) => loadsOf(graph, file, true)));
