// Makes one move in a scratch clone, checks it with the compiler, and moves a file back.
import { type EditPlan, openView, planMove, planSplitIn, scanRepo, validateEdits } from '@reforge/analysis/internal';
import { ReforgeError } from '@reforge/host/internal';
import { git } from '../checkouts.ts';
import { type Checks, failuresOf } from '../checks.ts';
import { applyEdits } from '../files.ts';
import { checkOut } from '../scratch.ts';
import type { DrawnMove } from './draw.ts';

export interface Trial {
  move: DrawnMove;
  outcome: 'clean' | 'review' | 'refused';
  /** The refusal, or what needs review. */
  remarks: string[];
  /** Those that the checks did not have before. */
  failures: string[];
  /** For a clean move of a file: the lines and files that differ once it is moved back. */
  unrestored?: string[];
  /** For a split: neither the file nor any of the new ones is a god file. */
  isCured?: boolean;
}

/** Runs the checks now. The result makes a move, judges it and undoes it. */
export function prepareTrials(root: string, commands: Checks['commands']): (move: DrawnMove) => Promise<Trial> {
  const failures = () =>
    commands.flatMap((command) => {
      const { named, unexplained } = failuresOf(root, command);
      return unexplained ? [unexplained] : named;
    });
  const known = failures();
  const unexplained = known.find((it) => it.includes('\n'));
  if (unexplained)
    throw new ReforgeError('CHECK_FAILS', `before any move, ${unexplained}`, 'mend it, or give it a "failure" pattern');
  return async (move) => {
    const plan = await planned(root, move);
    if (typeof plan === 'string') return { move, outcome: 'refused', remarks: [plan], failures: [] };
    // `move_code` would not apply it.
    const { assessment, summary } = await validateEdits(root, { edits: plan.edits });
    if (assessment === 'STOP') return { move, outcome: 'refused', remarks: [`WOULD_BREAK: ${summary}`], failures: [] };
    applyEdits(root, plan.edits);
    // A failure that was there before may have moved with the code.
    const places = [move.to, ...plan.edits.flatMap(({ file, before }) => (before ? [] : file))];
    const added = failures().filter(
      (it) => !known.includes(it) && !places.some((to) => known.includes(it.replaceAll(to, move.from))),
    );
    const remarks = plan.needs_review.map(({ file, line, reason }) => `${file}:${line}: ${reason}`);
    const isCured = move.kind === 'split' && (await godFilesIn(root)).every((it) => !places.includes(it));
    const unrestored =
      (move.kind === 'file' || move.kind === 'folder') && remarks.length === 0 && (await moveBack(root, move));
    checkOut(root, 'HEAD');
    return {
      move,
      outcome: remarks.length > 0 ? 'review' : 'clean',
      remarks,
      failures: added,
      isCured,
      ...(unrestored && { unrestored }),
    };
  };
}

async function godFilesIn(root: string): Promise<string[]> {
  const { god_files = [] } = await scanRepo(root, { sections: ['god_files'] });
  return god_files.map(({ file }) => file);
}

async function moveBack(root: string, move: DrawnMove): Promise<string[]> {
  const plan = await planned(root, { ...move, from: move.to, to: move.from });
  if (typeof plan === 'string') return [plan];
  applyEdits(root, plan.edits);
  const lines = git(root, 'diff', '--unified=0')
    .split('\n')
    .filter((it) => /^[-+](?![-+])/.test(it));
  // `applyEdits` does not carry a file's mode along.
  return [...lines, ...git(root, '-c', 'core.fileMode=false', 'status', '--porcelain').split('\n').filter(Boolean)];
}

async function planned(root: string, move: DrawnMove): Promise<EditPlan | string> {
  try {
    return await (move.kind === 'split'
      ? planSplitIn(await openView(root, {}), { file: move.from })
      : planMove(root, move));
  } catch (error) {
    if (error instanceof ReforgeError) return error.message;
    throw new Error(`planning ${JSON.stringify(move)} failed`, { cause: error });
  }
}
