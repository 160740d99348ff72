// Packages that the code imports without declaring them, and has only because a dependency brings them.
import { memoizeIn } from '../../../base/collections.ts';
import { baseName, isWithin } from '../../../base/paths.ts';
import type { Project } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { broughtBy } from '../lock-files.ts';
import { isNodeModule } from '../standard-names.ts';

/** Says what would be missing without the dependency, if the lock file shows that anything may be. */
export function borrowedThrough(graph: Graph, project: Project, name: string): string | undefined {
  const borrowed = borrowedIn(graph, project);
  const brought = borrowed.size > 0 ? [...broughtBy(graph.tree, project.manifest, name)] : [];
  const found = brought.find((it) => it !== name && borrowed.has(it));
  return found && `it brings ${found}, which ${baseName(borrowed.get(found)!)} uses and no manifest declares`;
}

/** With a file that uses each. */
const borrowedIn = memoizeIn((graph: Graph, { root }: Project) => {
  const borrowed = new Map<string, string>();
  for (const file of graph.files.filter((it) => it.family === 'javascript' && isWithin(root, it.path))) {
    const isDeclared = (name: string) => declarers(graph, name).some((it) => isWithin(it.root, file.path));
    for (const name of packagesUsedBy(graph, file))
      if (!borrowed.has(name) && !isDeclared(name)) borrowed.set(name, file.path);
  }
  return borrowed;
});

/** Types count, since the compiler finds them by the name of what they describe. */
function packagesUsedBy(graph: Graph, file: SourceFile): string[] {
  return graph.importTargets(file).flatMap((target, index) => {
    if (target.kind !== 'external') return [];
    const isBuiltIn = isNodeModule(file.facts.imports[index]!.specifier);
    const types = `@types/${isBuiltIn ? 'node' : target.name.replace(/^@(.+)\//, '$1__')}`;
    return [...(isBuiltIn ? [] : [target.name]), ...(file.language === 'typescript' ? [types] : [])];
  });
}

const declarers = memoizeIn(({ projects }: Graph, name: string) =>
  projects.filter(({ dependencies }) => dependencies.some((it) => it.name === name)),
);
