// The copies of reforge-state.json, in the state folder: its last five versions, and any damaged one.
import fs from 'node:fs';
import path from 'node:path';
import { attempt, backupsFolder, clearTemporaries, writePrivateFile } from '@reforge/host/internal';
import { STATE_FILE } from './own-files.ts';

/** Absolute paths, newest first. Earlier releases kept them beside the file, and those count too. */
export function listBackups(root: string): string[] {
  const inFolder = (folder: string) =>
    (attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isFile() && BACKUP.test(entry.name))
      .map((entry) => path.join(folder, entry.name));
  return [folderOf(root), root].flatMap(inFolder).sort((a, b) => (path.basename(a) < path.basename(b) ? 1 : -1));
}

/** Does nothing if the newest backup has these bytes already. */
export function keepBackup(root: string, bytes: Buffer): void {
  const backups = listBackups(root);
  const [newest] = backups;
  if (newest && fs.readFileSync(newest).equals(bytes)) return;
  clearTemporaries(folderOf(root));
  writePrivateFile(path.join(folderOf(root), nameAfter(newest && path.basename(newest))), bytes);
  for (const old of backups.slice(KEPT - 1)) fs.rmSync(old, { force: true });
}

/** Returns the copy's path. These are never removed. */
export function setAside(root: string, bytes: Buffer): string {
  const copy = path.join(folderOf(root), `${STATE_FILE}.damaged.${timeStamp()}`);
  writePrivateFile(copy, bytes);
  return copy;
}

const KEPT = 5;

/** The Python reforge-mcp's names stop at the second; Reforge adds the millisecond, so both sort by age. */
const BACKUP = /^reforge-state\.json\.bak\.\d{8}T\d{6,}$/;

function timeStamp(): string {
  return new Date().toISOString().replace(/[-:.Z]/g, '');
}

/** Sorts after `newest` even when the clock has not moved on, or has gone back. */
function nameAfter(newest = ''): string {
  const name = `${STATE_FILE}.bak.${timeStamp()}`;
  if (name > newest) return name;
  return newest.replace(/\d+$/, (digits) => String(BigInt(digits) + 1n).padStart(digits.length, '0'));
}

function folderOf(root: string): string {
  return backupsFolder(fs.realpathSync.native(root));
}
