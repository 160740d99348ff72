// A file that only unused files import is as sure as the least sure of them.
import { append } from '../../collections.ts';
import type { Liveness } from '../../liveness/liveness.ts';
import type { View } from '../../repository/view.ts';
import type { SourceFile } from '../../resolve/program.ts';
import type { Judgement } from './proofs.ts';

export class UnusedFiles {
  readonly #importers = new Map<SourceFile, SourceFile[]>();
  readonly #view: View;
  readonly #liveness: Liveness;
  readonly #judgeAlone: (file: SourceFile) => Judgement;
  #judgements: Map<SourceFile, Judgement> | undefined;

  constructor(view: View, liveness: Liveness, judgeAlone: (file: SourceFile) => Judgement) {
    this.#view = view;
    this.#liveness = liveness;
    this.#judgeAlone = judgeAlone;
    for (const file of view.graph.files) {
      for (const to of new Set(view.graph.importEdges(file).map((it) => it.to)))
        if (to !== file && !liveness.isLoaded(to)) append(this.#importers, to, file);
    }
  }

  /** Those that import it, directly or through unused files. Stops once there are more than `limit`. */
  importersOf(file: SourceFile, limit: number): SourceFile[] {
    const found = new Set([file]);
    for (const member of found) {
      for (const importer of this.#importers.get(member) ?? [])
        if (found.add(importer).size > limit + 1) return [...found].slice(1);
    }
    return [...found].slice(1);
  }

  judge(file: SourceFile): Judgement {
    this.#judgements ??= this.#judgeAll();
    return this.#judgements.get(file)!;
  }

  #judgeAll(): Map<SourceFile, Judgement> {
    const { graph } = this.#view;
    const unloaded = graph.files.filter((it) => !this.#liveness.isLoaded(it));
    const judgements = new Map(unloaded.map((it) => [it, this.#judgeAlone(it)]));
    const staying = graph.files.filter((it) => !judgements.get(it)?.proof);
    for (const file of staying) {
      const cause = judgements.get(file)?.doubt;
      const state = cause ? 'which may be in use' : 'in code that is dead too';
      for (const { to } of graph.importEdges(file)) {
        if (!judgements.get(to)?.proof) continue;
        const doubt = cause?.loader ? cause : { text: `${this.#view.show(file.path)}, ${state}, imports it` };
        judgements.set(to, { doubt });
        staying.push(to);
      }
    }
    return judgements;
  }
}
