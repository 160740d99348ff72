// The words in the names of a file's parts.
import { append } from '../../base/collections.ts';
import { baseName, withoutExtension } from '../../base/paths.ts';
import { stemsIn, wordsIn } from '../../base/words.ts';
import { linesOfParts, type Part } from './parts.ts';

const EMPTY_WORDS = new Set('get set new has the for from with and over func create make add'.split(' '));

/** These say what is done, or what sort of thing it is done to, and not what a group is about. */
const EMPTY_STEMS = new Set(
  stemsIn(`ajax all any are build by can check compute data default delete do each ensure fetch find handle handler helper impl
    info init into item list load map not num obj object props put remove result run should str that this try type
    update use value was when ${[...EMPTY_WORDS].join(' ')}`),
);

/** Whether a word, or its stem, could be the subject of a file. */
export function isTelling(word: string): boolean {
  return /^\p{L}{3}/u.test(word) && !EMPTY_STEMS.has(stemsIn(word)[0]!);
}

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

/** Whether half of the names have a word of the file's own name, and so are about its subject. */
export function isNamedFor(path: string, names: readonly string[]): boolean {
  const subject = new Set(stemsIn(withoutExtension(baseName(path))));
  return (
    2 * names.filter((name) => stemsIn(bareName({ name })).some((stem) => subject.has(stem))).length >= names.length
  );
}

export function partsByWord(parts: readonly Part[]): Map<string, Part[]> {
  const byWord = new Map<string, Part[]>();
  for (const part of parts) for (const word of wordsOf(part)) append(byWord, word, part);
  return byWord;
}

function wordsOf(part: Part): string[] {
  return [...new Set(wordsIn(bareName(part)))].filter((it) => /^\p{L}{3}/u.test(it) && !EMPTY_WORDS.has(it));
}

function bareName({ name }: Pick<Part, 'name'>): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
