// Reads coverage.py's JSON.
import { asList, asTable, type Table, valueAt } from '../../base/loose-data.ts';
import { baseName } from '../../base/paths.ts';
import { CoverageReport, type CoverageTools, markLine } from '../contract/coverage.ts';

/** The tests ran against an installed copy of the package. */
const INSTALLED = /^.*\/(?:site|dist)-packages\//;

export const coverage: CoverageTools = {
  own: { files: /\.py$/, rawData: /^\.coverage$/, convertWith: '`coverage xml`' },
  read: ({ json }) => (json.meta && json.files ? readCoveragePy(asTable(json.files)) : undefined),
  filesMeant({ tree }, path) {
    if (!INSTALLED.test(path)) return undefined;
    return tree.named(baseName(path)).filter((it) => `/${it}`.endsWith(path.replace(INSTALLED, '/')));
  },
};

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
