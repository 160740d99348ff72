// The files that some code uses in the ordinary way.
import type { Graph } from '../graph/graph.ts';
import type { SourceFile } from '../graph/resolve/program.ts';

/** Those that the users import. In a compiled language, also those that they see without an import, and whole packages. */
export function filesUsedBy(graph: Graph, users: readonly SourceFile[]): Set<SourceFile> {
  const { program, evaluator } = graph;
  const used = new Set<SourceFile>();
  for (const user of users) {
    for (const { to } of graph.importEdges(user)) if (to !== user) used.add(to);
    if (graph.isDynamic(user)) continue;
    const { exact } = graph.links(user);
    for (const symbol of exact.symbols) if (program.fileOf(symbol) !== user) used.add(program.fileOf(symbol));
  }
  const programs = users.filter((it) => program.topLevel(it, 'main').length > 0);
  const members = [...used, ...programs].filter((it) => it.role !== 'prelude' && !graph.isDynamic(it));
  for (const files of new Set(members.map((it) => evaluator.resolverOf(it).alsoLoads?.(it))))
    for (const file of files ?? []) used.add(file);
  return used;
}
