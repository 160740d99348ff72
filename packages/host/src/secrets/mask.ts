// Hides known values wherever they stand in a text, in one pass however many there are.
import { attempt } from '../errors.ts';
import { HIDDEN } from './credentials.ts';

/** Values are indexed by this many characters, so none may be shorter. */
export const SHORTEST_VALUE = 4;
/** A shorter value counts only as a whole word. */
const DISTINCTIVE_LENGTH = 8;

/** Also finds each value as JSON and URLs spell it. */
export function masker(values: readonly string[]): (text: string) => string {
  const spellings = values.flatMap((it) => [
    it,
    JSON.stringify(it).slice(1, -1),
    attempt(() => encodeURIComponent(it)) ?? it,
  ]);
  const byStart = new Map<number, string[]>();
  for (const value of [...new Set(spellings)].sort((a, b) => b.length - a.length)) {
    const key = startOf(value, 0);
    if (!byStart.has(key)) byStart.set(key, []);
    byStart.get(key)!.push(value);
  }
  return (text) => (byStart.size === 0 ? text : mask(text, byStart));
}

function mask(text: string, byStart: ReadonlyMap<number, string[]>): string {
  let [shown, next] = ['', 0];
  for (let at = 0; at + SHORTEST_VALUE <= text.length; at++) {
    const found = byStart.get(startOf(text, at))?.find((value) => standsAt(text, at, value));
    if (found === undefined) continue;
    shown += text.slice(next, at) + HIDDEN;
    next = at + found.length;
    at = next - 1;
  }
  return shown + text.slice(next);
}

function standsAt(text: string, at: number, value: string): boolean {
  if (!text.startsWith(value, at)) return false;
  return value.length >= DISTINCTIVE_LENGTH || !/[a-z\d]/i.test(text.charAt(at - 1) + text.charAt(at + value.length));
}

function startOf(text: string, at: number): number {
  let key = 0;
  for (let offset = 0; offset < SHORTEST_VALUE; offset++) key = (key << 7) | (text.charCodeAt(at + offset) & 0x7f);
  return key;
}
