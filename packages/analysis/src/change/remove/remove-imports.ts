// Takes imports out of a file: one name of a list, or the statement once it names nothing else.
import type { Span } from '@reforge/parser';
import { Cuts } from '../../edit/cuts/cuts.ts';
import { listStyle } from '../../edit/cuts/formatters.ts';
import { Page } from '../../edit/cuts/page.ts';
import type { Draft } from '../../edit/draft.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';

/**
 * `indexes` are into `facts.imports`. `others` go with them: declarations, or any character of an export entry.
 * Commas, comments and blank lines depend on all that a file loses, so call it once for each file.
 */
export async function removeImports(
  draft: Draft,
  file: SourceFile,
  indexes: readonly number[],
  others: readonly Span[] = [],
): Promise<void> {
  const cuts = startCuts(draft, file, await Page.read(file.path, draft.textOf(file.path)));
  for (const span of [...indexes.map((index) => file.facts.imports[index]!), ...others]) cuts.take(span);
  for (const { start, end, text } of cuts.replacements()) draft.replace(file.path, start, end, text);
}

/** For a caller that wants to see the replacements before the draft does. */
export function startCuts({ view }: Pick<Draft, 'view'>, { path }: SourceFile, page: Page): Cuts {
  return new Cuts(page, listStyle(view.graph.tree, path, page));
}
