// The typed edges between nodes, both ways. A node's edges are worked out when it is asked about, from the links.
import { isListing, Op, UNKNOWN, Use } from '@reforge/parser/internal';
import { append, derived, groupBy, memoize } from '../base/collections.ts';
import { usesBySymbol } from './bound-uses.ts';
import { dispatchOf } from './dispatch.ts';
import { CERTAINTIES, type Certainty, type Graph } from './graph.ts';
import {
  containerOf,
  declarationsOf,
  fileNode,
  type GraphNode,
  homeOf,
  isFileNode,
  isOwn,
  ownerNode,
  symbolNode,
  symbolNodesIn,
} from './nodes.ts';
import { isTypeKind, type SourceFile, type SymbolId } from './resolve/program.ts';

/** Each reads from left to right: a function `calls` another, and is `decorated_by` a third. Only files `import`. */
export const EDGE_TYPES = [
  'calls',
  'references',
  'uses_type',
  'extends',
  'implements',
  'overrides',
  'decorated_by',
  'contains',
  'imports',
] as const;
export type EdgeType = (typeof EDGE_TYPES)[number];

/** There is one for each site, so two nodes may have many. */
export interface SymbolEdge {
  from: GraphNode;
  to: GraphNode;
  type: EdgeType;
  certainty: Certainty;
  /** Where it is written. */
  file: SourceFile;
  offset: number;
  /** Only on a call between services. Those are kept apart, in services/linkage.ts. */
  route?: string;
}

/** The `exact` and `dispatch` edges that leave a node, in the order of their sites. For the rest, see name-edges.ts. */
export function edgesFrom(graph: Graph, node: GraphNode): readonly SymbolEdge[] {
  return indexOf(graph).from(node);
}

/** The same edges, from their other end. */
export function edgesTo(graph: Graph, node: GraphNode): readonly SymbolEdge[] {
  return indexOf(graph).to(node);
}

/** The edge that a reference makes to a symbol. None for a name in an import or export list, or a prelude's symbol. */
export function referenceEdge(
  graph: Graph,
  file: SourceFile,
  reference: number,
  symbol: SymbolId,
  certainty: Certainty,
): SymbolEdge | undefined {
  const { references } = file.facts;
  const use = references.use(reference);
  if (isListing(use) || !isOwn(graph, symbol)) return undefined;
  if (certainty === 'dispatch' && isOnSuper(file, references.expr(reference))) return undefined;
  const from = ownerNode(graph, file, references.owner(reference));
  const to = symbolNode(graph, symbol);
  const type = typeOfUse(graph, use, from, symbol);
  if (from === to && type !== 'calls') return undefined;
  return { from, to, type, certainty, file, offset: references.offset(reference) };
}

/** Sorted by site, with only the surest of those that join the same nodes there. */
export function distinctEdges(edges: readonly (SymbolEdge | undefined)[]): SymbolEdge[] {
  const compare = (a: SymbolEdge, b: SymbolEdge) =>
    a.file.id - b.file.id ||
    a.offset - b.offset ||
    a.from - b.from ||
    a.to - b.to ||
    EDGE_TYPES.indexOf(a.type) - EDGE_TYPES.indexOf(b.type);
  return edges
    .filter((edge) => edge !== undefined)
    .sort((a, b) => compare(a, b) || CERTAINTIES.indexOf(a.certainty) - CERTAINTIES.indexOf(b.certainty))
    .filter((edge, at, sorted) => at === 0 || compare(sorted[at - 1]!, edge) !== 0);
}

/** The files that hold a node's code: its own, and those with an impl block for it. */
export function filesOf(graph: Graph, node: GraphNode): SourceFile[] {
  const blocks = declarationsOf(graph, node).flatMap((it) => attachedTo(graph).get(it) ?? []);
  return [...new Set([homeOf(graph, node), ...blocks.map((it) => graph.program.fileOf(it))])];
}

const indexOf = derived((graph: Graph) => {
  const writtenIn = memoize((file: SourceFile) => indexFile(graph, file));
  const from = memoize((node: GraphNode) => {
    const edges = filesOf(graph, node).flatMap((file) => {
      const { uses, members } = writtenIn(file);
      const { exact } = graph.links(file);
      const used = (uses.get(node) ?? []).flatMap((at) => usesAt(graph, file, exact.reference(at), exact.symbol(at)));
      return [...used, ...(members.get(node) ?? []).map((it) => declared(graph, node, it, 'contains', 'exact', it))];
    });
    const implied = isFileNode(graph, node) ? importsOf(graph, homeOf(graph, node)) : toBases(graph, node);
    return distinctEdges([...edges, ...implied]);
  });
  const to = memoize((node: GraphNode) =>
    isFileNode(graph, node) ? (importsByTarget(graph).get(node) ?? []) : distinctEdges(toSymbol(graph, node)),
  );
  return { from, to };
});

/** For each node, the places of its pairs in the file's exact links, and the symbols of the file that it contains. */
function indexFile(graph: Graph, file: SourceFile) {
  const { exact } = graph.links(file);
  const uses = new Map<GraphNode, number[]>();
  for (let at = 0; at < exact.count; at++)
    append(uses, ownerNode(graph, file, file.facts.references.owner(exact.reference(at))), at);
  return { uses, members: groupBy(symbolNodesIn(graph, file), (it) => containerOf(graph, it)) };
}

