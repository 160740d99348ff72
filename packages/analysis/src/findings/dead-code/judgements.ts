// Spreads doubt: whatever is used by something that may be in use may be in use too.
import { append } from '../../collections.ts';
import { type Node, nodeOf } from '../../liveness/edges.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import type { View } from '../../repository/view.ts';
import type { SourceFile, SymbolId } from '../../resolve/program.ts';
import type { Groups } from './groups.ts';
import type { Doubt, Judgement, Proofs } from './proofs.ts';

/** The judgement of each dead unit and each file that is not loaded. */
export class Judgements {
  readonly #view: View;
  readonly #judgements = new Map<Node, Judgement>();
  /** From each node to those that must stay if it does. */
  readonly #needs = new Map<Node, Node[]>();
  readonly #importers = new Map<SourceFile, SourceFile[]>();

  constructor(view: View, liveness: Liveness, groups: Groups, proofs: Proofs) {
    this.#view = view;
    const { graph } = view;
    for (const unit of groups.units) {
      const file = graph.program.fileOf(unit);
      this.#judgements.set(unit, proofs.forSymbol(unit));
      for (const user of groups.usersOf(unit)) append(this.#needs, user, unit);
      for (const user of groups.topLevelsUsing(unit)) append(this.#needs, nodeOf(graph, user), unit);
      if (!liveness.isLoaded(file)) append(this.#needs, unit, nodeOf(graph, file));
    }
    for (const from of graph.files) {
      for (const to of new Set(graph.importEdges(from).map((it) => it.to))) {
        if (to === from || liveness.isLoaded(to)) continue;
        append(this.#importers, to, from);
        append(this.#needs, nodeOf(graph, from), nodeOf(graph, to));
      }
    }
    for (const file of graph.files.filter((it) => !liveness.isLoaded(it))) {
      const own = proofs.forFile(file);
      const staying = own.proof && this.#importers.get(file)?.find((it) => liveness.isLoaded(it));
      const imported = staying && {
        doubt: { text: `${view.show(staying.path)}, in code that is dead too, imports it` },
      };
      this.#judgements.set(nodeOf(graph, file), imported || own);
    }
    this.#spread();
  }

  ofUnit(unit: SymbolId): Judgement {
    return this.#judgements.get(unit)!;
  }

  ofFile(file: SourceFile): Judgement {
    return this.#judgements.get(nodeOf(this.#view.graph, file))!;
  }

  /** The files that import an unused one, directly or through unused files. Stops once there are more than `limit`. */
  importersOf(file: SourceFile, limit: number): SourceFile[] {
    const found = new Set([file]);
    for (const member of found) {
      for (const importer of this.#importers.get(member) ?? [])
        if (found.add(importer).size > limit + 1) return [...found].slice(1);
    }
    return [...found].slice(1);
  }

  #spread(): void {
    const pending = [...this.#judgements].flatMap(([node, { doubt }]) =>
      doubt ? { node, doubt: this.#seenFromAfar(node, doubt) } : [],
    );
    for (const { node, doubt } of pending) {
      for (const needed of this.#needs.get(node) ?? []) {
        if (this.#judgements.get(needed)!.doubt) continue;
        this.#judgements.set(needed, { doubt });
        pending.push({ node: needed, doubt });
      }
    }
  }

  #seenFromAfar(node: Node, doubt: Doubt): Doubt {
    if (doubt.loader) return doubt;
    const { program } = this.#view.graph;
    const file = program.files[node - program.symbolCount];
    return { text: `for ${file ? this.#view.show(file.path) : program.definition(node).name}, ${doubt.text}` };
  }
}
