// Keeps a document well formed when words in it change their length: underlines, tables, and links to headings.
import { groupBy, sum } from '../../base/collections.ts';
import type { Draft } from '../../edit/draft.ts';
import { type Replacement, replaced, spanFrom } from '../../edit/text/spans.ts';
import type { Prose } from './prose.ts';

const RULE = /^[ \t]*=+(?: +=+)+\r?$/gm;

/** Makes the edits that fit, and returns them. */
export function reword(draft: Draft, prose: Prose, edits: readonly Replacement[]): Replacement[] {
  const { path, text } = prose;
  const made: Replacement[] = [];
  for (const [start, onLine] of groupBy(edits, (it) => it.start - prose.lineBefore(it.start).length)) {
    const line = /^.*/.exec(text.slice(start))![0];
    const others = prose.isDocument ? companions(prose, start, line, onLine) : [];
    if (!others) continue;
    for (const it of [...onLine, ...others]) draft.reword(path, it.start, it.end, it.text);
    made.push(...onLine);
  }
  return made;
}

/** Undefined if the line would outgrow a table whose columns count. */
function companions(
  prose: Prose,
  start: number,
  line: string,
  edits: readonly Replacement[],
): Replacement[] | undefined {
  const { path, text } = prose;
  const isStrict = path.endsWith('.rst');
  if (/^\s*\|.*\|\s*$/.test(line) || (isStrict && isInSimpleTable(text, start))) return padding(text, edits, isStrict);
  const whole = spanFrom(start, line);
  const newLine = replaced(text, edits, whole);
  if (/^#+ /.test(line) && !isStrict && prose.codeAt(start)?.kind !== 'example') return anchors(text, line, newLine);
  const below = /^\r?\n(([=~^"'`#*+-])\2{2,})(?=\r?$)/my;
  const [, underline] = below.exec(text.slice(whole.end, whole.end + 400)) ?? [];
  if (underline?.length !== line.length) return [];
  const places = [text.indexOf(underline, whole.end), text.lastIndexOf(underline, start - underline.length)];
  const isBeside = (at: number) => at >= 0 && (at > start || start - at <= underline.length + 2);
  return places
    .filter(isBeside)
    .map((at) => ({ ...spanFrom(at, underline), text: underline[0]!.repeat(newLine.length) }));
}

function isInSimpleTable(text: string, offset: number): boolean {
  const rules = [...text.matchAll(RULE)];
  const above = rules.findLast(({ index }) => index < offset);
  // The last rule of a table has a blank line below it.
  return !!above && above !== rules.at(-1) && !/^\n\s*\n/.test(text.slice(above.index + above[0].length));
}

/** Takes each change of length out of the spaces at the end of its cell. */
function padding(text: string, edits: readonly Replacement[], isStrict: boolean): Replacement[] | undefined {
  const gapAfter = ({ end }: Replacement) => end + / +\|| {2}|\r?\n|$/.exec(text.slice(end))!.index;
  const pads: Replacement[] = [];
  for (const [at, some] of groupBy(edits, gapAfter)) {
    const [spaces] = /^ */.exec(text.slice(at))!;
    const width = spaces.length - sum(some.map((it) => it.text.length - (it.end - it.start)));
    if (spaces === '' || (!isStrict && spaces === ' ')) continue;
    if (width < 1 && isStrict) return undefined;
    pads.push({ ...spanFrom(at, spaces), text: ' '.repeat(Math.max(width, 1)) });
  }
  return pads;
}

/** The document's own links to a heading. */
function anchors(text: string, heading: string, newHeading: string): Replacement[] {
  const slugOf = (it: string) =>
    it
      .replace(/^#+ +|[^\p{L}\p{N} _-]/gu, '')
      .trim()
      .replaceAll(' ', '-')
      .toLowerCase();
  return [...text.matchAll(/(?<=\]\(#)[^)\s]+/g)]
    .filter(([slug]) => slug === slugOf(heading))
    .map(({ 0: slug, index }) => ({ ...spanFrom(index, slug), text: slugOf(newHeading) }));
}
