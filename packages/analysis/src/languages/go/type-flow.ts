// The types that outside code can get at, starting from the values that it is given.
import { append, closure } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { ANY, type Carrier, type Conversion, typesIn } from './conversions.ts';

export class TypeFlow {
  readonly #graph: Graph;
  /** What each carrier is seen to hold. */
  readonly #held = new Map<Carrier, Carrier[]>();

  constructor(graph: Graph, conversions: readonly Conversion[]) {
    this.#graph = graph;
    for (const { type, to } of conversions) if (typeof to !== 'object') append(this.#held, to, type);
  }

  /** The types, and those whose methods they promote. */
  withParts(types: readonly Carrier[]): Set<Carrier> {
    return closure(types, (type) => (isSymbol(type) ? this.#parts(type) : []));
  }

  /** All that reflection can find from these: through interfaces, exported fields and, if it calls them, methods. */
  reachableFrom(types: readonly Carrier[], callsMethods: boolean): Set<Carrier> {
    const { program, evaluator } = this.#graph;
    const isFollowed = (member: SymbolId) => {
      const { kind, visibility } = program.definition(member);
      return visibility === 'public' && (callsMethods || kind === 'field');
    };
    return closure(types, (type) => {
      const held = this.#held.get(type) ?? [];
      if (!isSymbol(type)) return held;
      const values = [type, ...evaluator.ownMembers(type).filter(isFollowed)].map((it) =>
        evaluator.evaluate(program.fileOf(it), program.definition(it).value),
      );
      return [...held, ...this.#parts(type), ...values.flatMap((it) => typesIn(evaluator, it)).map((it) => it.type)];
    });
  }

  #parts(symbol: SymbolId): SymbolId[] {
    const { program, evaluator } = this.#graph;
    const supertypes = evaluator.supertypes({ kind: 'object', symbol, typeArguments: [], isStatic: false });
    return supertypes.flatMap((it) =>
      it.kind === 'object' && program.fileOf(it.symbol).role !== 'prelude' ? it.symbol : [],
    );
  }
}

export function isSymbol(carrier: Carrier): carrier is SymbolId {
  return typeof carrier === 'number' && carrier !== ANY;
}
