// A knot of files as a model, in which changes are tried before any text is edited.
import { groupBy, memoize } from '../../base/collections.ts';
import type { Knot } from '../../findings/cycles/import-knots.ts';
import { components } from '../../findings/cycles/knots.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { ImportChange, Origin, Rewiring } from '../../languages/contract/rewiring.ts';
import { supportOf } from '../../languages/index.ts';

/** Ends are indexes into a tangle's `files`. Past their end stands a file that is yet to be made. */
export interface Edge {
  from: number;
  to: number;
}

/** One binding by which a file of the knot loads another. */
export interface Link extends Edge {
  /** Into the importer's `facts.imports`. */
  index: number;
  /** What would free the importer of it, with all code left in place. */
  change: ImportChange | undefined;
  /** What it would load after that change, if that is in the knot. */
  nextTo: number | undefined;
}

/** Why an import could not be cut, by `keyOf` its two files. It outlasts the graph on which it was found. */
export type Obstacles = Map<string, string>;

export function keyOf(from: SourceFile, to: SourceFile): string {
  return `${from.path}\0${to.path}`;
}

export class Tangle {
  readonly graph: Graph;
  readonly files: readonly SourceFile[];
  readonly links: readonly Link[];

  /** The imports in `stuck` are taken as they stand. */
  constructor(graph: Graph, knots: readonly Knot[], stuck: Obstacles) {
    this.graph = graph;
    this.files = knots.flatMap(({ units }) => units.map((it) => graph.program.fileAt(it)!));
    const numbers = new Map(this.files.map((file, at) => [file, at]));
    const unusedIn = memoize((file: SourceFile) =>
      supportOf(file.language)
        .dependencies.unusedImports(graph, file)
        .map(({ index }) => index),
    );
    this.links = knots.flatMap(({ imports }) =>
      imports.flatMap(({ file, edge }) => {
        const isOpen = !stuck.has(keyOf(file, edge.to)) && isEditable(file);
        const [from, to] = [numbers.get(file)!, numbers.get(edge.to)!];
        return edge.imports
          .filter((index) => file.facts.imports[index]!.kind === 'runtime')
          .map((index): Link => {
            const change = isOpen ? changeOf(graph, file, index, edge.to, unusedIn(file)) : undefined;
            const nextTo = change?.kind === 'direct' ? numbers.get(change.origin.file) : change ? undefined : to;
            return { from, to, index, change, nextTo };
          });
      }),
    );
  }

  /** How many files would be in a knot with these edges. */
  tiedBy(edges: Iterable<Edge>): number {
    return this.knotsOf(edges).reduce((count, { length }) => count + length, 0);
  }

  knotsOf(edges: Iterable<Edge>): number[][] {
    const successors = Array.from({ length: this.files.length + 1 }, (): number[] => []);
    for (const { from, to } of edges) if (from !== to) successors[from]!.push(to);
    return components(successors).filter(({ length }) => length > 1);
  }

  /** The edges between the same two files, together. */
  parallel<E extends Edge>(edges: Iterable<E>): E[][] {
    return [...groupBy(edges, ({ from, to }) => from * (this.files.length + 1) + to).values()];
  }
}

export function isEditable({ role, facts }: SourceFile): boolean {
  return role !== 'generated' && facts.gaps.length === 0;
}

/** The cheapest that applies. */
function changeOf(
  graph: Graph,
  file: SourceFile,
  index: number,
  target: SourceFile,
  unused: readonly number[],
): ImportChange | undefined {
  const rewiring = supportOf(file.language).rewiring!;
  if (unused.includes(index)) return { kind: 'unused', file, index };
  const origin = originOf(rewiring, graph, file, index, target);
  if (origin) return { kind: 'direct', file, index, origin };
  return rewiring.isForTypes(graph, file, index) ? { kind: 'type', file, index } : undefined;
}

/** The file that defines what the import takes from `target`, if that is a third one. */
export function originOf(rewiring: Rewiring, graph: Graph, file: SourceFile, index: number, target: SourceFile) {
  const passed = new Set([target]);
  let origin: Origin = { file: target, name: file.facts.imports[index]!.name };
  for (let next = rewiring.sourceOf(graph, origin); next; next = rewiring.sourceOf(graph, origin)) {
    if (passed.has(next.file) || next.file === file) return undefined;
    passed.add(next.file);
    origin = next;
  }
  // Another package is entered by its front door.
  return origin.file !== target && origin.file.project === file.project ? origin : undefined;
}
