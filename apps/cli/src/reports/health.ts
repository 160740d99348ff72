// A health score as text, with what each fault costs.
import { counted } from '@reforge/host/internal';
import type { getHealthScore } from '@reforge/workflows/internal';
import { harmless, type Paint } from '../terminal.ts';
import { renderRemarks, renderRows } from './layout.ts';
import { percent } from './numbers.ts';

type Health = Awaited<ReturnType<typeof getHealthScore>>;

export function healthReport(health: Health, paint: Paint): string[] {
  const { root, score, caveat } = health;
  return [
    paint('bold', harmless(root)),
    ...(score === null ? [] : [headline(score, paint), '', ...costs(health, paint)]),
    ...(caveat ? ['', paint('yellow', harmless(caveat))] : []),
    ...renderRemarks(health, paint),
  ];
}

function headline(score: number, paint: Paint): string {
  const style = score >= 80 ? 'green' : score >= 60 ? 'yellow' : 'red';
  return `Health: ${paint(style, score.toFixed(1))} of 100`;
}

function costs({ deductions, breakdown }: Health, paint: Paint): string[] {
  const faults = [
    { name: 'dead code', points: deductions.dead_code, extent: `${percent(breakdown.dead_code_ratio)} of lines` },
    { name: 'duplicates', points: deductions.duplicates, extent: `${percent(breakdown.duplicate_ratio)} of lines` },
    { name: 'god files', points: deductions.god_files, extent: counted(breakdown.god_file_count, 'file') },
    { name: 'import cycles', points: deductions.circular, extent: counted(breakdown.circular_count, 'cycle') },
  ];
  const rows = faults
    .sort((a, b) => b.points - a.points)
    .map(({ name, points, extent }) => ({ cells: [(-points).toFixed(1).padStart(5), name, extent] }));
  return renderRows(rows, paint);
}
