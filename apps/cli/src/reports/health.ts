// A health score as text, with what each fault costs and the fixes that would gain most.
import { counted } from '@reforge/host/internal';
import type { getHealthScore, ScanResult } from '@reforge/workflows/internal';
import { harmless, type Paint } from '../terminal.ts';
import { place, renderRemarks, renderRows } from './layout.ts';
import { percent } from './numbers.ts';

type Health = Awaited<ReturnType<typeof getHealthScore>>;

const FIXES_AFTER_SCAN = 3;

export function healthReport(health: Health, paint: Paint): string[] {
  const { root, score, caveat } = health;
  return [
    paint('bold', harmless(root)),
    ...(score === null ? [] : [headline(score, paint), '', ...costs(health, paint)]),
    ...(caveat ? ['', paint('yellow', harmless(caveat))] : []),
    ...renderRemarks(health, paint),
  ];
}

/** The end of a scan. Empty unless there are points to gain. */
export function healthInBrief({ health }: ScanResult, paint: Paint): string[] {
  if (!health?.fixes.length || health.score === null) return [];
  const rows = health.fixes
    .slice(0, FIXES_AFTER_SCAN)
    .map(({ score_gain, file, line, fix }) => ({ cells: [gain(score_gain), place(file, line), fix] }));
  return ['', headline(health.score, paint), ...renderRows(rows, paint)];
}

function headline(score: number, paint: Paint): string {
  const style = score >= 80 ? 'green' : score >= 60 ? 'yellow' : 'red';
  return `Health: ${paint(style, shownScore(score))} of 100`;
}

/** Rounding must not give full marks. */
export function shownScore(score: number | null): string {
  return score === null ? 'none' : (score < 100 ? Math.min(score, 99.9) : score).toFixed(1);
}

function costs({ deductions, breakdown, fixes }: Health, paint: Paint): string[] {
  const faults = [
    ['dead_code', 'dead code', `${percent(breakdown.dead_code_ratio)} of lines`],
    ['duplicates', 'duplicates', `${percent(breakdown.duplicate_ratio)} of lines`],
    ['complex_functions', 'complex functions', counted(breakdown.complex_function_count, 'function')],
    ['god_files', 'god files', counted(breakdown.god_file_count, 'file')],
    ['circular', 'import cycles', counted(breakdown.circular_count, 'cycle')],
  ] as const;
  const rows = faults
    .toSorted(([a], [b]) => deductions[b] - deductions[a])
    .map(([fault, name, extent]) => ({
      cells: [(-deductions[fault]).toFixed(1).padStart(5), name, extent],
      details: fixes
        .filter(({ deduction }) => deduction === fault)
        .map(({ score_gain, file, line, fix }) => `${gain(score_gain)}  ${file}:${line}  ${fix}`),
    }));
  return renderRows(rows, paint);
}

export function gain(points: number): string {
  return `+${points.toFixed(2)}`;
}
