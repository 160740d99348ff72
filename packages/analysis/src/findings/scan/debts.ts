// What each finding adds to a deduction from the health score, and the fix that would take it away.
import { counted } from '@reforge/host/internal';
import { groupBy, sum } from '../../base/collections.ts';
import { listed } from '../../base/words.ts';
import { linesIn } from '../../graph/resolve/program.ts';
import { type ComplexFunction, findOvergrown } from '../complexity/index.ts';
import type { Knot } from '../cycles/import-knots.ts';
import { describeCycles, findKnots } from '../cycles/index.ts';
import { findDeadCode } from '../dead-code/dead-symbols.ts';
import type { DeadCode } from '../dead-code/findings.ts';
import { type Clone, describeClone, findClones } from '../duplicates/index.ts';
import { describeGodFile, findOversized, type Oversized } from '../god-files/index.ts';
import type { Selection } from '../selection.ts';

export type Fault = 'dead_code' | 'duplicates' | 'complex_functions' | 'god_files' | 'circular';

export interface Debt<Finding = unknown> {
  finding: Finding;
  /** Of the scored code. */
  share: number;
  /** Planned only for the few that are shown. */
  remedy(): { file: string; line: number; fix: string };
}

/** What a file counts in a knot that its language tolerates. */
const TOLERATED_WEIGHT = 0.02;

export type Debts = ReturnType<typeof debtsOf>;

export function debtsOf(selection: Selection) {
  const scored = selection.files.filter(selection.reports);
  const lines = Math.max(linesIn(scored), 1);
  return {
    dead_code: deadCode(selection, lines),
    duplicates: duplicates(selection, lines),
    complex_functions: complexFunctions(selection, lines),
    god_files: godFiles(selection, lines),
    circular: cycles(selection, scored.length),
  } satisfies Record<Fault, Debt[]>;
}

/** A file's dead symbols are one fix. */
function deadCode(selection: Selection, total: number): Debt<DeadCode[]>[] {
  return [...groupBy(findDeadCode(selection), ({ file }) => file)].map(([file, dead]) => {
    const lines = sum(dead.map(({ line, end_line }) => end_line - line + 1));
    const verb = dead.every(({ confidence }) => confidence === 'high') ? 'remove' : 'review and remove';
    const fix = `${verb} ${listed(dead.map(({ symbol }) => symbol))} (${counted(lines, 'line')})`;
    return { finding: dead, share: lines / total, remedy: () => ({ file, line: dead[0]!.line, fix }) };
  });
}

/** Copies outside the selection cost it nothing. */
function duplicates(selection: Selection, total: number): Debt<Clone>[] {
  return findClones(selection).map((clone) => ({
    finding: clone,
    share: clone.savedLines / total,
    remedy() {
      const members = clone.members.filter(({ file }) => selection.reports(file));
      const [first, ...others] = describeClone(selection.view, { ...clone, members }).locations;
      const { file, line, end_line } = first!;
      const copies = listed(
        others.map((it) => `${it.file}:${it.line}`),
        1,
      );
      return { file, line, fix: `merge ${counted(end_line - line + 1, 'line')} with ${copies}` };
    },
  }));
}

/** By the logarithm, so that each step of simplifying shows, and one monster does not hide all the rest. */
function complexFunctions(selection: Selection, total: number): Debt<ComplexFunction>[] {
  return findOvergrown(selection).map(({ finding, load, size }) => {
    const { file, line, symbol, complexity, lines } = finding;
    const fix = `break up ${symbol} (complexity ${complexity}, ${counted(lines, 'line')})`;
    return { finding, share: (size * Math.log(load)) / total, remedy: () => ({ file, line, fix }) };
  });
}

/** Only the excess counts, so that each move out of a god file helps. */
function godFiles(selection: Selection, total: number): Debt<Oversized>[] {
  return findOversized(selection).map((oversized) => ({
    finding: oversized,
    share: (oversized.lines * (1 - 1 / oversized.load)) / total,
    remedy() {
      const { file, lines, split } = describeGodFile(selection.view, oversized);
      const groups = split ? ` into ${listed(split.map(({ name }) => name))}` : '';
      return { file, line: 1, fix: `split its ${counted(lines, 'line')}${groups}` };
    },
  }));
}

function cycles(selection: Selection, total: number): Debt<Knot>[] {
  const { view, reports } = selection;
  return findKnots(selection).map((knot) => {
    const files = [...new Set(knot.imports.map(({ file }) => file))].filter(reports);
    return {
      finding: knot,
      share: (files.length * (knot.isTolerated ? TOLERATED_WEIGHT : 1)) / total,
      remedy() {
        const { cuts, more_cuts } = describeCycles(view, [knot]);
        const [first] = cuts;
        if (!first) return { file: view.show(files[0]!.path), line: 1, fix: 'untie its import cycle' };
        const others = cuts.length - 1 + (more_cuts?.[0]?.count ?? 0);
        const fix = `cut the import of ${first.to}${others > 0 ? `, and ${counted(others, 'other import')}` : ''}`;
        return { file: first.from, line: first.line, fix };
      },
    };
  });
}
