// Finds each hunk's place in the original lines: at its stated line, or in the only place that matches.
import { HIDDEN, ReforgeError } from '@reforge/host/internal';
import { type Hunk, type Line, oldSide } from './model.ts';
import { candidateStarts } from './search.ts';

export interface PlacedHunk {
  hunk: Hunk;
  /** Indexes of the first original line that it covers, and of the first after it. */
  start: number;
  end: number;
}

export interface Original {
  file: string;
  lines: Line[];
  /** The diff's `index` line names these very bytes. */
  isDiffBase: boolean;
  /** The same lines for an error to quote, without the file's secrets. */
  shownLines(): Line[];
}

const SHOWN_LINES = 12;
const SHOWN_WIDTH = 200;

/** In file order. Throws unless every hunk has one sure place of its own. */
export function locateHunks(original: Original, hunks: Hunk[]): PlacedHunk[] {
  const candidates = candidateStarts(original.lines, hunks.map(oldSide));
  const placed = hunks.map((hunk, at) => {
    const name = `hunk ${at + 1} of ${original.file}`;
    const { length } = oldSide(hunk);
    const start =
      length === 0 ? insertionPoint(original, hunk, name) : matchingPlace(original, hunk, name, candidates[at]!);
    return { hunk, name, start, end: start + length };
  });
  const blind = placed.find(({ start, end }) => start === end);
  if (blind && placed.some(({ hunk, start, end }) => end > start && start + 1 !== (hunk.oldStart ?? start + 1))) {
    throw needsContext(blind.name, "the diff's other line numbers are wrong");
  }
  placed.sort((a, b) => a.start - b.start || a.end - b.end);
  for (const [at, later] of placed.entries()) {
    const earlier = placed[at - 1];
    if (earlier && (later.start < earlier.end || later.end === earlier.start)) {
      const problem = `${earlier.name} and ${later.name} overlap at line ${later.start + 1}`;
      throw new ReforgeError('HUNKS_OVERLAP', problem, 'join them into one hunk');
    }
  }
  return placed;
}

/** With no context, only the header can place a hunk, so it must be one that `diff -U0` would write. */
function insertionPoint({ lines, isDiffBase }: Original, hunk: Hunk, name: string): number {
  if (lines.length === 0) return 0;
  const { oldStart, oldCount } = hunk;
  if (oldStart === undefined || oldCount !== 0 || oldStart > lines.length || !fitsEnd(lines, hunk, oldStart)) {
    throw needsContext(name, 'its @@ line gives no place in the file');
  }
  if (oldStart === 0 && !isDiffBase) throw needsContext(name, 'reads as a new file, though the file exists');
  return oldStart;
}

function matchingPlace(original: Original, hunk: Hunk, name: string, candidates: number[]): number {
  const { lines } = original;
  const wanted = oldSide(hunk);
  const matchesAt = (start: number) =>
    wanted.every(
      ({ text, end }, at) => lines[start + at]?.text === text && (end !== '' || lines[start + at]!.end === ''),
    ) && fitsEnd(lines, hunk, start + wanted.length);
  if (hunk.oldStart !== undefined && matchesAt(hunk.oldStart - 1)) return hunk.oldStart - 1;
  const places = hunk.lines.some(({ end }) => end === '') ? [lines.length - wanted.length] : candidates;
  const first = places.find(matchesAt);
  if (first === undefined) throw mismatch(original, hunk, name);
  if (!places.some((start) => start > first && matchesAt(start))) return first;
  const listed = places.slice(0, SHOWN_LINES).map((start) => start + 1);
  const nearest = closest(places, hunk);
  throw new ReforgeError(
    'HUNK_AMBIGUOUS',
    `${name} matches in ${places.length} places (lines ${listed.join(', ')}${places.length > listed.length ? ', …' : ''})`,
    `add context, or give the right line number. The nearest lines are:\n${excerpt(original.shownLines(), nearest - 2, wanted.length + 4)}`,
  );
}

/** A hunk that speaks of a missing final newline belongs at the end of the file. */
function fitsEnd(lines: Line[], hunk: Hunk, end: number): boolean {
  return end === lines.length || hunk.lines.every((line) => line.end !== '');
}

function mismatch({ lines, shownLines }: Original, hunk: Hunk, name: string): ReforgeError {
  if (lines.length === 0)
    return new ReforgeError('HUNK_MISMATCH', `${name} has context, but the file is empty`, 'only add lines');
  if (lines.length === 1 && lines[0]!.text.includes('\r')) {
    return new ReforgeError(
      'HUNK_MISMATCH',
      `${name} matches nowhere, as the file's lines end in a bare CR`,
      'convert them to LF first',
    );
  }
  const wanted = oldSide(hunk);
  const shown = shownLines();
  const start = likeliestPlace(lines, hunk);
  const at = wanted.findIndex(({ text }, offset) => lines[start + offset]?.text !== text);
  const quote = (line: Line | undefined) =>
    line ? JSON.stringify(line.text.slice(0, SHOWN_WIDTH)) : 'the end of the file';
  const difference =
    at < 0
      ? 'it has "No newline at end of file" where the file does not end so'
      : `it expects ${quote(wanted[at])} at line ${start + at + 1}, and finds ${quote(shown[start + at])}`;
  const advice = shown[start + at]?.text.includes(HIDDEN) ? `, and leave out those with a ${HIDDEN} value` : '';
  const nearest = excerpt(shown, Math.min(start + Math.max(at - 5, -2), lines.length - 3), wanted.length + 4);
  return new ReforgeError(
    'HUNK_MISMATCH',
    `${name} matches nowhere: ${difference}`,
    `copy context and removed lines exactly${advice}. The nearest real lines are:\n${nearest}`,
  );
}

/** For the message only. Each line of the hunk votes for the places that would put it on a line like itself. */
function likeliestPlace(lines: Line[], hunk: Hunk): number {
  const gist = (line: Line) => line.text.replace(/\s+/g, '').toLowerCase();
  const offsets = new Map(oldSide(hunk).map((line, offset) => [gist(line), offset]));
  const votes = new Map<number, number>();
  let most = 0;
  for (const [at, line] of lines.entries()) {
    const offset = offsets.get(gist(line));
    if (offset === undefined) continue;
    const start = Math.max(0, at - offset);
    votes.set(start, (votes.get(start) ?? 0) + gist(line).length + 1);
    most = Math.max(most, votes.get(start)!);
  }
  if (most > 1)
    return closest(
      [...votes.keys()].filter((start) => votes.get(start) === most),
      hunk,
    );
  const first = gist(oldSide(hunk)[0]!);
  const shared = lines.map((line) => sharedPrefix(gist(line), first));
  const longest = shared.reduce((a, b) => Math.max(a, b));
  return closest(
    [...lines.keys()].filter((at) => shared[at] === longest),
    hunk,
  );
}

function sharedPrefix(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function closest(places: number[], { oldStart = 1 }: Hunk): number {
  return places.reduce((best, place) =>
    Math.abs(place + 1 - oldStart) < Math.abs(best + 1 - oldStart) ? place : best,
  );
}

function excerpt(lines: Line[], from: number, count: number): string {
  const start = Math.max(0, from);
  return lines
    .slice(start, start + Math.min(count, SHOWN_LINES))
    .map(({ text }, at) => `${start + at + 1}| ${text.slice(0, SHOWN_WIDTH)}`)
    .join('\n');
}

function needsContext(name: string, reason: string): ReforgeError {
  return new ReforgeError('HUNK_AMBIGUOUS', `${name} has no context, and ${reason}`, 'add unchanged lines around it');
}
