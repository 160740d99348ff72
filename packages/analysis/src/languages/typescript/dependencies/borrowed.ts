// Packages that the code imports without declaring them, and has only because a dependency brings them.
import { memoizeIn } from '../../../base/collections.ts';
import { baseName, isWithin } from '../../../base/paths.ts';
import type { Project } from '../../../base/project.ts';
import type { Graph } from '../../../graph/graph.ts';
import { broughtBy } from '../lock-files.ts';
import { isNodeModule } from '../standard-names.ts';

/** Says what would be missing without the dependency, if the lock file shows that anything may be. */
export function borrowedThrough(graph: Graph, project: Project, name: string): string | undefined {
  const borrowed = borrowedIn(graph, project);
  const brought = borrowed.size > 0 ? [...broughtBy(graph.tree, project.manifest, name)] : [];
  const found = brought.find((it) => it !== name && borrowed.has(it));
  return found && `it brings ${found}, which ${baseName(borrowed.get(found)!)} uses and no manifest declares`;
}

/** With a file that uses each. Types count, since the compiler finds them by the name of what they describe. */
const borrowedIn = memoizeIn((graph: Graph, { root }: Project) => {
  const borrowed = new Map<string, string>();
  const declaredFor = (path: string, name: string) => declarers(graph, name).some((it) => isWithin(it.root, path));
  for (const file of graph.files.filter((it) => it.family === 'javascript' && isWithin(root, it.path))) {
    for (const [index, target] of graph.importTargets(file).entries()) {
      if (target.kind !== 'external') continue;
      const isBuiltIn = isNodeModule(file.facts.imports[index]!.specifier);
      const types = `@types/${isBuiltIn ? 'node' : target.name.replace(/^@(.+)\//, '$1__')}`;
      for (const name of [...(isBuiltIn ? [] : [target.name]), ...(file.language === 'typescript' ? [types] : [])])
        if (!borrowed.has(name) && !declaredFor(file.path, name)) borrowed.set(name, file.path);
    }
  }
  return borrowed;
});

const declarers = memoizeIn(({ projects }: Graph, name: string) =>
  projects.filter(({ dependencies }) => dependencies.some((it) => it.name === name)),
);
