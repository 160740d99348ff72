// Takes a knot of files apart step by step, each step checked on the graph that the earlier ones leave.
import { ReforgeError } from '@reforge/host/internal';
import { sum } from '../../base/collections.ts';
import type { EditPlan } from '../../edit/draft.ts';
import { importKnots, type Knot } from '../../findings/cycles/import-knots.ts';
import type { View } from '../../graph/view.ts';
import type { ImportChange } from '../../languages/contract/rewiring.ts';
import { planMoveIn } from '../move/plan-move.ts';
import { Sequence } from '../plan/sequence.ts';
import { newlyHalfLoaded } from './half-loaded.ts';
import { homesFor } from './homes.ts';
import { type Relocation, Relocations } from './relocations.ts';
import { type Cut, chooseCuts, planCuts } from './rewire.ts';
import { keyOf, type Obstacles, Tangle } from './tangle.ts';

export type Deed =
  { kind: ImportChange['kind']; target: string } | { kind: 'move'; names: readonly string[]; to: string };

/** How far the work has come. */
export interface Stage {
  sequence: Sequence;
  view: View;
  /** What is left of the knot. */
  knots: Knot[];
  deeds: Deed[];
}

/** Each trial builds a graph. They are counted and not timed, so that the same request gives the same plan. */
const MAX_TRIALS = 20;
/** What needs review is mostly not made, so less is spent on it. */
const MAX_TRIALS_FOR_REVIEW = 4;
/** More would not be read as one change. Another call goes on from there. */
const MAX_MOVES = 6;

const STAYS = 'the import would stay even if that moved';

export function tiedIn({ knots }: Stage): number {
  return sum(knots.map(({ units }) => units.length));
}

export class Untying {
  /** The imports that cannot be rewritten, and the moves that cannot be made, by their keys. */
  readonly stuck: Obstacles = new Map();
  readonly failedMoves: Obstacles = new Map();
  /** Some step was turned down only because it needs review. */
  wasCautious = false;
  readonly #allowsReview: boolean;
  #stage: Stage;
  /** Those that are left. */
  #trials: number;

  constructor(view: View, knot: Knot, allowsReview: boolean) {
    this.#stage = { sequence: Sequence.from(view), view, knots: [knot], deeds: [] };
    this.#allowsReview = allowsReview;
    this.#trials = allowsReview ? MAX_TRIALS_FOR_REVIEW : MAX_TRIALS;
  }

