// Reads Istanbul's `json` and `json-summary` reports.
import { asTable, type Table, valueAt } from '../../base/loose-data.ts';
import { CoverageReport, type CoverageTools, markLine } from '../contract/coverage.ts';

export const coverage: CoverageTools = {
  // `jest --json` puts the map inside its results.
  read: ({ json }) =>
    valueAt(json, 'total', 'lines') ? readIstanbulSummary(json) : readIstanbul(asTable(json.coverageMap ?? json)),
};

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
