// Follows the imports of Java and Kotlin beyond the listed files, by the custom that a package's name is its folder's.
import { append, memoize } from '../../base/collections.ts';
import { baseName, folderOf, foldersAbove, joinPath, withoutExtension } from '../../base/paths.ts';
import type { ImportFinding } from '../../graph/support.ts';

const IMPORT = /^\s*(?:import(?:\s+static)?|package)\s+([\w.]+)/gm;
const SOURCE = /\.(?:java|kt)$/;
const SOURCE_ROOT = /(?:^|\/)(?:java|kotlin|src)$|^$/;

export const imports: ImportFinding = {
  sharesFolder: true,
  find: (text) => [...text.matchAll(IMPORT)].map(([, specifier]) => ({ specifier: specifier!, name: '' })),
  createFinder(listed, disk) {
    const foldersByPackage = new Map<string, string[]>();
    for (const folder of new Set(listed.paths.filter((it) => SOURCE.test(it)).map(folderOf))) {
      const root = foldersAbove(folder).find((it) => SOURCE_ROOT.test(it))!;
      append(foldersByPackage, folder.slice(root ? root.length + 1 : 0), folder);
    }
    const rootOf = memoize((folder: string) => [folder, ...foldersAbove(folder)].find((it) => SOURCE_ROOT.test(it))!);
    const filesOf = memoize((root: string) =>
      memoize((specifier: string) => {
        const parts = specifier.split('.').filter((it) => /^\w/.test(it));
        const type = parts.findIndex((it) => /^[A-Z]/.test(it));
        // Without a type's name it is a package, or a function in one.
        const packages = type >= 0 ? [parts.slice(0, type)] : [parts, parts.slice(0, -1)];
        const folders = packages
          .filter((it) => it.length > 0)
          .map((it) => it.join('/'))
          .flatMap((path) => [joinPath(root, path), ...(foldersByPackage.get(path) ?? [])]);
        const files = [...new Set(folders)].flatMap((it) => disk.filesIn(it)).filter((it) => SOURCE.test(it));
        const named = files.filter((it) => withoutExtension(baseName(it)) === parts[type]);
        return named.length > 0 ? named : files;
      }),
    );
    return ({ specifier }, from) => filesOf(rootOf(folderOf(from)))(specifier);
  },
};
