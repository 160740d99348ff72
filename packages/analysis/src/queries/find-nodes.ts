// From what a caller wrote to the nodes that a question is about, and what was unread that bears on them.
import { ReforgeError } from '@reforge/host/internal';
import { dialectOf } from '@reforge/parser/internal';
import { roleFinder } from '../base/file-roles.ts';
import { baseName, withoutExtension } from '../base/paths.ts';
import { blindSpots, incompleteField } from '../graph/blind-spots.ts';
import { findSourceFile, findSymbol, type SymbolQuery } from '../graph/find-symbol.ts';
import { isProductRole } from '../graph/network.ts';
import { fileNode, type GraphNode, homeOf, isFileNode, symbolNode } from '../graph/nodes.ts';
import { lineOf, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { View } from '../graph/view.ts';

/** One node, or several for overloads with bodies of their own. `symbol` may also be `file:line`. */
export function findSymbolNodes(view: View, query: SymbolQuery): GraphNode[] {
  const { graph } = view;
  const [, path, line] = /^(.+):(\d+)$/.exec(query.symbol) ?? [];
  if (path !== undefined) return [symbolNode(graph, symbolAt(view, findSourceFile(view, path), Number(line)))];
  const symbols = findSymbol(view, query);
  const atLine = symbols.filter((symbol) => query.line !== undefined && spans(view, symbol, query.line));
  return [...new Set((atLine.length > 0 ? atLine : symbols).map((symbol) => symbolNode(graph, symbol)))];
}

/** As `findSymbolNodes`, where there is one argument to say it in. A path alone names its file. */
export function findNodes(view: View, symbol: string): GraphNode[] {
  const isPath = dialectOf(symbol) && (/[/\\]/.test(symbol) || view.graph.tree.has(view.locate(symbol)));
  if (isPath) return [fileNode(view.graph, findSourceFile(view, symbol))];
  try {
    return findSymbolNodes(view, { symbol });
  } catch (error) {
    if (!(error instanceof ReforgeError) || error.code !== 'AMBIGUOUS_SYMBOL') throw error;
    throw new ReforgeError(error.code, error.problem, 'give its file:line in place of the name');
  }
}

/** The `incomplete` field of an answer about some nodes: their own files, and those that have their names. */
export function incompleteAround(view: View, nodes: readonly GraphNode[], named: readonly GraphNode[]) {
  const { graph } = view;
  const homes = new Set(nodes.map((node) => homeOf(graph, node).path));
  const nameOf = (node: GraphNode) =>
    isFileNode(graph, node)
      ? withoutExtension(baseName(homeOf(graph, node).path))
      : graph.program.definition(node).name;
  const names = [...new Set(named.map(nameOf))];
  const spots = blindSpots(graph).filter(({ file }) => {
    if (homes.has(file) || graph.tree.problems.has(file)) return true;
    return names.some((name) => !graph.tree.has(file) || hasWord(graph.texts.withoutSecrets(file), name));
  });
  return incompleteField(view, spots);
}

/** The `incomplete` field of an answer about the shape of the product's code, which no test or example can change. */
export function incompleteProduct(view: View) {
  const { graph } = view;
  const roleByPath = roleFinder(graph.settings, graph.patterns, view.prefix);
  const roleOf = (path: string) => graph.program.fileAt(path)?.role ?? roleByPath(path, false, false);
  const spots = blindSpots(graph).filter(({ file }) => view.includes(file) && isProductRole(roleOf(file)));
  return incompleteField(view, spots);
}

export function checkCounts(counts: Record<string, number>): void {
  for (const [name, count] of Object.entries(counts)) {
    if (count >= 1 && (Number.isInteger(count) || count === Number.POSITIVE_INFINITY)) continue;
    throw new ReforgeError('BAD_ARGUMENT', `${name} is ${count}`, 'give a whole number, 1 or more');
  }
}

function hasWord(text: string, word: string): boolean {
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}

/** The first that is named on the line, or else the innermost around it. */
function symbolAt(view: View, file: SourceFile, line: number): SymbolId {
  const { program } = view.graph;
  const around = program.symbolsIn(file).filter((symbol) => spans(view, symbol, line));
  const symbol = around.find((it) => lineOf(file, program.definition(it).nameStart) === line) ?? around.at(-1);
  if (symbol !== undefined && !isFileNode(view.graph, symbolNode(view.graph, symbol))) return symbol;
  const problem = `nothing is declared at line ${line} of ${view.show(file.path)}`;
  throw new ReforgeError('SYMBOL_NOT_FOUND', problem, 'give a line of a declaration, or its name');
}

function spans({ graph: { program } }: View, symbol: SymbolId, line: number): boolean {
  const { start, end } = program.definition(symbol);
  return lineOf(program.fileOf(symbol), start) <= line && line <= lineOf(program.fileOf(symbol), end);
}
