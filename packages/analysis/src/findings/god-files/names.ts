// The words in the names of a file's parts.
import { append } from '../../base/collections.ts';
import { linesOfParts, type Part } from './parts.ts';

const EMPTY_WORDS = new Set('get set new has the for from with and over func create make add'.split(' '));

/** A word names a group if it is in half of its symbols and lines, and hardly outside it. */
export function nameOf(group: readonly Part[], groups: readonly Part[][]): string {
  const everywhere = partsByWord(groups.flat());
  const [commonest] = [...partsByWord(group)]
    .filter(
      ([, some]) => some.length > 1 && 2 * some.length >= group.length && 2 * linesOfParts(some) >= linesOfParts(group),
    )
    .filter(([word, { length }]) => 3 * length > 2 * everywhere.get(word)!.length)
    .sort(([, a], [, b]) => b.length - a.length);
  const weightOf = ({ lines, users }: Part) => lines * Math.sqrt(1 + users.size);
  return commonest?.[0] ?? bareName(group.reduce((a, b) => (weightOf(b) > weightOf(a) ? b : a)));
}

export function partsByWord(parts: readonly Part[]): Map<string, Part[]> {
  const byWord = new Map<string, Part[]>();
  for (const part of parts) for (const word of wordsOf(part)) append(byWord, word, part);
  return byWord;
}

function wordsOf(part: Part): string[] {
  const words = bareName(part).match(/\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? [];
  return [...new Set(words.map((word) => word.toLowerCase()))].filter((it) => it.length > 2 && !EMPTY_WORDS.has(it));
}

function bareName({ name }: Part): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
