// What an edit must know of Go's syntax and of gofmt.
import type { Editing } from '../contract/editing.ts';
import { realigned } from './columns.ts';

export const editing: Editing = {
  importStart: /^(?:import\b|")/,
  roleOfComment(comment) {
    if (/^\W*(?:go:(?:build|generate)|\+build)/i.test(comment))
      return comment.startsWith('//go:') ? 'directive' : 'file';
    return /\bnolint\b|^\/\/go:/.test(comment) ? 'next line' : undefined;
  },
  codeBoundary: undefined,
  wantsNarrowGap: undefined,
  continuesHeader: undefined,
  rewrap: undefined,
  mend: realigned,
  functionKeyword: undefined,
  globalScripts: undefined,
};