function usesAt(graph: Graph, file: SourceFile, reference: number, symbol: SymbolId): (SymbolEdge | undefined)[] {
  const edge = referenceEdge(graph, file, reference, symbol, 'exact');
  const others = dispatchOf(graph).implementationsOf(symbol);
  return [edge, ...others.map((it) => referenceEdge(graph, file, reference, it, 'dispatch'))];
}

function toSymbol(graph: Graph, node: GraphNode): (SymbolEdge | undefined)[] {
  const edges: (SymbolEdge | undefined)[] = [
    declared(graph, containerOf(graph, node), node, 'contains', 'exact', node),
  ];
  const { basesOf, implementationsOf } = dispatchOf(graph);
  const addUses = (bound: SymbolId, symbol: SymbolId, certainty: Certainty) =>
    usesBySymbol(graph).exact.forEachUse(bound, (file, reference) =>
      edges.push(referenceEdge(graph, file, reference, symbol, certainty)),
    );
  const heirs = new Set<GraphNode>();
  for (const symbol of declarationsOf(graph, node)) {
    addUses(symbol, symbol, 'exact');
    for (const base of basesOf(symbol)) addUses(base, symbol, 'dispatch');
    for (const other of implementationsOf(symbol)) heirs.add(symbolNode(graph, other));
    if (graph.program.definition(symbol).kind !== 'interface') continue;
    for (const other of graph.program.children(symbol).flatMap(implementationsOf)) heirs.add(containerOf(graph, other));
  }
  return [...edges, ...[...heirs].flatMap((heir) => toBases(graph, heir)).filter(({ to }) => to === node)];
}

/** The members that a member overrides, or the interfaces that a type satisfies without saying so. */
function toBases(graph: Graph, node: GraphNode): SymbolEdge[] {
  const { program, evaluator } = graph;
  const { basesOf } = dispatchOf(graph);
  const isDeclared = (member: SymbolId, base: SymbolId) => graph.hierarchy.overridden(member).includes(base);
  return declarationsOf(graph, node).flatMap((symbol) => {
    const { kind } = program.definition(symbol);
    if (!isTypeKind(kind)) {
      const certaintyOf = (base: SymbolId) => (isDeclared(symbol, base) ? 'exact' : 'dispatch');
      return basesOf(symbol).map((it) =>
        declared(graph, node, symbolNode(graph, it), 'overrides', certaintyOf(it), node),
      );
    }
    if (kind === 'interface') return [];
    return evaluator
      .ownMembers(symbol)
      .flatMap((member) => basesOf(member).filter((base) => !isDeclared(member, base)))
      .map((base) => program.parent(base))
      .filter((type) => type !== symbol && !graph.hierarchy.ancestors(symbol).includes(type))
      .map((type) => declared(graph, node, symbolNode(graph, type), 'implements', 'dispatch', node));
  });
}

/** An edge that no reference makes: its site is the name of `site`. */
function declared(
  { program }: Graph,
  from: GraphNode,
  to: GraphNode,
  type: EdgeType,
  certainty: Certainty,
  site: SymbolId,
): SymbolEdge {
  return { from, to, type, certainty, file: program.fileOf(site), offset: program.definition(site).nameStart };
}

function importsOf(graph: Graph, file: SourceFile): SymbolEdge[] {
  return graph.importEdges(file).map(({ to, imports }) => ({
    from: fileNode(graph, file),
    to: fileNode(graph, to),
    type: 'imports',
    certainty: 'exact',
    file,
    offset: file.facts.imports[imports[0]!]!.start,
  }));
}

const importsByTarget = derived((graph: Graph) =>
  groupBy(
    graph.files.flatMap((file) => importsOf(graph, file)),
    ({ to }) => to,
  ),
);

/** For each type, the methods and impl blocks that are written apart from it. */
const attachedTo = derived(({ files, evaluator }: Graph) => {
  const attached = new Map<SymbolId, SymbolId[]>();
  for (const { facts, firstSymbol } of files) {
    facts.definitions.forEach(({ attachesTo }, index) => {
      if (attachesTo !== UNKNOWN) append(attached, evaluator.holderOf(firstSymbol + index), firstSymbol + index);
    });
  }
  return attached;
});

/** `super.run()` runs what it names, never an override. */
function isOnSuper({ expressions }: SourceFile, expr: number): boolean {
  return expressions.op(expr) === Op.Member && expressions.op(expressions.object(expr)) === Op.Super;
}

function typeOfUse(graph: Graph, use: number, from: GraphNode, to: SymbolId): EdgeType {
  if (use === Use.Call) return 'calls';
  if (use === Use.Decorator) return 'decorated_by';
  if (use === Use.Type) return 'uses_type';
  if (use !== Use.Supertype) return 'references';
  if (isFileNode(graph, from)) return 'uses_type';
  const isInterface = (symbol: SymbolId) => graph.program.definition(symbol).kind === 'interface';
  return isInterface(to) && !isInterface(from) ? 'implements' : 'extends';
}
