// What is being renamed: all the definitions that must share one name.
import { type Definition, isPlainWord } from '@reforge/parser/internal';
import { groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import { bindingsOf, type SymbolUse, usesOf } from '../references.ts';

export class Subject {
  readonly graph: Graph;
  readonly symbols: ReadonlySet<SymbolId>;
  /** The file of the definition that was asked for. */
  readonly home: SourceFile;
  readonly name: string;
  readonly newName: string;
  /** Whether any of them is reached through a value, so that a key or an argument could mean it. */
  readonly isMember: boolean;
  readonly isType: boolean;
  /** Whether the repository declares another symbol of the name. */
  readonly hasRivals: boolean;
  /** Whether other things bear the name, here or in plain English, so that a place that writes it need not mean this. */
  readonly hasNamesakes: boolean;
  readonly isPrivate: boolean;
  /** The types that have one of them as a member, by declaring or inheriting it. */
  readonly owners: ReadonlySet<SymbolId>;
  readonly #byFile: Map<SourceFile, SymbolId[]>;

  constructor(graph: Graph, symbols: ReadonlySet<SymbolId>, newName: string) {
    this.graph = graph;
    this.symbols = symbols;
    this.home = graph.program.fileOf([...symbols][0]!);
    this.name = graph.program.definition([...symbols][0]!).name;
    this.newName = newName;
    this.#byFile = groupBy(symbols, (it) => graph.program.fileOf(it));
    this.isMember = this.some(({ kind }) => kind === 'method' || kind === 'field');
    this.isType = this.some(({ kind }) => isTypeKind(kind));
    this.hasRivals = graph.program.byName.get(this.name)!.some((it) => !symbols.has(it));
    this.hasNamesakes = this.hasRivals || isPlainWord(this.name);
    this.isPrivate = !this.some(({ visibility }) => visibility !== 'private');
    this.owners = this.isMember ? ownersOf(graph, symbols) : new Set();
  }

  has(symbols: readonly SymbolId[] | undefined): boolean {
    return symbols?.some((it) => this.symbols.has(it)) ?? false;
  }

  /** The symbols to which the reference at an offset is bound. */
  boundAt(file: SourceFile, offset: number): readonly SymbolId[] {
    return bindingsOf(this.graph, file).get(offset) ?? [];
  }

  some(test: (definition: Definition, symbol: SymbolId) => boolean): boolean {
    for (const symbol of this.symbols) if (test(this.graph.program.definition(symbol), symbol)) return true;
    return false;
  }

  uses(kind?: 'possible'): SymbolUse[] {
    return [...this.symbols].flatMap((it) => usesOf(this.graph, it, kind));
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
