// The steps that a program takes while it loads, before a move and after it, under names that hold for both.
import { dialectOf, type FileFacts, loadOperationReader, type Operations, type Span } from '@reforge/parser';
import { memoize } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import type { Footprint } from './footprints.ts';

/** A statement, the import of something outside, or all the statements of a file that the move leaves alone. */
export interface Step {
  key: string;
  /** Worked out only for a step that the move displaces. */
  parts(): readonly Part[];
}

export interface Part {
  /** As it is before the move. */
  file: SourceFile;
  span: Span;
  footprint: Footprint;
  /** For the import of something outside. */
  library?: string;
}

/** What runs, in order, when a program starts at a file. */
export interface Trace {
  start: SourceFile;
  before: readonly Step[];
  after: readonly Step[];
}

export type OperationsIn = (graph: Graph, file: SourceFile) => Operations;

/** A file that two graphs share is read once. */
export async function operationReader(files: readonly SourceFile[], newPath: string): Promise<OperationsIn> {
  const read = await loadOperationReader(
    new Set([newPath, ...files.map(({ path }) => path)].map((it) => dialectOf(it)!)),
  );
  const known = new Map<FileFacts, Operations>();
  return (graph, { path, facts }) => {
    if (!known.has(facts)) known.set(facts, read({ dialect: dialectOf(path)!, text: graph.texts.read(path) }));
    return known.get(facts)!;
  };
}

export function stepOf(key: string, parts: () => readonly Part[]): Step {
  return { key, parts: memoize<void, readonly Part[]>(parts) };
}

/** Tells equal names apart by their order. */
export function numbering(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => `${name} ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`;
}
