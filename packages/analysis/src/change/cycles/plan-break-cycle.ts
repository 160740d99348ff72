// Plans the cuts that untie an import cycle, or make it smaller.
import { counted, ReforgeError } from '@reforge/host/internal';
import { baseName } from '../../base/paths.ts';
import { listed } from '../../base/words.ts';
import type { NamedPlan } from '../../edit/draft.ts';
import { importKnots, type Knot, knotAround } from '../../findings/cycles/import-knots.ts';
import { describeCycles } from '../../findings/cycles/index.ts';
import { findSourceFile } from '../../graph/find-symbol.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { View } from '../../graph/view.ts';
import { supportOf } from '../../languages/index.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { firstThatFits } from '../plan/subject.ts';
import { mendedImports } from './half-loaded.ts';
import { planPackageMove } from './packages.ts';
import { type RemainingCut, remainingCuts } from './remaining.ts';
import { type Stage, tiedIn, Untying } from './untying.ts';

export interface BreakCycleRequest {
  /** Any file of the knot. */
  file: string;
}

/** The edits that untie a cycle, or make it smaller. */
export interface BreakCyclePlan extends NamedPlan {
  /** Absent if no loop is left. */
  remaining_cuts?: RemainingCut[];
}

/** Of a knot's files. Code is not moved unasked to leave more than this tied. */
const MOST_LEFT = 0.75;
const [MAX_CUTS_IN_TASK, MAX_CUTS_IN_RESULT] = [3, 12];

/** Writes nothing. Throws `NO_CYCLE`, or `CANNOT_BREAK_CYCLE` with the imports that someone must cut. */
export async function planBreakCycle(
  root: string,
  options: BreakCycleRequest & AnalysisOptions,
): Promise<BreakCyclePlan> {
  return planBreakCycleIn(await openView(root, options), options);
}

export async function planBreakCycleIn(view: View, request: BreakCycleRequest): Promise<BreakCyclePlan> {
  const file = findSourceFile(view, request.file);
  const knot = knotOf(view, file);
  if (!supportOf(file.language).rewiring) {
    const plan = await planPackageMove(view, knot);
    const reason = 'moving one file does not untie the packages';
    return (
      plan ??
      refuse(
        view,
        knot,
        describeCycles(view, [knot]).cuts.map((it) => ({ ...it, reason })),
      )
    );
  }
  let untying = new Untying(view, knot, false);
  let stage = await untying.run();
  // What needs review is offered only once nothing safe is left to do.
  if (stage.deeds.length === 0 && untying.wasCautious) {
    untying = new Untying(view, knot, true);
    stage = await untying.run();
  }
  const left = remainingCuts(stage, untying);
  if (stage.deeds.length === 0) refuse(view, knot, left);
  const { plan } = stage.sequence;
  const message = messageOf(view, knot, stage);
  if (stage.knots.length === 0)
    return { ...plan, message, warnings: [...plan.warnings, ...mendedImports(view, knot).slice(0, MAX_CUTS_IN_TASK)] };
  const rest = `${tiedIn(stage)} of the ${knot.units.length} files are still in a cycle, which takes ${counted(left.length, 'more cut')}.`;
  const isSlight = tiedIn(stage) > MOST_LEFT * knot.units.length && stage.deeds.some(({ kind }) => kind === 'move');
  const reservation = isSlight ? `it would move code for little gain: ${rest}` : undefined;
  return {
    ...plan,
    message,
    reservation,
    warnings: [rest, ...plan.warnings],
    remaining_cuts: left.slice(0, MAX_CUTS_IN_RESULT),
  };
}

function knotOf(view: View, file: SourceFile): Knot {
  const { graph } = view;
  const unit = graph.evaluator.resolverOf(file).cycleUnit?.(file);
  const knot =
    knotAround(graph, file) ?? importKnots(graph).find(({ units }) => unit !== undefined && units.includes(unit));
  if (knot) return knot;
  throw new ReforgeError('NO_CYCLE', `${view.show(file.path)} is in no import cycle`, 'scan_repo lists those that are');
}

function refuse(view: View, knot: Knot, cuts: readonly RemainingCut[]): never {
  const [loop] = describeCycles(view, [knot]).circular;
  const tasks = cuts.slice(0, MAX_CUTS_IN_TASK).map(({ from, line, to, names, reason }) => {
    return `${from}:${line} must stop importing ${names.length > 0 ? `${listed(names)} from ` : ''}${to} (${reason})`;
  });
  const more = cuts.length - tasks.length;
  throw new ReforgeError(
    'CANNOT_BREAK_CYCLE',
    `in the cycle ${loop!.join(' -> ')}, ${tasks.join('; ')}${more > 0 ? `; and ${counted(more, 'more import')} must go` : ''}`,
    'pass what is needed as an argument, or part it from the code that needs the other side, then call break_cycle again',
  );
}

/** The most telling subject that fits. */
function messageOf(view: View, knot: Knot, { deeds, knots }: Stage): string {
  const goal = `to ${knots.length === 0 ? 'break' : 'shrink'} an import cycle`;
  const first = deeds[0]!;
  const isUniform = deeds.every((it) => it.kind === first.kind && (it.kind !== 'move' || it === first));
  const ways = (): string[] => {
    if (first.kind === 'move')
      return [`Move ${listed(first.names)} to ${baseName(first.to)}`, `Move ${listed(first.names)}`];
    if (first.kind === 'direct') return ['Import from the defining files'];
    return [first.kind === 'type' ? 'Import types as types' : `Drop the unused import of ${baseName(first.target)}`];
  };
  const verb = knots.length === 0 ? 'Break' : 'Shrink';
  const [loop] = describeCycles(view, [knot]).circular;
  return firstThatFits(
    ...(isUniform ? ways().map((it) => `${it} ${goal}`) : []),
    `${verb} the import cycle through ${loop![0]}`,
    `${verb} the import cycle through ${baseName(loop![0]!)}`,
    `${verb} an import cycle`,
  );
}
