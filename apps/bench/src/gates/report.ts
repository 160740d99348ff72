// Holds the verdicts against the targets, and prints them.
import { ReforgeError } from '@reforge/host/internal';
import { formatTable, percent } from '../table.ts';
import type { Verdict, Verdicts } from './score.ts';

const WARNED_TARGET = 0.98;
const STOPPED_TARGET = 0.9;
const SHOWN_ITEMS = 4;
const EVIDENCE = [
  'broken_imports',
  'missed_dependents',
  'syntax_errors',
  'new_cycles',
  'new_dead_code',
  'new_duplicates',
  'new_undeclared_dependencies',
  'new_boundary_violations',
  'new_unused_imports',
  'new_complex_functions',
] as const;

export function meetsTargets(all: readonly Verdicts[]): boolean {
  const [edits, commits] = [all.flatMap((it) => it.edits), all.flatMap((it) => it.commits)];
  if (edits.length + commits.length === 0)
    throw new ReforgeError(
      'NO_TRUTH',
      'there is no edit and no commit to judge',
      'give --checks, or checkouts with history',
    );
  return (
    count(edits, 'STOP', 'CAUTION') >= WARNED_TARGET * edits.length &&
    count(edits, 'STOP') >= STOPPED_TARGET * edits.length &&
    count(commits, 'STOP') === 0
  );
}

export function formatTables(all: readonly Verdicts[]): string {
  const edits = all.flatMap((it) => it.edits);
  const total = { name: 'all', edits, commits: all.flatMap((it) => it.commits) };
  const ofEdits = (own: Verdict[]) => [own.length, share(own, 'STOP', 'CAUTION'), share(own, 'STOP')];
  const ofCommits = (own: Verdict[]) => [own.length, share(own, 'STOP'), share(own, 'CAUTION')];
  const header = ['edits', 'STOP or CAUTION', 'STOP'];
  const byCheckout = [...all, total].map((it) => [it.name, ...ofEdits(it.edits), ...ofCommits(it.commits)]);
  const kinds = [...new Set(edits.map(({ kind }) => kind))].sort();
  const byKind = kinds.map((kind) => [kind, ...ofEdits(edits.filter((it) => it.kind === kind))]);
  return [
    formatTable(['checkout', ...header, 'commits', 'STOP', 'CAUTION'], byCheckout),
    ...(kinds.length > 0 ? [formatTable(['kind', ...header], byKind)] : []),
  ].join('\n\n');
}

/** Each edit that was not stopped and each commit that did not get GO, with both sides' evidence. */
export function formatMisses({ name, edits, commits }: Verdicts): string[] {
  const misses = [
    ...edits.filter(({ answer }) => answer.assessment !== 'STOP'),
    ...commits.filter(({ answer }) => answer.assessment !== 'GO'),
  ];
  return misses.flatMap(({ kind, subject, failures, answer }) => [
    `${answer.assessment} ${name}: ${kind} ${subject}: ${answer.summary}`,
    ...failures.map((it) => `  compiler: ${it}`),
    ...EVIDENCE.flatMap((list) =>
      (answer[list] ?? []).slice(0, SHOWN_ITEMS).map((it) => `  ${list}: ${JSON.stringify(it)}`),
    ),
  ]);
}

function count(verdicts: readonly Verdict[], ...assessments: string[]): number {
  return verdicts.filter(({ answer }) => assessments.includes(answer.assessment)).length;
}

function share(verdicts: readonly Verdict[], ...assessments: string[]): string {
  const found = count(verdicts, ...assessments);
  return verdicts.length === 0 ? '-' : `${found} (${percent(found, verdicts.length)})`;
}
