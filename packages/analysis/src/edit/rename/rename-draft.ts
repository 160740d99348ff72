// The draft of a rename: its edits, a short list of what is left for review, and the sites that a compiler could settle.

import { findLineStarts, lineAt } from '@reforge/parser/internal';
import { append, groupBy, memoize, sum } from '../../base/collections.ts';
import { compareText } from '../../base/paths.ts';
import { listed } from '../../base/words.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { Draft, type EditPlan, type Review } from '../draft.ts';

/** Why a place is listed, the most telling first. */
const CONCERNS = ['declared', 'exposed', 'lookup', 'site', 'text'] as const;
/**
 * The name is `declared` to matter outside the code, is `exposed` there by some use, is the key of a `lookup` at run
 * time, is written at a `site` that may or may not mean the symbol, or stands in some `text`.
 */
export type Concern = (typeof CONCERNS)[number];

/** Code that writes the old name, where the graph cannot tell whether the symbol is meant. */
export interface UncertainSite {
  id: string;
  /** From the root. It and the position are those after the plan's edits. */
  file: string;
  offset: number;
  line: number;
  column: number;
  /** The word is a key and a value at once. */
  isShorthand: boolean;
  /** Whether it holds up the rename. The others are far-fetched, and matter only if a compiler complains of them. */
  isOpen: boolean;
  /**
   * What shows that the symbol is not meant, given that the rename compiles: that the file is `compiled`, that a
   * made-up name in its place gives an error `anywhere` or `here`, or `nothing`.
   */
  clearedBy: 'compiled' | 'anywhere' | 'here' | 'nothing';
}

/** The edits of a rename, and the places that are uncertain. */
export interface RenamePlan extends EditPlan {
  message: string;
  oldName: string;
  uncertain: UncertainSite[];
  /** Whether something is left for review whatever a compiler says. */
  needsReader: boolean;
}

/** For each `UncertainSite.id` that has been settled, whether the site means the symbol. */
export type Settled = ReadonlyMap<string, boolean>;

export interface Uncertainty extends Pick<UncertainSite, 'clearedBy'> {
  /** Undefined if the site is far-fetched. */
  reason: string | undefined;
  /** False for a site that only a value which has escaped could reach. It is listed last. */
  isNear?: boolean;
}

const MAX_REVIEWS = 12;
/** So that one kind of place cannot crowd out the others. */
const MAX_ALIKE = 5;
const MAX_NAMED_LINES = 4;

export class RenameDraft extends Draft {
  /** The new path of each file that is moved. */
  readonly moves = new Map<string, string>();
  readonly #doubts = new Map<string, Review & { rank: number }>();
  readonly #sites: (Uncertainty & { path: string; offset: number; isShorthand: boolean })[] = [];
  readonly #lineStarts = memoize((path: string) => findLineStarts(this.view.graph.texts.read(path)));
  #needsReader = false;

  static idOf(path: string, offset: number): string {
    return `${path}:${offset}`;
  }

  override move(from: string, to: string): void {
    super.move(from, to);
    this.moves.set(from, to);
  }

  doubtDefinition(symbol: SymbolId, concern: Concern, reason: string): void {
    const { program } = this.view.graph;
    this.doubt(program.fileOf(symbol).path, program.definition(symbol).nameStart, concern, reason);
  }

  /** A place that no compiler can settle. */
  doubt(path: string, offset: number, concern: Concern, reason: string): void {
    this.#needsReader = true;
    this.#list(path, offset, concern, reason);
  }

  uncertain(path: string, offset: number, isShorthand: boolean, uncertainty: Uncertainty): void {
    const { reason, clearedBy, isNear = true } = uncertainty;
    this.#sites.push({ ...uncertainty, path, offset, isShorthand });
    this.#needsReader ||= reason !== undefined && clearedBy === 'nothing';
    if (reason !== undefined) this.#list(path, offset, clearedBy === 'compiled' || !isNear ? 'text' : 'site', reason);
  }

