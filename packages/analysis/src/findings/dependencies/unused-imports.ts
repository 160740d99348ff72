// Imports that bind a name which nothing uses.
import { FileFlag } from '@reforge/parser/internal';
import { remarksOn } from '../../edit/import-uses.ts';
import { lineOf } from '../../graph/resolve/program.ts';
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
  const { graph } = view;
  return files
    .filter((file) => reports(file) && file.facts.gaps.length === 0 && !(file.facts.flags & FileFlag.Ignored))
    .flatMap((file) =>
      supportOf(file.language)
        .dependencies.unusedImports(graph, file)
        .flatMap(({ index, name }) => {
          const { start, specifier } = file.facts.imports[index]!;
          if (remarksOn(graph, file, start).includes('reforge-ignore')) return [];
          return { file: view.show(file.path), line: lineOf(file, start), name, from: specifier };
        }),
    );
}
