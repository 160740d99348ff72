// Declarations that make themselves known to a framework when their file is loaded.
import { type Span, Use } from '@reforge/parser';
import { derived } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import { declaredIn } from './spans.ts';

/** The reason that liveness gives for such a declaration. */
export const REGISTERS = /may register it$/;

/** In a script, a decorated class that code uses by name is handed to its framework by that code. */
export function registersItself(graph: Graph, file: SourceFile, statement: Span): boolean {
  const { entry } = livenessOf(graph).roots.tiers;
  return declaredIn(file, statement).some(
    (it) =>
      (REGISTERS.test(entry.get(it) ?? '') || entry.get(it)?.includes('__subclasses__')) &&
      (file.language === 'python' || !usedByName(graph).has(it)),
  );
}

const usedByName = derived((graph: Graph) => {
  const used = new Set<SymbolId>();
  for (const file of graph.files.filter(({ role }) => role !== 'test')) {
    const { exact } = graph.links(file);
    for (let at = 0; at < exact.count; at++) {
      const use = file.facts.references.use(exact.reference(at));
      if (use === Use.Value || use === Use.Call) used.add(exact.symbol(at));
    }
  }
  return used;
});
