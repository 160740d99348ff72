// Says what a change broke, by comparing the graph with that of its base.

import { ReforgeError } from '@reforge/host/internal';
import { globMatcher } from '../../base/globs.ts';
import { compareText, isWithin } from '../../base/paths.ts';
import type { FileEdit } from '../../edit/draft.ts';
import type { View } from '../../graph/view.ts';
import { openBase } from '../../workspace/base.ts';
import { type AnalysisOptions, openView } from '../../workspace/open.ts';
import { viewAfter, viewWith } from '../../workspace/overlay.ts';
import { assess } from './assess.ts';
import type { Validation } from './result.ts';

export interface ValidateOptions extends AnalysisOptions {
  /** Files, folders or globs whose changes are judged, with all that those break elsewhere. Default: every change. */
  paths?: readonly string[] | undefined;
  /** A commit. Default: HEAD; outside git, the first state that was seen. */
  base?: string | undefined;
}

export async function validateChange(root: string, options: ValidateOptions = {}): Promise<Validation> {
  const view = await openView(root, options);
  const base = await openBase(view, options.base?.trim() || 'HEAD', options);
  const matchers = options.paths?.map((path) => matcherFor(path, view, base.view)) ?? [];
  const isChecked = (path: string) => view.includes(path) && (matchers.length === 0 || matchers.some((it) => it(path)));
  return assess(base, view, isChecked, matchers.length === 0 && view.prefix === '');
}

/** Judges edits by themselves, whether they are planned, applied or undone. */
export async function validateEdits(
  root: string,
  options: AnalysisOptions & { edits: readonly FileEdit[] },
): Promise<Validation> {
  const view = await openView(root, options);
  const before = new Map(options.edits.map((edit) => [view.locate(edit.file), edit.before]));
  const changed = options.edits.map(({ file }) => view.locate(file)).sort(compareText);
  const base = { name: 'the files before the edit', view: await viewWith(view, before, options), changed, unread: [] };
  return assess(base, await viewAfter(view, options.edits, options), () => true, true);
}

/** A path may name what only the base has. */
function matcherFor(written: string, view: View, base: View): (path: string) => boolean {
  const located = view.locate(written);
  const trees = [view.graph.tree, base.graph.tree];
  if (trees.some((tree) => tree.has(located) || tree.hasFolder(located))) return (path) => isWithin(located, path);
  const matches = globMatcher([located]);
  if (trees.some(({ paths }) => paths.some(matches))) return matches;
  throw new ReforgeError(
    'PATH_NOT_FOUND',
    `${written} matches no file under ${view.root}, now or in the base`,
    'name a file, a folder or a glob that git does not ignore',
  );
}
