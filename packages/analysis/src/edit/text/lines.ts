// Deleting whole lines: which comments go with them, and which blank lines.
import type { Span } from '@reforge/parser/internal';
import type { SourceText } from './source-text.ts';
import { firstAfter, type Replacement, spanAt } from './spans.ts';
import type { CommentRole, EditSyntax } from './syntax.ts';

export interface Lines {
  first: number;
  last: number;
}

/** Deletions that only blank lines part. */
interface Stretch extends Lines {
  widestGap: number;
  /** Where the last of them begins. */
  lastStart: number;
}

/** Speaks of the file or of a part of it, wherever it stands. */
const NOT_A_DOC =
  /^#!|^\/[/*]!|copyright\W*(?:\(c\)|©|\d{4})|\bSPDX-|@(?:license|file|fileoverview|module)\b|-\*-|^\W*(?:endregion\b|MARK:|<\/?editor-fold)/i;
const RULE = /^(?:\/\/|#|\/\*)(?:\s*[-=*#~_/─━═]{3,}.*|.*[-=#~_─━═]{3,}\s*(?:\*\/)?)$/;
/** Speaks of the next line alone. */
const OF_NEXT_LINE = /^\/\*\*|^\/\/\/|next-line|-ignore\b|noinspection/;

/** The span's lines, if no other code stands on them. */
export function linesOf(source: SourceText, { start, end }: Span): Lines | undefined {
  const last = source.lineAt(end - 1);
  const isAlone =
    source.codeBefore(start) === '' && source.uncommented.slice(end, source.startOf(last + 1)).trim() === '';
  const lineStart = source.startOf(source.lineAt(start));
  const endsComment = (spanAt(source.layout.comments, lineStart)?.start ?? lineStart) < lineStart;
  const carried = spanAt(source.layout.comments, source.startOf(last + 1) - 1);
  const sharesComment =
    endsComment || (carried && source.codeAfter(carried.end) !== '' && carried.end > source.startOf(last + 1));
  return isAlone && !sharesComment ? { first: source.lineAt(start), last } : undefined;
}

/** The span's last line, or that of a comment which begins there. */
export function lastLineOf(source: SourceText, { end }: Span): number {
  const last = source.lineAt(end - 1);
  const comment = spanAt(source.layout.comments, source.startOf(last + 1) - 1);
  return comment ? source.lineAt(comment.end - 1) : last;
}

/** The first line of the comments that describe the item and nothing else, or else its own. */
export function firstLineOf(source: SourceText, syntax: EditSyntax, item: Span, kept: readonly Span[]): number {
  const own = source.lineAt(item.start);
  const last = source.lineAt(item.end - 1);
  const comments: Span[] = [];
  const isOfNextLine = (it: Span) =>
    OF_NEXT_LINE.test(source.slice(it)) || syntax.roleOfComment?.(source.slice(it)) === 'next line';
  for (let it = source.commentEndingOn(own - 1); it; it = source.commentEndingOn(source.lineAt(it.start) - 1)) {
    const text = source.slice(it);
    const role = syntax.roleOfComment?.(text);
    if (standsApart(source, it, role)) {
      // Line comments directly below a licence or a rule continue it.
      const isContinued = role !== 'directive' && !/^\/\*|^#!|^\/\/!|region|MARK/.test(text);
      while (isContinued && comments[0] && !isOfNextLine(comments[0])) comments.shift();
      break;
    }
    comments.unshift(it);
    // Nothing above a doc block belongs to it, but for a word to a tool.
    const above = source.commentEndingOn(source.lineAt(it.start) - 1);
    if (text.startsWith('/**') && above && source.slice(above).startsWith('/*')) break;
  }
  if (comments.length === 0) return own;
  const words = source.slice({ start: comments[0]!.start, end: comments.at(-1)!.end });
  const isImport = syntax.importStart.test(source.slice(item));
  const opensFile = source.uncommented.slice(0, item.start).trim() === '';
  const next = firstAfter(kept, source.startOf(last + 1));
  const headsGroup = next && source.lineAt(next.start) === last + 1 && !namesIt(words, source.slice(item));
  if (!headsGroup && !(isImport && opensFile)) return source.lineAt(comments[0]!.start);
  const isOwn = (it: Span) => isOfNextLine(it) && !(isImport && source.slice(it).startsWith('/**'));
  const from = comments.findLastIndex((it) => !isOwn(it)) + 1;
  return from < comments.length ? source.lineAt(comments[from]!.start) : own;
}

/** Whether the comment is about more than the item below it. Prose may begin a line with any word. */
function standsApart(source: SourceText, comment: Span, role: CommentRole | undefined): boolean {
  const text = source.slice(comment);
  if (role === 'attribute') return false;
  if (role === 'directive' || role === 'file') return true;
  if (NOT_A_DOC.test(text) || (RULE.test(text) && !text.startsWith('/**'))) return true;
  if (/^\W*region\b/i.test(text)) return /#region/.test(text) || /\bendregion\b/i.test(source.text.slice(comment.end));
  const opensFile = source.uncommented.slice(0, comment.start).trim() === '';
  return (opensFile ? /copyright\b/i : /^\W*Copyright\b/m).test(text);
}

/** Deletes the lines, and of the blank lines among and around them leaves the widest gap, or at an edge the one that was there. */
export function withSpacing(source: SourceText, syntax: EditSyntax, deletions: readonly Lines[]): Replacement[] {
  return merged(source, deletions).map(({ first, last, widestGap, lastStart }) => {
    const above = blankRun(source, first, -1);
    const below = blankRun(source, last, 1);
    const [previous, next] = [first - above - 1, last + below + 1];
    const isOutside = (line: number, inner: number) =>
      source.indentOf(line).length < source.indentOf(inner).length || syntax.codeBoundary?.test(source.line(line));
    const opens = previous < 0 || isOutside(previous, first);
    const closes = next >= source.lineCount || isOutside(next, lastStart);
    const outerGap = Math.max(above, below);
    const widest = Math.max(outerGap, widestGap);
    const gap = widest > 1 && syntax.wantsNarrowGap?.(source, previous, next) ? 1 : widest;
    if (!opens && !closes && gap !== outerGap)
      return { start: source.startOf(previous + 1), end: source.startOf(next), text: source.eol.repeat(gap) };
    const keepsAbove = !closes && (opens || above >= below);
    const from = keepsAbove ? first : first - above;
    const to = keepsAbove || next >= source.lineCount ? last + below : last;
    return { start: source.startOf(from), end: source.startOf(to + 1), text: '' };
  });
}

function merged(source: SourceText, deletions: readonly Lines[]): Stretch[] {
  const result: Stretch[] = [];
  for (const lines of deletions.toSorted((a, b) => a.first - b.first)) {
    const earlier = result.at(-1);
    if (earlier && lines.first <= earlier.last + blankRun(source, earlier.last, 1) + 1) {
      earlier.widestGap = Math.max(earlier.widestGap, lines.first - earlier.last - 1);
      if (lines.last > earlier.last) earlier.lastStart = lines.first;
      earlier.last = Math.max(earlier.last, lines.last);
    } else {
      result.push({ ...lines, widestGap: 0, lastStart: lines.first });
    }
  }
  return result;
}

function blankRun(source: SourceText, line: number, step: 1 | -1): number {
  let count = 0;
  for (let at = line + step; at >= 0 && at < source.lineCount && source.isBlank(at); at += step) count++;
  return count;
}

/** Whether the comment has the name that the item declares. */
function namesIt(comment: string, item: string): boolean {
  const name = /([\p{L}_$][\p{L}\p{N}_$]*)\s*(?:[=:(<,;]|$)/mu.exec(item)?.[1];
  return name !== undefined && comment.split(/[^\p{L}\p{N}_$]+/u).includes(name);
}
