// How much a symbol or a file matters, for ranking. It is cheap enough to work out again after each edit.
import { derived } from '../base/collections.ts';
import type { FileRole } from '../base/file-roles.ts';
import type { Graph } from './graph.ts';
import { isInlineTest } from './inline-tests.ts';
import { isProductRole } from './network.ts';
import { fileNode, type GraphNode, homeOf, isFileNode } from './nodes.ts';

const ROLE_WEIGHTS: Partial<Record<FileRole, number>> = { source: 1, migration: 0.6, generated: 0.5, example: 0.5 };
const TEST_WEIGHT = 0.4;
/** What each doubling of the files that use something adds. */
const PER_DOUBLING = 0.15;

/** A factor: 1 for product code that nothing uses, about 2 if a hundred files do, and less in tests and examples. */
export function importanceOf(graph: Graph, node: GraphNode): number {
  const isTest = !isFileNode(graph, node) && isInlineTest(graph, node);
  const weight = isTest ? TEST_WEIGHT : (ROLE_WEIGHTS[homeOf(graph, node).role] ?? TEST_WEIGHT);
  return weight * (1 + PER_DOUBLING * Math.log2(1 + userCounts(graph)[node]!));
}

/** For each definition and file, how many files use it. Tests count for less. */
const userCounts = derived((graph: Graph) => {
  const { program } = graph;
  const counts = new Float32Array(program.symbolCount + program.files.length);
  const lastUsers = new Int32Array(counts.length).fill(-1);
  for (const file of graph.files) {
    const weight = isProductRole(file.role) ? 1 : TEST_WEIGHT;
    const count = (node: GraphNode) => {
      if (lastUsers[node] === file.id) return false;
      lastUsers[node] = file.id;
      counts[node]! += weight;
      return true;
    };
    const { exact } = graph.links(file);
    for (const symbol of exact.symbols) if (count(symbol)) count(fileNode(graph, program.fileOf(symbol)));
  }
  return counts;
});
