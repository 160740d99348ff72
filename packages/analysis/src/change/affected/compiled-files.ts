// Which files a compiler that ran to its end has really checked.

import { isWithin, joinPath, relativeTo } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';

/** Paths are from the root. */
export interface Compilation {
  command: string;
  folder: string;
  /** What the compiler says that it read. Without it, the rules of its build tool decide. */
  files?: readonly string[] | undefined;
}

export function isCheckedBy(
  view: View,
  graph: Graph,
  compilations: readonly Compilation[],
): (file: SourceFile) => boolean {
  const listed = new Set(compilations.flatMap(({ files = [] }) => files.map((it) => joinPath(view.prefix, it))));
  return (file) => {
    const root = file.project?.root;
    return supportOf(file.language).builds.isChecked(graph, file, {
      commands: compilations.flatMap(({ command, folder }) => (joinPath(view.prefix, folder) === root ? command : [])),
      inProject: root !== undefined && isWithin(root, file.path) ? relativeTo(root, file.path) : '',
      isListed: listed.has(file.path),
    });
  };
}
