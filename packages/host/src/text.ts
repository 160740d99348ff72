// Turns a file's bytes into text and back without changing a byte.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';

export type TextEncoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1';

/** A text, with what it takes to give its bytes back. */
export interface DecodedText {
  /** Without its byte order mark; line ends are as they were. */
  text: string;
  encoding: TextEncoding;
  bom: boolean;
}

/** Why `decodeText` gave nothing, for messages. */
export const NOT_TEXT = 'it is binary, or UTF-16 with no byte order mark';

const BOM = '\ufeff';
const SNIFFED_BYTES = 8000;

/**
 * Returns undefined for a file that has NUL bytes and no byte order mark of UTF-16. Bytes that are not valid UTF-8 are
 * read as Latin-1, which loses nothing.
 */
export function decodeText(content: Uint8Array): DecodedText | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const encoding = detectEncoding(bytes);
  if (!encoding) return undefined;
  const text = encoding === 'utf16be' ? Buffer.from(bytes).swap16().toString('utf16le') : bytes.toString(encoding);
  const bom = text.startsWith(BOM);
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

/** For looking for a word in a file that may not be text: without its NUL bytes, any ASCII in it reads as usual. */
export function searchableText(content: Uint8Array): string {
  return decodeText(content)?.text ?? Buffer.from(content).toString('latin1').replaceAll('\0', '');
}

/** The inverse of `decodeText`. Returns undefined when the encoding cannot hold the text. */
export function encodeText({ text, encoding, bom }: DecodedText): Buffer | undefined {
  if (encoding === 'latin1') return /[\u0100-\uffff]/.test(text) ? undefined : Buffer.from(text, 'latin1');
  const marked = bom ? BOM + text : text;
  return encoding === 'utf16be' ? Buffer.from(marked, 'utf16le').swap16() : Buffer.from(marked, encoding);
}

/** The first line end of a text; a line feed if it has none. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** SHA-256, in hex. */
export function hashContent(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}

function detectEncoding(bytes: Buffer): TextEncoding | undefined {
  if (bytes.length % 2 === 0) {
    const isUtf32 = bytes[2] === 0 && bytes[3] === 0;
    if (bytes[0] === 0xff && bytes[1] === 0xfe && !isUtf32) return 'utf16le';
    if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf16be';
  }
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return undefined;
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}
