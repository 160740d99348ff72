// Short ways to write the globs of a rule.
import { words } from '../../../graph/framework-rule.ts';

/** Each glob, in each folder. Both are lists with white space between their items; `.` is the project's root. */
export function under(folders: string, globs: string): string[] {
  return words(folders).flatMap((folder) => words(globs).map((glob) => (folder === '.' ? glob : `${folder}/${glob}`)));
}

export function alsoInSrc(globs: string): string[] {
  return under('. src', globs);
}
