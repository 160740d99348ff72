// Sorts string literals into those that could name a symbol or a file, and prose.
import { SCRIPT_EXTENSIONS } from '../dialects.ts';
import { forEachWord, isPlainWord } from '../facts/words.ts';
import type { ExpressionBuilder } from './expression-builder.ts';
import { IntList } from './int-list.ts';

const NAME_LIKE = /^(?=.*\p{L})[\p{L}\d_$@#~*./:{},\\-]{1,200}$/u;
/** The parts of a template that a framework evaluates: substitutions, bound attributes, handlers and components' tags. */
const TEMPLATE_CODE =
  /\{[{%][^}]{0,500}|[#$]\{[^}]{0,500}|(?:[([*:@]|\bv-|\bon)[\w.:()[\]-]{1,60}="[^"]{0,500}|<[A-Z]\w*|^@?\w[\w.]*\(.*\)$/g;
const QUALIFIED_CALL = /(?<![\w.])\w+(?:\.\w+){1,9}(?=\()/g;
/** A source file or a dotted path within a command or a message. */
const PATH = new RegExp(
  String.raw`(?<![\w@./-])[\w@./-]{1,200}\.(?:${SCRIPT_EXTENSIONS.join('|')})\b|(?<![\w.])\w+(?:\.\w+){1,9}:\w+|(?<=-m )[\w.]+`,
  'g',
);

export class StringCollector {
  readonly mentions = new IntList();
  readonly proseWords = new IntList();
  readonly #build: ExpressionBuilder;
  /** The last owner to have each word, to keep repeats out of the tables. */
  readonly #proseOwners = new Map<number, number>();
  readonly #mentionOwners = new Map<number, number>();

  constructor(build: ExpressionBuilder) {
    this.#build = build;
  }

  add(text: string, owner: number, offset: number): void {
    if (NAME_LIKE.test(text)) {
      this.mention(text, owner, offset);
      if (isPlainWord(text)) this.addProse(text, owner);
      return;
    }
    if (text.includes('.')) for (const path of text.matchAll(PATH)) this.mention(path[0], owner, offset + path.index);
    if (/[{=<(]/.test(text))
      for (const code of text.matchAll(TEMPLATE_CODE)) this.#addCode(code[0], owner, offset + code.index);
    this.addProse(text, owner);
  }

  /** Text that no program looks a name up in. */
  addProse(text: string, owner: number): void {
    forEachWord(text, (hash) => {
      if (this.#proseOwners.get(hash) === owner) return;
      this.#proseOwners.set(hash, owner);
      this.proseWords.push(hash);
      this.proseWords.push(owner);
    });
  }

  mention(text: string, owner: number, offset: number): void {
    this.mentions.push(this.#build.intern(text));
    this.mentions.push(owner);
    this.mentions.push(offset);
  }

  #addCode(code: string, owner: number, offset: number): void {
    for (const call of code.matchAll(QUALIFIED_CALL)) this.mention(call[0], owner, offset + call.index);
    forEachWord(code, (hash, start, end) => {
      if (this.#mentionOwners.get(hash) === owner) return;
      this.#mentionOwners.set(hash, owner);
      this.mention(code.slice(start, end), owner, offset + start);
    });
  }
}
