// Files as they would be after a run, held in memory until all of them are known to be good.
import fs from 'node:fs';
import path from 'node:path';
import {
  attempt,
  decodeText,
  encodeText,
  messageOf,
  NOT_TEXT,
  ReforgeError,
  writeFileAtomic,
} from '@reforge/host/internal';

export interface Draft {
  /** With links followed, so that a link stays one. */
  readonly path: string;
  readonly isLink: boolean;
  readonly isUtf16: boolean;
  /** Undefined for no file. */
  text: string | undefined;
}

export const UTF16_DOUBT = { problem: 'it is UTF-16, which editors do not read', remedy: 'save it as UTF-8' };

export class Drafts {
  readonly #opened = new Map<string, Opened>();

  /** Two names of one file share a draft. */
  open(file: string): Draft {
    const real = locate(file);
    if (!this.#opened.has(real)) this.#opened.set(real, read(file, real));
    return this.#opened.get(real)!.draft;
  }

  /** Throws what `save` would, as far as that can be known without writing. */
  check(): void {
    for (const opened of this.#changed()) {
      const { path: file } = opened.draft;
      if (/^(CLAUDE|AGENTS)\.md$/i.test(path.basename(file))) throw cannot('written', file, 'a link leads to it');
      const folder = path.dirname(missingFolders(file).at(-1) ?? file);
      try {
        if (!fs.statSync(folder).isDirectory()) throw new Error(`${folder} is not a folder`);
        for (const it of opened.bytes ? [folder, file] : [folder]) fs.accessSync(it, fs.constants.W_OK);
      } catch (error) {
        throw cannot('written', file, messageOf(error));
      }
      bytesOf(opened);
    }
  }

  /** Writes every changed file, or puts back those that it has written. */
  save(): void {
    const undo: (() => void)[] = [];
    for (const opened of this.#changed()) {
      const { path: file } = opened.draft;
      const folders = missingFolders(file);
      try {
        const now = attempt(() => fs.readFileSync(file));
        if (now && opened.bytes ? !now.equals(opened.bytes) : now !== opened.bytes)
          throw new Error('it has just changed');
        undo.unshift(() => removeEmptyFolders(folders));
        put(file, bytesOf(opened));
        undo.unshift(() => put(file, opened.bytes));
      } catch (error) {
        for (const step of undo) attempt(step);
        throw cannot('written', file, messageOf(error));
      }
    }
  }

  #changed(): Opened[] {
    return [...this.#opened.values()].filter(({ draft, decoded }) => draft.text !== decoded?.text);
  }
}

/** The folders above a file that do not exist, innermost first. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || fs.existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function removeEmptyFolders(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) attempt(() => fs.rmdirSync(folder));
}

interface Opened {
  draft: Draft;
  bytes: Buffer | undefined;
  decoded: ReturnType<typeof decodeText>;
}

function locate(file: string): string {
  const outermost = missingFolders(file).at(-1) ?? file;
  const existing = fs.existsSync(file) ? file : path.dirname(outermost);
  return path.join(fs.realpathSync.native(existing), path.relative(existing, file));
}

function read(file: string, real: string): Opened {
  try {
    const isLink = attempt(() => fs.lstatSync(file).isSymbolicLink()) ?? false;
    const stats = fs.existsSync(real) ? fs.statSync(real) : undefined;
    if (stats ? !stats.isFile() : isLink) throw new Error(stats ? 'it is not a file' : 'it is a link to nothing');
    const bytes = stats && fs.readFileSync(real);
    const decoded = bytes && decodeText(bytes);
    if (bytes && !decoded) throw new Error(NOT_TEXT);
    const isUtf16 = decoded?.encoding.startsWith('utf16') ?? false;
    return { draft: { path: real, isLink, isUtf16, text: decoded?.text }, bytes, decoded };
  } catch (error) {
    throw cannot('read', file, messageOf(error));
  }
}

function bytesOf({ draft: { path: file, text }, decoded }: Opened): Buffer | undefined {
  if (text === undefined) return undefined;
  const bytes = encodeText({ encoding: 'utf8', bom: false, ...decoded, text });
  if (bytes) return bytes;
  throw new ReforgeError('BAD_EDITOR_CONFIG', `the encoding of ${file} cannot hold Reforge's path`, 'save it as UTF-8');
}

function put(file: string, bytes: Buffer | undefined): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  // Replacing a file would part it from its other hard links.
  const isShared = (fs.statSync(file, { throwIfNoEntry: false })?.nlink ?? 1) > 1;
  if (!bytes) fs.rmSync(file);
  else if (isShared) fs.writeFileSync(file, bytes);
  else writeFileAtomic(file, bytes);
}

function cannot(verb: 'read' | 'written', file: string, cause: string): ReforgeError {
  const remedy = 'nothing was changed: check the path and its permissions';
  return new ReforgeError('BAD_EDITOR_CONFIG', `${file} cannot be ${verb} (${cause})`, remedy);
}
