// The files that some import statement leads to.
import type { Import } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

export const importedFiles = derived((graph: Graph) => importedFrom(graph, () => true));

/** Without those that only tests import. */
export const importedBySource = derived((graph: Graph) => importedFrom(graph, ({ role }) => role !== 'test'));

/** The other files that one imports, by those of its imports that `isWanted` picks. */
export function importsOf(graph: Graph, file: SourceFile, isWanted = (_: Import) => true): SourceFile[] {
  return graph
    .importTargets(file)
    .flatMap((target, at) => (target.kind === 'files' && isWanted(file.facts.imports[at]!) ? target.files : []))
    .filter((it) => it !== file);
}

function importedFrom(graph: Graph, counts: (importer: SourceFile) => boolean): ReadonlySet<SourceFile> {
  return new Set(
    graph.files.filter((it) => it.language === 'python' && counts(it)).flatMap((it) => importsOf(graph, it)),
  );
}
