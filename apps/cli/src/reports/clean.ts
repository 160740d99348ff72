// A removal, planned or done, for a person.
import { counted } from '@reforge/host/internal';
import { compressLog } from '@reforge/tools/internal';
import type { RemovalResult } from '@reforge/workflows/internal';
import { harmless, type Paint, type Style } from '../terminal.ts';
import { checkRows } from './checks.ts';
import { shownScore } from './health.ts';
import { place, type Row, renderRemarks, renderSection } from './layout.ts';

export type Cleaning = RemovalResult & { health?: { before: number | null; after: number | null } };

const OUTPUT_LINES = 40;
const LISTED_FAILURES = 10;
const DIFF_STYLES: [RegExp, Style][] = [
  [/^(?:diff --git|--- ["a/]|\+\+\+ ["b/])/, 'bold'],
  [/^@@/, 'cyan'],
  [/^-/, 'red'],
  [/^\+/, 'green'],
];

export function cleanReport(result: Cleaning, showsDiff: boolean, paint: Paint): string[] {
  const { applied, health } = result;
  const section = (title: string, rows: Row[]) => renderSection({ title, rows }, 0, paint);
  const entries = (title: string, all: Cleaning['removed_imports'] = []) =>
    section(
      title,
      all.map(({ name, file, line }) => ({ cells: [place(file, line), name] })),
    );
  const removed = result.removed.map((it) => ({
    cells: [place(it.file, it.line), `${it.kind} ${nameOf(it)}, ${counted(it.lines, 'line')}`],
  }));
  const failing = (result.failing_before ?? []).map(({ check, test, file, line, message = '' }) => ({
    cells: [file ? place(file, line) : (test ?? check), message],
  }));
  const commits = (result.commits ?? []).flatMap(({ commit_hash, files_committed }) =>
    commit_hash ? { cells: [commit_hash.slice(0, 8), counted(files_committed.length, 'file')] } : [],
  );
  const lines = [
    ...(showsDiff ? diffLines(result.diff, paint) : []),
    ...section(applied ? 'Removed' : 'To remove', removed),
    ...section(
      applied ? 'Deleted files' : 'Files to delete',
      result.deleted_files.map((it) => ({ cells: [place(it)] })),
    ),
    ...entries(applied ? 'Removed imports' : 'Imports to remove', result.removed_imports),
    ...entries(applied ? 'No longer exported' : 'Exports to drop', result.removed_exports),
    ...entries(applied ? 'Removed dependencies' : 'Dependencies to remove', result.removed_dependencies),
    ...section(
      'Kept',
      result.kept.map((it) => ({ cells: [place(it.file), nameOf(it)], details: [it.reason] })),
    ),
    ...reviewSection(result, paint),
    ...section('Checks', checkRows(result.checks)),
    ...renderSection(
      { title: 'Failing before the change too', rows: failing },
      LISTED_FAILURES,
      paint,
      '--format json',
    ),
    ...section('Commits', commits),
    ...renderRemarks(result, paint),
    '',
    summaryOf(result),
    ...(health ? [`Health: ${shownScore(health.before)} before, ${shownScore(health.after)} after.`] : []),
  ];
  return lines[0] === '' ? lines.slice(1) : lines;
}

/** The end of the failing check's output, then the error. */
export function failureReport(result: Cleaning, paint: Paint): string[] {
  const log = compressLog(result.test_output?.trimEnd() ?? '', (text) => text.split('\n').length <= OUTPUT_LINES);
  const output = log ? log.split('\n').map(asText) : [];
  return [
    ...output,
    ...reviewSection(result, paint),
    ...renderRemarks(result, paint),
    `reforge: ${harmless(result.error ?? '')}`,
  ];
}

function reviewSection({ needs_review }: Cleaning, paint: Paint): string[] {
  const rows = needs_review.map(({ file, line, reason }) => ({ cells: [place(file, line), reason] }));
  return renderSection({ title: 'To review', rows }, 0, paint);
}

function summaryOf({ files, diff, applied, verified, validation }: Cleaning): string {
  if (files.length === 0) return 'Nothing to remove.';
  const lines = diff.match(/^-(?!-- ["a/])/gm)?.length ?? 0;
  const extent = `${counted(lines, 'line')} from ${counted(files.length, 'file')}`;
  if (applied) return `Removed ${extent}${verified ? ', verified' : ', not verified in full'}.`;
  const doubt =
    validation?.assessment === 'STOP' ? ' Some of it would break an import or a call, and will be kept.' : '';
  return `This would remove ${extent}.${doubt} Add --apply to do it, or --commit to commit it too.`;
}

function diffLines(diff: string, paint: Paint): string[] {
  return (diff ? diff.replace(/\n$/, '').split('\n') : []).map((line) => {
    const style = DIFF_STYLES.find(([pattern]) => pattern.test(line))?.[1];
    return style ? paint(style, asText(line)) : asText(line);
  });
}

/** Tabs are kept, since they are the code's indentation. */
function asText(line: string): string {
  return line.replace(/\r$/, '').split('\t').map(harmless).join('\t');
}

function nameOf({ parent, symbol, entry }: { parent?: string; symbol: string; entry?: string }): string {
  if (entry) return `${entry} ${symbol}`;
  return symbol === '*' ? 'the whole file' : parent ? `${parent}.${symbol}` : symbol;
}