  /** The first stage at which the fewest files are in a knot. Later steps were tried in vain. */
  async run(): Promise<Stage> {
    let best = this.#stage;
    while (this.#stage.knots.length > 0 && this.#trials > 0) {
      const failures = this.stuck.size + this.failedMoves.size;
      if (!(await this.#step())) break;
      if (tiedIn(this.#stage) < tiedIn(best)) best = this.#stage;
      // The steps since the last gain only prepared the one that failed.
      else if (this.stuck.size + this.failedMoves.size > failures) this.#stage = best;
    }
    return best;
  }

  /** Returns false if there is nothing left to try. */
  async #step(): Promise<boolean> {
    const { view, knots, deeds } = this.#stage;
    const tangle = new Tangle(view.graph, knots, this.stuck);
    const cuts = chooseCuts(tangle);
    if (cuts.length > 0) {
      await this.#rewire(tangle, cuts);
      return true;
    }
    const allowance = MAX_MOVES - deeds.filter(({ kind }) => kind === 'move').length;
    const isOpen = ({ key }: Relocation) => !this.failedMoves.has(key);
    const relocation = allowance > 0 ? new Relocations(tangle).next(isOpen, allowance) : undefined;
    if (relocation) await this.#relocate(relocation);
    return relocation !== undefined;
  }

  async #rewire(tangle: Tangle, cuts: readonly Cut[]): Promise<void> {
    const { files } = tangle;
    const block = ([link]: Cut, reason: string) => this.stuck.set(keyOf(files[link!.from]!, files[link!.to]!), reason);
    let refused = new Map<Cut, string>();
    const deeds = cuts.flat().map(({ change, to }): Deed => ({ kind: change!.kind, target: files[to]!.path }));
    const failure = await this.#try(deeds, async (view) => {
      const outcome = await planCuts(view, tangle, cuts);
      if (!(outcome instanceof Map)) return outcome;
      refused = outcome;
      return undefined;
    });
    for (const [cut, reason] of refused) block(cut, reason);
    if (failure === undefined || refused.size > 0) return;
    // Either half may free files without the other.
    const sorted = cuts.toSorted((a, b) => a[0]!.to - b[0]!.to);
    const middle = Math.ceil(sorted.length / 2);
    for (const half of sorted.length > 1 ? [sorted.slice(0, middle), sorted.slice(middle)] : []) {
      const fewer = chooseCuts(tangle, ([link]) => half.some(([it]) => it === link));
      if (fewer.length > 0 && this.#trials > 0) return this.#rewire(tangle, fewer);
    }
    block(sorted[0]!, failure);
  }

  async #relocate(relocation: Relocation): Promise<void> {
    const { view, knots } = this.#stage;
    const { importer, isToImporter, key } = relocation;
    let failure: string | undefined = 'there is no place for a new file near it';
    for (const to of isToImporter ? [importer.path] : await homesFor(view, relocation, knots)) {
      failure = await this.#tryMove(relocation, to, false);
      // The move may have kept the very import, for the sake of the order of loading.
      if (failure === STAYS) failure = await this.#tryMove(relocation, to, true);
      if (!failure) return;
    }
    this.failedMoves.set(key, failure);
  }

  async #tryMove({ importer, home, asked, piece }: Relocation, to: string, keepsNoImports: boolean) {
    const last = this.#stage;
    const request = {
      from: last.view.show(home.path),
      to: last.view.show(to),
      symbols: [...piece.names],
      keepsNoImports,
    };
    const failure = await this.#try([{ kind: 'move', names: asked, to }], (view) => planMoveIn(view, request));
    if (failure) return failure;
    const { view, knots } = this.#stage;
    if (!new Relocations(new Tangle(view.graph, knots, this.stuck)).isStillNeeded(importer.path, home.path))
      return undefined;
    this.#stage = last;
    return STAYS;
  }

  /** Goes on to the next stage, or returns why not. */
  async #try(
    deeds: readonly Deed[],
    planner: (view: View) => Promise<EditPlan | undefined>,
  ): Promise<string | undefined> {
    const last = this.#stage;
    let step: EditPlan | undefined;
    try {
      step = await planner(last.view);
    } catch (error) {
      if (!(error instanceof ReforgeError) || error.code === 'FILE_CHANGED') throw error;
      this.#trials--;
      return error.problem;
    }
    if (!step?.edits.length) return 'its statement cannot be rewritten';
    this.#trials--;
    const objection = this.#objectionTo(step);
    if (objection) return objection;
    const sequence = await last.sequence.add(async () => step);
    const view = await sequence.view();
    const watched = new Set([
      ...last.knots.flatMap(({ units }) => units),
      ...step.edits.map((it) => view.locate(it.file)),
    ]);
    const known = new Set(importKnots(last.view.graph).flatMap((it) => (last.knots.includes(it) ? [] : it.units)));
    const knots = importKnots(view.graph).filter(({ units }) => units.some((it) => watched.has(it) && !known.has(it)));
    const review = newlyHalfLoaded(last.view.graph, view, knots);
    if (review) return `${review.file}:${review.line}: ${review.reason}`;
    this.#stage = { sequence, view, knots, deeds: [...last.deeds, ...deeds] };
    return undefined;
  }

  #objectionTo({ needs_review: [review] }: EditPlan): string | undefined {
    if (!review || this.#allowsReview) return undefined;
    this.wasCautious = true;
    return `the change needs review (${review.file}:${review.line}: ${review.reason})`;
  }
}
