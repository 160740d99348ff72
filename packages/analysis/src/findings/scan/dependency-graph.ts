// The `dep_graph` section of a scan.
import type { ImportKind } from '@reforge/parser/internal';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';

export interface ImportGraph {
  nodes: string[];
  edges: { from: string; to: string; kind: ImportKind }[];
  /** Each count is of distinct specifiers per file. These lead to source in the repository. */
  resolved_imports: number;
  /** Those of them that go by a package's name or an alias, not by a relative path. */
  package_imports: number;
  external_imports: number;
  /** Imports that should be in the repository, and are not to be found. */
  unresolved_relative_imports: number;
}

export function importGraph(view: View, files: readonly SourceFile[]): ImportGraph {
  const { graph } = view;
  const edgesOf = (file: SourceFile) =>
    graph.importEdges(file).map(({ to, kind }) => ({ from: view.show(file.path), to: view.show(to.path), kind }));
  return {
    nodes: files.map(({ path }) => view.show(path)),
    edges: files.flatMap(edgesOf),
    ...countImports(view, files),
  };
}

function countImports({ graph }: View, files: readonly SourceFile[]) {
  const counts = { resolved_imports: 0, package_imports: 0, external_imports: 0, unresolved_relative_imports: 0 };
  for (const file of files) {
    const targets = new Map(graph.importTargets(file).map(({ kind }, at) => [file.facts.imports[at]!.specifier, kind]));
    for (const [specifier, kind] of targets) {
      if (kind === 'external') counts.external_imports++;
      if (kind === 'unresolved') counts.unresolved_relative_imports++;
      if (kind !== 'files' && kind !== 'package') continue;
      counts.resolved_imports++;
      if (!specifier.startsWith('.')) counts.package_imports++;
    }
  }
  return counts;
}
