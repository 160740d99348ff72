// Turns a draft into a plan, or into the graph that it would leave.
import { ReforgeError } from '@reforge/host/internal';
import { compareText } from '../../base/paths.ts';
import type { Draft, EditPlan } from '../../edit/draft.ts';
import type { View } from '../../graph/view.ts';
import { viewWith } from '../../workspace/overlay.ts';
import { withReach } from './reach.ts';

const ONE_AT_A_TIME = 'a change stays inside one repository, so keep the old name until the others have moved on';

/** The graph as it would be, for checking the plan against what it is meant to do. */
export function previewOf(draft: Draft): Promise<View> {
  return viewWith(draft.view, new Map(draft.edits().map(({ file, after }) => [file, after])));
}

/** Throws `OUTSIDE_ROOT` if a file outside the root would have to change. */
export function planOf(draft: Draft): EditPlan {
  const { view } = draft;
  const { tree } = view.graph;
  // Git could neither commit an edit of a file that is away with the rest, nor undo it.
  const edits = draft.edits().filter(({ file }) => !tree.isAway(file));
  const outside = edits.find(({ file }) => !view.includes(file));
  if (outside) {
    const problem = `${view.show(outside.file)} would have to change too, and lies outside ${view.root}`;
    const isLinked = tree.memberAt(outside.file) !== tree.memberAt(view.prefix);
    throw new ReforgeError(
      'OUTSIDE_ROOT',
      problem,
      isLinked ? ONE_AT_A_TIME : 'pass the whole repository as repo_path',
    );
  }
  const foreign = edits.find(({ file }) => tree.memberAt(file) !== tree.memberAt(edits[0]!.file));
  if (foreign) {
    const problem = `${view.show(foreign.file)} would have to change too, and lies in another repository`;
    throw new ReforgeError('OUTSIDE_ROOT', problem, ONE_AT_A_TIME);
  }
  const reviews = withReach(view, draft.alterations, draft.reviews).sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line,
  );
  return {
    root: view.root,
    edits: edits.map((it) => ({
      ...it,
      file: view.show(it.file),
      ...(it.movedFrom && { movedFrom: view.show(it.movedFrom) }),
    })),
    needs_review: reviews.map((it) => ({ ...it, file: view.show(it.file) })),
    warnings: draft.warnings,
  };
}
