// Which version each file of an unfinished change holds now, and so whether the change can be undone whole.
import { hashContent } from '@reforge/host/internal';
import { type Found, hashOf } from '../target.ts';
import type { Entry, JournalRecord } from './model.ts';
import { look } from './swap.ts';

/** `saved_over`: someone saved a version of the original text. `built_on`: any other version of theirs. */
export type Version = 'original' | 'patched' | 'saved_over' | 'built_on';

/** Enough to tell the two texts apart, in a journal that stays small. */
const SAMPLED_LINES = 32;

export function versionOf(record: JournalRecord, entry: Entry): Version {
  const found = look(record, entry.file);
  if (isOriginal(record, entry, found)) return 'original';
  if (hashOf(found) === (entry.after?.hash ?? null)) return 'patched';
  if (typeof found !== 'object') return !entry.after && isOwnFolder(record, entry, found) ? 'patched' : 'built_on';
  // An editor that had the file open before the change brings back every line that the change removed.
  const lines = new Set([...linesOf(found.content)].map(fingerprint));
  return entry.removedLines?.length && entry.removedLines.every((it) => lines.has(it)) ? 'saved_over' : 'built_on';
}

export function isOriginal(record: JournalRecord, entry: Entry, found: Found): boolean {
  const { before, after } = entry;
  if (!before) return found === 'missing' || isOwnFolder(record, entry, found);
  if (typeof found !== 'object' || found.hash !== before.hash) return false;
  return before.hash !== after?.hash || (found.stats.mode & 0o7777) !== after.mode;
}

/** For `Entry.removedLines`. */
export function removedLines(before: Uint8Array, after: Uint8Array | string | null): string[] {
  const kept = linesOf(after ?? '');
  const removed = [...linesOf(before)].filter((line) => line !== '' && !kept.has(line));
  const step = Math.ceil(removed.length / SAMPLED_LINES);
  return removed.filter((_, at) => at % step === 0).map(fingerprint);
}

/** The change turns a file into a folder of that name, or the reverse. */
function isOwnFolder({ folders }: JournalRecord, { file }: Entry, found: Found): boolean {
  return found === 'folder' && folders.some(([name]) => name === file);
}

function linesOf(content: Uint8Array | string): Set<string> {
  return new Set(Buffer.from(content).toString('latin1').split(/\r?\n/));
}

function fingerprint(line: string): string {
  return hashContent(line).slice(0, 8);
}
