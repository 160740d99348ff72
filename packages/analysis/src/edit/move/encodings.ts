// Keeps the text of moved code what it was, where two files are in different encodings.
import { isUtf8 } from 'node:buffer';
import { ReforgeError, type TextEncoding } from '@reforge/host/internal';
import type { Move } from './move.ts';

const CODECS: [pattern: RegExp, codec: 'utf8' | 'latin1'][] = [
  [/^utf[-_]?8/i, 'utf8'],
  [/^(?:(?:iso[-_]?)?latin[-_]?1|iso[-_]?8859[-_]1)$/i, 'latin1'],
];

/**
 * `text` is code of the old file, and the result is the same code in the destination. A file that is not valid UTF-8
 * is held byte for byte, though its compiler reads it as UTF-8 all the same, or as its `codingLine` says.
 */
export function recoded(move: Move, text: string, destinationText: string, codingLine?: RegExp): string {
  const { draft, from, to } = move;
  if (!/[^\0-\x7f]/.test(text)) return text;
  const source = readingOf(codingLine, draft.textOf(from.path), draft.encodingOf(from.path));
  const isNew = move.created.has(to);
  const target = readingOf(codingLine, destinationText, isNew ? source.held : draft.encodingOf(to));
  if (source.codec === target.codec && source.held === target.held) return text;
  const bytes = Buffer.from(text, source.held);
  const isReadable = source.codec === 'latin1' || (source.codec === 'utf8' && isUtf8(bytes));
  if (isReadable && target.held === 'utf8' && target.codec === 'utf8') return bytes.toString(source.codec as 'utf8');
  throw new ReforgeError(
    'BAD_ENCODING',
    `the code is not plain ASCII, and would read differently in ${move.target}`,
    'convert both files to UTF-8, or choose a new file',
  );
}

/** How its compiler decodes a file, and which encoding turns the text that is held back into those bytes. */
function readingOf(codingLine: RegExp | undefined, text: string, encoding: TextEncoding) {
  const declared = codingLine?.exec(text)?.[1];
  const codec = declared ? (CODECS.find(([pattern]) => pattern.test(declared))?.[1] ?? declared.toLowerCase()) : 'utf8';
  return { codec, held: encoding === 'latin1' ? ('latin1' as const) : ('utf8' as const) };
}
