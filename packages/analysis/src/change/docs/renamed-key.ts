// Writes the new name of an object's key where a document or a comment spells out the whole way to it.
import escapeRegExp from 'escape-string-regexp';
import type { Draft } from '../../edit/draft.ts';
import { spanFrom } from '../../edit/text/spans.ts';
import type { SymbolId } from '../../graph/resolve/program.ts';
import { reword } from './markup.ts';
import { filesMentioning, Prose } from './prose.ts';

/** `path` begins with the name of the variable, and ends with the key. */
export async function renameKeyInDocs(draft: Draft, variable: SymbolId, path: readonly string[], text: string) {
  const { program, texts } = draft.view.graph;
  const [whole, name] = [path.join('.'), path.at(-1)!];
  const hasRivals = program.byName
    .get(path[0]!)!
    .some((it) => it !== variable && program.fileOf(it) !== program.fileOf(variable));
  const pattern = new RegExp(`(?<![\\w$./-])${escapeRegExp(whole)}(?![\\w$/-])`, 'g');
  for (const file of filesMentioning(draft.view, [whole])) {
    if (hasRivals && file !== program.fileOf(variable).path) continue;
    const prose = await Prose.of(file, texts.read(file));
    const edits = [...prose.text.matchAll(pattern)].map(({ index }) =>
      spanFrom(index + whole.length - name.length, name),
    );
    reword(
      draft,
      prose,
      edits.map((it) => ({ ...it, text })),
    );
  }
}
