// Imports that lead to no file, yet could mean one: through an alias that is not known, or after a move.
import { dialectOf } from '@reforge/parser/internal';
import { append } from '../../base/collections.ts';
import { baseName, extensionOf, folderOf, withoutExtension } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import { endsOf } from '../../liveness/path-keys.ts';

/** Finds a file that may be loaded and has such an import. An import means a file if their last two names agree, or its only one. */
export function unresolvedImporterFinder(
  graph: Graph,
  mayBeLoaded: (file: SourceFile) => boolean,
): (file: SourceFile) => SourceFile | undefined {
  const importers = new Map<string, { file: SourceFile; name: string }[]>();
  for (const file of graph.files) {
    graph.importTargets(file).forEach((target, at) => {
      const isUnplaced = target.kind === 'unresolved' || (target.kind === 'external' && target.mayBeAlias);
      if (!isUnplaced || !mayBeLoaded(file)) return;
      const { specifier, name } = file.facts.imports[at]!;
      append(importers, `${file.family} ${endOf(graph, specifier)}`, { file, name });
      // What is taken from a package may be a module of it.
      if (name) append(importers, `${file.family} ${baseName(endOf(graph, specifier))}/${name}`, { file, name: '' });
    });
  }
  return (target) => {
    const { family, path } = target;
    const module = withoutIndex(graph, withoutExtension(path));
    // A file is found before the index of a folder of its name.
    const isShadowed = module !== withoutExtension(path) && graph.tree.has(`${module}.${extensionOf(path)}`);
    const lists = isShadowed ? [] : endsOf(module).map((it) => importers.get(`${family} ${it}`) ?? []);
    return lists.flatMap((all) => all.findLast(({ name }) => maySupply(graph, target, name)) ?? [])[0]?.file;
  };
}

/** A module whose exports are all listed cannot be meant by an import of another name. */
function maySupply({ texts }: Graph, { facts, language, path }: SourceFile, name: string): boolean {
  if (['', '*', 'default'].includes(name) || !supportOf(language).removal.exports) return true;
  const isListed = facts.exports.length > 0 && facts.gaps.length === 0 && !/\bexports\b/.test(texts.read(path));
  return !isListed || facts.exports.some((it) => [name, '*', '='].includes(it.name));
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
