// The nodes that queries walk: files, and symbols with all of their declarations folded into one.
import { DefinitionFlag } from '@reforge/parser/internal';
import { derived, groupBy, memoize } from '../base/collections.ts';
import type { Graph } from './graph.ts';
import { isCallableKind, NO_SYMBOL, type SourceFile, type SymbolId } from './resolve/program.ts';

/** A symbol's id, or above those a file, which also stands for its top-level code. */
export type GraphNode = number;

export function fileNode({ program }: Graph, file: SourceFile): GraphNode {
  return program.symbolCount + file.id;
}

export function isFileNode({ program }: Graph, node: GraphNode): boolean {
  return node >= program.symbolCount;
}

/** The file that the node is, or is declared in. */
export function homeOf({ program }: Graph, node: GraphNode): SourceFile {
  return node >= program.symbolCount ? program.files[node - program.symbolCount]! : program.fileOf(node);
}

/**
 * The node that stands for a definition. Overload signatures, accessors and merged declarations fold into the longest
 * of them, and an impl block into its type. Overloads with bodies of their own, as in Java, stay apart.
 */
export function symbolNode(graph: Graph, symbol: SymbolId): GraphNode {
  const file = graph.program.fileOf(symbol);
  return nodeTables(graph)(file)[symbol - file.firstSymbol]!;
}

/** The node whose code holds a reference, given the owner that the file's facts name. */
export function ownerNode(graph: Graph, file: SourceFile, owner: number): GraphNode {
  return nodeTables(graph)(file)[owner] ?? fileNode(graph, file);
}

/** The symbols of a file that are nodes, in the order of the text. */
export function symbolNodesIn(graph: Graph, file: SourceFile): GraphNode[] {
  return nodeTables(graph)(file).filter((node, index) => node === file.firstSymbol + index);
}

/** The definitions that are folded into a symbol's node, less impl blocks. */
export function declarationsOf(graph: Graph, node: GraphNode): SymbolId[] {
  const { program } = graph;
  if (isFileNode(graph, node)) return [];
  const file = program.fileOf(node);
  const indexes = declarationTables(nodeTables(graph)(file)).get(node) ?? [];
  return indexes.filter((at) => file.facts.definitions[at]!.kind !== 'impl').map((at) => file.firstSymbol + at);
}

const declarationTables = derived((nodes: readonly number[]) => groupBy(nodes.keys(), (at) => nodes[at]!));

/** What contains a symbol: its type, the function or module around it, or else its file. */
export function containerOf(graph: Graph, symbol: SymbolId): GraphNode {
  const holder = graph.evaluator.holderOf(symbol);
  return isOwn(graph, holder) ? symbolNode(graph, holder) : fileNode(graph, graph.program.fileOf(symbol));
}

/** Whether it is a symbol of the repository, not of a prelude. */
export function isOwn({ program }: Graph, symbol: SymbolId): boolean {
  return symbol !== NO_SYMBOL && program.fileOf(symbol).role !== 'prelude';
}

const nodeTables = derived((graph: Graph) => memoize((file: SourceFile) => nodeTable(graph, file)));

function nodeTable(graph: Graph, file: SourceFile): GraphNode[] {
  const { program, evaluator } = graph;
  const { definitions } = file.facts;
  const { hasOverloads, separatesCallables } = evaluator.resolverOf(file).semantics;
  const keys = definitions.map(({ name, kind, flags, parent }, index) => {
    const isCallable = isCallableKind(kind);
    if (kind === 'impl' || flags & DefinitionFlag.Local || (hasOverloads && isCallable)) return index;
    const space = (separatesCallables || hasOverloads) && isCallable;
    return `${parent} ${evaluator.holderOf(file.firstSymbol + index)} ${space} ${name}`;
  });
  const size = (index: number) => definitions[index]!.end - definitions[index]!.start;
  const longest = new Map<string | number, number>();
  keys.forEach((key, index) => {
    if (size(index) >= size(longest.get(key) ?? index)) longest.set(key, index);
  });
  return keys.map((key, index) => {
    if (definitions[index]!.kind !== 'impl') return file.firstSymbol + longest.get(key)!;
    const type = evaluator.holderOf(file.firstSymbol + index);
    if (!isOwn(graph, type)) return fileNode(graph, file);
    return program.fileOf(type) === file ? file.firstSymbol + longest.get(keys[type - file.firstSymbol]!)! : type;
  });
}
