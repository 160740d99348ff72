// How many of a file's lines the tests ran, by the newest report that has the file.
import fs from 'node:fs';
import { attempt } from '@reforge/host/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import type { View } from '../../graph/view.ts';
import { reportFinder } from './find-reports.ts';
import { entriesByFile } from './match-paths.ts';
import { readReport } from './read-report.ts';

export interface LineCoverage {
  /** To one decimal. */
  line_coverage_pct: number;
  covered_lines: number;
  /** The lines that the tool measured. */
  total_lines: number;
  /** `good` from 80%, `partial` from 50%. */
  assessment: 'good' | 'partial' | 'low';
  /** The first runs of lines that no test ran, such as `7-9,14`. */
  uncovered?: string;
  report: string;
  /** Such as `lcov` or `cobertura`. */
  format: string;
  /** The file has changed since the report was written, so its figures and lines may be off. */
  stale: boolean;
}

export interface CoverageAnswer {
  coverage: LineCoverage | null;
  /** Reports that could not be read, and are newer than the one that was. */
  unread: BlindSpot[];
}

/** First and last line. */
export type LineSpan = readonly [number, number];

const MAX_RUNS = 12;

/** With `spans`, only those lines count. */
export function lineCoverage(view: View, path: string, spans?: readonly LineSpan[]): CoverageAnswer {
  const { graph } = view;
  const { top } = graph.tree;
  const unread: BlindSpot[] = [];
  const raw: BlindSpot[] = [];
  for (const found of reportFinder(top)(path)) {
    if (found.convertWith) {
      raw.push({ file: found.path, reason: `raw coverage data is not read; run ${found.convertWith}` });
      continue;
    }
    const report = readReport(top, found);
    if (!report) continue;
    if ('reason' in report) {
      unread.push({ file: found.path, reason: `this coverage report was not read: ${report.reason}` });
      continue;
    }
    const entry = entriesByFile(graph, report, found.path).get(path);
    if (!entry || (spans && entry.totals)) continue;
    const source = graph.texts.read(path).split(/\r\n?|\n/);
    const lines = [...entry.lines]
      .filter(([line]) => spans?.some(([first, last]) => first <= line && line <= last) ?? true)
      .filter(([line]) => report.isCode?.(source[line - 1]) ?? true)
      .sort(([a], [b]) => a - b);
    const { covered, total } = entry.totals ?? { covered: lines.filter(([, ran]) => ran).length, total: lines.length };
    if (total === 0) return { coverage: null, unread };
    const modified = attempt(() => fs.statSync(`${top}/${path}`).mtimeMs) ?? 0;
    const stale = modified > found.modified || lines.some(([line]) => line > source.length);
    const origin = { report: view.show(found.path), format: report.format, stale };
    return { coverage: { ...figures(covered, total), ...uncoveredField(lines), ...origin }, unread };
  }
  return { coverage: null, unread: [...unread, ...raw] };
}

function figures(covered: number, total: number) {
  const share = covered / total;
  return {
    line_coverage_pct: Math.round(share * 1000) / 10,
    covered_lines: covered,
    total_lines: total,
    assessment: share >= 0.8 ? 'good' : share >= 0.5 ? 'partial' : 'low',
  } as const;
}

/** A run goes on over lines that were not measured. */
function uncoveredField(lines: readonly [number, boolean][]): { uncovered?: string } {
  const runs: [number, number][] = [];
  lines.forEach(([line, hasRun], at) => {
    if (hasRun) return;
    if (lines[at - 1]?.[1] === false) runs.at(-1)![1] = line;
    else runs.push([line, line]);
  });
  const shown = runs.slice(0, MAX_RUNS).map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
  return runs.length === 0 ? {} : { uncovered: shown.join(',') + (runs.length > MAX_RUNS ? ',…' : '') };
}
