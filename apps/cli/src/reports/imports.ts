// Imports that are wrong or needless as rows, in the scan's own ranking.
import type { ScanResult } from '@reforge/workflows/internal';
import { place, type Section } from './layout.ts';

export function boundaryViolations({ boundary_violations = [] }: ScanResult): Section {
  const rows = boundary_violations.map((it) => ({ cells: [place(it.file, it.line), `${it.import}: ${it.rule}`] }));
  return { title: 'Imports against the layers', rows };
}
