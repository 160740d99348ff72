// Which of the repository's packages import which.
import { derived } from '../../base/collections.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { type GoPackage, packagesOf } from './packages.ts';

export function packagesImportedBy(graph: Graph, file: SourceFile): GoPackage[] {
  const packages = packagesOf(graph.program);
  return graph.importTargets(file).flatMap((it) => ('files' in it ? packages.of(it.files[0]!) : []));
}

/** The packages, other than programs, from which no other package takes a name. If they are in use, a host uses them. */
export const unnamedPackages = derived((graph: Graph): ReadonlySet<GoPackage> => {
  const packages = packagesOf(graph.program);
  const unnamed = new Set(packages.all.filter(({ name, built }) => name !== 'main' && built.length > 0));
  for (const { files, folder } of packages.all) {
    for (const target of files.flatMap((it) => graph.importTargets(it))) {
      const home = target.kind === 'package' && packages.of(target.files[0]!);
      // A package's own tests say nothing of who else uses it.
      if (home && home.folder !== folder) unnamed.delete(home);
    }
  }
  return unnamed;
});

/** The packages, and all that they import, as far as `isFollowed` lets it go. */
export function withImports(
  graph: Graph,
  start: readonly GoPackage[],
  isFollowed: (home: GoPackage) => boolean = () => true,
): Set<GoPackage> {
  const found = new Set(start);
  for (const { built } of found)
    for (const home of built.flatMap((it) => packagesImportedBy(graph, it))) if (isFollowed(home)) found.add(home);
  return found;
}

/** What a path in a file may mean, up to its first wildcard: from the file's folder, or from its module's. */
export function placesOf(file: SourceFile, written: string): string[] {
  const fixed = written.replace(/\/?[^/]*[*?%].*/, '');
  return fixed ? [joinPath(folderOf(file.path), fixed), joinPath(file.project?.root ?? '', fixed)] : [];
}
