// What a diff says, before any file has been looked at.
import { ReforgeError } from '@reforge/host/internal';

export interface FileDiff {
  action: 'edit' | 'create' | 'delete' | 'rename' | 'copy';
  /** The file that is read, or created. Undefined when the diff names none. */
  file: string | undefined;
  /** Where a rename or a copy goes. */
  destination?: string;
  executable?: boolean;
  /** The starts of git's ids for the bytes that the diff was made from, and for those that it gives. */
  blobId?: string;
  resultId?: string;
  hunks: Hunk[];
}

export interface Hunk {
  /** As the `@@` line states them, if it does. Neither is trusted. */
  oldStart: number | undefined;
  oldCount: number | undefined;
  /** The `@@` line has counts, and they are not those of `lines`. */
  miscounted: boolean;
  /** If the text ends in this hunk, and the `@@` line promises more: by how many lines each side falls short. */
  missing?: Counts;
  lines: HunkLine[];
}

export interface Counts {
  old: number;
  new: number;
}

export interface Line {
  text: string;
  /** Empty for a last line with no newline. */
  end: '\n' | '\r\n' | '';
}

export interface HunkLine extends Line {
  kind: 'context' | 'add' | 'remove';
}

export function oldSide(hunk: Hunk): HunkLine[] {
  return hunk.lines.filter((line) => line.kind !== 'add');
}

export function newSide(hunk: Hunk): HunkLine[] {
  return hunk.lines.filter((line) => line.kind !== 'remove');
}

export function badDiff(problem: string, remedy: string): ReforgeError {
  return new ReforgeError('BAD_DIFF', problem, remedy);
}
