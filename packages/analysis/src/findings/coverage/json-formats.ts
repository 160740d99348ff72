// Reads Istanbul's `json` and `json-summary` reports, and coverage.py's JSON.
import { asList, asTable, type Table, valueAt } from '../../base/loose-data.ts';
import { CoverageReport, markLine } from './report.ts';

/** Undefined if it is JSON of another kind. */
export function readJsonReport(text: string): CoverageReport | undefined {
  const data = asTable(JSON.parse(text));
  if (data.meta && data.files) return readCoveragePy(asTable(data.files));
  if (valueAt(data, 'total', 'lines')) return readIstanbulSummary(data);
  // `jest --json` puts the map inside its results.
  return readIstanbul(asTable(data.coverageMap ?? data));
}

function readCoveragePy(files: Table): CoverageReport {
  const report = new CoverageReport('coverage.py');
  for (const [path, entry] of Object.entries(files)) {
    const file = report.file(path);
    const linesAt = (key: string) => asList(valueAt(entry, key)).map(Number);
    for (const line of linesAt('executed_lines')) markLine(file, line, true);
    for (const line of linesAt('missing_lines')) markLine(file, line, false);
    for (const line of linesAt('excluded_lines')) file.lines.delete(line);
  }
  return report;
}

/** As in Istanbul's own figures, a statement counts for the line on which it starts. */
function readIstanbul(files: Table): CoverageReport | undefined {
  const report = new CoverageReport('istanbul');
  for (const [path, wrapped] of Object.entries(files)) {
    const entry = asTable(valueAt(wrapped, 'data') ?? wrapped);
    if (!entry.statementMap) continue;
    const file = report.file(path);
    for (const [id, span] of Object.entries(asTable(entry.statementMap)))
      markLine(file, Number(valueAt(span, 'start', 'line')), Number(valueAt(entry.s, id)) > 0);
  }
  return report.files.size > 0 ? report : undefined;
}

function readIstanbulSummary(files: Table): CoverageReport {
  const report = new CoverageReport('istanbul');
  for (const [path, entry] of Object.entries(files)) {
    const [covered, total] = ['covered', 'total'].map((key) => Number(valueAt(entry, 'lines', key)));
    if (path !== 'total' && covered! <= total!) report.file(path).totals = { covered: covered!, total: total! };
  }
  return report;
}
