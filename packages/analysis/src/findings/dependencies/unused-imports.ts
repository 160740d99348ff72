// Imports that bind a name which nothing uses.
import { FileFlag } from '@reforge/parser/internal';
import { remarksOn } from '../../edit/import-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import type { ImportedName } from '../../languages/contract/dependencies.ts';
import { supportOf } from '../../languages/index.ts';
import type { Selection } from '../selection.ts';

export interface UnusedImport {
  file: string;
  line: number;
  /** The name that it binds. */
  name: string;
  /** The module, as it is written. */
  from: string;
}

export function findUnusedImports({ view, files, reports }: Selection): UnusedImport[] {
  return files.filter(reports).flatMap((file) =>
    unusedImportsOf(view.graph, file).map(({ index, name }) => {
      const { start, specifier } = file.facts.imports[index]!;
      return { file: view.show(file.path), line: lineOf(file, start), name, from: specifier };
    }),
  );
}

export function unusedImportsOf(graph: Graph, file: SourceFile): ImportedName[] {
  const { gaps, flags, imports } = file.facts;
  if (gaps.length > 0 || flags & FileFlag.Ignored) return [];
  return supportOf(file.language)
    .dependencies.unusedImports(graph, file)
    .filter(({ index }) => !remarksOn(graph, file, imports[index]!.start).includes('reforge-ignore'));
}
