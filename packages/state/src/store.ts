// Reads and updates reforge-state.json so that no update is lost to a crash, a damaged file or a second process.
import fs from 'node:fs';
import path from 'node:path';
import {
  acquireLock,
  attempt,
  decodeText,
  insideGit,
  isGitData,
  messageOf,
  NOT_TEXT,
  ReforgeError,
  writeFileAtomic,
} from '@reforge/host/internal';
import { keepBackup, listBackups, setAside } from './backups.ts';
import { excludeReforgeFiles, STATE_FILE } from './own-files.ts';
import { formatState, parseState, type State } from './state-json.ts';

/** What the user should be told about the state file. */
export interface WithNotices {
  /** What the user should be told, such as that a damaged file was replaced by its backup. Usually empty. */
  notices: string[];
}

/** Writes nothing and takes no lock: the file is only ever replaced whole. */
export function readState(root: string): WithNotices & { state: State } {
  const { state, damage } = load(root);
  return { state, notices: damage ? [`${damage}; the next write will set the damaged file aside`] : [] };
}

/** Lets `change` alter the latest state in place, under a lock, and saves it. Throws `STATE_UNWRITABLE`. */
export async function updateState(root: string, change: (state: State) => void): Promise<WithNotices> {
  refuseGitFolder(root);
  // The lock lies beside the file, so that processes with different state folders or users still share it.
  const lock = await acquireLock(path.join(root, `${STATE_FILE}.lock`)).catch((error: unknown) => {
    throw error instanceof ReforgeError && error.cause ? unwritable(root, STATE_FILE, error.cause) : error;
  });
  try {
    const loaded = load(root);
    loaded.state.created_at ??= new Date().toISOString();
    change(loaded.state);
    return { notices: save(root, loaded) };
  } finally {
    lock.release();
  }
}

/** Unlike a bare atomic write, respects a read-only file and refuses a link. */
export function replaceOwnFile(root: string, name: string, content: string | Buffer): void {
  const file = path.join(root, name);
  refuseGitFolder(root);
  try {
    if (isPresent(file)) fs.accessSync(file, fs.constants.W_OK);
    excludeReforgeFiles(root);
    writeFileAtomic(file, content);
  } catch (error) {
    throw unwritable(root, name, error);
  }
}

interface Loaded {
  state: State;
  /** What is on disk now. */
  bytes?: Buffer;
  /** What is wrong with it, and what was used instead. */
  damage?: string;
}

function load(root: string): Loaded {
  const bytes = readBytes(path.join(root, STATE_FILE));
  if (!bytes) return { state: withDefaults({}) };
  try {
    return { state: decodeState(bytes), bytes };
  } catch (error) {
    const { state, source } = newestGoodBackup(root);
    return { state, bytes, damage: `${STATE_FILE} is damaged (${messageOf(error)}), so ${source} was used` };
  }
}

function newestGoodBackup(root: string): { state: State; source: string } {
  for (const file of listBackups(root)) {
    // If this one is damaged, an older one may be whole.
    const state = attempt(() => decodeState(fs.readFileSync(file)));
    if (state) return { state, source: `the backup ${file}` };
  }
  return { state: withDefaults({}), source: 'an empty state, for want of a good backup,' };
}

/** The newest backup is a copy of the file itself, so that damage to the file loses nothing. */
function save(root: string, { state, bytes, damage }: Loaded): string[] {
  const notices: string[] = [];
  try {
    if (bytes && damage) notices.push(`${damage}; the damaged file is kept as ${setAside(root, bytes)}`);
  } catch (error) {
    throw unwritable(root, STATE_FILE, error);
  }
  // A state folder that cannot be written must not stop the write. The second backup reports it.
  if (bytes && !damage) attempt(() => keepBackup(root, bytes));
  const next = Buffer.from(formatState(state));
  replaceOwnFile(root, STATE_FILE, next);
  try {
    keepBackup(root, next);
  } catch (error) {
    notices.push(`${STATE_FILE} was saved, but its backup was not (${messageOf(error)})`);
  }
  return notices;
}

function refuseGitFolder(root: string): void {
  if (isGitData(fs.realpathSync.native(root))) throw insideGit(root, 'name the work tree as the root');
}

/** A file that cannot be read is not damaged, and must not be replaced. */
function readBytes(file: string): Buffer | undefined {
  try {
    return isPresent(file) ? fs.readFileSync(file) : undefined;
  } catch (error) {
    const problem = `${file} cannot be read (${messageOf(error)})`;
    throw new ReforgeError('STATE_UNREADABLE', problem, 'make it a plain, readable file, or remove it', {
      cause: error,
    });
  }
}

/** A repository could aim a link at any file of the user's. */
function isPresent(file: string): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error(stats.isSymbolicLink() ? 'it is a link' : 'it is not a file');
  return stats !== undefined;
}

function decodeState(bytes: Buffer): State {
  const text = decodeText(bytes)?.text;
  if (text === undefined) throw new Error(NOT_TEXT);
  return withDefaults(parseState(text));
}

function withDefaults(found: State): State {
  const empty = { created_at: null, last_scan: null, architecture_hypothesis: null };
  return Object.assign(Object.create(null), empty, { health_history: [], fix_log: [], pending_fixes: [] }, found);
}

function unwritable(root: string, name: string, cause: unknown): ReforgeError {
  const problem = `${path.join(root, name)} cannot be written (${messageOf(cause)})`;
  return new ReforgeError('STATE_UNWRITABLE', problem, 'check its permissions and the free space', { cause });
}
