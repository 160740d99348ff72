// The whole graph as plain data, for drawing: files, symbols, what joins them, communities and cycles.
import type { DefinitionKind, Language } from '@reforge/parser/internal';
import type { FileRole } from '../base/file-roles.ts';
import type { BlindSpot } from '../base/file-tree.ts';
import type { Knot } from '../findings/cycles/import-knots.ts';
import { type Cut, describeCycles, findKnots, showUnit } from '../findings/cycles/index.ts';
import { select } from '../findings/selection.ts';
import { incompleteIn } from '../graph/blind-spots.ts';
import { communitiesOf } from '../graph/file-communities.ts';
import type { Graph } from '../graph/graph.ts';
import { isProductCode, isProductRole } from '../graph/network.ts';
import { containerOf, fileNode, type GraphNode, homeOf, isFileNode, symbolNodesIn } from '../graph/nodes.ts';
import type { SourceFile } from '../graph/resolve/program.ts';
import { referenceEdge } from '../graph/symbol-edges.ts';
import type { View } from '../graph/view.ts';
import { type AnalysisOptions, openView } from '../workspace/open.ts';
import { describeSymbol } from './describe-symbol.ts';
import { checkCounts } from './find-nodes.ts';
import { communityName } from './list-communities.ts';
import { labelOf } from './node-rows.ts';

export interface MapOptions extends AnalysisOptions {
  /** Leaves out files that are joined to fewer other files than this. */
  minDegree?: number | undefined;
}

/** A file's id is its index. A symbol's is its index plus the number of files. */
export interface CodeMap {
  root: string;
  files: MappedFile[];
  symbols: MappedSymbol[];
  /** From a file to a file. */
  imports: Pair[];
  /** From a symbol, or a file's top-level code, to what it uses with `exact` certainty. */
  uses: Pair[];
  communities: { id: number; name: string }[];
  cycles: MappedCycle[];
  /** How many files `minDegree` left out. */
  hidden_files: number;
  incomplete?: BlindSpot[];
}

export type Pair = [from: number, to: number];

export interface MappedFile {
  path: string;
  language: Language;
  role: FileRole;
  lines: number;
  /** False for tests, fixtures, examples, and generated or ignored code. */
  product: boolean;
  /** Only the product's files have one, and not those that merely pass on exports. */
  community?: number;
}

export interface MappedSymbol {
  /** As `Parent.name`. */
  name: string;
  kind: DefinitionKind;
  /** The id of its file, or of the symbol in that file that holds it. */
  parent: number;
  line: number;
  end_line: number;
  signature: string;
  doc?: string;
  /** Set on a test that stands in one of the product's files. */
  test?: true;
}

export interface MappedCycle {
  /** The files, packages or crates of the knot. */
  units: string[];
  /** The shortest loop, as `[a, b, a]`. */
  loop: string[];
  /** Between indexes into `units`. */
  imports: Pair[];
  /** `import` is the pair that the cut removes. */
  cuts: (Omit<Cut, 'knot'> & { import: Pair })[];
  /** How many more a tolerated knot needs than those listed. */
  more_cuts?: number;
}

export async function mapRepo(root: string, options: MapOptions = {}): Promise<CodeMap> {
  const { minDegree = 0 } = options;
  if (minDegree !== 0) checkCounts({ minDegree });
  const view = await openView(root, options);
  const { graph } = view;
  const selection = select(view);
  const { imports, uses } = edgesOf(graph, selection.files);
  const neighbours = neighboursOf(graph, selection.files, [...imports, ...uses]);
  const files = selection.files.filter((file) => neighbours.get(file)!.size >= minDegree);
  const symbols = files.flatMap((file) => symbolNodesIn(graph, file)).filter((it) => drawnAs(graph, it) === it);
  const ids = new Map([...files.map((file) => fileNode(graph, file)), ...symbols].map((node, id) => [node, id]));
  const numbered = (pairs: Pair[]) =>
    distinct(
      pairs.flatMap(([from, to]): Pair[] => (ids.has(from) && ids.has(to) ? [[ids.get(from)!, ids.get(to)!]] : [])),
    );
  const { all, byFile } = communitiesOf(graph);
  const shown = new Set(files.map((file) => byFile.get(file)));
  return {
    root: view.root,
    files: files.map((file) => ({
      path: view.show(file.path),
      language: file.language,
      role: file.role,
      product: isProductRole(file.role),
      lines: file.facts.lineStarts.length,
      ...(byFile.has(file) && { community: byFile.get(file)!.id }),
    })),
    symbols: symbols.map((symbol) => mapSymbol(view, symbol, ids)),
    imports: numbered(imports),
    uses: numbered(uses),
    communities: all.filter((it) => shown.has(it)).map((it) => ({ id: it.id, name: communityName(view, it) })),
    cycles: findKnots(selection).map((knot) => mapCycle(view, knot)),
    hidden_files: selection.files.length - files.length,
    ...incompleteIn(view),
  };
}

