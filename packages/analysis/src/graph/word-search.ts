// Finds many words in one pass over the files' texts.
import { forEachWord, hashWord } from '@reforge/parser/internal';
import type { Graph } from './graph.ts';
import type { SourceFile } from './resolve/program.ts';

export function forEachOccurrence(
  { texts }: Graph,
  files: readonly SourceFile[],
  words: Iterable<string>,
  visit: (word: string, file: SourceFile, start: number, text: string) => void,
): void {
  const wanted = new Set(words);
  const hashes = new Set([...wanted].map(hashWord));
  for (const file of files) {
    const text = texts.read(file.path);
    forEachWord(text, (hash, start, end) => {
      if (!hashes.has(hash)) return;
      const word = text.slice(start, end);
      if (wanted.has(word)) visit(word, file, start, text);
    });
  }
}
