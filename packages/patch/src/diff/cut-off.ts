// Tells a diff that was cut off inside its last hunk from one whose author merely miscounted.
import type { PlacedHunk } from './locate.ts';
import { badDiff, type Line } from './model.ts';

/** The lines of context that diff programs put on each side of a change. */
const USUAL_CONTEXT = 3;

export function refuseCutOff(file: string, lines: Line[], placed: PlacedHunk[]): void {
  const last = placed.find(({ hunk }) => hunk.missing);
  if (!last) return;
  const othersMiscount = placed.some((other) => other !== last && other.hunk.miscounted);
  if (!isCutOff(lines, last, othersMiscount)) return;
  throw badDiff(
    `the diff seems to be cut off: it ends inside a hunk of ${file} whose @@ line promises more lines`,
    'send all of it. If it is whole, correct the counts, or write a bare @@',
  );
}

function isCutOff(lines: Line[], { hunk, start, end }: PlacedHunk, othersMiscount: boolean): boolean {
  const missing = hunk.missing!;
  // "No newline at end of file" after the new text shows that the hunk reached its end.
  if (hunk.lines.at(-1)!.end === '' && hunk.lines.at(-1)!.kind !== 'remove') return false;
  const promisedEnd = end + missing.old;
  const overrunsFile = promisedEnd > lines.length;
  // Trimming the text of a diff takes blank context from its end.
  if (missing.old === missing.new && lines.slice(end, promisedEnd).every(({ text }) => text.trim() === ''))
    return false;
  const below = hunk.lines.length - 1 - hunk.lines.findLastIndex(({ kind }) => kind !== 'context');
  if (below === 0) return missing.new > Math.max(missing.old, 0) || (missing.old > 0 && !overrunsFile);
  // It ends in context, as a whole hunk does. So counts that are wrong in some other way are believed to be only that.
  if (overrunsFile || othersMiscount || missing.old < 0 || missing.new < 0) return false;
  const above = hunk.lines.findIndex(({ kind }) => kind !== 'context');
  if (promisedEnd === lines.length || below < Math.min(above, USUAL_CONTEXT)) return true;
  // A further change would have had context of its own below it.
  const context = start === 0 ? USUAL_CONTEXT : Math.max(above, 1);
  return Math.min(missing.old, missing.new) >= context && Math.max(missing.old, missing.new) > context;
}
