// The pieces that text reports are made of. Every piece makes its text harmless before it colours it.
import { withCommas } from '@reforge/host/internal';
import { type Remarks, warningsOf } from '@reforge/workflows/internal';
import { harmless, type Paint, type Style } from '../terminal.ts';

export type Cell = string | { text: string; style: Style };

/** Cells are aligned in columns; details go on dim lines below. */
export interface Row {
  cells: Cell[];
  details?: string[];
}

export interface Section {
  title: string;
  rows: Row[];
}

/** A longer cell sticks out, rather than pushing its whole column off the screen. */
const MAX_COLUMN = 56;
const DETAILS_SHOWN = 3;

/** Empty for a section with no rows. A `limit` of 0 shows every row, and `more` is the option that does. */
export function renderSection({ title, rows }: Section, limit: number, paint: Paint, more = '--limit 0'): string[] {
  if (rows.length === 0) return [];
  const shown = limit === 0 ? rows : rows.slice(0, limit);
  const hidden = rows.length - shown.length;
  return [
    '',
    `${paint('bold', title)} ${paint('dim', `(${withCommas(rows.length)})`)}`,
    ...renderRows(shown, paint),
    ...(hidden > 0 ? [paint('dim', `  … ${withCommas(hidden)} more; ${more} lists all`)] : []),
  ];
}

export function renderRows(rows: Row[], paint: Paint): string[] {
  const widths: number[] = [];
  for (const { cells } of rows) {
    cells.forEach((cell, at) => {
      const { length } = textOf(cell);
      if (length <= MAX_COLUMN) widths[at] = Math.max(widths[at] ?? 0, length);
    });
  }
  return rows.flatMap(({ cells, details = [] }) => {
    const padded = cells.map((cell, at) => {
      const text = at === cells.length - 1 ? textOf(cell) : textOf(cell).padEnd(widths[at] ?? 0);
      return typeof cell === 'string' ? text : paint(cell.style, text);
    });
    return [`  ${padded.join('  ')}`, ...details.map((detail) => `      ${paint('dim', harmless(detail))}`)];
  });
}

export function renderRemarks(result: Remarks, paint: Paint): string[] {
  const remarks = warningsOf(result);
  return remarks.length > 0 ? ['', ...remarks.map((text) => `${paint('yellow', 'warning:')} ${harmless(text)}`)] : [];
}

/** In the form that terminals and editors turn into a link. */
export function place(file: string, line?: number): Cell {
  return { text: line ? `${file}:${line}` : file, style: 'cyan' };
}

export function firstFew(details: string[]): string[] {
  const hidden = details.length - DETAILS_SHOWN;
  return hidden > 1 ? [...details.slice(0, DETAILS_SHOWN), `and ${hidden} more`] : details;
}

function textOf(cell: Cell): string {
  return harmless(typeof cell === 'string' ? cell : cell.text);
}
