// What an edit must know of the syntax of Kotlin and Java.
import { newNeighbours } from '../../edit/text/list-items.ts';
import { insertion } from '../../edit/text/spans.ts';
import type { Editing } from '../contract/editing.ts';

/** Kotlin reads these beginnings as more of an unfinished statement or member above them. */
const CONTINUES = /^(?:[({]|(?:(?:@\w+|private|protected|internal|public)\s+)*constructor\b)/;

export const editing: Editing = {
  importStart: /^import\b/,
  roleOfComment: undefined,
  codeBoundary: undefined,
  wantsNarrowGap: undefined,
  continuesHeader: (code) => CONTINUES.test(code) || /^init\b/.test(code),
  rewrap: undefined,
  mend(list, source) {
    if (source.path.endsWith('.java')) return [];
    return newNeighbours(source, list)
      .filter(({ after }) => CONTINUES.test(source.slice(after)))
      .map(({ before }) => insertion(before.end, ';'));
  },
  functionKeyword: undefined,
  globalScripts: undefined,
};
