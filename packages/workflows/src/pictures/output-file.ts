// Writes a report or a picture to a file, never over anything else.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, ReforgeError, writeFileAtomic } from '@reforge/host/internal';
import { isReforgeOutput } from '@reforge/state/internal';

/** `file` is absolute, or from the working directory. Returns its absolute path. */
export function writeOutput(file: string, text: string): string {
  const absolute = path.resolve(file);
  try {
    const old = fs.lstatSync(absolute, { throwIfNoEntry: false });
    if (old && !(old.isFile() && (old.size === 0 || isReforgeOutput(fs.readFileSync(absolute, 'utf8')))))
      throw new Error('it exists, and is not a file that Reforge wrote');
    fs.mkdirSync(path.dirname(absolute), { recursive: true });
    writeFileAtomic(absolute, text);
  } catch (error) {
    throw new ReforgeError('WRITE_FAILED', `cannot write ${absolute} (${messageOf(error)})`, 'name another --output');
  }
  return absolute;
}
