// Finds the runs of whole statements that the copies of a ragged block have in common.
import type { Bodies, Span, Statement } from '@reforge/parser/internal';
import { groupBy, sum } from '../../base/collections.ts';
import type { SourceText } from '../../edit/text/source-text.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/** A place that a finding names. */
export interface Site {
  file: SourceFile;
  source: SourceText;
  bodies: Bodies;
  span: Span;
}

export interface Run {
  site: Site;
  first: Statement;
  last: Statement;
}

export interface SharedRun {
  runs: Run[];
  /** Of code, in the shortest. */
  lines: number;
}

/** A shorter run is as easily read as a call. */
export const MIN_LINES = 5;
/** Of the statements at each end of a common run, no more than this are tried without. */
const MAX_TRIMMED = 12;

/** Each has at most one run for a site. Those that would take the most lines away come first. */
export function sharedRuns(sites: readonly Site[]): SharedRun[] {
  const shapes = new Map<string, number>();
  const idOf = ({ shape }: Statement) => shapes.get(shape) ?? shapes.set(shape, shapes.size).size - 1;
  const lists = sites.flatMap((site) => site.bodies.listsIn(site.span).map((statements) => ({ site, statements })));
  const sitesOf = groupBy(
    lists.flatMap(({ site, statements }) => statements.map((it) => ({ site, id: idOf(it) }))),
    ({ id }) => id,
  );
  const isShared = (it: Statement) => sitesOf.get(idOf(it))!.some((other, _, [first]) => other.site !== first!.site);
  const all = lists.flatMap(({ site, statements }) =>
    stretchesOf(statements, isShared).flatMap((stretch) =>
      windowsOf(stretch).map((it) => ({ site, first: it[0]!, last: it.at(-1)!, key: it.map(idOf).join() })),
    ),
  );
  return [...groupBy(all, ({ key }) => key).values()]
    .map((runs) => runs.filter((it, at) => it.site !== runs[at - 1]?.site))
    .filter((runs) => runs.length > 1)
    .map((runs) => ({ runs, lines: Math.min(...runs.map(linesOfRun)) }))
    .filter(({ lines }) => lines >= MIN_LINES)
    .sort((a, b) => mostSaved(b) - mostSaved(a));
}

/** What it would gain if a call took one line, and the function none of its own. */
export function mostSaved({ runs, lines }: SharedRun): number {
  return sum(runs.slice(1).map(linesOfRun)) - runs.length + lengthBonus(lines);
}

/** The longer a block, the likelier that its copies drift apart, so sharing it gains more than lines. */
export function lengthBonus(lines: number): number {
  return 0.6 * (lines - MIN_LINES);
}

export function codeLines(source: SourceText, { start, end }: Span): number {
  return source.uncommented.slice(start, end).match(/\S.*/g)?.length ?? 0;
}

function linesOfRun({ site, first, last }: Run): number {
  return codeLines(site.source, { start: first.start, end: last.end });
}

function stretchesOf(statements: readonly Statement[], isShared: (it: Statement) => boolean): Statement[][] {
  const stretches: Statement[][] = [[]];
  for (const it of statements) {
    if (isShared(it)) stretches.at(-1)!.push(it);
    else stretches.push([]);
  }
  return stretches;
}

function windowsOf(stretch: readonly Statement[]): Statement[][] {
  const windows: Statement[][] = [];
  for (let from = 0; from < Math.min(stretch.length, MAX_TRIMMED + 1); from++)
    for (let to = Math.max(from + 1, stretch.length - MAX_TRIMMED); to <= stretch.length; to++)
      windows.push(stretch.slice(from, to));
  return windows;
}
