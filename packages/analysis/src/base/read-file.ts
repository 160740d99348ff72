// Reads a repository's file without following a link or blocking on a device.
import fs from 'node:fs';
import { decodeText, messageOf, NOT_TEXT, searchableText, systemErrorCode } from '@reforge/host/internal';

/** No file larger than this is read at all. */
const MAX_FILE_BYTES = 32 * 1024 * 1024;

export interface Unreadable {
  reason: string;
}

export const BINARY: Unreadable = { reason: NOT_TEXT };

const { O_RDONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = fs.constants;

export function readBytes(file: string): Buffer | Unreadable {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return { reason: 'it is not a regular file' };
    if (stats.size > MAX_FILE_BYTES) return { reason: `it is larger than ${MAX_FILE_BYTES / 2 ** 20} MB` };
    return fs.readFileSync(descriptor);
  } catch (error) {
    const code = systemErrorCode(error);
    return { reason: code === 'ELOOP' ? 'it is a link' : `it cannot be read (${code ?? messageOf(error)})` };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function readText(file: string): string | Unreadable {
  return decoded(readBytes(file));
}

export function decoded(bytes: Uint8Array | Unreadable): string | Unreadable {
  return 'reason' in bytes ? bytes : (decodeText(bytes)?.text ?? BINARY);
}

/** For looking for names: a file that is not text may be UTF-16 with no byte order mark, and still use them. */
export function searchable(bytes: Uint8Array | Unreadable): string | undefined {
  return 'reason' in bytes ? undefined : searchableText(bytes);
}
