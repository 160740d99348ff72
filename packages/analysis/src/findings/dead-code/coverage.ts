// Code that a coverage report shows to have run is in use, whatever the graph says.
import { memoize } from '../../base/collections.ts';
import { extensionOf, joinPath } from '../../base/paths.ts';
import { lineOf, NO_SYMBOL, type Program, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { type ReportFile, reportFinder } from '../coverage/find-reports.ts';
import { entriesByFile } from '../coverage/match-paths.ts';
import { readReport } from '../coverage/read-report.ts';

export function coverageIn(view: View) {
  const { graph, onDisk } = view;
  const read = new Map<string, ReturnType<typeof entriesByFile> | undefined>();
  /** The argument stands for all the files of its kind in a project. */
  const reportsFor = memoize((sample: string) =>
    findReports(sample).flatMap((found) => {
      // The projects of a workspace share the reports at its top.
      if (!read.has(found.path)) read.set(found.path, entriesOf(found));
      const files = read.get(found.path);
      return files ? { path: found.path, files } : [];
    }),
  );

  const findReports = reportFinder(view.onDisk.tree.top);

  function aboutFile(file: SourceFile): string | undefined {
    const report = runsOf(file).find(({ lines }) => [...lines.values()].includes(true));
    return report && `${view.show(report.path)} shows that its file ran`;
  }

  function aboutSymbol(symbol: SymbolId): string | undefined {
    const runs = runsOf(graph.program.fileOf(symbol));
    if (runs.length === 0) return undefined;
    // The report has the lines of the file on disk, from which a plan may have cut others.
    const lines = counterparts(graph.program, symbol, onDisk.program).flatMap((it) => bodyLines(it));
    const report = runs.find((it) => lines.some((line) => it.lines.get(line)));
    return report && `${view.show(report.path)} shows that it ran`;
  }

  function entriesOf(found: ReportFile) {
    const report = found.convertWith ? undefined : readReport(onDisk.tree.top, found);
    return report && 'files' in report ? entriesByFile(onDisk, report, found.path) : undefined;
  }

  function runsOf({ path, project }: SourceFile): { path: string; lines: Map<number, boolean> }[] {
    return reportsFor(joinPath(project?.root ?? '', `any.${extensionOf(path)}`)).flatMap((report) => {
      const entry = report.files.get(path);
      return entry ? { path: report.path, lines: entry.lines } : [];
    });
  }

  /** The line of a signature may run when its file is loaded, so it counts only if the body is a block on that line. */
  function bodyLines(symbol: SymbolId): number[] {
    const { program, texts } = view.onDisk;
    const file = program.fileOf(symbol);
    const { kind, start, signatureEnd, end } = program.definition(symbol);
    if (kind !== 'function' && kind !== 'method' && kind !== 'constructor')
      return program.children(symbol).flatMap((it) => bodyLines(it));
    const [first, last] = [lineOf(file, signatureEnd - 1) + 1, lineOf(file, end - 1)];
    if (first <= last) return Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const text = texts.read(file.path);
    return text[end - 1] === '}' && !text.slice(start, signatureEnd + 4).includes('=') ? [last] : [];
  }

  return { aboutFile, aboutSymbol };
}

function counterparts(program: Program, symbol: SymbolId, other: Program): readonly SymbolId[] {
  if (program === other) return [symbol];
  const { name } = program.definition(symbol);
  const parent = program.parent(symbol);
  if (parent !== NO_SYMBOL) return counterparts(program, parent, other).flatMap((it) => other.children(it, name));
  const file = other.fileAt(program.fileOf(symbol).path);
  return file ? other.topLevel(file, name) : [];
}
