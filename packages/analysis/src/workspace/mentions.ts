// Searches the files that are not parsed (templates, configs, scripts, other languages) for words.

import { type FileFacts, forEachWord, hashWord, REFERENCE_SIZE } from '@reforge/parser';
import { isReforgeOutput } from '@reforge/state';
import { isSearchedForMentions } from '../base/file-roles.ts';
import type { FileTree } from '../base/file-tree.ts';
import type { Mentions } from '../graph/graph.ts';
import type { FileRecord } from './file-store.ts';
import { WordIndex } from './word-index.ts';

/** A record is replaced when its file changes, and takes its words with it. */
const wordsByRecord = new WeakMap<FileRecord, Int32Array>();

export class TextMentions implements Mentions {
  readonly #tree: FileTree;
  readonly #records: ReadonlyMap<string, FileRecord>;
  #index: WordIndex | undefined;
  /** A file is often asked for once for each of its symbols. */
  #last: { path: string; text: string } | undefined;

  constructor(tree: FileTree, records: ReadonlyMap<string, FileRecord>) {
    this.#tree = tree;
    this.#records = records;
  }

  filesWith(word: string): readonly string[] {
    this.#index ??= new WordIndex(
      [...this.#records]
        .filter(([path, { parsed, isLink }]) => !parsed && !isLink && isSearchedForMentions(path))
        .map(([path, record]) => ({ path, words: this.#wordsOf(path, record) })),
    );
    // A name such as `$store` or `my-tool` is there only if each of its words is.
    const hashes: number[] = [];
    forEachWord(word, (hash) => hashes.push(hash));
    if (hashes.length === 0) hashes.push(hashWord(word));
    return this.#index.filesWithAll(hashes);
  }

  textOf(path: string): string {
    if (this.#last?.path !== path) {
      const text = this.#wholeTextOf(path);
      this.#last = {
        path,
        text: this.#tree.isPrivate(path) ? namesOnly(text, this.#records.get(path)?.parsed?.facts) : text,
      };
    }
    return this.#last.text;
  }

  #wholeTextOf(path: string): string {
    const text = this.#records.has(path) ? this.#tree.peek(path) : '';
    if (typeof text !== 'string') return '';
    // A report names dead code, and must not thereby keep it alive.
    return !this.#records.get(path)?.parsed && isReforgeOutput(text) ? '' : text;
  }

  #wordsOf(path: string, record: FileRecord): Int32Array {
    let words = wordsByRecord.get(record);
    if (!words) {
      const hashes = new Set<number>();
      forEachWord(this.#wholeTextOf(path), (hash) => hashes.add(hash));
      words = Int32Array.from(hashes).sort();
      wordsByRecord.set(record, words);
    }
    return words;
  }
}

/** The text with all blanked but the names that the code declares, uses and imports. Offsets and lines stay. */
function namesOnly(text: string, facts: FileFacts | undefined): string {
  if (!facts) return '';
  const { references, definitions, imports } = facts;
  const starts = new Set([
    ...references.filter((_, at) => at % REFERENCE_SIZE === 2),
    ...definitions.map((it) => it.nameStart),
  ]);
  const imported = new Set(imports.flatMap(({ specifier }) => [specifier, ...specifier.split('.')]));
  return text.replace(/(?<=['"])[\w@$./-]+(?=['"])|[\w$]+|[^\r\n]/g, (word, at) =>
    (starts.has(at) && /^[\w$]/.test(word) && !/['"`]/.test(text[at - 1] ?? '')) || imported.has(word)
      ? word
      : ' '.repeat(word.length),
  );
}
