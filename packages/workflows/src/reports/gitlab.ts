// Findings as a GitLab Code Quality report.
import { fromTop, levelOf, type Report } from './report.ts';

/** An entry of GitLab's code quality report. */
export interface CodeQualityIssue {
  check_name: string;
  description: string;
  fingerprint: string;
  severity: (typeof SEVERITIES)[keyof typeof SEVERITIES];
  location: { path: string; lines: { begin: number; end: number } };
}

const SEVERITIES = { error: 'major', warning: 'minor', note: 'info' } as const;

export function toCodeQuality(report: Report): CodeQualityIssue[] {
  return report.findings.map((finding) => ({
    check_name: `reforge/${finding.kind}`,
    description: finding.message,
    fingerprint: finding.fingerprint,
    severity: SEVERITIES[levelOf(finding)],
    location: { path: fromTop(report, finding.file), lines: { begin: finding.line, end: finding.end_line } },
  }));
}
