// Whether a compiler ever sees a TypeScript file. One that only has its types stripped runs with errors in them.
import { foldersAbove, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

export function whyUnchecked({ texts, tree }: Graph, { path, role, project }: SourceFile): string | undefined {
  if (texts.read(path).includes('@ts-nocheck')) return 'the file is not checked';
  const hasConfig = foldersAbove(path).some((folder) => tree.has(joinPath(folder, 'tsconfig.json')));
  const isRunAlone = role === 'test' && project !== undefined && project.root !== '';
  return isRunAlone && !hasConfig ? 'no tsconfig.json has its tests checked' : undefined;
}
