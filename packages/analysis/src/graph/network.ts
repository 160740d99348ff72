// The product's code as a plain directed graph, of symbols or of files, for the measures that need all of it at once.
import { derived } from '../base/collections.ts';
import type { FileRole } from '../base/file-roles.ts';
import type { Graph } from './graph.ts';
import { isInlineTest } from './inline-tests.ts';
import { fileNode, type GraphNode, homeOf, isFileNode, symbolNodesIn } from './nodes.ts';
import type { SourceFile } from './resolve/program.ts';
import { referenceEdge } from './symbol-edges.ts';

/** Its vertices are numbered from 0. Two have at most one arc each way, which stands for `exact` edges alone. */
export interface Network {
  nodes: readonly GraphNode[];
  vertexOf: ReadonlyMap<GraphNode, number>;
  successors: readonly (readonly number[])[];
  inDegrees: Int32Array;
  arcCount: number;
}

/** Tests, examples and generated code use everything once, and would drown the shape of the rest. */
export function isProductRole(role: FileRole): boolean {
  return role === 'source' || role === 'migration';
}

export function isProductCode(graph: Graph, node: GraphNode): boolean {
  const file = homeOf(graph, node);
  return isProductRole(file.role) && (isFileNode(graph, node) || !isInlineTest(graph, node));
}

/** A file is a vertex too, for its top-level code. */
export const symbolNetwork = derived((graph: Graph): Network => {
  const files = productFiles(graph);
  const nodes = files.flatMap((file) => [fileNode(graph, file), ...symbolNodesIn(graph, file)]);
  return networkOf(
    nodes.filter((node) => isProductCode(graph, node)),
    (join) => {
      for (const file of files) {
        graph.links(file).exact.forEach((reference, symbol) => {
          const edge = referenceEdge(graph, file, reference, symbol, 'exact');
          if (edge) join(edge.from, edge.to);
        });
      }
    },
  );
});

/** Imports alone would miss the files of one package, and stop at a file that only re-exports. */
export const fileNetwork = derived((graph: Graph): Network => {
  const files = productFiles(graph);
  const { nodes, successors } = symbolNetwork(graph);
  const fileAt = (vertex: number) => fileNode(graph, homeOf(graph, nodes[vertex]!));
  return networkOf(
    files.map((file) => fileNode(graph, file)),
    (join) => {
      for (const file of files)
        for (const { to } of graph.importEdges(file)) join(fileNode(graph, file), fileNode(graph, to));
      for (const [from, targets] of successors.entries()) for (const to of targets) join(fileAt(from), fileAt(to));
    },
  );
});

export function degreeOf({ inDegrees, successors }: Network, vertex: number): number {
  return inDegrees[vertex]! + successors[vertex]!.length;
}

function productFiles({ files }: Graph): SourceFile[] {
  return files.filter(({ role }) => isProductRole(role));
}

function networkOf(nodes: GraphNode[], addArcs: (join: (from: GraphNode, to: GraphNode) => void) => void): Network {
  const vertexOf = new Map(nodes.map((node, vertex) => [node, vertex]));
  const targets = nodes.map((): number[] => []);
  addArcs((from, to) => {
    const [tail, head] = [vertexOf.get(from), vertexOf.get(to)];
    if (tail !== undefined && head !== undefined && tail !== head) targets[tail]!.push(head);
  });
  const successors = targets.map((heads) => (heads.length > 1 ? [...new Set(heads)] : heads));
  const inDegrees = new Int32Array(nodes.length);
  let arcCount = 0;
  for (const heads of successors) {
    for (const head of heads) inDegrees[head]!++;
    arcCount += heads.length;
  }
  return { nodes, vertexOf, successors, inDegrees, arcCount };
}
