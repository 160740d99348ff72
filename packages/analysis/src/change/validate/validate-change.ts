// Says what a change broke, by comparing the graph with that of its base.

import { compareText } from '../../base/paths.ts';
import type { FileEdit } from '../../edit/draft.ts';
import { pathMatcher } from '../../findings/selection.ts';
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
  /** False spares the search for tests, and leaves `tests` empty. */
  tests?: boolean | undefined;
}

export async function validateChange(root: string, options: ValidateOptions = {}): Promise<Validation> {
  const view = await openView(root, options);
  const base = await openBase(view, options.base?.trim() || 'HEAD', options);
  const matchers = options.paths?.map((path) => pathMatcher(view, path, base.view)) ?? [];
  const isChecked = (path: string) => view.includes(path) && (matchers.length === 0 || matchers.some((it) => it(path)));
  return assess(base, view, isChecked, matchers.length === 0 && view.prefix === '', options.tests);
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
