// Imports of packages that no manifest declares.
import { FileFlag } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import { foldersAbove } from '../../base/paths.ts';
import type { Ecosystem } from '../../base/project.ts';
import { remarksOn } from '../../edit/import-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import type { Selection } from '../selection.ts';

export interface UndeclaredDependency {
  file: string;
  /** Of the file's first use of the package. */
  line: number;
  name: string;
  ecosystem: Ecosystem;
  /** The one that should declare it. */
  manifest: string;
}

const TEMPLATE = /(?:^|\/)(?:_*templates?_*|template-[^/]+|[^/]*\{\{[^/]*|skeletons?|blueprints?\/[^/]+\/files)\//;

/** What is copied into a new project runs by that project's manifest. */
export function isProjectTemplate(path: string): boolean {
  return TEMPLATE.test(path);
}

/** One finding for each file and package. */
export function findUndeclaredDependencies({ view, files, reports }: Selection): UndeclaredDependency[] {
  const { graph } = view;
  return files.filter(reports).flatMap((file) => {
    const { project, facts, path } = file;
    if (!project || facts.flags & FileFlag.Ignored || isProjectTemplate(path)) return [];
    const uses = supportOf(file.language).dependencies.undeclared?.(graph, file) ?? [];
    if (uses.length === 0 || isUnderBrokenManifest(graph, file)) return [];
    const where = { ecosystem: project.ecosystem, manifest: view.show(project.manifest) };
    uses.sort((a, b) => a.offset - b.offset);
    return [...groupBy(uses, ({ name }) => name)].flatMap(([name, [first]]) =>
      remarksOn(graph, file, first!.offset).includes('reforge-ignore')
        ? []
        : { file: view.show(path), line: lineOf(file, first!.offset), name, ...where },
    );
  });
}

function isUnderBrokenManifest({ projects, tree }: Graph, { path, project }: SourceFile): boolean {
  const folders = foldersAbove(path);
  return projects.some(
    ({ manifest, root, ecosystem }) =>
      tree.problems.has(manifest) && ecosystem === project!.ecosystem && folders.includes(root),
  );
}
