// Finds the git checkouts that a benchmark runs on.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';

export interface Checkout {
  /** The folder's name. */
  name: string;
  root: string;
}

/** `folder` itself if it is a checkout, else the checkouts directly inside it. `link` is `root` before links are followed. */
export function findCheckouts(folder: string): (Checkout & { link: string })[] {
  const isFolder = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const inside = isFolder ? fs.readdirSync(folder).map((name) => path.resolve(folder, name)) : [];
  const roots = isCheckout(folder) ? [path.resolve(folder)] : inside.filter(isCheckout).sort();
  if (roots.length === 0) {
    throw new ReforgeError('NO_CHECKOUTS', `${folder} holds no git checkout`, 'name a checkout, or a folder of them');
  }
  return roots.map((root) => ({ name: path.basename(root), root: fs.realpathSync(root), link: root }));
}

export function headCommit({ root }: Checkout): string {
  return git(root, 'rev-parse', 'HEAD').trim();
}

/** Leaves out links, and files that a partial checkout lacks. */
export function trackedFiles({ root }: Checkout): string[] {
  const names = git(root, 'ls-files', '-z').split('\0');
  return names.filter((name) => fs.lstatSync(path.join(root, name), { throwIfNoEntry: false })?.isFile());
}

export function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY });
}

function isCheckout(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git'));
}
