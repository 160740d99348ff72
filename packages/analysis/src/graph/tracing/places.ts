// Where code stands: its line, its symbol and its service.
import { derived, memoize } from '../../base/collections.ts';
import { foldersAbove } from '../../base/paths.ts';
import type { Graph } from '../graph.ts';
import { isCallableKind, lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../resolve/program.ts';

/** In a source file, or in a schema or a document, which has no `source`. */
export interface Place {
  path: string;
  line: number;
  source?: { file: SourceFile; offset: number };
}

export function placeAt(file: SourceFile, offset: number): Place {
  return { path: file.path, line: lineOf(file, offset), source: { file, offset } };
}

export function placeOfSymbol({ program }: Graph, symbol: SymbolId): Place {
  return placeAt(program.fileOf(symbol), program.definition(symbol).nameStart);
}

/** The innermost function around a place, or else the outermost definition. */
export function symbolAround({ file, offset }: NonNullable<Place['source']>): SymbolId {
  const { definitions } = file.facts;
  const around = definitions.flatMap(({ start, end }, index) => (start <= offset && offset < end ? index : []));
  const index = around.findLast((it) => isCallableKind(definitions[it]!.kind)) ?? around[0];
  return index === undefined ? NO_SYMBOL : file.firstSymbol + index;
}

/** The folder of the service that holds a path: the nearest with a manifest or a container file. */
export const serviceFinder = derived(({ projects, tree, patterns }: Graph) => {
  const roots = new Set(projects.map(({ root }) => root));
  const isRoot = memoize(
    (folder: string) => roots.has(folder) || tree.filesIn(folder).some((it) => patterns.serviceMark.test(it)),
  );
  return memoize((path: string) => foldersAbove(path).find(isRoot) ?? '');
});
