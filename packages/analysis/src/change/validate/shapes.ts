// Reads the shapes of the few files that a change concerns: their props, their results, and what relies on those.
import { dialectOf, type FileFacts, loadShapeReader, type Shapes } from '@reforge/parser/internal';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { rulesOf } from './rules.ts';

/** Undefined for a file that could not be read whole, or whose language has no need of them. */
export type ShapesOf = (graph: Graph, file: SourceFile) => Shapes | undefined;

/** Facts last for as long as their file is unchanged, and so do these. */
const known = new WeakMap<FileFacts, Shapes | undefined>();

export async function openShapes({ before, after, edited }: Comparison): Promise<ShapesOf> {
  const families = new Set(edited.filter((it) => rulesOf(it).shapes).map(({ family }) => family));
  const isRead = ({ family, facts, role }: SourceFile) =>
    families.has(family) && facts.gaps.length === 0 && role !== 'prelude';
  const read = await loadShapeReader([...before.files, ...after.files].filter(isRead).map((it) => dialectOf(it.path)!));
  return ({ texts }, file) => {
    if (!known.has(file.facts) && isRead(file))
      known.set(file.facts, read({ dialect: dialectOf(file.path)!, text: texts.read(file.path) }));
    return known.get(file.facts);
  };
}

export function filesUsing(graph: Graph, symbols: ReadonlySet<SymbolId>): SourceFile[] {
  return symbols.size === 0
    ? []
    : graph.files.filter((file) => graph.links(file).exact.symbols.some((it) => symbols.has(it)));
}
