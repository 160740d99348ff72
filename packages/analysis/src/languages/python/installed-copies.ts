// Packages that pip installed into the repository, as a deployment bundle has them. They are another project's code.
import type { Graph } from '../../graph/graph.ts';
import { folderOf, joinPath } from '../../repository/paths.ts';
import type { Roots } from '../support.ts';

export function addInstalledCopies({ tree, program }: Graph, roots: Roots): void {
  for (const record of tree.named('RECORD').filter((it) => folderOf(it).endsWith('.dist-info'))) {
    const reason = 'its file is an installed copy of a package';
    const paths = (tree.read(record) ?? '').match(/^[^,\r\n]+\.py(?=,)/gm) ?? [];
    for (const file of paths.flatMap((it) => program.fileAt(joinPath(record, '../..', it)) ?? [])) {
      roots.run(file, reason);
      for (const symbol of program.symbolsIn(file)) roots.use(symbol, reason);
    }
  }
}
