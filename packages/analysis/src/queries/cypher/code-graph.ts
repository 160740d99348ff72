// The graph of files and symbols as a property graph. Its parts are made as queries reach them, and kept with it.
import { groupBy, memoize } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { nameEdgesFrom, nameEdgesTo } from '../../graph/name-edges.ts';
import { fileNode, type GraphNode, symbolNodesIn } from '../../graph/nodes.ts';
import { EDGE_TYPES, edgesFrom, edgesTo, type SymbolEdge } from '../../graph/symbol-edges.ts';
import type { View } from '../../graph/view.ts';
import { CodeNode, LABELS } from './code-nodes.ts';
import { CodeRelationship, MAY_USE, TYPES } from './code-relationships.ts';
import type { Node, PropertyGraph, Relationship, Schema } from './engine/property-graph.ts';

export const SCHEMA: Schema = { labels: LABELS, types: TYPES };

const MAX_SEARCHED = 1000;

/** For one query. */
export class CodeGraph implements PropertyGraph {
  readonly schema = SCHEMA;
  /** The files beyond the root to which a relationship that the query looked for would have led. */
  readonly filesOutside = new Set<string>();
  readonly #parts: Parts;
  /** The first nodes whose callers the query looked for without `MAY_USE`. */
  readonly #searched = new Set<Node>();

  constructor(view: View) {
    if (!partsByGraph.has(view.graph)) partsByGraph.set(view.graph, new Parts(view));
    this.#parts = partsByGraph.get(view.graph)!;
  }

  /** The time that all queries so far have spent on making relationships. */
  get buildingMs(): number {
    return this.#parts.buildingMs;
  }

  nodes(): readonly Node[] {
    return this.#parts.nodes();
  }

  relationships(node: Node, direction: 'out' | 'in', types: ReadonlySet<string>): readonly Relationship[] {
    const bound = this.#parts.bound[direction](node.id);
    const omitsGuesses = direction === 'in' && types.has('CALLS') && !types.has(MAY_USE);
    if (omitsGuesses && this.#searched.size < MAX_SEARCHED) this.#searched.add(node);
    return (types.has(MAY_USE) ? [...bound, ...this.#parts.guessed[direction](node.id)] : bound).filter((it) => {
      if (!types.has(it.type)) return false;
      const { isInRoot, file } = direction === 'out' ? it.to : it.from;
      if (!isInRoot) this.filesOutside.add(file.path);
      return isInRoot;
    });
  }

  /** A symbol that may have callers which the query did not see. */
  firstWithHiddenUsers(): CodeNode | undefined {
    for (const { id } of this.#searched) {
      const [guess] = this.#parts.guessed.in(id);
      if (guess) return guess.to;
    }
    return undefined;
  }
}

/** A graph is built for one root, so every view of it is alike. */
const partsByGraph = new WeakMap<Graph, Parts>();

/** One for each type of edge, and the last for a match by name. */
const SLOTS = EDGE_TYPES.length + 1;

class Parts {
  buildingMs = 0;
  readonly bound = { out: this.#merging(edgesFrom, 'to'), in: this.#merging(edgesTo, 'from') };
  readonly guessed = { out: this.#merging(nameEdgesFrom, 'to'), in: this.#merging(nameEdgesTo, 'from') };
  readonly #view: View;
  readonly #node = memoize((id: GraphNode) => new CodeNode(this.#view, id));
  /** By their start, and then by their end and type. */
  readonly #leaving = memoize((_: GraphNode) => new Map<number, CodeRelationship>());
  #nodes: Node[] | undefined;

  constructor(view: View) {
    this.#view = view;
  }

  /** In the order of paths, and then of the text. */
  nodes(): readonly Node[] {
    const { graph } = this.#view;
    this.#nodes ??= graph.files
      .filter(({ path }) => this.#view.includes(path))
      .flatMap((file) => [fileNode(graph, file), ...symbolNodesIn(graph, file)].map(this.#node));
    return this.#nodes;
  }

  #merging(edgesAt: (graph: Graph, node: GraphNode) => readonly SymbolEdge[], far: 'from' | 'to') {
    return memoize((node: GraphNode) => {
      const started = performance.now();
      const groups = groupBy(edgesAt(this.#view.graph, node), (edge) => edge[far] * SLOTS + slotOf(edge));
      const relationships = Array.from(groups.values(), (sites) => this.#relationship(sites));
      this.buildingMs += performance.now() - started;
      return relationships;
    });
  }

  /** Its id follows from its ends, so it is the same whichever queries came before. */
  #relationship(sites: SymbolEdge[]): CodeRelationship {
    const { from, to } = sites[0]!;
    const known = this.#leaving(from);
    const key = to * SLOTS + slotOf(sites[0]!);
    if (!known.has(key)) {
      const { program, files } = this.#view.graph;
      const id = from * (program.symbolCount + files.length) * SLOTS + key;
      known.set(key, new CodeRelationship(id, this.#node(from), this.#node(to), sites));
    }
    return known.get(key)!;
  }
}

function slotOf({ type, certainty }: SymbolEdge): number {
  return certainty === 'name' ? SLOTS - 1 : EDGE_TYPES.indexOf(type);
}
