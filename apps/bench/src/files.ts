// Reads the benchmarks' data files, and writes files into scratch folders.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, ReforgeError } from '@reforge/host/internal';
import * as v from 'valibot';

/** Throws `code` if the file cannot be read, or does not fit the schema. */
export function readData<Schema extends v.GenericSchema>(
  file: string,
  schema: Schema,
  code: string,
  parse: (text: string) => unknown = JSON.parse,
): v.InferOutput<Schema> {
  try {
    return v.parse(schema, parse(fs.readFileSync(file, 'utf8')));
  } catch (error) {
    const place = v.isValiError(error) ? ` at ${v.getDotPath(error.issues[0]) ?? 'its top'}` : '';
    throw new ReforgeError(code, `${file}${place}: ${messageOf(error)}`, 'apps/bench/README.md describes the file');
  }
}

/** `null` deletes a file. */
export function writeFiles(root: string, files: Iterable<readonly [string, string | Uint8Array | null]>): void {
  for (const [name, content] of files) {
    const file = path.resolve(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) fs.rmSync(file);
    else fs.writeFileSync(file, content);
  }
}

export function applyEdits(root: string, edits: readonly { file: string; after: Uint8Array | null }[]): void {
  for (const { file, after } of edits) writeFiles(root, [[file, after]]);
}
