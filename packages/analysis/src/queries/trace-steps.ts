// Walks the graph outward from a file or a symbol.

import { append, derived, groupBy, memoize } from '../base/collections.ts';
import { membersOf } from '../graph/call-edges.ts';
import { CERTAINTIES, type Certainty, type Graph } from '../graph/graph.ts';
import { isPattern } from '../graph/imports.ts';
import type { Links } from '../graph/links.ts';
import { homeOf, isFileNode, symbolNode } from '../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { SymbolEdge } from '../graph/symbol-edges.ts';
import { findUses } from '../graph/users.ts';
import type { ServiceEdges } from './services/linkage.ts';

export type Direction = 'dependents' | 'dependencies';

interface Hop {
  file: SourceFile;
  writtenIn: SourceFile;
  offset: number;
  certainty: Certainty;
}

type SymbolHop = Hop & { symbol: SymbolId };

/** One reference on the way to `file`. */
export type Step = Hop & { via: SourceFile; depth: number };

export function fileSteps(
  graph: Graph,
  start: SourceFile,
  direction: Direction,
  maxDepth: number,
  services?: ServiceEdges,
): Step[] {
  const neighbours = neighboursOf(graph)(direction);
  const nearEnd = ({ from, to }: SymbolEdge) => homeOf(graph, direction === 'dependents' ? to : from);
  const remote = groupBy(services?.all ?? [], nearEnd);
  const hopsFrom = (file: SourceFile) => [
    ...(neighbours.get(file) ?? []),
    ...(remote.get(file) ?? []).map((it) => serviceHop(graph, it, direction)).filter((it) => it.file !== file),
  ];
  const steps: Step[] = [];
  const depths = new Map([[start, 0]]);
  for (const [via, depth] of depths) {
    for (const { file, writtenIn, offset, certainty } of depth < maxDepth ? hopsFrom(via) : []) {
      if (certainty === 'exact' && !depths.has(file)) depths.set(file, depth + 1);
      steps.push({ file, via, depth: depth + 1, certainty, writtenIn, offset });
    }
  }
  return steps;
}

/** A match by name alone is reported but not followed: one guess built on another says nothing. */
export function symbolSteps(
  graph: Graph,
  start: readonly SymbolId[],
  direction: Direction,
  maxDepth: number,
  services?: ServiceEdges,
): Step[] {
  const { program } = graph;
  const steps: Step[] = [];
  const seen = new Set(start);
  let frontier = [{ symbols: start, certainty: 'exact' as Certainty }];
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const next: typeof frontier = [];
    for (const { symbols, certainty: sofar } of frontier) {
      const via = program.fileOf(symbols[0]!);
      const local = direction === 'dependents' ? hopsToUsers(graph, symbols) : hopsToUsed(graph, symbols);
      for (const hop of [...local, ...(services ? serviceHops(graph, symbols, direction, services) : [])]) {
        const certainty = CERTAINTIES[Math.max(CERTAINTIES.indexOf(sofar), CERTAINTIES.indexOf(hop.certainty))]!;
        steps.push({ file: hop.file, via, depth, certainty, writtenIn: hop.writtenIn, offset: hop.offset });
        if (certainty === 'name' || hop.symbol === NO_SYMBOL || seen.has(hop.symbol)) continue;
        seen.add(hop.symbol);
        next.push({ symbols: [hop.symbol], certainty });
      }
    }
    frontier = next;
  }
  return steps;
}

const neighboursOf = derived((graph: Graph) =>
  memoize((direction: Direction) => {
    const neighbours = new Map<SourceFile, Hop[]>();
    for (const writtenIn of graph.files) {
      for (const [used, offset, certainty] of filesUsedBy(graph, writtenIn)) {
        const [from, file] = direction === 'dependents' ? [used, writtenIn] : [writtenIn, used];
        append(neighbours, from, { file, writtenIn, offset, certainty });
      }
    }
    return neighbours;
  }),
);

/** Imports, and the uses that need none: of the same package, or of a value that came from elsewhere. */
function filesUsedBy(graph: Graph, file: SourceFile): [SourceFile, number, Certainty][] {
  const { imports, references } = file.facts;
  const edges = graph.importEdges(file);
  const used = edges.flatMap(({ to, imports: indexes }) =>
    indexes.map((it): [SourceFile, number, Certainty] => [to, imports[it]!.start, 'exact']),
  );
  graph.importTargets(file).forEach((target, index) => {
    if (target.kind !== 'files' || !isPattern(file, index)) return;
    for (const match of target.files) used.push([match, imports[index]!.start, 'name']);
  });
  if (!graph.evaluator.resolverOf(file).cycleUnit) return used;
  const { exact } = graph.links(file);
  const imported = new Set([file, ...edges.map(({ to }) => to)]);
  for (let at = 0; at < exact.count; at++) {
    const home = graph.program.fileOf(exact.symbol(at));
    if (!imported.has(home) && home.role !== 'prelude')
      used.push([home, references.offset(exact.reference(at)), 'exact']);
  }
  return used;
}

/** A controller is called through its methods. */
function serviceHops(
  graph: Graph,
  symbols: readonly SymbolId[],
  direction: Direction,
  services: ServiceEdges,
): SymbolHop[] {
  if (services.all.length === 0) return [];
  const nodes = new Set(symbols.map((it) => symbolNode(graph, it)).flatMap((it) => [it, ...membersOf(graph, it)]));
  const edges = [...nodes].flatMap(direction === 'dependents' ? services.to : services.from);
  return edges.map((it) => serviceHop(graph, it, direction));
}

function serviceHop(graph: Graph, { from, to, file, offset, certainty }: SymbolEdge, direction: Direction): SymbolHop {
  const end = direction === 'dependents' ? from : to;
  return {
    symbol: isFileNode(graph, end) ? NO_SYMBOL : end,
    file: homeOf(graph, end),
    writtenIn: file,
    offset,
    certainty,
  };
}

function hopsToUsers(graph: Graph, symbols: readonly SymbolId[]): SymbolHop[] {
  const { program } = graph;
  return findUses(graph, symbols).map(({ file, offset, owner, certainty }) => {
    // Whoever uses a class runs its constructor.
    const symbol =
      owner !== NO_SYMBOL && program.definition(owner).kind === 'constructor' ? program.parent(owner) : owner;
    return { symbol, file, writtenIn: file, offset, certainty };
  });
}

function hopsToUsed(graph: Graph, symbols: readonly SymbolId[]): SymbolHop[] {
  const { program } = graph;
  const writtenIn = program.fileOf(symbols[0]!);
  const spans = symbols.map((it) => program.definition(it));
  const { exact, possible } = graph.links(writtenIn);
  const hopsOf = (links: Links, certainty: Certainty) =>
    links.references.flatMap((reference, at): SymbolHop[] => {
      const symbol = links.symbol(at);
      const offset = writtenIn.facts.references.offset(reference);
      const file = program.fileOf(symbol);
      const isInside = spans.some(({ start, end }) => start <= offset && offset < end);
      return isInside && file.role !== 'prelude' && !symbols.includes(symbol)
        ? [{ symbol, file, writtenIn, offset, certainty }]
        : [];
    });
  return [...hopsOf(exact, 'exact'), ...hopsOf(possible, 'name')];
}
