// Plans that are made one on top of another, and become one transaction.
import { decodeText } from '@reforge/host/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import { compareText } from '../../base/paths.ts';
import type { EditPlan, PlannedFile, Review } from '../../edit/draft.ts';
import type { View } from '../../graph/view.ts';
import { viewAfter } from '../../workspace/overlay.ts';

/** It never changes, so a planner can try a step and fall back on what it had. */
export class Sequence {
  readonly #start: View;
  /** The graph before the last step, and that step's edits. */
  readonly #last: { view: View; edits: readonly PlannedFile[] } | undefined;
  /** All steps as one, against the files as they were before the first. */
  readonly plan: EditPlan;

  private constructor(start: View, plan: EditPlan, last?: { view: View; edits: readonly PlannedFile[] }) {
    this.#start = start;
    this.#last = last;
    this.plan = plan;
  }

  static from(view: View): Sequence {
    return new Sequence(view, { root: view.root, edits: [], needs_review: [], warnings: [] });
  }

  /** The graph that the steps so far would leave. */
  async view(): Promise<View> {
    return this.#last ? viewAfter(this.#last.view, this.#last.edits, {}) : this.#start;
  }

  /** Adds the step that `planner` makes on that graph. */
  async add(planner: (view: View) => Promise<EditPlan>): Promise<Sequence> {
    const view = await this.view();
    const step = await planner(view);
    const last = step.edits.length > 0 ? { view, edits: step.edits } : this.#last;
    return new Sequence(this.#start, joined(this.plan, step), last);
  }
}

/** `second` was planned on what `first` leaves. */
export function joined(first: EditPlan, second: EditPlan): EditPlan {
  const earlier = new Map(first.edits.map((it) => [it.file, it]));
  const edits = new Map(earlier);
  for (const { file, before, after, movedFrom, isProse } of second.edits) {
    const known = earlier.get(file);
    const origin = movedFrom ? (earlier.get(movedFrom)?.movedFrom ?? movedFrom) : after && known?.movedFrom;
    const original = known ? known.before : before;
    const prose = isProse && (known?.isProse ?? !known) && { isProse };
    edits.set(file, { file, before: original, after, ...prose, ...(origin && !original && { movedFrom: origin }) });
  }
  const reviews = [...first.needs_review, ...second.needs_review.map((it) => placedBefore(it, earlier))];
  const incomplete = distinct<BlindSpot>([...(first.incomplete ?? []), ...(second.incomplete ?? [])]);
  return {
    root: first.root,
    edits: [...edits.values()].filter(isChange).sort((a, b) => compareText(a.file, b.file)),
    needs_review: distinct(reviews).sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
    warnings: distinct([...first.warnings, ...second.warnings]),
    ...(incomplete.length > 0 && { incomplete }),
  };
}

function isChange({ before, after }: PlannedFile): boolean {
  return before && after ? Buffer.compare(before, after) !== 0 : before !== after;
}

/** The user reads the files as they are, so a line that earlier steps shifted or moved is found again by its text. */
function placedBefore(review: Review, earlier: ReadonlyMap<string, PlannedFile>): Review {
  const edit = earlier.get(review.file);
  if (!edit) return review;
  const text = linesOf(edit.after)[review.line - 1];
  const home = earlier.get(edit.movedFrom ?? edit.file) ?? edit;
  for (const { file, before } of [home, ...earlier.values()]) {
    const lines = linesOf(before).flatMap((it, at) => (it === text ? at + 1 : []));
    const [nearest] = lines.sort((a, b) => Math.abs(a - review.line) - Math.abs(b - review.line));
    if (nearest) return { ...review, file, line: nearest };
  }
  return { ...review, file: home.file, line: 1 };
}

function linesOf(bytes: Uint8Array | null): string[] {
  return (bytes && decodeText(bytes)?.text.split('\n')) ?? [];
}

function distinct<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((it) => [JSON.stringify(it), it])).values()];
}
