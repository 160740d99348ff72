// How Python is checked and loaded.
import { foldersAbove, joinPath } from '../../base/paths.ts';
import { type Builds, importsThatRun } from '../contract/builds.ts';

export const builds: Builds = {
  commandsFor: () => [],
  isChecked: (_graph, _file, { isListed }) => isListed,
  checksOnlyModuleNames: true,
  isBuiltHere: () => true,
  bundlerEntries: undefined,
  loadsOf(graph, file, takesLazy) {
    const loaded = importsThatRun(graph, file, takesLazy, isInBranch).map(({ to }) => to);
    for (const folder of foldersAbove(file.path)) {
      const top = graph.program.fileAt(joinPath(folder, '__init__.py'));
      if (!top) break;
      loaded.push(top);
    }
    return loaded;
  },
  hoistsFunctions: false,
  // `..shop.cart` is `../shop/cart`.
  pathOfImport(specifier) {
    const name = specifier.replace(/^\.+/, '');
    return '../'.repeat(specifier.length - name.length - 1) + name.replaceAll('.', '/');
  },
  installFolder: 'site-packages',
};

function isInBranch(text: string, offset: number): boolean {
  const lineAt = (at: number) => text.lastIndexOf('\n', at) + 1;
  let start = lineAt(offset);
  const line = () => /.*/.exec(text.slice(start, start + 400))![0];
  // A name in brackets may stand on a later line of its statement.
  while (start > 0 && !/\bimport\b/.test(line())) start = start > 1 ? lineAt(start - 2) : 0;
  return !/^(?:from|import)\b/.test(line());
}
