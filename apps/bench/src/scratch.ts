// Temporary folders, and copies of a checkout that a benchmark may change.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import { type Checkout, git, headCommit, trackedFiles } from './checkouts.ts';

type Work<T> = (root: string) => T | Promise<T>;

export function newFolder(label: string): string {
  return fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `reforge-${label}-`)));
}

/** Runs `work` in an empty folder, and removes the folder. */
export async function inScratchFolder<T>(label: string, work: Work<T>, keep = false): Promise<T> {
  const root = newFolder(label);
  try {
    return await work(root);
  } finally {
    if (keep) console.error(`kept ${root}`);
    else fs.rmSync(root, { recursive: true, force: true });
  }
}

/** The tracked files, with links to the npm packages and the Python environment that are installed in the checkout. */
export function inScratchCopy<T>(checkout: Checkout, work: Work<T>, keep = false): Promise<T> {
  const copyAndWork = (root: string) => {
    const files = trackedFiles(checkout);
    for (const file of files) fs.cpSync(path.join(checkout.root, file), path.join(root, file));
    linkPackages(checkout, files, root);
    return work(root);
  };
  return inScratchFolder(checkout.name, copyAndWork, keep);
}

/** A clone with the same links. */
export function inScratchClone<T>(checkout: Checkout, work: Work<T>): Promise<T> {
  return inScratchFolder(checkout.name, (root) => {
    git(root, 'clone', '--quiet', '--shared', '--no-checkout', '--config=core.autocrlf=false', checkout.root, '.');
    checkOut(root, headCommit(checkout));
    // `node_modules/` in a .gitignore does not match a link.
    fs.mkdirSync(path.join(root, '.git/info'), { recursive: true });
    fs.appendFileSync(path.join(root, '.git/info/exclude'), 'node_modules\n.venv\n');
    linkPackages(checkout, trackedFiles({ ...checkout, root }), root);
    return work(root);
  });
}

/** Discards every change in a scratch clone. Files that a partial clone lacks stay absent. */
export function checkOut(root: string, commit: string): void {
  const { status, stderr } = spawnSync('git', ['checkout', '--quiet', '--force', '--detach', commit], {
    cwd: root,
    encoding: 'utf8',
  });
  if (status !== 0 && !stderr.includes('unable to read sha1 file'))
    throw new ReforgeError('GIT_FAILED', `${commit} cannot be checked out: ${stderr}`, 'clone the checkout in full');
  git(root, 'reset', '--quiet', commit);
  git(root, 'clean', '--quiet', '--force', '-d');
}

/** For the commits that Reforge makes there. */
export function nameCommitter(root: string): void {
  git(root, 'config', 'user.name', 'Benchmark');
  git(root, 'config', 'user.email', 'benchmark@example.com');
}

export function commitAll(root: string): void {
  git(root, 'add', '--all');
  const settings = ['user.name=bench', 'user.email=bench@example.invalid', 'gc.auto=0'].flatMap((it) => ['-c', it]);
  git(root, ...settings, 'commit', '--quiet', '--allow-empty', '--no-verify', '--no-gpg-sign', '--message', 'bench');
}

function linkPackages(checkout: Checkout, files: readonly string[], root: string): void {
  const environment = path.join(checkout.root, '.venv');
  if (fs.existsSync(environment)) fs.symlinkSync(environment, path.join(root, '.venv'), 'junction');
  for (const manifest of files.filter((it) => path.basename(it) === 'package.json')) {
    const packages = path.join(path.dirname(manifest), 'node_modules');
    if (fs.existsSync(path.join(checkout.root, packages)) && !fs.existsSync(path.join(root, packages)))
      fs.symlinkSync(path.join(checkout.root, packages), path.join(root, packages), 'junction');
  }
}
