// The files at which a program may start, and the imports by which it loads others at once.
import { append, derived, memoize } from '../../../base/collections.ts';
import { filesLoadedWith, isLoading } from '../../../edit/loading/imports.ts';
import { isAlsoStart } from '../../../edit/loading/programs.ts';
import type { Move } from '../../../edit/move/move.ts';
import type { Graph } from '../../../graph/graph.ts';
import { type ImportEdge, isPattern } from '../../../graph/imports.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';

export function loadsAtOnce(graph: Graph, file: SourceFile, at: number): boolean {
  return file.facts.imports[at]!.kind !== 'lazy' && !isPattern(file, at) && isLoading(graph, file, at);
}

export function loadingEdges(graph: Graph, file: SourceFile): readonly ImportEdge[] {
  return loadingEdgesIn(graph)(file);
}

const loadingEdgesIn = derived((graph: Graph) =>
  memoize((file: SourceFile) =>
    graph.importEdges(file).filter(({ imports }) => imports.some((at) => loadsAtOnce(graph, file, at))),
  ),
);

/** The files that some function imports when it is called. */
export const loadedLate = derived(
  (graph: Graph) =>
    new Set(graph.files.flatMap((it) => graph.importEdges(it).flatMap(({ to, kind }) => (kind === 'lazy' ? to : [])))),
);

/** The starts of the programs that load any of `changed`. */
export function startsAbove(move: Move, changed: readonly SourceFile[]): SourceFile[] {
  const { graph } = move;
  const loads = (file: SourceFile) =>
    [...loadingEdges(graph, file).map(({ to }) => to), ...filesLoadedWith(graph, file)].filter((it) => it !== file);
  const importers = new Map<SourceFile, SourceFile[]>();
  for (const file of move.context().files) for (const it of loads(file)) append(importers, it, file);
  const above = new Set(changed);
  for (const file of above) for (const it of importers.get(file) ?? []) above.add(it);
  const starts = [...above].filter((file) => {
    const isImported = importers.get(file)?.some((it) => it.role !== 'test' || file.role === 'test');
    return !isImported || loadedLate(graph).has(file) || isAlsoStart(graph, file);
  });
  const reached = new Set(starts);
  for (const file of reached) for (const it of loads(file)) if (above.has(it)) reached.add(it);
  // Any file of a loop that nothing else imports may be the first.
  return [...starts, ...[...above].filter((it) => !reached.has(it))];
}
