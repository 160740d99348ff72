// What every coverage format is read into.

export type CoverageFormat = 'lcov' | 'istanbul' | 'cobertura' | 'coverage.py' | 'go' | 'jacoco';

export interface FileCoverage {
  /** Whether each measured line ran. */
  lines: Map<number, boolean>;
  /** In place of `lines`, from a report that only sums them up. */
  totals?: { covered: number; total: number };
}

export class CoverageReport {
  readonly format: CoverageFormat;
  /** By path as the tool wrote it, but with `/`. */
  readonly files = new Map<string, FileCoverage>();
  /** The folders from which the report says that its relative paths start. */
  sources: string[] = [];

  constructor(format: CoverageFormat) {
    this.format = format;
  }

  file(path: string): FileCoverage {
    const key = path.replaceAll('\\', '/');
    if (!this.files.has(key)) this.files.set(key, { lines: new Map() });
    return this.files.get(key)!;
  }
}

/** A line may be listed many times, once for each statement, class or test run: it ran if any of them did. */
export function markLine({ lines }: FileCoverage, line: number, hasRun: boolean): void {
  if (Number.isInteger(line) && line > 0) lines.set(line, hasRun || lines.get(line) === true);
}
