// The files at which a program may start, and the imports by which it loads others at once.
import { append, derived, memoize } from '../../../collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { ImportEdge } from '../../../graph/imports.ts';
import { nodeOf } from '../../../liveness/edges.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import type { SourceFile } from '../../../resolve/program.ts';
import type { Move } from '../move.ts';
import { withPackages } from '../python/load-order.ts';
import { isLoading } from '../typescript/settings.ts';

export function loadingEdges(graph: Graph, file: SourceFile): readonly ImportEdge[] {
  return loadingEdgesIn(graph)(file);
}

const loadingEdgesIn = derived((graph: Graph) =>
  memoize((file: SourceFile) => {
    const isKept = (at: number) => file.facts.imports[at]!.kind === 'type' && isLoading(graph, file, at);
    return graph.importEdges(file).filter(({ kind, imports }) => kind === 'runtime' || imports.some(isKept));
  }),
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
    [
      ...loadingEdges(graph, file).map(({ to }) => to),
      ...(file.language === 'python' ? withPackages(graph, file) : []),
    ].filter((it) => it !== file);
  const importers = new Map<SourceFile, SourceFile[]>();
  for (const file of move.context().files) for (const it of loads(file)) append(importers, it, file);
  const above = new Set(changed);
  for (const file of above) for (const it of importers.get(file) ?? []) above.add(it);
  const { entry, api } = livenessOf(graph).roots.tiers;
  const starts = [...above].filter((file) => {
    // Any file with a statement counts as an entry point, for a reason that begins so.
    const isNamed = !(entry.get(nodeOf(graph, file)) ?? 'its file').startsWith('its file');
    const isImported = importers.get(file)?.some((it) => it.role !== 'test' || file.role === 'test');
    const isOffered = api.has(nodeOf(graph, file)) || loadedLate(graph).has(file);
    return !isImported || isNamed || isOffered || graph.mentions.textOf(file.path).includes('__main__');
  });
  const reached = new Set(starts);
  for (const file of reached) for (const it of loads(file)) if (above.has(it)) reached.add(it);
  // Any file of a loop that nothing else imports may be the first.
  return [...starts, ...[...above].filter((it) => !reached.has(it))];
}
