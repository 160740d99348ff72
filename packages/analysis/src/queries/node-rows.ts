// Nodes and edges as answers show them.
import type { DefinitionKind } from '@reforge/parser/internal';
import { qualifiedName } from '../graph/find-symbol.ts';
import type { Certainty } from '../graph/graph.ts';
import { type GraphNode, homeOf, isFileNode } from '../graph/nodes.ts';
import { lineOf, type SymbolId } from '../graph/resolve/program.ts';
import type { EdgeType, SymbolEdge } from '../graph/symbol-edges.ts';
import type { View } from '../graph/view.ts';

export interface SymbolRow {
  name: string;
  parent?: string;
  kind: DefinitionKind;
  file: string;
  /** Of the name. */
  line: number;
}

/** Each end is `Parent.name`, or a path for a file and its top-level code. */
export interface Hop<Type = EdgeType> {
  from: string;
  to: string;
  type: Type;
  /** Where the edge is written. */
  file: string;
  line: number;
  certainty: Certainty;
  /** If it is a call of another service. */
  route?: string;
}

export function symbolRow(view: View, symbol: SymbolId): SymbolRow {
  const { program, evaluator } = view.graph;
  const { name, kind, nameStart } = program.definition(symbol);
  const file = program.fileOf(symbol);
  const parent = qualifiedName(view.graph, evaluator.holderOf(symbol));
  return { name, ...(parent && { parent }), kind, file: view.show(file.path), line: lineOf(file, nameStart) };
}

export function labelOf(view: View, node: GraphNode): string {
  const name = isFileNode(view.graph, node) ? '' : qualifiedName(view.graph, node);
  return name || view.show(homeOf(view.graph, node).path);
}

/** `file:line`, which is also a way to name the symbol in a question. */
export function placeOf(view: View, symbol: SymbolId): string {
  const { file, line } = symbolRow(view, symbol);
  return `${file}:${line}`;
}

export function hopOf<Type>(view: View, edge: Omit<SymbolEdge, 'type'> & { type: Type }): Hop<Type> {
  const { from, to, type, file, offset, certainty, route } = edge;
  const site = { file: view.show(file.path), line: lineOf(file, offset) };
  return { from: labelOf(view, from), to: labelOf(view, to), type, ...site, certainty, ...(route && { route }) };
}

/** To three figures, or a whole number if that has more. */
export function rounded(value: number): number {
  return value >= 100 ? Math.round(value) : Number(value.toPrecision(3));
}
