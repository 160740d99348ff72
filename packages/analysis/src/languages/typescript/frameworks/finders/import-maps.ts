// A page's import map may give a name to a whole folder.
import { baseName, folderOf, isWithin, joinPath } from '../../../../base/paths.ts';
import { doubtAll, type Finder } from './finder.ts';

const MAPPED_FOLDER = /"[^"\n]*\/"\s*:\s*"(\.{0,2}\/(?!\/)[^"\n]*)"/g;

export const doubtMappedFolders: Finder = ({ files }, graph, roots) => {
  for (const page of graph.texts.filesWith('importmap')) {
    for (const [, target = ''] of graph.texts.read(page).matchAll(MAPPED_FOLDER)) {
      const folder = joinPath(folderOf(page), `./${target}`, '.');
      const mapped = files.filter(({ path }) => isWithin(folder, path));
      doubtAll(graph, roots, mapped, `the import map of ${baseName(page)} leads to its folder`);
    }
  }
};
