// Looks for signs, outside the files themselves, that the user has taken up an interrupted change.
import path from 'node:path';
import { decodeText, hashContent } from '@reforge/host/internal';
import { inspect, lookUp } from '../target.ts';
import { type Journal, readOriginal } from './journal.ts';
import type { GitReaders, JournalRecord, ReadCommitted } from './model.ts';

/** A larger file is data or a build's output. */
const MAX_SEARCHED_BYTES = 1024 * 1024;

/** The first sign, as the end of a sentence that starts with the patch. */
export async function signOfAdoption(journal: Journal, git: GitReaders): Promise<string | undefined> {
  if (await holdsPatch(journal.record, git.readCommitted)) return 'has been committed since';
  if (await holdsPatch(journal.record, git.readStaged)) return 'has been staged since';
  const user = await findUser(journal, git);
  return user && `brings a name that ${user} has used since`;
}

async function holdsPatch({ root, entries }: JournalRecord, read: ReadCommitted | undefined): Promise<boolean> {
  if (!read) return false;
  for (const { file, before, after, committed } of entries) {
    const content = await read(path.join(root, file));
    // git may have turned CRLF into LF on the way in.
    const forms: (string | null)[] = content ? [content, withCrlf(content)].map(hashContent) : [null];
    const isNew = forms[0] !== committed && forms[0] !== (before?.hash ?? null);
    if (isNew && forms.includes(after?.hash ?? null)) return true;
  }
  return false;
}

function withCrlf(content: Uint8Array): Buffer {
  return Buffer.from(Buffer.from(content).toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1');
}

/** Another file, saved since the change began, that has gained a name which the change brought. */
async function findUser(journal: Journal, git: GitReaders): Promise<string | undefined> {
  const { root, entries, startedAt } = journal.record;
  const names = newNames(journal);
  if (names.length === 0) return undefined;
  const own = new Set(entries.map(({ file }) => file));
  for (const file of (await git.listFiles?.(root)) ?? []) {
    const absolute = path.join(root, file);
    const stats = own.has(file) ? undefined : lookUp(absolute);
    if (!stats || stats.ctimeMs < Date.parse(startedAt) || stats.size > MAX_SEARCHED_BYTES) continue;
    const words = wordsIn(contentOf(absolute));
    const used = names.filter((name) => words.has(name));
    if (used.length === 0) continue;
    // A file that was committed since has no earlier version at hand, so all its words count.
    const committed = await git.readCommitted?.(absolute);
    const earlier = wordsIn(committed && !contentOf(absolute)?.equals(committed) ? committed : undefined);
    if (used.some((name) => !earlier.has(name))) return file;
  }
  return undefined;
}

/** The words of the changed files, and of their paths, that none of them had before. */
function newNames({ folder, record }: Journal): string[] {
  const [before, after] = [new Set<string>(), new Set<string>()];
  for (const entry of record.entries) {
    const name = Buffer.from(entry.file.replace(/\.\w+$/, ''));
    const old = entry.before ? [name, readOriginal(folder, entry)] : [];
    const now = entry.after ? [name, contentOf(path.join(record.root, entry.file))] : [];
    for (const word of old.flatMap((content) => [...wordsIn(content)])) before.add(word);
    for (const word of now.flatMap((content) => [...wordsIn(content)])) after.add(word);
  }
  return [...after].filter((word) => !before.has(word));
}

function contentOf(absolute: string): Buffer | undefined {
  const found = inspect(absolute);
  return typeof found === 'object' ? found.content : undefined;
}

function wordsIn(content: Uint8Array | undefined): Set<string> {
  return new Set((content && decodeText(content)?.text)?.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu));
}
