// Imports that lead to no file, yet could mean one: through an alias that is not known, or after a move.
import { dialectOf } from '@reforge/parser/internal';
import { baseName, extensionOf, folderOf, withoutExtension } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { endsOf } from '../../liveness/path-keys.ts';

/** Finds a file that may be loaded and has such an import. An import means a file if their last two names agree, or its only one. */
export function unresolvedImporterFinder(
  graph: Graph,
  mayBeLoaded: (file: SourceFile) => boolean,
): (file: SourceFile) => SourceFile | undefined {
  const importers = new Map<string, SourceFile>();
  for (const file of graph.files) {
    graph.importTargets(file).forEach((target, at) => {
      const isUnplaced = target.kind === 'unresolved' || (target.kind === 'external' && target.mayBeAlias);
      if (!isUnplaced || !mayBeLoaded(file)) return;
      const { specifier, name } = file.facts.imports[at]!;
      importers.set(`${file.family} ${endOf(graph, specifier)}`, file);
      // What is taken from a package may be a module of it.
      if (name) importers.set(`${file.family} ${baseName(endOf(graph, specifier))}/${name}`, file);
    });
  }
  return ({ family, path }) => {
    const module = withoutIndex(graph, withoutExtension(path));
    // A file is found before the index of a folder of its name.
    const isShadowed = module !== withoutExtension(path) && graph.tree.has(`${module}.${extensionOf(path)}`);
    return isShadowed ? undefined : endsOf(module).flatMap((it) => importers.get(`${family} ${it}`) ?? [])[0];
  };
}

/** Where there are several names, the first, with its scope, may be an alias for any folder. */
function endOf(graph: Graph, specifier: string): string {
  const stem = dialectOf(specifier) ? specifier.replace(/\.\w+$/, '') : specifier;
  const path = stem !== specifier || stem.includes('/') ? withoutIndex(graph, stem) : specifier.replace(/[.:]+/g, '/');
  const names = path.split('/').filter((it) => !/^\.*$/.test(it));
  const aliasLength = specifier.startsWith('.') ? 0 : /^@\w/.test(specifier) ? 2 : 1;
  return (names.length > aliasLength + 1 ? names.slice(-2) : names.slice(-1)).join('/');
}

function withoutIndex({ patterns }: Graph, stem: string): string {
  return patterns.indexStem.test(baseName(stem)) ? folderOf(stem) || stem : stem;
}
