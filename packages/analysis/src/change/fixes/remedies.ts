// For each duplicate, cycle, god file and complex function: the refactoring that mends it, and what to do if that cannot.
import { counted } from '@reforge/host/internal';
import { baseName } from '../../base/paths.ts';
import { listed } from '../../base/words.ts';
import type { NamedPlan } from '../../edit/draft.ts';
import { showUnit } from '../../findings/cycles/index.ts';
import { describeClone } from '../../findings/duplicates/index.ts';
import type { Debts, Fault } from '../../findings/scan/debts.ts';
import { gainsIn } from '../../findings/scan/health.ts';
import type { View } from '../../graph/view.ts';
import { planBreakCycleIn } from '../cycles/plan-break-cycle.ts';
import { planMergeIn } from '../merge/plan-merge.ts';
import { reservationAboutSize } from '../merge/reservations.ts';
import { planSplitIn } from '../move/split/plan-split.ts';
import type { FixedFinding, ToolCall } from './fix.ts';

export interface Remedy {
  /** The same for as long as the finding is, wherever other fixes move it. */
  key: string;
  score_gain: number;
  /** Worked out only for those that are shown. `task` is what to do by hand. */
  describe(): { finding: FixedFinding; task: string };
  /** Plans the fix on this graph or a later one. Absent where no tool could. */
  plan?(view: View): Promise<NamedPlan & ToolCall>;
}

type Kind = Exclude<Fault, 'dead_code'>;
type Draft = Omit<Remedy, 'score_gain'>;

/** The largest gain first. */
export function remediesFor(view: View, debts: Debts, kinds: readonly Fault[]): Remedy[] {
  const of = <K extends Kind>(kind: K, remedy: (view: View, debt: Debts[K][number]) => Draft): Remedy[] => {
    const gainOf = gainsIn(kind, debts[kind]);
    const owed = kinds.includes(kind) ? debts[kind].filter(({ share }) => share > 0) : [];
    return owed.map((debt) => ({ ...remedy(view, debt), score_gain: gainOf(debt.share) }));
  };
  return [
    ...of('circular', untying),
    ...of('duplicates', merging),
    ...of('god_files', splitting),
    ...of('complex_functions', simplifying),
  ].sort((a, b) => b.score_gain - a.score_gain);
}

function untying(view: View, { finding: knot, remedy }: Debts['circular'][number]): Draft {
  const units = knot.units.map((it) => showUnit(view, it));
  const request = { file: view.show(knot.imports[0]!.file.path) };
  return {
    key: `circular ${units.join('\0')} ${knot.imports.length}`,
    describe() {
      const { file, line, fix } = remedy();
      return { finding: { kind: 'circular', file, line, summary: `${listed(units)} import each other` }, task: fix };
    },
    plan: async (now) => ({ ...(await planBreakCycleIn(now, request)), tool: 'break_cycle', arguments: request }),
  };
}

function merging(view: View, { finding: clone, remedy }: Debts['duplicates'][number]): Draft {
  const { hash, kind, lines, locations } = describeClone(view, clone);
  const request = { hash };
  return {
    key: `duplicates ${hash} ${locations.length}`,
    describe() {
      const { file, line, fix } = remedy();
      const names = [...new Set(locations.map(({ name }) => name).filter(Boolean))];
      const copies = `${locations.length} ${kind} copies of ${counted(lines, 'line')}`;
      const summary = names.length > 0 ? `${copies} in ${listed(names)}` : copies;
      return { finding: { kind: 'duplicates', file, line, summary }, task: `${fix} (hash ${hash})` };
    },
    async plan(now) {
      const plan = await planMergeIn(now, request);
      const reservation = plan.reservation ?? reservationAboutSize(plan);
      return { ...plan, reservation, tool: 'merge_duplicates', arguments: request };
    },
  };
}

function splitting(view: View, { finding: oversized, remedy }: Debts['god_files'][number]): Draft {
  const file = view.show(oversized.file.path);
  const summary = `${baseName(file)} has ${counted(oversized.lines, 'line')}`;
  return {
    key: `god_files ${file}`,
    describe: () => ({ finding: { kind: 'god_files', file, line: 1, summary }, task: remedy().fix }),
    async plan(now) {
      const { moves, ...plan } = await planSplitIn(now, { file });
      return { ...plan, tool: 'move_code', arguments: { moves } };
    },
  };
}

/** What to take out of a function, and what to call it, is judgement. */
function simplifying(_view: View, { finding }: Debts['complex_functions'][number]): Draft {
  const { symbol, file, line, end_line, lines, complexity } = finding;
  const summary = `${symbol} has complexity ${complexity}, in ${counted(lines, 'line')}`;
  const task = `break up lines ${line}-${end_line}: return early, and give each nested or separate step a function of its own`;
  return {
    key: `complex_functions ${file} ${symbol}`,
    describe: () => ({ finding: { kind: 'complex_functions', file, line, summary }, task }),
  };
}
