// What is being renamed, as each file's rewriting needs to know it.
import type { Definition } from '@reforge/parser';
import { groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { bindingsOf } from './family.ts';

export class Subject {
  readonly graph: Graph;
  readonly family: ReadonlySet<SymbolId>;
  readonly name: string;
  readonly newName: string;
  /** Whether any of them is reached through a value, so that a key or an argument could mean it. */
  readonly isMember: boolean;
  readonly isType: boolean;
  /** Whether the repository declares another symbol of the name. */
  readonly hasRivals: boolean;
  /** The types that have one of them as a member, by declaring or inheriting it. */
  readonly owners: ReadonlySet<SymbolId>;
  readonly #byFile: Map<SourceFile, SymbolId[]>;

  constructor(graph: Graph, family: ReadonlySet<SymbolId>, newName: string) {
    this.graph = graph;
    this.family = family;
    this.name = graph.program.definition([...family][0]!).name;
    this.newName = newName;
    this.#byFile = groupBy(family, (it) => graph.program.fileOf(it));
    this.isMember = this.some(({ kind }) => kind === 'method' || kind === 'field');
    this.isType = this.some(({ kind }) => isTypeKind(kind));
    this.hasRivals = graph.program.byName.get(this.name)!.some((it) => !family.has(it));
    this.owners = this.isMember ? ownersOf(graph, family) : new Set();
  }

  has(symbols: readonly SymbolId[] | undefined): boolean {
    return symbols?.some((it) => this.family.has(it)) ?? false;
  }

  /** The symbols to which the reference at an offset is bound. */
  boundAt(file: SourceFile, offset: number): readonly SymbolId[] {
    return bindingsOf(this.graph)(file).get(offset) ?? [];
  }

  some(test: (definition: Definition, symbol: SymbolId) => boolean): boolean {
    for (const symbol of this.family) if (test(this.graph.program.definition(symbol), symbol)) return true;
    return false;
  }

  definedIn(file: SourceFile): SymbolId[] {
    return this.#byFile.get(file) ?? [];
  }

  /** The `owners`, if it is a field. */
  holdersOfField(): SymbolId[] {
    return this.some(({ kind }) => kind === 'field') ? [...this.owners] : [];
  }
}

function ownersOf({ evaluator, hierarchy }: Graph, members: ReadonlySet<SymbolId>): Set<SymbolId> {
  const holders = new Set([...members].map((it) => evaluator.holderOf(it)));
  holders.delete(NO_SYMBOL);
  const tops = [...holders].filter((type) => !hierarchy.parents(type).some((it) => holders.has(it)));
  return new Set([...holders, ...tops.flatMap((it) => hierarchy.descendants(it))]);
}
