// The fixes for what is unused: one removal of all that is sure, and a task for each file where something is in doubt.
import { counted } from '@reforge/host/internal';
import { groupBy, sum } from '../../base/collections.ts';
import { listed } from '../../base/words.ts';
import { isSameSubject, type Kept } from '../../edit/remove/subjects.ts';
import { findUnusedFiles } from '../../findings/dead-code/dead-symbols.ts';
import type { DeadCode } from '../../findings/dead-code/findings.ts';
import { findUnusedDependencies } from '../../findings/dead-code/unused-dependencies.ts';
import type { Debts } from '../../findings/scan/debts.ts';
import { gainsIn } from '../../findings/scan/health.ts';
import type { Selection } from '../../findings/selection.ts';
import type { RemovalPlan } from '../remove/plan-removal.ts';
import type { ManualFix, ToolFix } from './fix.ts';

const MAX_DOUBTS = 3;
const SETTING = /; (?:if it is used, )?\S*reforge\.toml can say: .*/;

export function unusedFixes(
  selection: Selection,
  { dead_code: debts }: Debts,
  removal: RemovalPlan,
  paths: readonly string[] | undefined,
): { ready: ToolFix[]; manual: ManualFix[] } {
  const gainOf = gainsIn('dead_code', debts);
  const deleted = new Set(removal.edits.filter(({ after }) => !after).map(({ file }) => file));
  const removed = groupBy(removal.removed, ({ file }) => file);
  const kept = groupBy(removal.kept, ({ file }) => file);
  const unusedFiles = new Map(findUnusedFiles(selection).map((it) => [it.file, it]));
  const goes = (dead: DeadCode) =>
    deleted.has(dead.file) || removed.get(dead.file)?.some((it) => isSameSubject(it, dead));
  let mended = 0;
  const manual = debts.flatMap(({ finding: all, share }): ManualFix | [] => {
    const left = all.filter((it) => !goes(it));
    const owed = (share * linesIn(left)) / linesIn(all);
    mended += share - owed;
    if (left.length === 0) return [];
    const { file, line } = left[0]!;
    const whole = unusedFiles.get(file);
    const summary = `${whole ? 'the file' : listed(left.map(nameOf))} may be unused (${counted(linesIn(left), 'line')})`;
    const task = taskFor(left, whole?.reason, kept.get(file) ?? []);
    return { finding: { kind: 'dead_code', file, line, summary }, score_gain: gainOf(owed), manual: task };
  });
  const ready = removal.edits.length > 0 ? [removalFix(removal, gainOf(mended), paths)] : [];
  return { ready, manual: [...manual, ...dependencyTasks(selection, removal)] };
}

function removalFix(
  { edits, removed }: RemovalPlan,
  score_gain: number,
  paths: readonly string[] | undefined,
): ToolFix {
  const { file, line } = removed[0] ?? { file: edits[0]!.file, line: 1 };
  const names = removed.length > 0 ? `: ${listed(removed.map(nameOf))}` : '';
  return {
    finding: { kind: 'dead_code', file, line, summary: `unused code in ${counted(edits.length, 'file')}${names}` },
    score_gain,
    // Each removal has its proof.
    risk: 'low',
    tool: 'remove_dead_code',
    arguments: { ...(paths && { paths }), apply: true },
  };
}

function taskFor(left: readonly DeadCode[], fileReason: string | undefined, kept: readonly Kept[]): string {
  const keptFor = (dead: DeadCode) => kept.find((it) => it.symbol === '*' || isSameSubject(it, dead))?.reason;
  // Symbols share a doubt, but each has its own setting that would settle it. The scan gives those.
  const doubts = groupBy(left, (it) => keptFor(it) ?? (fileReason ?? it.reason).replace(SETTING, ''));
  const reasons = [...doubts].map(([reason, all]) =>
    doubts.size > 1 ? `${listed(all.map(nameOf))}: ${reason}` : reason,
  );
  const step = left.every(keptFor)
    ? 'If it is not needed, delete it with write_fix'
    : 'If the code is unused after all, call remove_dead_code with its symbols and min_confidence: "medium"';
  const more = reasons.length > MAX_DOUBTS ? '; scan_repo has more' : '';
  return `Check this doubt: ${reasons.slice(0, MAX_DOUBTS).join('; ')}${more}. ${step}.`;
}

/** They cost no health, but `check` fails on the sure ones. */
function dependencyTasks(selection: Selection, { kept }: RemovalPlan): ManualFix[] {
  const reasons = findUnusedDependencies(selection).flatMap(({ name, file, confidence, reason }) => {
    const why = kept.find((it) => it.file === file && it.symbol === name)?.reason;
    return why || confidence !== 'high' ? { name, file, why: why ?? reason } : [];
  });
  return [...groupBy(reasons, ({ file }) => file)].map(([file, all]) => {
    const names = (some: typeof all) => some.map(({ name }) => name);
    // A reason may end in the command that removes one name. One command takes them all.
    const steps = [...groupBy(all, ({ name, why }) => why.replace(` ${name}\``, ' \0`'))].map(
      ([why, some]) => `${names(some).join(', ')}: ${why.replace('\0', () => names(some).join(' '))}`,
    );
    return {
      finding: { kind: 'dead_code', file, line: 1, summary: `nothing imports ${listed(names(all))}` },
      score_gain: 0,
      manual: `Uninstall those that nothing needs. ${steps.join('; ')}`,
    };
  });
}

function linesIn(dead: readonly DeadCode[]): number {
  return sum(dead.map(({ line, end_line }) => end_line - line + 1));
}

function nameOf({ parent, symbol }: { parent?: string; symbol: string }): string {
  return parent ? `${parent}.${symbol}` : symbol;
}
