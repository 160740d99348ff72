// Spreads doubt: whatever is used by something that may be in use may be in use too.
import { append, closure, memoize } from '../../base/collections.ts';
import { fileNode, type GraphNode } from '../../graph/nodes.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import type { Groups } from './groups.ts';
import type { Doubt, Judgement, Proofs } from './proofs.ts';

/** Judges dead units and files that are not loaded. Only what is asked about is proved, with all that needs it. */
export class Judgements {
  readonly #view: View;
  readonly #liveness: Liveness;
  readonly #proofs: Proofs;
  /** From each node to those that must stay if it does, and back. */
  readonly #needs = new Map<GraphNode, GraphNode[]>();
  readonly #neededBy = new Map<GraphNode, GraphNode[]>();
  readonly #importers = new Map<SourceFile, SourceFile[]>();

  constructor(view: View, liveness: Liveness, groups: Groups, proofs: Proofs) {
    this.#view = view;
    this.#liveness = liveness;
    this.#proofs = proofs;
    const { graph } = view;
    const link = (node: GraphNode, needed: GraphNode) => {
      append(this.#needs, node, needed);
      append(this.#neededBy, needed, node);
    };
    for (const unit of groups.units) {
      const file = graph.program.fileOf(unit);
      for (const user of groups.usersOf(unit)) link(user, unit);
      for (const user of groups.topLevelsUsing(unit)) link(fileNode(graph, user), unit);
      if (!liveness.isLoaded(file)) link(unit, fileNode(graph, file));
    }
    for (const from of graph.files) {
      for (const to of new Set(graph.importEdges(from).map((it) => it.to))) {
        if (to === from || liveness.isLoaded(to)) continue;
        append(this.#importers, to, from);
        if (!liveness.isLoaded(from)) link(fileNode(graph, from), fileNode(graph, to));
      }
    }
  }

  /** The judgements of the nodes, and of all that need one that has a proof. */
  of(nodes: readonly GraphNode[]): ReadonlyMap<GraphNode, Judgement> {
    const judgements = new Map(this.#withThoseNeeding(nodes).map((it) => [it, this.#own(it)]));
    this.#spread(judgements, [...judgements.keys()]);
    // Whether a type leaves takes a pass over the whole program, so it is asked only where nothing else is in doubt.
    const proved = this.#withThoseNeeding(nodes.filter((it) => judgements.get(it)!.proof));
    for (const node of proved) {
      const text = this.#fileAt(node) ? undefined : this.#proofs.doubts.aboutEscape(node);
      if (text !== undefined) judgements.set(node, { doubt: { text } });
    }
    this.#spread(judgements, proved);
    return judgements;
  }

  /** The files that import an unused one, directly or through unused files. Stops once there are more than `limit`. */
  importersOf(file: SourceFile, limit: number): SourceFile[] {
    return [...closure([file], (it) => this.#importers.get(it) ?? [], limit + 1)].slice(1);
  }

  /** Sorted, so that which doubt reaches a node first does not depend on what else was asked. */
  #withThoseNeeding(nodes: readonly GraphNode[]): GraphNode[] {
    return [...closure(nodes, (it) => this.#neededBy.get(it) ?? [])].sort((a, b) => a - b);
  }

  readonly #own = memoize((node: GraphNode): Judgement => {
    const file = this.#fileAt(node);
    if (!file) return this.#proofs.forSymbol(node);
    const own = this.#proofs.forFile(file);
    const staying = own.proof && this.#importers.get(file)?.find((it) => this.#liveness.isLoaded(it));
    if (!staying) return own;
    return { doubt: { text: `${this.#view.show(staying.path)}, in code that is dead too, imports it` } };
  });

  #spread(judgements: Map<GraphNode, Judgement>, from: readonly GraphNode[]): void {
    const pending = from.flatMap((node) => {
      const { doubt } = judgements.get(node)!;
      return doubt ? { node, doubt: this.#seenFromAfar(node, doubt) } : [];
    });
    for (const { node, doubt } of pending) {
      for (const needed of this.#needs.get(node) ?? []) {
        if (!judgements.get(needed)?.proof) continue;
        judgements.set(needed, { doubt });
        pending.push({ node: needed, doubt });
      }
    }
  }

  #fileAt(node: GraphNode): SourceFile | undefined {
    const { files, symbolCount } = this.#view.graph.program;
    return node < symbolCount ? undefined : files[node - symbolCount];
  }

  #seenFromAfar(node: GraphNode, doubt: Doubt): Doubt {
    if (doubt.loader) return doubt;
    const { program } = this.#view.graph;
    const file = this.#fileAt(node);
    return { text: `for ${file ? this.#view.show(file.path) : program.definition(node).name}, ${doubt.text}` };
  }
}
