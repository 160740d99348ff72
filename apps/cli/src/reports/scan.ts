// A scan as text: totals, then each kind of finding, then what could not be seen.

import { counted } from '@reforge/host/internal';
import type { Remarks, ScanResult } from '@reforge/workflows/internal';
import { harmless, type Paint } from '../terminal.ts';
import { complexFunctions } from './complexity.ts';
import { healthInBrief } from './health.ts';
import { hiddenFindings } from './hidden.ts';
import { boundaryViolations, undeclaredDependencies, unusedImports } from './imports.ts';
import { renderRemarks, renderSection, type Section } from './layout.ts';
import { percent } from './numbers.ts';
import { cycles, duplicates, godFiles } from './structure.ts';
import { deadCode, unusedDependencies, unusedExports, unusedFiles } from './unused.ts';

/** What is surest to be worth mending comes first. */
const FINDINGS = [
  deadCode,
  unusedFiles,
  boundaryViolations,
  duplicates,
  cycles,
  godFiles,
  complexFunctions,
  unusedDependencies,
  undeclaredDependencies,
  unusedImports,
  unusedExports,
];

export function scanReport(scan: ScanResult & Remarks, limit: number, paint: Paint): string[] {
  const render = (section: Section) => renderSection(section, limit, paint);
  const findings = FINDINGS.flatMap((section) => render(section(scan)));
  const isClean = findings.length === 0 && scan.summary.total_files > 0;
  return [
    paint('bold', harmless(scan.root)),
    ...totals(scan.summary, paint),
    ...(isClean ? ['', paint('green', 'No findings.')] : findings),
    ...healthInBrief(scan, paint),
    ...hiddenFindings(scan.summary, paint),
    ...render(blindSpots(scan)),
    ...renderRemarks(scan, paint),
  ];
}

function totals(summary: ScanResult['summary'], paint: Paint): string[] {
  const { total_files, total_lines, total_functions, languages_detected, unscanned_source_files } = summary;
  const sizes = [counted(total_files, 'file'), counted(total_lines, 'line'), counted(total_functions, 'function')];
  const analysed =
    total_files > 0
      ? `${sizes.join(', ')} (${languages_detected.join(', ')})`
      : paint('yellow', 'Nothing was analysed: no source file in a supported language was read.');
  if (unscanned_source_files === 0) return [analysed];
  const kinds = Object.entries(summary.unscanned_by_extension).map(([extension, files]) => `${files} ${extension}`);
  const left = `${counted(unscanned_source_files, 'source file')} not analysed (${harmless(kinds.join(', '))})`;
  return [analysed, paint('yellow', `${left}: coverage is ${percent(summary.coverage)}`)];
}

export function blindSpots({ incomplete = [] }: Pick<ScanResult, 'incomplete'>): Section {
  return { title: 'Not fully read', rows: incomplete.map(({ file, reason }) => ({ cells: [file, reason] })) };
}
