// Moves a branch as git does and isomorphic-git does not: under its lock, from the expected commit, with a reflog.
import fs from 'node:fs';
import path from 'node:path';
import { ReforgeError, type WorkTree } from '@reforge/host/internal';
import { changedMeanwhile } from '../commit/errors.ts';
import { withGitLock } from '../commit/git-lock.ts';
import { readHead } from './repository.ts';

interface HeadMove {
  /** HEAD as `readHead` gave it, and the commit that it stood for. */
  head: string;
  parent: string | undefined;
  /** The full name of the branch to commit on, which is new unless it is `head`; undefined when detached. */
  ref: string | undefined;
  commit: string;
  /** What follows the two ids in a reflog line. */
  logEntry: string;
}

export function moveHead(tree: WorkTree, { head, parent, ref, commit, logEntry }: HeadMove): void {
  const moveBranch = (name: string) =>
    withGitLock(
      path.join(tree.commonDir, name),
      `${commit}\n`,
      () => readBranch(tree, name) === (name === head ? parent : undefined),
    );
  const moved = withGitLock(
    path.join(tree.gitDir, 'HEAD'),
    ref ? `ref: ${ref}\n` : `${commit}\n`,
    () => readHead(tree) === head && (!ref || moveBranch(ref)),
  );
  if (!moved) throw changedMeanwhile('the branch');
  const line = `${parent ?? '0'.repeat(40)} ${commit} ${logEntry}\n`;
  appendToLog(path.join(tree.gitDir, 'logs', 'HEAD'), line);
  if (ref) appendToLog(path.join(tree.commonDir, 'logs', ref), line);
}

/** Undefined only if there is no such branch. A damaged one throws, or it would be taken for one with no history. */
export function readBranch(tree: WorkTree, ref: string): string | undefined {
  const loose = path.join(tree.commonDir, ref);
  if (!fs.existsSync(loose) || fs.statSync(loose).isDirectory()) return packedRefs(tree).get(ref);
  const id = fs.readFileSync(loose, 'utf8').trim();
  if (/^[0-9a-f]{40}$/.test(id)) return id;
  throw new ReforgeError('GIT_FAILED', `${loose} does not hold a commit id`, 'check the repository with git fsck');
}

/** `a` and `a/b` cannot both be branches. The file system sees to that, but not for packed ones. */
export function clashingBranch(tree: WorkTree, ref: string): string | undefined {
  return [...packedRefs(tree).keys()].find((other) => other.startsWith(`${ref}/`) || ref.startsWith(`${other}/`));
}

function packedRefs(tree: WorkTree): Map<string, string> {
  const file = path.join(tree.commonDir, 'packed-refs');
  const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  return new Map([...text.matchAll(/^([0-9a-f]{40}) (.+)/gm)].map(([, id, ref]) => [ref!, id!]));
}

function appendToLog(file: string, line: string): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.appendFileSync(file, line);
  } catch {
    // The branch has moved, so the commit stands and the index must follow.
  }
}
