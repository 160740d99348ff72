// A check as text: the verdict, what failed it, then what did not.
import {
  type CheckResult,
  circumstances,
  type Finding,
  groupFindings,
  headline,
  type Remarks,
} from '@reforge/workflows/internal';
import { harmless, type Paint } from '../terminal.ts';
import { firstFew, place, type Row, renderRemarks, renderSection } from './layout.ts';
import { blindSpots } from './scan.ts';

export function checkReport(check: CheckResult & Remarks, limit: number, paint: Paint): string[] {
  const sections = groupFindings(check).map(({ title, fails, findings }) => ({
    title: fails ? title : `${title}, not failing`,
    rows: findings.map(rowFor),
  }));
  const verdict = paint(check.passed ? 'green' : 'red', headline(check));
  const details = [...sections, blindSpots(check)].flatMap((section) => renderSection(section, limit, paint));
  return [
    paint('bold', harmless(check.root)),
    verdict,
    ...circumstances(check).map((sentence) => paint('dim', harmless(sentence))),
    ...details,
    ...renderRemarks(check, paint),
    // A job's log opens at its end.
    ...(details.length > 0 ? ['', verdict] : []),
  ];
}

function rowFor({ kind, file, line, message, related = [] }: Finding): Row {
  // A clone's message names its other copies.
  const details = kind === 'duplicates' ? [] : related.map((it) => `${it.message} at ${it.file}:${it.line}`);
  return { cells: [place(file, line), message], details: firstFew(details) };
}
