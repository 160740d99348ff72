// The texts of a repository's files, kept in memory as far as they fit, and the words in those that are not parsed.

import { hideSecrets, isGitData } from '@reforge/host/internal';
import { dialectOf, type FileFacts, forEachWord, hashWord } from '@reforge/parser/internal';
import { isReforgeOutput } from '@reforge/state/internal';
import { isMeantAsText, isSearchedForMentions } from '../base/file-roles.ts';
import type { FileTree } from '../base/file-tree.ts';
import { foldersAbove, joinPath } from '../base/paths.ts';
import { BINARY, searchable } from '../base/read-file.ts';
import type { Texts } from '../graph/graph.ts';
import { FactCache } from './fact-cache.ts';
import type { FileRecord } from './file-store.ts';
import { WordIndex } from './word-index.ts';

/** About 100 MB. Of a larger repository, only what fits in `ROOM` is kept. */
const MAX_KEPT_LINES = 2_000_000;
/** The characters that one graph keeps of all other texts. */
const ROOM = 32_000_000;

/** A record is replaced when its file changes, and takes its text and its words with it. */
const sourceByRecord = new WeakMap<FileRecord, string>();
const wordsByRecord = new WeakMap<FileRecord, Int32Array>();

export class FileTexts implements Texts {
  readonly #tree: FileTree;
  readonly #records: ReadonlyMap<string, FileRecord>;
  #index: WordIndex | undefined;
  readonly #keepsSource: boolean;
  readonly #kept = new Map<string, string>();
  #room = ROOM;

  constructor(tree: FileTree, records: ReadonlyMap<string, FileRecord>, sourceLines: number) {
    this.#keepsSource = sourceLines <= MAX_KEPT_LINES;
    this.#tree = tree;
    this.#records = records;
  }

  filesWith(word: string): readonly string[] {
    this.#index ??= new WordIndex(
      [...this.#records]
        .filter(
          ([path, { parsed, isLink, failure }]) =>
            !parsed && !isLink && failure !== BINARY.reason && isSearchedForMentions(path),
        )
        .map(([path, record]) => ({ path, words: this.#wordsOf(path, record) })),
    );
    // A name such as `$store` or `my-tool` is there only if each of its words is.
    const hashes: number[] = [];
    forEachWord(word, (hash) => hashes.push(hash));
    if (hashes.length === 0) hashes.push(hashWord(word));
    return this.#index.filesWithAll(hashes);
  }

  read(path: string): string {
    const record = this.#records.get(path);
    if (this.#tree.isPrivate(path))
      return this.#keep(path, () => namesOnly(this.#wholeTextOf(path), record?.parsed?.facts));
    if (!record?.parsed || !this.#keepsSource) return this.#keep(path, () => this.#wholeTextOf(path));
    if (!sourceByRecord.has(record)) sourceByRecord.set(record, this.#wholeTextOf(path));
    return sourceByRecord.get(record)!;
  }

  withoutSecrets(path: string): string {
    if (this.#records.get(path)?.parsed) return this.read(path);
    return this.#keep(`\0${path}`, () => {
      const absolute = `${this.#tree.top}/${path}`;
      // git lists the files of a bare repository that lies in the tree.
      const mayBeGits = foldersAbove(path).some((folder) => this.#tree.has(joinPath(folder, 'HEAD')));
      return mayBeGits && isGitData(absolute) ? '' : hideSecrets(absolute, this.read(path));
    });
  }

  hasChanged(path: string, bytes: Uint8Array): boolean {
    const key = this.#records.get(path)?.key;
    return key !== undefined && key !== FactCache.keyOf(dialectOf(path)!, bytes);
  }

  /** When the room is used up, it starts afresh: a file is often asked for once for each of its symbols. */
  #keep(key: string, read: () => string): string {
    let text = this.#kept.get(key);
    if (text !== undefined) return text;
    text = read();
    if (text.length > this.#room) {
      this.#kept.clear();
      this.#room = ROOM;
    }
    this.#room -= text.length;
    this.#kept.set(key, text);
    return text;
  }

  #wholeTextOf(path: string): string {
    const text = this.#records.has(path) ? this.#tree.peek(path) : '';
    // It may be UTF-16 with no byte order mark. A large one that is named like source is more likely a video.
    if (text === BINARY && (dialectOf(path) ? this.#records.get(path)?.failure === text.reason : isMeantAsText(path)))
      return searchable(this.#tree.bytesOf(path)) ?? '';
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
    ...Array.from({ length: references.count }, (_, it) => references.offset(it)),
    ...definitions.map((it) => it.nameStart),
  ]);
  const imported = new Set(imports.flatMap(({ specifier }) => [specifier, ...specifier.split('.')]));
  return text.replace(/(?<=['"])[\w@$./-]+(?=['"])|[\w$]+|[^\r\n]/g, (word, at) =>
    (starts.has(at) && /^[\w$]/.test(word) && !/['"`]/.test(text[at - 1] ?? '')) || imported.has(word)
      ? word
      : ' '.repeat(word.length),
  );
}
