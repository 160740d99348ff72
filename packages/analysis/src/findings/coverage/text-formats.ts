// Reads lcov tracefiles and Go's cover profiles.
import { CoverageReport, type FileCoverage, markLine } from './report.ts';

export function readLcov(text: string): CoverageReport {
  const report = new CoverageReport('lcov');
  let file: FileCoverage | undefined;
  for (const line of linesOf(text)) {
    if (line.startsWith('SF:')) file = report.file(line.slice(3).trim());
    else if (line === 'end_of_record') file = undefined;
    else if (file && line.startsWith('DA:')) {
      const [number, hits] = line.slice(3).split(',').map(Number);
      if (!Number.isFinite(number! + hits!)) throw new Error(`"${line.slice(0, 40)}" is no line number and count`);
      markLine(file, number!, hits! > 0);
    }
  }
  if (file) throw new Error('it ends in the middle of a record');
  return report;
}

/** `file:line.column,line.column statements count` */
const GO_BLOCK = /^(.+):(\d+)\.\d+,(\d+)\.\d+\s+(\d+)\s+(\d+)$/;
const MAX_BLOCK_LINES = 100_000;

/** Go counts blocks of statements, so every line of a block is marked, comments and braces too. */
export function readGoProfile(text: string): CoverageReport {
  const report = new CoverageReport('go');
  // Profiles are often joined with `cat`, which repeats the header.
  for (const line of linesOf(text).filter((it) => it && !it.startsWith('mode:'))) {
    const [, path, first, last, statements, count] = GO_BLOCK.exec(line) ?? [];
    if (!path || Number(last) - Number(first) > MAX_BLOCK_LINES) throw new Error(`"${line.slice(0, 80)}" is no block`);
    const file = report.file(path);
    if (statements === '0') continue;
    for (let at = 0; at <= Number(last) - Number(first); at++) markLine(file, Number(first) + at, Number(count) > 0);
  }
  return report;
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/).map((line) => line.trim());
}
