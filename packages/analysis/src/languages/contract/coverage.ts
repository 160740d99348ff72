// What a language's coverage tools write, and what every format is read into.
import { asList, type Table, valueAt } from '../../base/loose-data.ts';
import type { Graph } from '../../graph/graph.ts';

/** lcov's and Cobertura's formats, and the usual names and folders of reports, are known for all languages. */
export interface CoverageTools {
  /** Where they leave reports, below any folder above the file. `*` is any one folder. */
  folders?: readonly string[];
  /** The names of reports, beyond the usual. */
  reportName?: RegExp;
  /** For the `files` that they measure: data that says what ran but not what could have, and more folders to search. */
  own?: { files: RegExp; rawData: RegExp; convertWith: string; folders?: readonly string[] };
  /** Those that `read` needs. No others are parsed. */
  xmlAttributes?: readonly string[];
  /** Undefined for another format. `json` and `xml` are empty unless the text is of their kind. */
  read?(content: { text: string; json: Table; xml: Table }): CoverageReport | undefined;
  /** The files that a path in a report of any format may mean, if it is written in the language's own way. */
  filesMeant?(graph: Graph, path: string): string[] | undefined;
}

export interface FileCoverage {
  /** Whether each measured line ran. */
  lines: Map<number, boolean>;
  /** In place of `lines`, from a report that only sums them up. */
  totals?: { covered: number; total: number };
}

export class CoverageReport {
  readonly format: string;
  /** By path as the tool wrote it, but with `/`. */
  readonly files = new Map<string, FileCoverage>();
  /** The folders from which the report says that its relative paths start. */
  sources: string[] = [];
  /** For a format whose paths are not those of files: the files that one may mean. */
  filesMeant?: (graph: Graph, path: string) => string[];
  /** For a format that also lists what is no code. `text` is undefined past the file's end. */
  isCode?: (text: string | undefined) => boolean;

  constructor(format: string) {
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

/** The XML elements that a path of tags leads to. */
export function elements(parent: unknown, ...tags: string[]): unknown[] {
  return tags.reduce((found, tag) => found.flatMap((it) => asList(valueAt(it, tag))), [parent]);
}
