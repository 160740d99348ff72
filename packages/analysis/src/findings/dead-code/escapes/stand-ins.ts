// Types that exist to be called by outside code or in place of another type, whose methods are not reported at all.
import { derived } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import type { Liveness } from '../../../liveness/liveness.ts';

export function isCalledHere({ reach, roots }: Liveness, method: SymbolId): boolean {
  return reach.has(method) && !roots.callbacks.has(method);
}

/** Whether the type's methods seem to be there for other code: the repository calls none, or they wrap an object's. */
export function servesOthers(graph: Graph, liveness: Liveness, type: SymbolId): boolean {
  const { program, evaluator, hierarchy } = graph;
  // An outside base says what the class is for, and which methods that takes.
  if (hierarchy.meetsOutsideBase(type)) return false;
  const methods = evaluator.ownMembers(type).filter((it) => program.definition(it).kind === 'method');
  if (!methods.some((it) => program.definition(it).visibility === 'public' && isCalledHere(liveness, it))) return true;
  const forwarding = forwardingIn(graph)(program.fileOf(type));
  return methods.filter((it) => forwarding.has(it)).length * 2 > methods.length;
}

/** Of the types in whose place this one is passed, and their ancestors, those that it only looks like. */
export function imitatedBy({ hierarchy }: Graph, type: SymbolId, takenFor: readonly SymbolId[]): SymbolId[] {
  if (takenFor.length === 0 || hierarchy.longLineOf(type)) return [];
  const own = new Set([type, ...hierarchy.descendants(type), ...hierarchy.ancestors(type)]);
  return takenFor.flatMap((it) => [it, ...hierarchy.ancestors(it)]).filter((it) => !own.has(it));
}

/** The methods that use their namesake on something whose type is not known. */
const forwardingIn = derived((graph: Graph) =>
  derived((file: SourceFile) => {
    const { references, definitions } = file.facts;
    const owners = [...graph.links(file).loose].flatMap(([name, all]) =>
      all.map((it) => references.owner(it)).filter((owner) => definitions[owner]?.name === name),
    );
    return new Set(owners.map((it) => file.firstSymbol + it));
  }),
);
