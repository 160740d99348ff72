// One figure for how much of a repository is dead, copied, oversized or tangled.
import { sum } from '../../base/collections.ts';
import type { BlindSpot } from '../../base/file-tree.ts';
import { incompleteIn } from '../../graph/blind-spots.ts';
import { linesIn } from '../../graph/resolve/program.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { type Selection, select } from '../selection.ts';
import { type Findings, findAll } from './findings.ts';
import { type ScanSummary, summarise } from './summary.ts';

/** A score up to 100, and what lowered it. */
export interface HealthScore {
  root: string;
  /** From 0 to 100; null if nothing was analysed. */
  score: number | null;
  /** Scores can be compared only if this is the same. */
  formula: string;
  /** The analysed share of all source files. */
  coverage: number;
  /** The ratios are shares of the lines. Tests count in none of the four. */
  breakdown: { dead_code_ratio: number; duplicate_ratio: number; god_file_count: number; circular_count: number };
  /** The points that each fault costs. */
  deductions: Record<Fault, number>;
  scan_summary: ScanSummary;
  caveat?: string;
  incomplete?: BlindSpot[];
}

type Fault = 'dead_code' | 'duplicates' | 'god_files' | 'circular';

/** To be changed with anything that moves the score of unchanged code. */
const FORMULA = 'reforge-1';
/** The most that a fault can cost, and the share of the code at which it costs about half of that. */
const WEIGHTS: Record<Fault, { most: number; halfAt: number }> = {
  dead_code: { most: 30, halfAt: 0.1 },
  duplicates: { most: 30, halfAt: 0.1 },
  god_files: { most: 20, halfAt: 0.3 },
  circular: { most: 20, halfAt: 0.15 },
};

/** Saves nothing. */
export async function scoreHealth(root: string, options: AnalysisOptions = {}): Promise<HealthScore> {
  const view = await openView(root, options);
  const everything = select(view);
  const summary = summarise(everything, findAll(everything));
  const selection = select(view, { includeTests: false });
  const found = findAll(selection);
  const shares = sharesOf(selection, found);
  const deductions = { ...shares };
  for (const fault of Object.keys(shares) as Fault[]) deductions[fault] = deduction(fault, shares[fault]);
  const isEmpty = summary.total_files === 0;
  const caveat = caveatFor(summary, selection.files.some(selection.reports));
  return {
    root: view.root,
    score: isEmpty ? null : round(100 - sum(Object.values(deductions)), 2),
    formula: FORMULA,
    coverage: summary.coverage,
    breakdown: {
      dead_code_ratio: round(shares.dead_code, 5),
      duplicate_ratio: round(shares.duplicates, 5),
      god_file_count: found.god_files.length,
      circular_count: found.circular.length,
    },
    deductions,
    scan_summary: summary,
    ...(caveat && { caveat }),
    ...incompleteIn(view),
  };
}

function sharesOf({ files, reports }: Selection, found: Findings): Record<Fault, number> {
  const scored = files.filter(reports);
  const share = (part: number, whole: number) => (whole === 0 ? 0 : Math.min(part / whole, 1));
  const lines = linesIn(scored);
  const tangled = new Set(found.circular.flatMap(({ imports }) => imports.map(({ file }) => file)).filter(reports));
  return {
    dead_code: share(sum(found.dead_code.map(({ line, end_line }) => end_line - line + 1)), lines),
    duplicates: share(sum(found.duplicates.map(({ savedLines }) => savedLines)), lines),
    // Only the excess counts, so that each move out of a god file helps.
    god_files: share(sum(found.god_files.map((it) => it.lines * (1 - 1 / it.load))), lines),
    circular: share(tangled.size, scored.length),
  };
}

/** Rises fastest from zero and is never flat, so that a fix shows in the cleanest repository and in the worst. */
function deduction(fault: Fault, share: number): number {
  const { most, halfAt } = WEIGHTS[fault];
  return share === 0 ? 0 : Math.max(round((most * share * (1 + halfAt)) / (share + halfAt), 2), 0.01);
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
