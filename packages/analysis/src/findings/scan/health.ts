// One figure for how much of a repository is dead, copied, complex, oversized or tangled.
import { sum } from '../../base/collections.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { type Filters, select } from '../selection.ts';
import { type Debt, debtsOf, type Fault } from './debts.ts';
import { findAll } from './findings.ts';
import { type ScanSummary, summarise } from './summary.ts';

export interface Rating {
  /** From 0 to 100; null if nothing was analysed. */
  score: number | null;
  /** Scores can be compared only if this is the same. */
  formula: string;
  /** The points that each fault costs. */
  deductions: Record<Fault, number>;
  /** For each deduction, the few that would gain most; the largest gain first. A gain is that of one fix alone. */
  fixes: { deduction: Fault; score_gain: number; file: string; line: number; fix: string }[];
}

/** A score up to 100, what lowered it, and what would raise it. */
export interface HealthScore extends Rating {
  root: string;
  /** The analysed share of all source files. */
  coverage: number;
  /** The ratios are shares of the lines. Tests count in none of these. */
  breakdown: {
    dead_code_ratio: number;
    duplicate_ratio: number;
    complex_function_count: number;
    god_file_count: number;
    circular_count: number;
  };
  scan_summary: ScanSummary;
  caveat?: string;
  incomplete?: BlindSpot[];
}

/** To be changed with anything that moves the score of unchanged code. */
const FORMULA = 'reforge-2';
/** The most that a fault can cost, and the share of the code at which it costs half of that. */
const WEIGHTS: Record<Fault, { most: number; halfAt: number }> = {
  dead_code: { most: 25, halfAt: 0.1 },
  duplicates: { most: 25, halfAt: 0.1 },
  complex_functions: { most: 20, halfAt: 0.15 },
  god_files: { most: 15, halfAt: 0.3 },
  circular: { most: 15, halfAt: 0.15 },
};
const FAULTS = Object.keys(WEIGHTS) as Fault[];
const FIXES_PER_FAULT = 3;
/** No fault is free, however large the repository. */
const LEAST_POINTS = 0.01;

/** Saves nothing. */
export async function scoreHealth(root: string, options: AnalysisOptions = {}): Promise<HealthScore> {
  const view = await openView(root, options);
  const everything = select(view);
  const summary = summarise(everything, findAll(everything));
  const selection = select(view, { includeTests: false });
  const debts = debtsOf(selection);
  const caveat = caveatFor(summary, selection.files.some(selection.reports));
  return {
    root: view.root,
    ...ratingOf(debts, summary.total_files),
    coverage: summary.coverage,
    breakdown: {
      dead_code_ratio: round(Math.min(shareOf(debts.dead_code), 1), 5),
      duplicate_ratio: round(Math.min(shareOf(debts.duplicates), 1), 5),
      complex_function_count: debts.complex_functions.length,
      god_file_count: debts.god_files.length,
      circular_count: debts.circular.length,
    },
    scan_summary: summary,
    ...(caveat && { caveat }),
    ...incompleteIn(view),
  };
}

/** Of the paths and languages that are asked for. Tests are never scored. */
export function rateHealth(view: View, { paths, languages }: Filters): Rating {
  const selection = select(view, { paths, languages, includeTests: false });
  return ratingOf(debtsOf(selection), selection.files.length);
}

export function ratingOf(debts: Record<Fault, Debt[]>, fileCount: number): Rating {
  const costs = FAULTS.map((fault) => [fault, points(cost(fault, shareOf(debts[fault])))] as const);
  return {
    score: fileCount === 0 ? null : round(100 - sum(costs.map(([, lost]) => lost)), 2),
    formula: FORMULA,
    deductions: Object.fromEntries(costs) as Rating['deductions'],
    fixes: FAULTS.flatMap((fault) => bestFixes(fault, debts[fault])).sort((a, b) => b.score_gain - a.score_gain),
  };
}

function bestFixes(fault: Fault, debts: readonly Debt[]): Rating['fixes'] {
  const gainOf = gainsIn(fault, debts);
  return debts
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .slice(0, FIXES_PER_FAULT)
    .map(({ share, remedy }) => ({ deduction: fault, score_gain: gainOf(share), ...remedy() }));
}

/** Gives the points that come back if a share of the code is rid of the fault. */
export function gainsIn(fault: Fault, debts: readonly Debt[]): (share: number) => number {
  const all = shareOf(debts);
  return (share) => points(cost(fault, all) - cost(fault, all - share));
}

function shareOf(debts: readonly Debt[]): number {
  return sum(debts.map(({ share }) => share));
}

/** Rises fastest from zero and is never flat, so that a fix shows in the cleanest repository and in the worst. */
function cost(fault: Fault, share: number): number {
  const { most, halfAt } = WEIGHTS[fault];
  return (most * share) / (share + halfAt);
}

function points(exact: number): number {
  return exact > 0 ? Math.max(round(exact, 2), LEAST_POINTS) : 0;
}

function caveatFor(summary: ScanSummary, hasScoredFiles: boolean): string | undefined {
  const { total_files: analysed, unscanned_source_files: unread, parse_failures: failures } = summary;
  const extensions = Object.keys(summary.unscanned_by_extension).join(', ');
  const notes = [
    analysed === 0 && 'No source file was analysed, so there is no score.',
    analysed > 0 &&
      !hasScoredFiles &&
      'Only tests, examples and generated or ignored code were found, and those are not scored.',
    unread > 0 && `Source files not analysed: ${unread} of ${analysed + unread} (${extensions}).`,
    failures > 0 && `Files that could not be parsed whole: ${failures}.`,
  ];
  return notes.filter(Boolean).join(' ') || undefined;
}

function round(value: number, digits: number): number {
  return Math.round(value * 10 ** digits) / 10 ** digits;
}