function edgesOf(graph: Graph, files: readonly SourceFile[]): { imports: Pair[]; uses: Pair[] } {
  const [imports, uses]: [Pair[], Pair[]] = [[], []];
  for (const file of files) {
    for (const { to } of graph.importEdges(file)) imports.push([fileNode(graph, file), fileNode(graph, to)]);
    const { exact } = graph.links(file);
    for (let at = 0; at < exact.count; at++) {
      const edge = referenceEdge(graph, file, exact.reference(at), exact.symbol(at), 'exact');
      if (edge) uses.push([drawnAs(graph, edge.from), drawnAs(graph, edge.to)]);
    }
  }
  return { imports, uses };
}

/** Fields would triple the picture and say little, so their type stands for them. */
function drawnAs(graph: Graph, node: GraphNode): GraphNode {
  let at = node;
  while (!isFileNode(graph, at) && graph.program.definition(at).kind === 'field') at = containerOf(graph, at);
  return at;
}

function neighboursOf(graph: Graph, files: readonly SourceFile[], pairs: readonly Pair[]) {
  const neighbours = new Map(files.map((file) => [file, new Set<SourceFile>()]));
  for (const pair of pairs) {
    const [from, to] = [homeOf(graph, pair[0]), homeOf(graph, pair[1])];
    if (from === to || !neighbours.has(from) || !neighbours.has(to)) continue;
    neighbours.get(from)!.add(to);
    neighbours.get(to)!.add(from);
  }
  return neighbours;
}

function mapSymbol(view: View, symbol: GraphNode, ids: ReadonlyMap<GraphNode, number>): MappedSymbol {
  const { graph } = view;
  const home = homeOf(graph, symbol);
  const container = drawnAs(graph, containerOf(graph, symbol));
  const isHeld = container !== symbol && homeOf(graph, container) === home && ids.has(container);
  const { signature, doc, line, end_line } = describeSymbol(graph, symbol);
  return {
    name: labelOf(view, symbol),
    kind: graph.program.definition(symbol).kind,
    parent: ids.get(isHeld ? container : fileNode(graph, home))!,
    line,
    end_line,
    signature,
    ...(doc && { doc }),
    ...(isProductRole(home.role) && !isProductCode(graph, symbol) && { test: true }),
  };
}

function mapCycle(view: View, knot: Knot): MappedCycle {
  const { circular, cuts, more_cuts } = describeCycles(view, [knot]);
  const pairs = new Map(
    knot.imports.map(({ file, edge, from, to }): [string, Pair] => [
      `${view.show(file.path)}\0${view.show(edge.to.path)}`,
      [from, to],
    ]),
  );
  return {
    units: knot.units.map((unit) => showUnit(view, unit)),
    loop: circular[0]!,
    imports: distinct([...pairs.values()]),
    cuts: cuts.map(({ knot: _, ...cut }) => ({ ...cut, import: pairs.get(`${cut.from}\0${cut.to}`)! })),
    ...(more_cuts && { more_cuts: more_cuts[0]!.count }),
  };
}

/** Sorted, without repeats or loops. */
function distinct(pairs: Pair[]): Pair[] {
  return pairs
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .filter(([from, to], at) => from !== to && (from !== pairs[at - 1]?.[0] || to !== pairs[at - 1]?.[1]));
}
