// A query's text as tokens, and a cursor over them.
import type { ReforgeError } from '@reforge/host/internal';
import { badQuery } from '../errors.ts';

export interface Token {
  /** A `word` may be a keyword; a `name` was in backticks. */
  kind: 'word' | 'name' | 'string' | 'number' | 'mark' | 'end';
  /** Without quotes or escapes. */
  text: string;
  start: number;
  end: number;
}

export class Tokens {
  readonly #source: string;
  readonly #tokens: Token[];
  #at = 0;

  constructor(source: string) {
    this.#source = source;
    this.#tokens = tokenize(source);
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#at + ahead] ?? this.#tokens.at(-1)!;
  }

  next(): Token {
    return this.#tokens[this.#at++] ?? this.peek();
  }

  /** The keyword, in capitals, or the mark that lies ahead. Empty for any other token. */
  symbol(ahead = 0): string {
    const { kind, text } = this.peek(ahead);
    return kind === 'word' || kind === 'mark' ? text.toUpperCase() : '';
  }

  /** Whether these keywords and marks, parted by spaces, come next. */
  sees(symbols: string, ahead = 0): boolean {
    return symbols.split(' ').every((symbol, at) => this.symbol(ahead + at) === symbol);
  }

  seesName(ahead = 0): boolean {
    return this.peek(ahead).kind === 'word' || this.peek(ahead).kind === 'name';
  }

  accept(symbols: string): boolean {
    if (!this.sees(symbols)) return false;
    this.#at += symbols.split(' ').length;
    return true;
  }

  expect(symbols: string): void {
    if (!this.accept(symbols)) throw this.unexpected(symbols);
  }

  name(what = 'a name'): string {
    if (!this.seesName()) throw this.unexpected(what);
    return this.next().text;
  }

  /** One or more items. */
  separated<T>(separator: string, item: () => T): T[] {
    const items = [item()];
    while (this.accept(separator)) items.push(item());
    return items;
  }

  /** Any number of items, with commas between, and then the closing mark. */
  until<T>(close: string, item: () => T): T[] {
    const items = this.sees(close) ? [] : this.separated(',', item);
    this.expect(close);
    return items;
  }

  /** The text as written, from a token to the last one taken. */
  textFrom(first: Token): string {
    return this.#source.slice(first.start, this.peek(-1).end);
  }

  unexpected(expected: string): ReforgeError {
    const { kind, start, end } = this.peek();
    const found = kind === 'end' ? 'end of the query' : this.#source.slice(start, Math.min(end, start + 40));
    return badQuery(`unexpected ${found} at ${placeOf(this.#source, start)}`, `expected ${expected}`);
  }
}

const TOKEN = new RegExp(
  [
    String.raw`(?<space>\s+|//.*|/\*[^]*?\*/)`,
    String.raw`(?<word>[\p{ID_Start}_]\p{ID_Continue}*)`,
    '(?<name>`(?:[^`]|``)*`)',
    String.raw`(?<string>'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*")`,
    String.raw`(?<number>0x[\da-f]+|0o[0-7]+|(?:\d*\.\d+|\d+)(?:e[+-]?\d+)?)`,
    String.raw`(?<mark>\.\.|<>|!=|<=|>=|=~|[^'"\x60])`,
  ].join('|'),
  'iuy',
);

const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < source.length; start = TOKEN.lastIndex) {
    TOKEN.lastIndex = start;
    const groups = TOKEN.exec(source)?.groups;
    if (!groups) throw badQuery(`the quote at ${placeOf(source, start)} is never closed`, 'close it');
    const [kind, text] = Object.entries(groups).find(([, it]) => it !== undefined) as [Token['kind'] | 'space', string];
    if (kind !== 'space') tokens.push({ kind, text: unquoted(kind, text), start, end: TOKEN.lastIndex });
  }
  return [...tokens, { kind: 'end', text: '', start: source.length, end: source.length }];
}

/** A backslash that begins no escape is kept, so that `'\d+\.go'` is the regular expression that it looks like. */
function unquoted(kind: Token['kind'], text: string): string {
  if (kind === 'name') return text.slice(1, -1).replaceAll('``', '`');
  if (kind !== 'string') return text;
  return text
    .slice(1, -1)
    .replace(/\\(?:u([\da-fA-F]{4})|([bfnrt'"\\]))/g, (_, code: string | undefined, letter: string) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
    );
}

function placeOf(source: string, offset: number): string {
  const lines = source.slice(0, offset).split('\n');
  return `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
}
