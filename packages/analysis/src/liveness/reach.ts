// Spreads liveness from roots along edges.
import { append } from '../base/collections.ts';
import type { Graph } from '../graph/graph.ts';
import { fileNode, type GraphNode } from '../graph/nodes.ts';
import { NO_SYMBOL, type SymbolId } from '../graph/resolve/program.ts';
import { type Edges, type Place, Wanted } from './edges.ts';

export class Reach {
  /** Where live code makes a far-fetched guess at a symbol, which does not make it live. */
  readonly farFetched = new Map<SymbolId, Place>();
  readonly #graph: Graph;
  readonly #edges: Edges;
  readonly #live: Uint8Array;
  /** Symbols that are live as soon as what holds them is. */
  readonly #claimed: Uint8Array;
  readonly #unclaimed: Wanted;
  readonly #waiting = new Map<GraphNode, SymbolId[]>();
  readonly #queue: GraphNode[] = [];

  /** No guess reaches the `unnamed`. */
  constructor(graph: Graph, edges: Edges, unnamed: ReadonlySet<SymbolId>) {
    this.#graph = graph;
    this.#edges = edges;
    this.#live = new Uint8Array(edges.count);
    this.#claimed = new Uint8Array(edges.count);
    this.#unclaimed = new Wanted((symbol) => this.#claimed[symbol] === 0 && !unnamed.has(symbol));
  }

  has(node: GraphNode): boolean {
    return this.#live[node] === 1;
  }

  add(node: GraphNode): void {
    if (this.#live[node]) return;
    this.#live[node] = 1;
    this.#claimed[node] = 1;
    this.#queue.push(node);
  }

  /** The symbol is live if the type or the file that holds it is. */
  addWithHolder(symbol: SymbolId): void {
    const { program, evaluator } = this.#graph;
    const holder = evaluator.holderOf(symbol);
    this.#addAfter(holder === NO_SYMBOL ? fileNode(this.#graph, program.fileOf(symbol)) : holder, symbol);
  }

  /** Something that may be this symbol is used. A member cannot be meant while nothing uses its type. */
  addIfPossible(symbol: SymbolId): void {
    const holder = this.#graph.evaluator.holderOf(symbol);
    if (holder === NO_SYMBOL || this.#graph.program.definition(holder).kind === 'module') this.add(symbol);
    else this.#addAfter(holder, symbol);
  }

  spread(): void {
    const visit = (symbol: SymbolId, farFetched?: Place) => {
      if (!farFetched) this.addIfPossible(symbol);
      else if (!this.farFetched.has(symbol)) this.farFetched.set(symbol, farFetched);
    };
    for (let node = this.#queue.pop(); node !== undefined; node = this.#queue.pop()) {
      for (const target of this.#edges.certainFrom(node)) this.add(target);
      for (const member of this.#waiting.get(node) ?? []) this.add(member);
      this.#edges.forEachPossible(node, this.#unclaimed, visit);
    }
  }

  #addAfter(holder: GraphNode, symbol: SymbolId): void {
    if (this.#live[holder]) {
      this.add(symbol);
      return;
    }
    if (holder < this.#graph.program.symbolCount) this.#claimed[symbol] = 1;
    append(this.#waiting, holder, symbol);
  }
}
