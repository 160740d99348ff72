// Prints Markdown tables, and the shares and sums in them.

type Cell = string | number | boolean;

export function formatTable(header: string[], rows: Cell[][]): string {
  const asCell = (cell: Cell) => String(cell).replace(/\s+/g, ' ').replaceAll('|', '\\|');
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.map(asCell).join(' | ')} |`).join('\n');
}

/** A row's keys are the names of the columns. */
export type Row = Record<string, Cell>;

export function printRows(rows: Row[]): void {
  console.log(formatTable(Object.keys(rows[0] ?? {}), rows.map(Object.values)));
}

export function percent(part: number, whole: number, target = Number.NEGATIVE_INFINITY): string {
  if (whole === 0) return '-';
  return `${((100 * part) / whole).toFixed(1)}%${part / whole < target ? ' (below target)' : ''}`;
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
