// Finds the lines of one text that a query matches.
import { compileRegex } from '@reforge/host/internal';
import escapeRegExp from 'escape-string-regexp';
import { termsOf, wordsIn } from '../../base/words.ts';

export interface LineMatch {
  /** Offsets in the text: of the line, without its ending, and of the first match on it. */
  lineStart: number;
  lineEnd: number;
  start: number;
  end: number;
}

export type LineFinder = (text: string) => LineMatch[];

export function regexFinder(pattern: string): LineFinder {
  const regex = compileRegex(pattern, 'gm');
  return (text) => linesMatching(text, regex);
}

/** In any case. A query that is only words also finds them in another convention: `max_size`, `maxSize`, "max size". */
export function literalFinder(query: string): LineFinder {
  const isWords = /^[\p{L}\p{N}]+(?:[ _-][\p{L}\p{N}]+)*$/u.test(query);
  const anyConvention = new RegExp(wordsIn(query).join('[ _-]?'), 'gi');
  // A few letters, such as İ, do not survive a change of case.
  const regex = isWords && anyConvention.test(query) ? anyConvention : new RegExp(escapeRegExp(query), 'gi');
  return (text) => linesMatching(text, regex);
}

/** Lines with all of the query's words, in any order and with any ending. Undefined unless it is several words. */
export function wordsFinder(query: string): LineFinder | undefined {
  const [longest, ...others] = termsOf(query).sort((a, b) => b.length - a.length);
  if (others.length === 0 || !/\S\s+\S/.test(query)) return undefined;
  const first = new RegExp(longest!, 'gi');
  return (text) =>
    linesMatching(text, first).filter(({ lineStart, lineEnd }) => {
      const line = text.slice(lineStart, lineEnd).toLowerCase();
      return others.every((term) => line.includes(term));
    });
}

function linesMatching(text: string, regex: RegExp): LineMatch[] {
  const matches: LineMatch[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match && match.index < text.length; match = regex.exec(text)) {
    const end = match.index + match[0].length;
    // `^\s*name` may begin on a blank line above the one that it is about.
    const start = match.index + (/^\s*[\r\n](?=.*\S)/.exec(match[0])?.[0].length ?? 0);
    let lineStart = start;
    while (lineStart > 0 && !isLineEnding(text, lineStart - 1)) lineStart--;
    let lineEnd = start;
    while (lineEnd < text.length && !isLineEnding(text, lineEnd)) lineEnd++;
    // Between the two characters of a CRLF there is no line.
    if (!text.startsWith('\r\n', start - 1) || start === 0) matches.push({ lineStart, lineEnd, start, end });
    regex.lastIndex = lineEnd + (text.startsWith('\r\n', lineEnd) ? 2 : 1);
  }
  return matches;
}

function isLineEnding(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 10 || code === 13;
}
