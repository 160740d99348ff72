// Splicing text by offsets, with an eye to its lines.
import { lineEndOf } from '@reforge/host/internal';

export function splice(text: string, start: number, end: number, insertion = ''): string {
  return text.slice(0, start) + insertion + text.slice(end);
}

/** What stands on the line before `offset`. */
export function lineBefore(text: string, offset: number): string {
  const head = text.slice(0, offset);
  return head.slice(Math.max(head.lastIndexOf('\n'), head.lastIndexOf('\r')) + 1);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(lineBefore(text, offset))![0];
}

/** Removes a span, and its lines too if nothing else is on them. */
export function cut(text: string, start: number, end: number): string {
  const before = lineBefore(text, start);
  const after = /^[ \t]*(\r\n?|\n|$)/.exec(text.slice(end))?.[0];
  const isAlone = after !== undefined && before.trim() === '';
  return isAlone ? splice(text, start - before.length, end + after.length) : splice(text, start, end);
}

/** The text, ready for more to start on a line of its own. */
export function withLineEnded(text: string): string {
  return text === '' || /[\r\n]$/.test(text) ? text : text + lineEndOf(text);
}
