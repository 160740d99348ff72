// Files, folders and values as they once were, and a quick check that they still are.
// Being unreadable is a state like any other.
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { attempt, hashContent } from '@reforge/host/internal';

export class Evidence {
  readonly #checks: (() => boolean)[] = [];

  holds(): boolean {
    return this.#checks.every((check) => check());
  }

  /** For what has no stamp: it is worked out again at every check. */
  noteValue<T>(compute: () => T): T {
    const value = compute();
    this.#checks.push(() => isDeepStrictEqual(compute(), value));
    return value;
  }

  /** The file need not exist. Note it before reading it, so that a change in between is caught. */
  noteFile(file: string): void {
    this.#note(file, (stats) => (stats?.isFile() ? attempt(() => hashContent(fs.readFileSync(file))) : undefined));
  }

  /** Returns the entries that were noted, or undefined if the folder cannot be read. */
  noteFolder(folder: string): Entries | undefined {
    // The mode decides whether git can look at what is inside.
    return this.#note(folder, (stats) => ({ mode: stats?.mode, entries: attempt(() => readEntries(folder)) })).entries;
  }

  /** The content decides. A stamp only saves reading it: saving by rename changes a folder's stamp and not its names. */
  #note<T>(file: string, read: (stats: fs.Stats | undefined) => T): T {
    let known = takeStamp(file);
    const content = read(known.stats);
    this.#checks.push(() => {
      const current = takeStamp(file);
      if (known.isSettled && isSameStamp(known.stats, current.stats)) return true;
      if (!isDeepStrictEqual(read(current.stats), content)) return false;
      known = current;
      return true;
    });
    return content;
  }
}

/** What each name in a folder is. */
export type Entries = Map<string, 'file' | 'link' | 'folder' | 'other'>;

interface Stamp {
  stats: fs.Stats | undefined;
  /** False while a further change could leave the times as they are. */
  isSettled: boolean;
}

/** The coarsest clock among file systems in use. */
const SETTLING_MS = 2000;

function takeStamp(file: string): Stamp {
  const now = Date.now();
  const stats = attempt(() => fs.statSync(file, { throwIfNoEntry: false }));
  return { stats, isSettled: !stats || now - Math.max(stats.mtimeMs, stats.ctimeMs) > SETTLING_MS };
}

function isSameStamp(a: fs.Stats | undefined, b: fs.Stats | undefined): boolean {
  return a?.size === b?.size && a?.mtimeMs === b?.mtimeMs && a?.ctimeMs === b?.ctimeMs && a?.ino === b?.ino;
}

function readEntries(folder: string): Entries {
  const entries: Entries = new Map();
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) entries.set(entry.name, 'folder');
    else if (entry.isSymbolicLink()) entries.set(entry.name, 'link');
    else entries.set(entry.name, entry.isFile() ? 'file' : 'other');
  }
  return entries;
}
