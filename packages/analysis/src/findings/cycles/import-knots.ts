// The knots of runtime imports: between files, or between packages where a language loads those whole.
import { derived, groupBy } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import type { ImportEdge } from '../../graph/imports.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { components } from './knots.ts';

export interface Knot {
  /** Files, packages or crates, sorted. */
  units: string[];
  /** Every import from one of them to another. */
  imports: CycleImport[];
  /** In its language, such knots are common and do no harm at run time. */
  isTolerated: boolean;
}

export interface CycleImport {
  /** Indexes into the knot's `units`. */
  from: number;
  to: number;
  file: SourceFile;
  edge: ImportEdge;
}

/** Largest first, and the tolerated last. */
export const importKnots = derived((graph: Graph): Knot[] =>
  [...groupBy(graph.files, ({ family }) => family).values()]
    .flatMap((files) => knotsAmong(graph, files))
    .sort(
      (a, b) =>
        Number(a.isTolerated) - Number(b.isTolerated) ||
        b.units.length - a.units.length ||
        compareText(a.units[0]!, b.units[0]!),
    ),
);

/** The knot that one of the file's own imports, or an import of it, helps to tie. */
export function knotAround(graph: Graph, file: SourceFile): Knot | undefined {
  return importKnots(graph).find(({ imports }) => imports.some((it) => it.file === file || it.edge.to === file));
}

/** For each unit, those that it imports. */
export function successorsIn({ units, imports }: Knot): number[][] {
  const successors = units.map(() => new Set<number>());
  for (const { from, to } of imports) successors[from]!.add(to);
  return successors.map((targets) => [...targets]);
}

/** The units on the shortest way from `start` to `end`, less the last. From a unit to itself, that is a loop. */
export function shortestWay(knot: Knot, start: number, end: number): string[] {
  const successors = successorsIn(knot);
  const cameFrom = new Map([[start, -1]]);
  for (const [unit] of cameFrom)
    for (const next of successors[unit]!) if (!cameFrom.has(next)) cameFrom.set(next, unit);
  const way: string[] = [];
  const last = [...cameFrom.keys()].find((it) => successors[it]!.includes(end))!;
  for (let unit = last; unit >= 0; unit = cameFrom.get(unit)!) way.unshift(knot.units[unit]!);
  return way;
}

/** The shortest loop through the import, beginning with its importer. */
export function loopThrough(knot: Knot, { from, to }: CycleImport): string[] {
  return [knot.units[from]!, ...shortestWay(knot, to, from)];
}

function knotsAmong(graph: Graph, family: readonly SourceFile[]): Knot[] {
  const resolver = graph.evaluator.resolverOf(family[0]!);
  // A package's tests and examples are built apart from it, and may import whatever imports it.
  const files = resolver.cycleUnit
    ? family.filter(({ role }) => !['test', 'fixture', 'example'].includes(role))
    : family;
  const units = [...groupBy(files, (file) => resolver.cycleUnit?.(file) ?? file.path)].sort(([a], [b]) =>
    compareText(a, b),
  );
  const unitOf = new Map(units.flatMap(([, members], unit) => members.map((file) => [file, unit] as const)));
  const leaving = units.map(([, members], from) =>
    members.flatMap((file) =>
      graph.importEdges(file).flatMap((edge): CycleImport | [] => {
        const to = unitOf.get(edge.to) ?? from;
        return edge.kind === 'runtime' && to !== from ? { from, to, file, edge } : [];
      }),
    ),
  );
  const knots = components(leaving.map((imports) => imports.map(({ to }) => to))).filter(({ length }) => length > 1);
  return knots.map((members) => {
    const indexOf = new Map(members.map((unit, index) => [unit, index]));
    const inside = members.flatMap((unit) => leaving[unit]!).filter(({ to }) => indexOf.has(to));
    return {
      units: members.map((unit) => units[unit]![0]),
      imports: inside.map((link) => ({ ...link, from: indexOf.get(link.from)!, to: indexOf.get(link.to)! })),
      isTolerated: resolver.semantics.toleratesCycles === true,
    };
  });
}
