// A clean-up, planned or done, for a person.
import { counted } from '@reforge/host/internal';
import type { FixPlan, FixRepoResult, Remarks } from '@reforge/workflows/internal';
import type { Paint } from '../terminal.ts';
import { checkRows } from './checks.ts';
import { gain, shownScore } from './health.ts';
import { place, renderRemarks, renderSection } from './layout.ts';

export function fixPlanReport(plan: FixPlan & Remarks, limit: number, paint: Paint): string[] {
  const { fixes, score, more_findings: more } = plan;
  const rows = fixes.flatMap(({ finding: { file, line, summary }, score_gain, ...fix }) =>
    'tool' in fix ? { cells: [gain(score_gain), `${fix.risk} risk`, place(file, line), summary] } : [],
  );
  const outlook =
    rows.length > 0 || more
      ? 'Add --apply to make every fix that needs no judgement, or --commit to commit each step too.'
      : `${fixes.length > 0 ? 'No fix can be made without judgement' : 'Nothing to fix'}.`;
  return trimmed([
    ...renderSection({ title: 'Fixes', rows }, 0, paint),
    ...(more ? [paint('dim', `  … ${counted(more, 'smaller finding')} not looked at; --limit 0 plans all`)] : []),
    ...taskSection(fixes, limit, paint),
    ...renderRemarks(plan, paint),
    '',
    `Health: ${shownScore(score)}. ${outlook}`,
  ]);
}

export function fixReport(result: FixRepoResult, limit: number, paint: Paint): string[] {
  const { fixed, commits, health, left } = result;
  const made = (commits ?? []).filter(({ success }) => success);
  const rows = commits
    ? made.map(({ commit_hash, subject }) => ({ cells: [commit_hash!.slice(0, 8), subject] }))
    : fixed.map(({ message }) => ({ cells: [message] }));
  const unchecked = result.unverified_files.map((it) => ({ cells: [place(it)] }));
  const unverified = fixed.filter(({ verified }) => !verified).length;
  const outcome = [
    `Made ${fixed.length} ${fixed.length === 1 ? 'fix' : 'fixes'}${commits ? ` in ${counted(made.length, 'commit')}` : ''}`,
    unverified > 0 ? `${unverified} of them not verified in full` : 'verified',
  ];
  return trimmed([
    ...renderSection({ title: commits ? 'Commits' : 'Fixed', rows }, 0, paint),
    ...renderSection({ title: 'Checks', rows: checkRows(result.checks) }, 0, paint),
    ...renderSection(
      { title: 'Changed, with no test, compiler or build to show it right', rows: unchecked },
      limit,
      paint,
    ),
    ...taskSection(left, limit, paint),
    ...renderRemarks(result, paint),
    '',
    fixed.length > 0 ? `${outcome.join(', ')}.` : 'Made no fix.',
    ...(left.length > 0 ? [`Kept ${counted(left.length, 'task')} in pending_fixes, in reforge-state.json.`] : []),
    ...(health.after === null
      ? []
      : [`Health: ${shownScore(health.before)} before, ${shownScore(health.after)} after.`]),
  ]);
}

function taskSection(fixes: FixPlan['fixes'], limit: number, paint: Paint): string[] {
  const rows = fixes.flatMap(({ finding: { file, line, summary }, score_gain, ...fix }) =>
    'manual' in fix ? { cells: [gain(score_gain), place(file, line), summary], details: [fix.manual] } : [],
  );
  return renderSection({ title: 'Left for you or your agent', rows }, limit, paint);
}

function trimmed(lines: string[]): string[] {
  return lines[0] === '' ? lines.slice(1) : lines;
}
