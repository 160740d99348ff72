// Applies one file's hunks to its bytes, and changes no byte outside them.
import { createHash } from 'node:crypto';
import { type DecodedText, decodeText, encodeText, NOT_TEXT, ReforgeError } from '@reforge/host/internal';
import { refuseCutOff } from './cut-off.ts';
import { locateHunks, type PlacedHunk } from './locate.ts';
import { badDiff, type FileDiff, type Hunk, type HunkLine, type Line, newSide, oldSide } from './model.ts';

const BOM = '\ufeff';

/** `show` gives what an error may quote of the file's text. */
export function applyHunks(
  file: string,
  content: Buffer,
  { hunks, blobId, resultId }: FileDiff,
  show: (text: string) => string,
): Buffer {
  if (hunks.length === 0) return content;
  const decoded = decodeText(content);
  if (!decoded)
    throw new ReforgeError('BINARY_FILE', `${file} is not text: ${NOT_TEXT}`, 'a diff can change only text files');
  const isDiffBase = isBlob(content, blobId);
  // git shows a byte order mark as part of the first line. A diff that does not show it leaves it where it is.
  const showsBom =
    decoded.bom && hunks.some((hunk) => oldSide(hunk)[0]?.text.startsWith(BOM) ?? (isDiffBase && hunk.oldStart === 0));
  const lines = splitLines(showsBom ? BOM + decoded.text : decoded.text);
  const placed = locateHunks({ file, lines, isDiffBase, shownLines: () => splitLines(show(decoded.text)) }, hunks);
  refuseCutOff(file, lines, placed);
  const text = splice(lines, placed, spellsLineEnds(lines, placed, isDiffBase));
  const addsBom = text.startsWith(BOM) && !decoded.text.startsWith(BOM);
  const result = encode(file, { ...decoded, text, bom: decoded.bom && !showsBom && !addsBom });
  // git counts rightly, so wrong counts in a diff that it made from this file may mean that lines were lost on the way.
  if (isDiffBase && hunks.some((hunk) => hunk.miscounted) && !isBlob(result, resultId) && !/^0+$/.test(resultId!)) {
    throw badDiff(
      `the hunks of ${file} agree neither with their counts nor with the result that the index line names`,
      'send the whole diff; if it was edited on purpose, drop the index line',
    );
  }
  return result;
}

/** Whether `id` is the start of git's name for these bytes, under either of its hash functions. */
export function isBlob(content: Buffer, id: string | undefined): boolean {
  const name = (hash: string) => createHash(hash).update(`blob ${content.length}\0`).update(content).digest('hex');
  return id !== undefined && (name('sha1').startsWith(id) || name('sha256').startsWith(id));
}

function splitLines(text: string): Line[] {
  return (text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => {
    const end = line.endsWith('\r\n') ? '\r\n' : line.endsWith('\n') ? '\n' : '';
    return { text: line.slice(0, line.length - end.length), end };
  });
}

/** A diff's own line ends count only when it shows that it knows the file's, as one made by git does. */
function spellsLineEnds(lines: Line[], placed: PlacedHunk[], isDiffBase: boolean): boolean {
  const agrees = placed.every(({ hunk, start }) =>
    oldSide(hunk).every(({ end }, at) => lines[start + at]!.end === end),
  );
  const has = (kinds: RegExp) =>
    placed.some(({ hunk }) => hunk.lines.some(({ kind, end }) => end === '\r\n' && kinds.test(kind)));
  const isDeliberate = (has(/context|remove/) && has(/add/)) || placed.some(({ hunk }) => convertsLineEnds(hunk));
  return agrees && (isDiffBase || isDeliberate || lines.length === 0);
}

/** The hunk's two sides are the same lines with other ends. */
function convertsLineEnds(hunk: Hunk): boolean {
  const [before, after] = [oldSide(hunk), newSide(hunk)];
  return before.length === after.length && before.every(({ text }, at) => after[at]!.text === text);
}

function splice(lines: Line[], placed: PlacedHunk[], keepsOwnEnds: boolean): string {
  const pieces: Line[][] = [];
  let next = 0;
  for (const place of placed) {
    pieces.push(lines.slice(next, place.start), rewrite(lines, place, keepsOwnEnds));
    next = place.end;
  }
  pieces.push(lines.slice(next));
  const result = pieces.flat();
  // Lines may have been added below a last line that had no newline.
  const ended = (line: Line, at: number) =>
    line.end || (at < result.length - 1 ? endNear(lines, lines.length - 1) : '');
  return result.map((line, at) => line.text + ended(line, at)).join('');
}

function rewrite(lines: Line[], { hunk, start, end }: PlacedHunk, keepsOwnEnds: boolean): Line[] {
  const result: Line[] = [];
  let next = start;
  // The nth added line of a run stands in for the nth removed one, or else follows the line above.
  let replaced = start;
  for (const line of hunk.lines) {
    if (line.kind === 'add') {
      const end = endNear(lines, Math.min(replaced++, next - 1));
      result.push(keepsOwnEnds || line.end === '' ? line : { text: line.text, end });
    } else if (line.kind === 'context') {
      result.push(lines[next++]!);
      replaced = next;
    } else next++;
  }
  const last = result.at(-1);
  if (last?.text && end === lines.length && overlooksMissingNewline(lines, hunk.lines)) {
    result[result.length - 1] = { text: last.text, end: '' };
  }
  return result;
}

/** Models seldom write "No newline at end of file". The file then goes on without one. */
function overlooksMissingNewline(lines: Line[], hunkLines: HunkLine[]): boolean {
  return lines.at(-1)?.end === '' && hunkLines.every((line) => line.end !== '');
}

function endNear(lines: Line[], at: number): Line['end'] {
  return lines[Math.max(at, 0)]?.end || lines[at - 1]?.end || '\n';
}

function encode(file: string, decoded: DecodedText): Buffer {
  const bytes = encodeText(decoded);
  if (bytes) return bytes;
  const character = /[^\0-\xff]/u.exec(decoded.text)?.[0];
  throw new ReforgeError(
    'BAD_ENCODING',
    `${file} is not UTF-8, and as Latin-1 it cannot hold ${JSON.stringify(character)}`,
    'write the character as an escape, or convert the file first',
  );
}
