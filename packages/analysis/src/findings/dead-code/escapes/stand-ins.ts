// Types that exist to be called by outside code or in place of another type, whose methods are not reported at all.
import { memoize } from '../../../base/collections.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import type { Liveness } from '../../../liveness/liveness.ts';
import type { Places } from './places.ts';

export function isCalledHere({ reach, roots }: Liveness, method: SymbolId): boolean {
  return reach.has(method) && !roots.callbacks.has(method);
}

export class StandIns {
  readonly #graph: Graph;
  readonly #liveness: Liveness;
  readonly #wanted: (type: SymbolId) => readonly SymbolId[];

  constructor(graph: Graph, liveness: Liveness, placesOf: (type: SymbolId) => Places) {
    this.#graph = graph;
    this.#liveness = liveness;
    this.#wanted = graph.hierarchy.gather('descendants', (type) => placesOf(type).takenFor(type));
  }

  /** Whether the type's methods seem to be there for other code: the repository calls none, or they wrap an object's. */
  readonly servesOthers = memoize((type: SymbolId): boolean => {
    const { program, evaluator, hierarchy } = this.#graph;
    // An outside base says what the class is for, and which methods that takes.
    if (hierarchy.meetsOutsideBase(type)) return false;

    const methods = evaluator.ownMembers(type).filter((it) => program.definition(it).kind === 'method');
    if (!methods.some((it) => program.definition(it).visibility === 'public' && isCalledHere(this.#liveness, it)))
      return true;
    const forwarding = this.#forwarding(program.fileOf(type));
    return methods.filter((it) => forwarding.has(it)).length * 2 > methods.length;
  });

  /** The types in whose place this one is passed, with their ancestors. It need not extend them, only look like them. */
  readonly imitated = memoize((type: SymbolId): SymbolId[] => {
    const { hierarchy } = this.#graph;
    const wanted = this.#wanted(type);
    if (wanted.length === 0 || hierarchy.longLineOf(type)) return [];
    const own = new Set([type, ...hierarchy.descendants(type), ...hierarchy.ancestors(type)]);
    return wanted.flatMap((it) => [it, ...hierarchy.ancestors(it)]).filter((it) => !own.has(it));
  });

  /** The methods that use their namesake on something whose type is not known. */
  readonly #forwarding = memoize((file: SourceFile) => {
    const { references, definitions } = file.facts;
    const owners = [...this.#graph.links(file).loose].flatMap(([name, all]) =>
      all.map((it) => references.owner(it)).filter((owner) => definitions[owner]?.name === name),
    );
    return new Set(owners.map((it) => file.firstSymbol + it));
  });
}
