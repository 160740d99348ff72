// Plans what `move_code` is asked for: one move, or several as one transaction.
import { counted, ReforgeError } from '@reforge/host/internal';
import { baseName } from '../../base/paths.ts';
import type { NamedPlan } from '../../edit/draft.ts';
import type { View } from '../../graph/view.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { Sequence } from '../plan/sequence.ts';
import { firstThatFits } from '../plan/subject.ts';
import { type MoveRequest, type MoveStep, planMoveIn } from './plan-move.ts';

/** Either `from` and `to`, or `moves`. */
export interface MovesRequest extends Omit<MoveRequest, 'from' | 'to'> {
  from?: string | undefined;
  to?: string | undefined;
  /** Each is planned on what those before it leave. */
  moves?: readonly MoveStep[] | undefined;
}

/** Writes nothing. Throws `CANNOT_MOVE` or `WOULD_MAKE_CYCLE`, with the reason, for a move that it refuses. */
export async function planMove(root: string, options: MovesRequest & AnalysisOptions): Promise<NamedPlan> {
  return planMovesIn(await openView(root, options), options);
}

export async function planMovesIn(view: View, request: MovesRequest): Promise<NamedPlan> {
  const { allowPackageCycle } = request;
  const steps = stepsOf(request);
  if (steps.length === 1) return planMoveIn(view, { ...steps[0]!, allowPackageCycle });
  let sequence = Sequence.from(view);
  for (const [at, step] of steps.entries()) {
    try {
      sequence = await sequence.add((now) => planMoveIn(now, { ...step, allowPackageCycle }));
    } catch (error) {
      if (!(error instanceof ReforgeError)) throw error;
      throw new ReforgeError(error.code, `move ${at + 1} of ${steps.length}: ${error.problem}`, error.remedy);
    }
  }
  return { ...sequence.plan, message: subjectOf(steps) };
}

function stepsOf({ from, to, symbols, moves }: MovesRequest): readonly MoveStep[] {
  if (!moves) {
    if (from !== undefined && to !== undefined) return [{ from, to, symbols }];
    const missing = from === undefined ? 'from' : 'to';
    throw new ReforgeError('BAD_ARGUMENT', `${missing} is missing`, 'give from and to, or moves');
  }
  if ((from ?? to ?? symbols) !== undefined)
    throw new ReforgeError('BAD_ARGUMENT', 'moves is given with from, to or symbols', 'make those one of the moves');
  if (moves.length === 0) throw new ReforgeError('BAD_ARGUMENT', 'moves is empty', 'give at least one');
  return moves;
}

/** The fullest wording that fits. */
export function subjectOf(steps: readonly MoveStep[]): string {
  const [sources, targets] = [[...new Set(steps.map((it) => it.from))], [...new Set(steps.map((it) => it.to))]];
  const names = (paths: string[]) => paths.map((it) => baseName(it.replace(/\/+$/, ''))).join(', ');
  const isSplit = sources.length === 1 && targets.length > 1 && steps.every((it) => it.symbols);
  const what = steps.some((it) => it.symbols) ? 'code from ' : '';
  const where = targets.length === 1 ? ` to ${targets[0]}` : '';
  const wordings = isSplit
    ? [
        `Split ${names(targets)} out of ${sources[0]}`,
        `Split ${targets.length} files out of ${sources[0]}`,
        `Split ${names(sources)}`,
      ]
    : [
        `Move ${what}${names(sources)}${where}`,
        `Move ${what}${names(sources)} to ${names(targets)}`,
        `Move ${what}${counted(sources.length, 'file')}${where}`,
      ];
  return firstThatFits(...wordings, `Make ${steps.length} moves of code`);
}
