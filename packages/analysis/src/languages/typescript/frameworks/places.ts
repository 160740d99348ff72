// Short ways to write the globs of a rule.
import { words } from '../../../graph/framework-rule.ts';

/** Each glob, in each folder. Both are lists with white space between their items; `.` is the project's root. */
export function under(folders: string, globs: string): string[] {
  return words(folders).flatMap((folder) => words(globs).map((glob) => (folder === '.' ? glob : `${folder}/${glob}`)));
}

export function alsoInSrc(globs: string): string[] {
  return under('. src', globs);
}

/** What a server hands out as it is. Among an application's own folders, `public` is only the part without a login. */
export const SERVED = words(`**/{public,static}/**/*.{js,mjs,cjs} {public,static}/** app/static/**
  **/!(app|api|components|controllers|features|modules|pages|routes|screens|views)/{public,static}/**`);
