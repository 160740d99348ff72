// What could call an object literal's method, although the object is never handed on.
import { usesBySymbol } from '../../graph/bound-uses.ts';
import type { Graph } from '../../graph/graph.ts';
import { isLent, literalMembers, literalOf } from '../../graph/literal-members.ts';
import { hasSpread, staysInSight } from '../../graph/literal-uses.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';

export function aboutLiteral(graph: Graph, method: SymbolId): string | undefined {
  const { program } = graph;
  if (isLent(program, method)) return undefined;
  const variable = literalOf(program, method);
  const { name, visibility } = program.definition(variable);
  if (!staysInSight(graph, method)) return `${name} may be reached by code that is not bound to it`;
  if (hasSpread(graph, method)) return 'its object spreads another, whose methods may call it';
  const isCalled = (it: SymbolId) =>
    program.definition(it).kind === 'method' && usesBySymbol(graph).exact.sitesOf(it, 'exact').length > 0;
  const isForOthers = visibility !== 'private' && !literalMembers(program, variable).some(isCalled);
  return isForOthers ? `nothing calls any method of ${name}, as if a tool read it` : undefined;
}
