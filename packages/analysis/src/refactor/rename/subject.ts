// What is being renamed, as each file's rewriting needs to know it.
import type { Definition } from '@reforge/parser';
import { groupBy } from '../../collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../resolve/program.ts';
import { bindingsOf } from './family.ts';

export class Subject {
  readonly graph: Graph;
  readonly family: ReadonlySet<SymbolId>;
  readonly name: string;
  readonly newName: string;
  /** Whether any of them is reached through a value, so that a key or an argument could mean it. */
  readonly isMember: boolean;
  readonly #byFile: Map<SourceFile, SymbolId[]>;

  constructor(graph: Graph, family: ReadonlySet<SymbolId>, newName: string) {
    this.graph = graph;
    this.family = family;
    this.name = graph.program.definition([...family][0]!).name;
    this.newName = newName;
    this.#byFile = groupBy(family, (it) => graph.program.fileOf(it));
    this.isMember = this.some(({ kind }) => kind === 'method' || kind === 'field');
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

  /** The types that have one of them as a field, by declaring or inheriting it. */
  holdersOfField(): SymbolId[] {
    const { program, evaluator, hierarchy } = this.graph;
    const fields = [...this.family].filter((it) => program.definition(it).kind === 'field');
    const holders = fields.map((it) => evaluator.holderOf(it)).filter((it) => it !== NO_SYMBOL);
    return holders.flatMap((it) => [it, ...hierarchy.descendants(it)]);
  }
}
