// Packages that pip installed into the repository, as a deployment bundle has them. They are another project's code.
import { folderOf, joinPath } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { Roots } from '../../graph/support.ts';

export function addInstalledCopies({ tree, program }: Graph, roots: Roots): void {
  for (const record of tree.named('RECORD').filter((it) => folderOf(it).endsWith('.dist-info'))) {
    const paths = (tree.read(record) ?? '').match(/^[^,\r\n]+\.py(?=,)/gm) ?? [];
    for (const file of paths.flatMap((it) => program.fileAt(joinPath(record, '../..', it)) ?? []))
      roots.useAll(file, 'its file is an installed copy of a package');
  }
}
