// What each of a grammar's node types means to a fingerprint.
import { hashWord } from '../facts/words.ts';
import type { Kind } from '../syntax/kinds.ts';
import type { Vocabulary } from '../syntax/tree.ts';

export const Role = {
  Named: 1,
  Function: 2,
  Block: 4,
  Identifier: 8,
  Literal: 16,
  /** A comment or a line continuation. */
  Skipped: 32,
  /** Commas and semicolons come and go with the formatter, so they are counted but not hashed. */
  Comma: 64,
  Semicolon: 128,
  Body: 256,
} as const;

export interface NodeRoles {
  /** By type id: a sum of `Role`s. */
  roles: Uint16Array;
  /** By type id: a hash of its name, which related grammars share where their ids differ. */
  hashes: Int32Array;
}

const PUNCTUATION = new Map([
  [',', Role.Comma],
  [';', Role.Semicolon],
  ['\n', Role.Skipped],
]);
const BY_KIND: [Kind, number][] = [
  ['function', Role.Function],
  ['block', Role.Block],
  ['identifier', Role.Identifier],
  ['literal', Role.Literal],
  ['filler', Role.Skipped],
  ['body', Role.Body],
];

const known = new WeakMap<Vocabulary, NodeRoles>();

export function nodeRoles(vocabulary: Vocabulary): NodeRoles {
  const { typeNames, isNamed, isComment, kinds } = vocabulary;
  const roleOf = (type: string, id: number) => {
    if (isComment[id]) return Role.Skipped;
    if (!isNamed[id]) return PUNCTUATION.get(type) ?? 0;
    return BY_KIND.reduce<number>((sum, [kind, role]) => (kinds[kind]?.[id] ? sum | role : sum), Role.Named);
  };
  if (!known.has(vocabulary))
    known.set(vocabulary, { roles: Uint16Array.from(typeNames, roleOf), hashes: Int32Array.from(typeNames, hashWord) });
  return known.get(vocabulary)!;
}
