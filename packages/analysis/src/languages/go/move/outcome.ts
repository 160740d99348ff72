// What Go's compiler would refuse of the imports that a move leaves.
import { closure } from '../../../base/collections.ts';
import { folderOf, isWithin } from '../../../base/paths.ts';
import { type Move, refuse, refuseCycle } from '../../../edit/move/move.ts';
import type { Graph } from '../../../graph/graph.ts';
import { PackageGraph } from '../loading/program-order.ts';
import { packagesOf } from '../packages.ts';

export function checkPackageImports(move: Move, after: Graph): void {
  if (folderOf(move.to) === folderOf(move.from.path)) return;
  const { files, imports, importedBy } = new PackageGraph(after);
  for (const file of files.filter(({ path, role }) => role !== 'fixture' && move.isChanged(move.oldPath(path)))) {
    const own = packagesOf(after.program).of(file);
    for (const home of imports.of(file).flatMap((it) => it.home ?? [])) {
      const [, owner] = /^(?:(.*)\/)?internal(?:\/|$)/.exec(home.folder) ?? [];
      if (owner !== undefined && !isWithin(owner, file.path))
        refuse(
          `${move.show(file.path)} could not import ${move.show(home.folder)}, which is internal`,
          'choose another folder',
        );
      // A package's own tests count too, which they do not for the cycles that a scan reports.
      if (closure([home], importedBy).has(own))
        refuseCycle(
          `${move.show(file.path)} would import package ${home.name}, which leads back to ${own.name}`,
          'choose another package, or first move what both need',
        );
    }
  }
}
