// Tells git's own data, which Reforge neither shows nor writes, from the files of a work tree.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError } from './errors.ts';

/** Whether a path is, or lies in, a `.git`, a bare repository, or a git folder kept under another name. */
export function isGitData(absolute: string): boolean {
  for (let place = absolute; place !== path.dirname(place); place = path.dirname(place)) {
    if (isDotGit(path.basename(place)) || isGitFolder(place)) return true;
    // Some people keep linked worktrees inside a bare repository.
    if (fs.existsSync(path.join(place, '.git'))) return false;
  }
  return false;
}

export function insideGit(file: string, remedy: string): ReforgeError {
  return new ReforgeError('INSIDE_GIT', `${file} lies in git's own data`, remedy);
}

/** Every spelling that NTFS or HFS+ would open as `.git`. */
function isDotGit(name: string): boolean {
  return /^(\.git|git~1)[. ]*(:|$)/i.test(name.replace(/\p{Cf}/gu, ''));
}

function isGitFolder(folder: string): boolean {
  return ['HEAD', 'objects', 'refs'].every((name) => fs.existsSync(path.join(folder, name)));
}
