// Finds where a hunk ends without trusting its counts, and hands parse-diff the canonical form.
import parseDiff from 'parse-diff';
import { isGitHeader, namesOneFile, startsFileHeader } from './headers.ts';
import { badDiff, type Counts, type Hunk, type HunkLine, newSide, oldSide } from './model.ts';

interface Surroundings {
  /** Inside a code fence there is no prose. */
  fenced: boolean;
  /** The file's header was a `diff --git` line, so the next file's will be too. */
  fromGit: boolean;
}

const NO_NEWLINE = '\\ No newline at end of file';
const KINDS = { normal: 'context', add: 'add', del: 'remove' } as const;

/** `lines[at]` is an `@@` line, or the first line of a hunk that has none. */
export function readHunk(lines: string[], at: number, around: Surroundings): { hunk: Hunk; next: number } {
  const numbers = /^@@+ *-(\d+)(?:, *(\d+))?(?: +\+\d+(?:, *(\d+))?)?/.exec(lines[at]!);
  const counts = numbers ? { old: Number(numbers[2] ?? 1), new: Number(numbers[3] ?? 1) } : undefined;
  const start = lines[at]!.startsWith('@@') ? at + 1 : at;
  const counted = counts && countedEnd(lines, start, counts);
  const limit = nextBoundary(lines, start, counted ?? start, around.fromGit);
  let next = around.fenced ? limit : proseStart(lines, start, limit, counts);
  // Blank lines at the end may only be spacing. As context they would change nothing.
  const isSpacing = (line: string) => isFiller(line) || (counted !== undefined && line.trim() === '');
  while (next > start && next !== counted && isSpacing(lines[next - 1]!)) next--;
  const hunk: Hunk = {
    oldStart: numbers ? Number(numbers[1]) : undefined,
    oldCount: counts?.old,
    miscounted: counts !== undefined && next !== counted,
    lines: parseBody(lines.slice(start, next)),
  };
  if (around.fenced && limit === lines.length && counts && counted === undefined) {
    throw badDiff('the diff is cut off: its last hunk is short, and its code fence never closes', 'send all of it');
  }
  if (around.fenced && limit === lines.length && /^\+.*(```|~~~)\s*$/.test(lines[next - 1]!)) {
    throw badDiff('the code fence seems to close at the end of an added line', 'close it on a line of its own');
  }
  checkHunk(hunk, at);
  if (counts && limit === lines.length && lines.slice(next).every((line) => isFiller(line.trim()))) {
    const missing = { old: counts.old - oldSide(hunk).length, new: counts.new - newSide(hunk).length };
    if (missing.old > 0 || missing.new > 0) hunk.missing = missing;
  }
  return { hunk, next };
}

export function isFence(line: string): boolean {
  return /^(```|~~~)/.test(line);
}

/** Starts with + or -, and is not a bullet or a rule of the prose around a diff. */
export function isLooseChange(line: string): boolean {
  return /^[+-]/.test(line) && !/^(- (\*\*|[^\s*])|-{3,}\s*$)/.test(line);
}

/** Where the hunk ends if its counts are right; undefined when they cannot be. */
function countedEnd(lines: string[], start: number, counts: Counts): number | undefined {
  const left = { ...counts };
  let at = start;
  for (; left.old > 0 || left.new > 0; at++) {
    const line = lines[at];
    if (line === undefined || !isBodyLine(line)) return undefined;
    if (isMarker(line)) continue;
    if (!line.startsWith('+')) left.old--;
    if (!line.startsWith('-')) left.new--;
  }
  if (left.old < 0 || left.new < 0) return undefined;
  return isMarker(lines[at] ?? '') ? at + 1 : at;
}

function nextBoundary(lines: string[], start: number, counted: number, fromGit: boolean): number {
  for (let at = start; at < lines.length; at++) {
    const line = lines[at]!;
    if (line.startsWith('@@') || isFence(line) || isGitHeader(line)) return at;
    if (!startsFileHeader(lines, at)) continue;
    // A removed `-- x` above an added `++ y` reads as a file header. Only the counts can tell the two apart.
    const isContent = at + 1 < counted && (fromGit || !namesOneFile(line, lines[at + 1]!));
    if (!isContent) return at;
  }
  return lines.length;
}

/** A line with no prefix is prose only if no change follows it. Otherwise it is context, and has to match the file. */
function proseStart(lines: string[], start: number, limit: number, counts: Counts | undefined): number {
  const counted = counts && countedEnd(lines, start, counts);
  let lastChange = limit - 1;
  while (lastChange >= start && !isLooseChange(lines[lastChange]!)) lastChange--;
  for (let at = Math.max(start, lastChange + 1); at < limit; at++) {
    const line = lines[at]!;
    if (isBodyLine(line)) continue;
    if (at === counted) return at;
    if (readsAsProse(lines, at) && !(counts && awaitsAddedLine(lines.slice(start, at), counts))) return at;
  }
  return limit;
}

/** The counts ask for more added lines and for nothing else, so the next line may be one that lost its plus. */
function awaitsAddedLine(body: string[], counts: Counts): boolean {
  const written = body.slice(0, body.findLastIndex((line) => !isFiller(line)) + 1).filter((line) => !isMarker(line));
  const without = (prefix: string) => written.filter((line) => !line.startsWith(prefix)).length;
  return without('+') === counts.old && without('-') < counts.new;
}

/** When the counts are no help. An added line that lost its plus must not pass for prose, or it would be dropped. */
function readsAsProse(lines: string[], at: number): boolean {
  const line = lines[at]!;
  if (/^(diff |Index: |Only in |<\/(diff|patch)>)/.test(line)) return true;
  if (/^ +[^\s*\d-]/.test(lines[at + 1] ?? '')) return false;
  const isSentence = /^\p{Lu}\p{L}*([ ,'].*)?[.:!?]\s*$/u.test(line);
  return isSentence || (isFiller(lines[at - 1]!) && /^(\p{Lu}\p{Ll}*[ ,':]+\p{L}|\*\*|##|\d\. )/u.test(line));
}

function isBodyLine(line: string): boolean {
  return /^([ +-]|\r?$)/.test(line) || isMarker(line);
}

/** Other diff programs translate the words, so only the backslash is sure. */
function isMarker(line: string): boolean {
  return line.startsWith('\\ ');
}

function isFiller(line: string): boolean {
  return /^(\.\.\.|…)?\r?$/.test(line);
}

function parseBody(body: string[]): HunkLine[] {
  const canonical = body.map((line) => (isMarker(line) ? NO_NEWLINE : /^[ +-]/.test(line) ? line : ` ${line}`));
  const count = (prefixes: string) => canonical.filter((line) => prefixes.includes(line[0]!)).length;
  if (count(' +-') === 0 || canonical[0] === NO_NEWLINE) return [];
  const [file] = parseDiff(['--- a', '+++ b', `@@ -1,${count(' -')} +1,${count(' +')} @@`, ...canonical].join('\n'));
  const changes = file!.chunks[0]!.changes;
  return changes.flatMap(({ type, content }, at): HunkLine[] => {
    if (content === NO_NEWLINE) return [];
    const end = changes[at + 1]?.content === NO_NEWLINE ? '' : content.endsWith('\r') ? '\r\n' : '\n';
    return [{ kind: KINDS[type], text: content.slice(1, end === '\r\n' ? -1 : undefined), end }];
  });
}

function checkHunk(hunk: Hunk, at: number): void {
  const where = `the hunk at line ${at + 1} of the diff`;
  if (hunk.lines.every((line) => line.kind === 'context')) {
    throw badDiff(`${where} adds and removes nothing`, 'start changed lines with + or -, or leave the hunk out');
  }
  if ([oldSide(hunk), newSide(hunk)].some((side) => side.slice(0, -1).some((line) => line.end === ''))) {
    throw badDiff(`${where} goes on after "${NO_NEWLINE}"`, 'put that line only below the last line of a file');
  }
}