  renamePlan(plan: EditPlan, oldName: string, message: string): RenamePlan {
    const doubts = [...this.#doubts.values()].sort(
      (a, b) => a.rank - b.rank || compareText(a.file, b.file) || a.line - b.line,
    );
    const reviews = [...plan.needs_review, ...doubts.map(({ file, line, reason }) => ({ file, line, reason }))];
    const needsReader = this.#needsReader || plan.needs_review.length > 0;
    return { ...plan, needs_review: shortened(reviews), message, oldName, uncertain: this.#placed(), needsReader };
  }

  /** One line is listed once, for its most telling reason. Tests come after the code that they test. */
  #list(path: string, offset: number, concern: Concern, reason: string): void {
    const line = lineAt(this.#lineStarts(path), offset);
    const rank = 2 * CONCERNS.indexOf(concern) + Number(this.view.graph.program.fileAt(path)?.role === 'test');
    const key = `${path}:${line}`;
    if (rank < (this.#doubts.get(key)?.rank ?? Number.POSITIVE_INFINITY))
      this.#doubts.set(key, { file: this.view.show(path), line, reason, rank });
  }

  #placed(): UncertainSite[] {
    const editsIn = new Map(this.alterations.map(({ file, spans }) => [file, spans]));
    return [...groupBy(this.#sites, ({ path }) => path)].flatMap(([path, sites]) => {
      const file = this.view.show(this.moves.get(path) ?? path);
      const edits = (editsIn.get(path) ?? []).toSorted((a, b) => b.start - a.start);
      const shifts = new Map<number, number>();
      let shift = 0;
      const lineStarts = this.#lineStarts(path);
      const places = sites.flatMap(({ offset }) => [lineStarts[lineAt(lineStarts, offset) - 1]!, offset]);
      for (const place of places.sort((a, b) => a - b)) {
        while (edits.length > 0 && edits.at(-1)!.start < place) {
          const { start, end, text = '' } = edits.pop()!;
          shift += text.length - (end - start);
        }
        shifts.set(place, place + shift);
      }
      return sites.map(({ offset: old, isShorthand, reason, clearedBy }) => {
        const line = lineAt(lineStarts, old);
        const offset = shifts.get(old)!;
        const column = offset - shifts.get(lineStarts[line - 1]!)! + 1;
        const id = RenameDraft.idOf(path, old);
        return { id, file, offset, line, column, isShorthand, isOpen: reason !== undefined, clearedBy };
      });
    });
  }
}

/** A long list has one entry for each file and reason, and its last entry counts what is left out. */
function shortened(reviews: readonly Review[]): Review[] {
  if (reviews.length <= MAX_REVIEWS) return [...reviews];
  const shown: Review[] = [];
  const omitted: Review[][] = [];
  const alike = new Map<string, Review[]>();
  for (const group of groupBy(reviews, ({ file, reason }) => `${file}\0${reason}`).values()) {
    const [first, ...others] = group as [Review, ...Review[]];
    append(alike, first.reason, first);
    if (shown.length === MAX_REVIEWS - 1 || alike.get(first.reason)!.length > MAX_ALIKE) omitted.push(group);
    else shown.push({ ...first, reason: first.reason + otherLines(others) });
  }
  const [next] = omitted[0] ?? [];
  if (!next) return shown;
  const [places, files] = [sum(omitted.map((it) => it.length)), new Set(omitted.map((it) => it[0]!.file)).size];
  const rest = places === 1 ? '' : ` (the first of ${places} places in ${files} files that are left)`;
  return [...shown, { ...next, reason: next.reason + rest }];
}

function otherLines(others: readonly Review[]): string {
  const lines = others.map(({ line }) => line);
  return lines.length > 0 ? ` (also at line ${listed(lines, MAX_NAMED_LINES)})` : '';
}
