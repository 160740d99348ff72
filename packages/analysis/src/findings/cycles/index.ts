// Import cycles, each with the imports whose removal undoes it.
import { derived, groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, NO_SYMBOL, type SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Selection } from '../selection.ts';
import { type Arc, cheapestCuts } from './cuts.ts';
import { type CycleImport, importKnots, type Knot, successorsIn } from './import-knots.ts';
import { shortestLoop } from './knots.ts';

export interface Cycles {
  /** The shortest loop of each knot, as `[a, b, a]`; the largest knot first, and the tolerated last. */
  circular: string[][];
  cuts: Cut[];
  /** For each tolerated knot that needs many cuts: how many more than those listed. */
  more_cuts?: { knot: number; count: number }[];
}

/** An import to remove. Without all the cuts of a knot, none of its loops is left. */
export interface Cut {
  /** The file that holds the import. */
  from: string;
  to: string;
  line: number;
  /** What it takes from `to`, and so what must move or be passed in. */
  names: string[];
  /** An index into `circular`. */
  knot: number;
}

/** The number of imports decides; the names that they carry only break near ties. */
const IMPORT_COST = 100;
const MAX_NAMES_COST = 30;
/** Nobody unties a large tolerated knot at one go, so only the first steps are listed. */
const MAX_TOLERATED_CUTS = 10;

export function findKnots({ view, reports }: Selection): Knot[] {
  return importKnots(view.graph).filter(({ imports }) => imports.some(({ file }) => reports(file)));
}

export function describeCycles(view: View, knots: readonly Knot[]): Cycles {
  const plans = knots.map((knot) => planCuts(view.graph, knot));
  const more = plans.map(({ unlisted }, knot) => ({ knot, count: unlisted })).filter(({ count }) => count > 0);
  return {
    circular: knots.map((knot) => loopOf(view, knot)),
    cuts: plans.flatMap(({ listed }, index) =>
      listed.map(({ file, to, line, names }) => ({
        from: view.show(file.path),
        to: view.show(to.path),
        line,
        names,
        knot: index,
      })),
    ),
    ...(more.length > 0 && { more_cuts: more }),
  };
}

/** A package or a crate may go by a name that is no path. */
export function showUnit(view: View, unit: string): string {
  const { tree } = view.graph;
  return tree.has(unit) || tree.hasFolder(unit) ? view.show(unit) : unit;
}

function loopOf(view: View, knot: Knot): string[] {
  const loop = shortestLoop(successorsIn(knot)).map((unit) => knot.units[unit]!);
  return [...loop, loop[0]!].map((unit) => showUnit(view, unit));
}

interface ImportStatement {
  file: SourceFile;
  to: SourceFile;
  line: number;
  names: string[];
}

function planCuts(
  graph: Graph,
  { units, imports, isTolerated }: Knot,
): { listed: ImportStatement[]; unlisted: number } {
  const arcs = [...groupBy(imports, ({ from, to }) => from * units.length + to).values()].map((parallel) => {
    const statements = parallel.flatMap((link) => statementsOf(graph, link));
    const cost = statements.reduce((sum, statement) => sum + costOf(statement), 0);
    return { from: parallel[0]!.from, to: parallel[0]!.to, cost, statements };
  });
  const cuts = cheapestCuts(units.length, arcs);
  const all = cuts.flatMap(({ statements }) => statements);
  if (!isTolerated || all.length <= MAX_TOLERATED_CUTS)
    return { listed: all.sort((a, b) => a.file.id - b.file.id || a.line - b.line || a.to.id - b.to.id), unlisted: 0 };
  // A few imports against many in the other direction are most likely mistakes.
  const costs = new Map(arcs.map(({ from, to, cost }) => [from * units.length + to, cost]));
  const oddness = ({ from, to, cost }: Arc) => (1 + (costs.get(to * units.length + from) ?? 0)) / cost ** 2;
  const listed = cuts.sort((a, b) => oddness(b) - oddness(a)).flatMap(({ statements }) => statements);
  return { listed: listed.slice(0, MAX_TOLERATED_CUTS), unlisted: all.length - MAX_TOLERATED_CUTS };
}

/** An import that is there for its effect, or that a file of re-exports passes on, is the hardest to do without. */
function costOf({ file, names }: ImportStatement): number {
  const isPassedOn = names.length === 0 || file.facts.definitions.length === 0;
  return IMPORT_COST + (isPassedOn ? MAX_NAMES_COST : Math.min(names.length, MAX_NAMES_COST));
}

function statementsOf(graph: Graph, { file, edge: { to, imports } }: CycleImport): ImportStatement[] {
  const bindings = file.facts.imports;
  // The bindings of one statement come together, and have one specifier.
  let statement = -1;
  const statements = groupBy(imports, (index) => {
    if (statement < 0 || bindings[index - 1]?.specifier !== bindings[index]!.specifier) statement = index;
    return statement;
  });
  return [...statements.values()].flatMap((indexes) => {
    const written = indexes.map((index) => bindings[index]!).filter(({ kind }) => kind === 'runtime');
    const names = written.flatMap(({ name }) => (name && name !== '*' ? name : (namesUsed(graph)(file).get(to) ?? [])));
    return written[0] ? { file, to, line: lineOf(file, written[0].start), names: [...new Set(names)] } : [];
  });
}

/** The top-level names that a file uses, by the file that defines them. */
const namesUsed = derived((graph: Graph) =>
  derived((file: SourceFile) => {
    const { program, evaluator } = graph;
    const used = new Set(graph.links(file).exact.symbols.filter((it) => evaluator.holderOf(it) === NO_SYMBOL));
    const byFile = [...groupBy(used, (symbol) => program.fileOf(symbol))];
    return new Map(byFile.map(([home, symbols]) => [home, symbols.map((it) => program.definition(it).name)]));
  }),
);
