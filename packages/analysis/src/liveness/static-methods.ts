// Where an instance does not have its class's static methods, only code that has the class itself can call one.
import { DefinitionFlag, Use } from '@reforge/parser/internal';
import { derived } from '../base/collections.ts';
import { usesBySymbol } from '../graph/bound-uses.ts';
import type { Graph } from '../graph/graph.ts';
import { NO_SYMBOL, type SymbolId } from '../graph/resolve/program.ts';

/** Whether the method is static, and no reference hands on its class or a subclass. */
export function needsItsClassNamed(graph: Graph, method: SymbolId): boolean {
  const { program, evaluator } = graph;
  const { kind, flags } = program.definition(method);
  if (kind !== 'method' || !(flags & DefinitionFlag.Static)) return false;
  const type = evaluator.holderOf(method);
  return (
    type !== NO_SYMBOL &&
    evaluator.resolverOf(program.fileOf(method)).semantics.separatesStatics === true &&
    !travels(graph)(type)
  );
}

const travels = derived((graph: Graph) =>
  graph.hierarchy.some('descendants', (type: SymbolId) => {
    const { exact, possible } = usesBySymbol(graph);
    // A decorator is given the class.
    let isHandedOn = graph.program.definition(type).decorators.length > 0 || possible.sitesOf(type, 'name').length > 0;
    exact.forEachUse(type, ({ facts }, reference) => {
      isHandedOn ||= facts.references.use(reference) === Use.Value;
    });
    return isHandedOn;
  }),
);
