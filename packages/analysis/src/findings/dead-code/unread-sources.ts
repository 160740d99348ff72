// Source files that are not even text. One that is only too large to parse is searched for names like any other text.
import { searchable } from '../../base/read-file.ts';
import type { Graph } from '../../graph/graph.ts';
import { supportFor } from '../../languages/index.ts';

/** Finds such a file of a family that has a word among its bytes, or of which not even those are known. */
export function unreadSourceFinder({ unread, tree }: Graph): (family: string, word: string) => string | undefined {
  const sources = unread.flatMap(({ file }) => {
    const family = supportFor(file)?.family;
    if (!family || !tree.has(file) || typeof tree.peek(file) === 'string') return [];
    return { file, family, text: searchable(tree.bytesOf(file)) };
  });
  return (family, word) => sources.find((it) => it.family === family && (it.text?.includes(word) ?? true))?.file;
}
