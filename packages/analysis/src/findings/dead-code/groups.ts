// What must be removed together with a dead symbol: its dead users, and the imports and exports that name it.
import { isListing, Use } from '@reforge/parser/internal';
import { append, closure, groupBy } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { fileNode, type GraphNode } from '../../graph/nodes.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { StrandedImport } from '../../graph/resolve/resolver.ts';
import { type Edges, Wanted } from '../../liveness/edges.ts';
import type { Reach } from '../../liveness/reach.ts';

/** An import or an entry of an export list. */
export interface Listing {
  kind: 'import' | 'export';
  name: string;
  file: SourceFile;
  offset: number;
}

/** A unit is a dead declaration that does not stand inside another dead one. */
export class Groups {
  readonly units: SymbolId[] = [];
  readonly #graph: Graph;
  readonly #reach: Reach;
  readonly #guessable: Wanted;
  readonly #users = new Map<SymbolId, SymbolId[]>();
  readonly #topLevels = new Map<SymbolId, SourceFile[]>();
  readonly #listings = new Map<SymbolId, Listing[]>();

  /** A unit with more than `enoughUsers` gets no more by guesses, since each of many namesakes may guess at all others. */
  constructor(graph: Graph, edges: Edges, reach: Reach, enoughUsers = Number.POSITIVE_INFINITY) {
    this.#graph = graph;
    this.#reach = reach;
    // A guess at a member of a dead type is no use of that type.
    this.#guessable = new Wanted((symbol) => {
      const holder = graph.evaluator.holderOf(symbol);
      if (!this.#isDead(symbol) || (holder !== NO_SYMBOL && !reach.has(holder))) return false;
      const unit = this.#unitOf(symbol);
      return this.usersOf(unit).length + this.topLevelsUsing(unit).length <= enoughUsers;
    });
    for (const file of graph.files) {
      for (const symbol of graph.program.symbolsIn(file)) if (!reach.has(symbol)) this.#addUses(edges, symbol);
      if (!reach.has(fileNode(graph, file))) this.#addTopLevel(edges, file);
      this.#addListings(file);
    }
  }

  /** The unit, then the units that use it, directly or not. Stops once there are more than `limit`. */
  groupOf(unit: SymbolId, limit: number): SymbolId[] {
    return [...closure([unit, ...this.usersOf(unit)], (it) => this.usersOf(it), limit)];
  }

  usersOf(unit: SymbolId): readonly SymbolId[] {
    return this.#users.get(unit) ?? [];
  }

  /** The files that are not loaded, and whose top level would use the unit if it ran. */
  topLevelsUsing(unit: SymbolId): readonly SourceFile[] {
    return this.#topLevels.get(unit) ?? [];
  }

  listingsOf(unit: SymbolId): readonly Listing[] {
    return this.#listings.get(unit) ?? [];
  }

  /** The imports that only the group uses, where the language does not let them stay. */
  strandedBy(group: readonly SymbolId[]): (StrandedImport & { file: SourceFile })[] {
    const { program, evaluator } = this.#graph;
    return [...groupBy(group, (it) => program.fileOf(it))].flatMap(([file, members]) => {
      const spans = members.map((it) => program.definition(it));
      const isRemoved = (offset: number) => spans.some(({ start, end }) => start <= offset && offset < end);
      return (evaluator.resolverOf(file).strandedImports?.(file, isRemoved) ?? []).map((it) => ({ ...it, file }));
    });
  }

  #unitOf(symbol: SymbolId): SymbolId {
    const parent = this.#graph.program.parent(symbol);
    return parent === NO_SYMBOL || this.#reach.has(parent) ? symbol : this.#unitOf(parent);
  }

  #isDead(node: number): boolean {
    const { program } = this.#graph;
    return node < program.symbolCount && !this.#reach.has(node) && program.fileOf(node).role !== 'prelude';
  }

  #addUses(edges: Edges, symbol: SymbolId): void {
    const user = this.#unitOf(symbol);
    if (user === symbol) this.units.push(symbol);
    this.#forEachUsed(edges, symbol, (unit) => {
      if (unit !== user && this.#users.get(unit)?.at(-1) !== user) append(this.#users, unit, user);
    });
  }

  #addTopLevel(edges: Edges, file: SourceFile): void {
    this.#forEachUsed(edges, fileNode(this.#graph, file), (unit) => {
      if (this.#topLevels.get(unit)?.at(-1) !== file) append(this.#topLevels, unit, file);
    });
  }

  #forEachUsed(edges: Edges, node: GraphNode, visit: (unit: SymbolId) => void): void {
    const add = (used: SymbolId) => visit(this.#unitOf(used));
    for (const used of edges.certainFrom(node)) if (this.#isDead(used)) add(used);
    edges.forEachPossible(node, this.#guessable, add);
    for (const asked of edges.satisfiedBy(node, this.#guessable)) add(asked);
  }

  #addListings(file: SourceFile): void {
    const { references } = file.facts;
    this.#graph.links(file).exact.forEach((reference, symbol) => {
      const use = references.use(reference);
      if (!isListing(use) || this.#reach.has(symbol)) return;
      const kind = use === Use.Import ? 'import' : 'export';
      const { name } = this.#graph.program.definition(symbol);
      append(this.#listings, this.#unitOf(symbol), { kind, name, file, offset: references.offset(reference) });
    });
  }
}
