// What is unused as rows, in the scan's own ranking.
import { counted } from '@reforge/host/internal';
import type { ScanResult } from '@reforge/workflows/internal';
import { type Cell, firstFew, place, type Row, type Section } from './layout.ts';

const CONFIDENCE_STYLES = { high: 'red', medium: 'yellow', low: 'dim' } as const;

export function deadCode({ dead_code = [] }: ScanResult): Section {
  const rows = dead_code.map((finding) => {
    const { symbol, parent, kind, file, line, end_line, remove_with = [] } = finding;
    const what = `${kind} ${parent ? `${parent}.` : ''}${symbol}, ${counted(end_line - line + 1, 'line')}`;
    const group = remove_with.map((it) => `remove with ${it.kind} ${it.symbol} at ${it.file}:${it.line}`);
    return judged(finding, [place(file, line), what], firstFew(group));
  });
  return { title: 'Dead code', rows };
}

export function unusedFiles({ unused_files = [] }: ScanResult): Section {
  const rows = unused_files.map((finding) => {
    const group = (finding.remove_with ?? []).map((it) => `remove with ${it.file}`);
    return judged(finding, [place(finding.file)], firstFew(group));
  });
  return { title: 'Unused files', rows };
}

export function unusedDependencies({ unused_dependencies = [] }: ScanResult): Section {
  return { title: 'Unused dependencies', rows: unused_dependencies.map((it) => judged(it, [place(it.file), it.name])) };
}

export function unusedExports({ unused_exports = [] }: ScanResult): Section {
  const rows = unused_exports.map(({ symbol, file, line }) => ({ cells: [place(file, line), symbol] }));
  return { title: 'Exports that no other file takes', rows };
}

/** Only a finding that is in doubt needs its reason read. */
function judged(
  { confidence, reason }: { confidence: keyof typeof CONFIDENCE_STYLES; reason: string },
  cells: Cell[],
  details: string[] = [],
): Row {
  return {
    cells: [{ text: confidence, style: CONFIDENCE_STYLES[confidence] }, ...cells],
    details: confidence === 'high' ? details : [reason, ...details],
  };
}
