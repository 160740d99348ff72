// What a merge adds once the copies have gone: the shared code, and the imports of it and for it.
import type { View } from '../../graph/view.ts';
import { Move } from '../move/move.ts';
import { EditedFile } from '../text/edited-file.ts';
import type { Copy, Page } from './copy.ts';

export interface Links {
  home: string;
  /** From before any edit. */
  lead: Copy;
  /** The text is empty if the home has all the code. Without an offset it goes at the end. */
  code: { text: string; at: number | undefined; gap: number };
  /** The imports that the code needs, as indexes into the facts of files from before any edit. */
  imports: { page: Page; index: number }[];
  /** By path, the names of the home that each other file uses. */
  users: ReadonlyMap<string, readonly Taken[]>;
}

export interface Taken {
  name: string;
  isType: boolean;
  /** The file only offers it to others. */
  isPassedOn: boolean;
}

/** Moves nothing. It holds the files that are opened, for the code that writes imports. */
export function workspaceFor(extension: RegExp, view: View, { home, lead, users }: Links): Move {
  const { program, files } = view.graph;
  const [from] = [lead.page.file.path, ...users.keys(), home].flatMap((it) => program.fileAt(it) ?? []);
  return new Move(extension, view, from ?? files.find(({ family }) => family === lead.page.file.family)!, home);
}

/** As it was before any edit, to take statements and habits from. */
export function originalOf({ source }: Page): EditedFile {
  return new EditedFile(source.path, source.text, source.layout);
}

/** A file that uses the home, as it is now and as it was before any edit. */
export async function openUser(move: Move, { lead: { page } }: Links, path: string) {
  const before = page.neighbours.get(page.graph.program.fileAt(path)!)!;
  return { file: await move.open(path, before.source.eol), before };
}

/** `end` is where code goes that has no place of its own. */
export function insertCode(file: EditedFile, { code: { text, at, gap } }: Links, end = file.text.length): void {
  if (!text) return;
  const offset = at === undefined ? end : file.lineStart(Math.min(at, file.text.length));
  const opensBlock = /[{:]\s*$/.test(file.uncommented.slice(Math.max(offset - 200, 0), offset));
  const closesBlock = /^\s*\}/.test(file.uncommented.slice(offset, offset + 200));
  // A variable needs less room above it than a function.
  const above = /^\w+ = /.test(text) ? 1 : gap;
  file.insertLines(offset, text, opensBlock ? 0 : above, closesBlock ? 0 : gap);
}
