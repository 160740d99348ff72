// The edges along which control can pass: calls, decorators, and functions that are handed on as values.
import { groupBy } from '../base/collections.ts';
import type { Graph } from './graph.ts';
import { containerOf, type GraphNode, isFileNode, isOwn, symbolNode } from './nodes.ts';
import { isCallableKind, isTypeKind } from './resolve/program.ts';
import type { SymbolEdge } from './symbol-edges.ts';

export function isCallEdge({ program }: Graph, { type, to }: SymbolEdge): boolean {
  if (type === 'calls' || type === 'decorated_by') return true;
  return type === 'references' && isCallableKind(program.definition(to).kind);
}

/** A call that fits several overloads has an edge to each. This gives them in one group, and every other edge alone. */
export function groupOverloads(graph: Graph, edges: readonly SymbolEdge[]): SymbolEdge[][] {
  const siteOf = ({ from, to, type, certainty, file, offset }: SymbolEdge) =>
    `${from} ${file.id} ${offset} ${type} ${certainty} ${type === 'contains' ? to : containerOf(graph, to)}`;
  const hasOverloads = ({ file }: SymbolEdge) => graph.evaluator.resolverOf(file).semantics.hasOverloads;
  return edges.some(hasOverloads) ? [...groupBy(edges, siteOf).values()] : edges.map((edge) => [edge]);
}

export function membersOf(graph: Graph, node: GraphNode): GraphNode[] {
  if (isFileNode(graph, node) || !isTypeKind(graph.program.definition(node).kind)) return [];
  const members = graph.evaluator.ownMembers(node).filter((member) => isOwn(graph, member));
  return [...new Set(members.map((member) => symbolNode(graph, member)))];
}

/** What runs when a type is called: its own constructors, or else the nearest inherited ones. */
export function constructorsOf(graph: Graph, node: GraphNode): GraphNode[] {
  if (isFileNode(graph, node)) return [];
  for (const type of [node, ...graph.hierarchy.ancestors(node)]) {
    const constructors = membersOf(graph, type).filter((it) => isConstructor(graph, it));
    if (constructors.length > 0) return constructors;
  }
  return [];
}

/** The types whose calls run a constructor. */
export function typesBuiltBy(graph: Graph, node: GraphNode): GraphNode[] {
  if (!isConstructor(graph, node)) return [];
  const type = containerOf(graph, node);
  return [type, ...graph.hierarchy.descendants(type)].filter((it) => constructorsOf(graph, it).includes(node));
}

function isConstructor(graph: Graph, node: GraphNode): boolean {
  return !isFileNode(graph, node) && graph.program.definition(node).kind === 'constructor';
}
