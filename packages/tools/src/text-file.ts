// Reads the file that `compress_text` is given. Unlike `get_chunk`, it takes lock files and minified ones.
import fs from 'node:fs';
import {
  decodeText,
  maskSecrets,
  messageOf,
  NOT_TEXT,
  ReforgeError,
  resolveInside,
  textToShow,
} from '@reforge/host/internal';

/** Well within what the handles hold. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;

export function readTextFile(root: string, file: string): string {
  const { absolute } = resolveInside(root, file);
  const stats = fs.statSync(absolute, { throwIfNoEntry: false });
  if (!stats) throw new ReforgeError('FILE_NOT_FOUND', `${file} does not exist`, 'check the path');
  if (!stats.isFile()) throw new ReforgeError('NOT_A_FILE', `${file} is not a regular file`, 'name a text file');
  if (stats.size > MAX_TEXT_BYTES) throw tooLarge(file);
  const decoded = decodeText(readBytes(absolute, file));
  if (!decoded) throw new ReforgeError('BINARY_FILE', `${file} is not text: ${NOT_TEXT}`, 'name a text file');
  return maskSecrets(root, textToShow(root, file, decoded.text));
}

export function tooLarge(name: string): ReforgeError {
  return new ReforgeError('TOO_LARGE', `${name} is over ${MAX_TEXT_BYTES / 1024 / 1024} MiB`, 'pass a part of it');
}

function readBytes(absolute: string, file: string): Buffer {
  try {
    return fs.readFileSync(absolute);
  } catch (error) {
    throw new ReforgeError('FILE_UNREADABLE', `${file} was not read (${messageOf(error)})`, 'check its permissions');
  }
}
