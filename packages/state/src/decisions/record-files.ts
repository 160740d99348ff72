// Reads and writes the files of decision records. What a write replaces is kept outside the repository.
import fs from 'node:fs';
import path from 'node:path';
import {
  acquireLock,
  type DecodedText,
  decodeText,
  encodeText,
  hashContent,
  isGitData,
  leadsToSecrets,
  messageOf,
  NOT_TEXT,
  ReforgeError,
  type RootedPath,
  resolveInside,
  stateFolder,
  writeFileAtomic,
} from '@reforge/host/internal';
import { findDecisionFolder, isMarkdown, namesIn, type RecordName } from './folder.ts';

export interface RecordFile extends RecordName, DecodedText {
  /** From the root. */
  file: string;
}

export class RecordFiles {
  readonly folder: RootedPath;
  readonly names: RecordName[];
  readonly #root: string;

  /** `root` is a real path. */
  constructor(root: string) {
    this.#root = root;
    this.folder = findDecisionFolder(root);
    this.names = namesIn(this.folder.absolute);
  }

  /** Runs `change` while no other Reforge process changes these records, so that no number is given twice. */
  static async changing<Result>(root: string, change: (files: RecordFiles) => Result, signal?: AbortSignal) {
    const home = homeOf(root);
    writing(home, () => fs.mkdirSync(home, { recursive: true, mode: 0o700 }));
    const lock = await acquireLock(path.join(home, 'lock'), { signal });
    try {
      return change(new RecordFiles(root));
    } finally {
      lock.release();
    }
  }

  /** By number, however it is padded or prefixed, or by file name. */
  find(id: string | number): RecordFile {
    const records = this.names.filter(isMarkdown);
    const digits = /^[a-z]*[-_ #]?([\d-]+)$/i.exec(String(id).trim())?.[1]?.replaceAll('-', '');
    const name = path.posix.basename(String(id));
    const found = records.filter((it) => (digits ? it.id === Number(digits) : [name, `${name}.md`].includes(it.name)));
    if (found.length === 1) return this.read(found[0]!);
    if (found.length === 0) {
      throw new ReforgeError(
        'ADR_NOT_FOUND',
        `${this.folder.relative} has no record ${id}`,
        'list the records to see their ids',
      );
    }
    const names = found.map((it) => it.name).join(', ');
    throw new ReforgeError('ADR_AMBIGUOUS', `${names} all have the number ${id}`, 'give the file name as id');
  }

  read(name: RecordName): RecordFile {
    const file = this.pathOf(name);
    const { absolute } = resolveInside(this.#root, file);
    try {
      if (leadsToSecrets(this.#root, file) || isGitData(absolute)) throw new Error("it is a file of secrets, or git's");
      if (!fs.statSync(absolute).isFile()) throw new Error('it is not a text file');
      const decoded = decodeText(fs.readFileSync(absolute));
      if (!decoded) throw new Error(NOT_TEXT);
      return { ...name, ...decoded, file };
    } catch (error) {
      throw new ReforgeError('ADR_UNREADABLE', `${file} cannot be read (${messageOf(error)})`, 'check the file');
    }
  }

  pathOf({ name }: RecordName): string {
    return path.posix.join(this.folder.relative, name);
  }

  add(name: RecordName, text: string): RecordFile {
    const file = this.pathOf(name);
    if (this.names.some((it) => it.name.toLowerCase() === name.name.toLowerCase())) {
      throw new ReforgeError('ADR_EXISTS', `${file} exists`, 'update it, or choose another title');
    }
    writing(file, () => {
      fs.mkdirSync(this.folder.absolute, { recursive: true });
      writeFileAtomic(path.join(this.folder.absolute, name.name), text);
    });
    return { ...name, file, text, encoding: 'utf8', bom: false };
  }

  remove({ name }: RecordName): void {
    fs.rmSync(path.join(this.folder.absolute, name), { force: true });
  }

  /** Returns the path of a copy of what was there. */
  replace(record: RecordFile, text: string): string {
    const bytes = encodeText({ ...record, text });
    if (!bytes) {
      throw new ReforgeError(
        'ADR_UNWRITABLE',
        `${record.file} is not UTF-8, and cannot hold the new text`,
        'convert it',
      );
    }
    const old = encodeText(record)!;
    const backup = path.join(homeOf(this.#root), `${hashContent(old).slice(0, 12)}-${record.name.slice(-60)}`);
    writing(backup, () => writeFileAtomic(backup, old));
    const { absolute } = resolveInside(this.#root, record.file);
    writing(record.file, () => {
      fs.accessSync(absolute, fs.constants.W_OK);
      writeFileAtomic(absolute, bytes);
    });
    return backup;
  }
}

function homeOf(root: string): string {
  return path.join(stateFolder(), 'decisions', hashContent(root).slice(0, 16));
}

function writing(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const problem = `${file} cannot be written (${messageOf(error)})`;
    throw new ReforgeError('ADR_UNWRITABLE', problem, 'check permissions and free space there', { cause: error });
  }
}
