// What deleting text must know of a language, to leave a file valid and as its formatter would write it.

import type { ItemList, Span } from '@reforge/parser/internal';
import type { Deletions } from './deletions.ts';
import type { SourceText } from './source-text.ts';
import type { Replacement } from './spans.ts';

export interface EditSyntax {
  /** Matches the start of an import statement. */
  importStart: RegExp;
  /** What the language's own tools make of a comment. Licences, rules and doc blocks are known for all languages. */
  roleOfComment: ((comment: string) => CommentRole | undefined) | undefined;
  /** Matches a line that opens or closes the code in a file which also holds markup. */
  codeBoundary: RegExp | undefined;
  /** Whether at most one blank line belongs between two lines. */
  wantsNarrowGap: ((source: SourceText, above: number, below: number) => boolean) | undefined;
  /** Whether the code could be read as more of a declaration above it, were that to lose its braces. */
  continuesHeader: ((code: string) => boolean) | undefined;
  /** Writes a list of imported or exported names anew. Undefined if deleting the entries is enough. */
  rewrap: ((list: ShortenedList, deletions: Deletions) => Replacement[] | undefined) | undefined;
  /** Edits that keep the remaining items apart, aligned and of the same meaning. `lines` are those that go, in order. */
  mend: ((list: ShortenedList, source: SourceText, lines: readonly Replacement[]) => Replacement[]) | undefined;
}

/**
 * A comment is an `attribute` of the item below, whatever it says, or speaks of the `next line` alone. It may be a
 * `directive` that stands by itself, or speak of the `file`, as do the line comments directly below it.
 */
export type CommentRole = 'attribute' | 'next line' | 'directive' | 'file';

export interface ShortenedList extends ItemList {
  kept: Span[];
}
