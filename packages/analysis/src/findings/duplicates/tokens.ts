// A copy's text as tokens. Fingerprints keep only hashes, which cannot say what differs.
import type { FileFacts } from '@reforge/parser/internal';
import { derived, groupBy, includesSorted } from '../../base/collections.ts';
import type { Graph } from '../../graph/graph.ts';
import { lineOf, type SourceFile } from '../../graph/resolve/program.ts';
import { supportOf } from '../../languages/index.ts';
import type { Fragment } from './pieces.ts';
import { definitionOf, spanOf } from './places.ts';

export interface Token {
  /** A `name` is a member, a type, or anything else that is declared outside the copy. A `variable` can be renamed at no cost. */
  kind: 'variable' | 'name' | 'callee' | 'literal' | 'keyword' | 'mark';
  text: string;
  start: number;
  line: number;
  isSignature: boolean;
}

const LITERAL = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|(?<!\w{3}|[&<])'(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60|(?<=[(,=:] ?)\/(?![*/>])(?:[^/\n\\]|\\.)+\/[a-z]*|\d[\w.]*|(?:[tT]rue|[fF]alse)\b`;
const WORD = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const WORDS = new RegExp(WORD, 'gu');
const KEYWORDS = new Set(
  `if else elif for while do switch case when match try catch except finally return throw raise break continue yield await
   new in not and or is with defer`.split(/\s+/),
);

/** Whether a variable may change makes no other code of it. */
const DECLARERS = new Set(['const', 'let', 'var', 'val', 'mut', 'final']);

/** Commas and semicolons come and go with the formatter. */
const lexerFor = derived((comment: RegExp) => new RegExp(`${comment.source}|(${LITERAL})|(${WORD})|([^\\s,;])`, 'gu'));

/** Without comments, and without a function's own name and what stands before it. */
export function tokensOf(graph: Graph, fragment: Fragment): Token[] {
  const { file } = fragment;
  const span = spanOf(fragment);
  const { nameStart = -1, name = '', docStart = 0, docEnd = 0, signatureEnd = 0 } = definitionOf(fragment) ?? {};
  const source = graph.texts.read(file.path);
  const from = nameStart >= span.start && source.startsWith(name, nameStart) ? nameStart + name.length : span.start;
  const code = source.slice(from, span.end);
  const tokens: Token[] = [];
  for (const match of code.matchAll(lexerFor(supportOf(file.language).overview.comments.single))) {
    const [text, literal, word, mark] = match;
    const start = from + match.index;
    if ((literal ?? word ?? mark) === undefined || (start >= docStart && start < docEnd)) continue;
    if (DECLARERS.has(text) && /^ [\w$[{(]/.test(source.slice(start + text.length, start + text.length + 2))) continue;
    const kind = word ? kindOfWord(word, source, start, file) : literal ? 'literal' : 'mark';
    tokens.push({ kind, text, start, line: lineOf(file, start), isSignature: start < signatureEnd });
  }
  return tokens;
}

function kindOfWord(word: string, code: string, at: number, { facts }: SourceFile): Token['kind'] {
  const end = at + word.length;
  const isMember = code[at - 1] === '.' && code[at - 2] !== '.';
  if (!isMember && KEYWORDS.has(word)) return 'keyword';
  if (!(isMember || /^\p{Lu}/u.test(word) || includesSorted(referencesIn(facts), at))) return 'variable';
  // What a path starts from, as in `users::table`, is no more a value than a callee is.
  return code[end] === '(' || code.startsWith('::', end) ? 'callee' : 'name';
}

export function linesOf(tokens: readonly Token[]): Token[][] {
  return [...groupBy(tokens, ({ line }) => line).values()];
}

export function wordsOf(code: string): string[] {
  return code.match(WORDS) ?? [];
}

/** The parser settles locals, so they are no references. */
const referencesIn = derived(({ references }: FileFacts) =>
  Int32Array.from({ length: references.count }, (_, row) => references.offset(row)).sort(),
);
