// The root boundary: every path that a caller names is checked here.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt, messageOf, ReforgeError, systemErrorCode } from './errors.ts';
import { insideGit, isGitData } from './git-data.ts';

/** A path that lies inside a root. */
export interface RootedPath {
  /** With every link followed. */
  absolute: string;
  /** From the root, with `/`; empty for the root itself. */
  relative: string;
}

/** The real path of a folder that is fit to be a root. */
export function resolveRoot(folder: string): string {
  let root: string;
  try {
    root = fs.realpathSync.native(folder);
  } catch (error) {
    if (isMissing(error))
      throw new ReforgeError('ROOT_NOT_FOUND', `${folder} does not exist`, 'name a repository folder');
    throw new ReforgeError(
      'ROOT_UNREADABLE',
      `${folder} cannot be opened (${messageOf(error)})`,
      'check the path and its permissions',
    );
  }
  if (!fs.statSync(root).isDirectory()) {
    throw new ReforgeError('ROOT_NOT_FOLDER', `${folder} is a file`, 'name the folder that holds it');
  }
  if (path.dirname(root) === root || root === followLinks(os.homedir())) {
    throw new ReforgeError('ROOT_TOO_BROAD', `${root} is a home folder or the top of a disk`, 'name one repository');
  }
  if (isGitData(root)) throw insideGit(root, 'name the work tree as the root');
  return root;
}

/** Locates a file that need not exist, and refuses one that lies outside `root` (a real path) once links are followed. */
export function resolveInside(root: string, file: string): RootedPath {
  if (file.includes('\0')) throw new ReforgeError('BAD_PATH', 'the path holds a NUL character', 'remove it');
  const absolute = followLinks(path.resolve(root, file));
  if (!isInside(root, absolute)) {
    throw new ReforgeError('OUTSIDE_ROOT', `${file} lies outside ${root}`, 'name a path inside the root');
  }
  return { absolute, relative: toSlashes(path.relative(root, absolute)) };
}

/** Whether `target` is `folder` or lies below it. Both are absolute; links are not followed. */
export function isInside(folder: string, target: string): boolean {
  const relative = path.relative(folder, target);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** `a/b/c` gives `a` and `a/b`. */
export function foldersAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
}

export function toSlashes(file: string): string {
  return path.sep === '/' ? file : file.replaceAll(path.sep, '/');
}

const MAX_LINKS = 40;

/** Like realpath, but the tail may be missing, and a dangling link leads to where it would write. */
function followLinks(file: string, links = 0): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (!isMissing(error) || links > MAX_LINKS) {
      throw new ReforgeError(
        'BAD_PATH',
        `${file} cannot be followed (${messageOf(error)})`,
        'check the path and its links',
      );
    }
  }
  if (path.dirname(file) === file) return file;
  const folder = followLinks(path.dirname(file), links);
  const joined = path.join(folder, path.basename(file));
  const target = attempt(() => fs.readlinkSync(joined));
  return target === undefined ? joined : followLinks(path.resolve(folder, target), links + 1);
}

function isMissing(error: unknown): boolean {
  const code = systemErrorCode(error);
  return code === 'ENOENT' || code === 'ENOTDIR';
}
