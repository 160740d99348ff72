// Complex functions as rows, in the scan's own ranking.
import { counted } from '@reforge/host/internal';
import type { ScanResult } from '@reforge/workflows/internal';
import { place, type Section } from './layout.ts';

export function complexFunctions({ complex_functions = [] }: ScanResult): Section {
  const rows = complex_functions.map(({ symbol, file, line, lines, complexity, changes }) => {
    const churn = changes ? `, ${counted(changes, 'recent change')}` : '';
    return { cells: [place(file, line), `${symbol}: complexity ${complexity}, ${counted(lines, 'line')}${churn}`] };
  });
  return { title: 'Complex functions', rows };
}
