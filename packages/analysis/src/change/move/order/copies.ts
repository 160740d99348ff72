// Python's `from a import x` copies the variable, so it matters whether that runs before or after an assignment to it.
import { Use } from '@reforge/parser';
import { usesBySymbol } from '../../../graph/bound-uses.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { symbolsOf } from '../../../graph/resolve/values.ts';
import { Footprint } from './footprints.ts';
import { type Step, stepOf } from './steps.ts';

/** The step in which the import at `at` copies a variable that is assigned again, if it does. `path` is the old one. */
export function copying(graph: Graph, file: SourceFile, at: number, path: string): Step[] {
  if (file.language !== 'python') return [];
  const { program, evaluator } = graph;
  const binding = file.facts.imports[at]!;
  const [symbol] = symbolsOf(evaluator.resolverOf(file).importValue(file, at));
  if (symbol === undefined || program.definition(symbol).kind !== 'variable' || !isAssigned(graph, symbol)) return [];
  const footprint = new Footprint();
  footprint.reads.add(symbol);
  return [stepOf(`${path}\0copies ${binding.alias}`, () => [{ file, span: binding, footprint }])];
}

function isAssigned(graph: Graph, variable: SymbolId): boolean {
  let found = false;
  usesBySymbol(graph).exact.forEachUse(variable, ({ facts }, reference) => {
    found ||= facts.references.use(reference) === Use.Write;
  });
  return found;
}
