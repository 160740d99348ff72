// Where HEAD branched from another commit, which is what a pull request is compared with.
import path from 'node:path';
import { ReforgeError } from '@reforge/host/internal';
import { openReader } from './contents.ts';
import { requireWorkTree } from './disk.ts';
import { readIfFile } from './head.ts';

export interface MergeBase {
  /** As it was found. */
  ref: string;
  commit: string;
}

const DEEPEN =
  'run git fetch --unshallow, or clone in full (fetch-depth: 0 in GitHub Actions, GIT_DEPTH: "0" in GitLab CI)';

/**
 * A CI's clone has few local branches, so `main` falls back on `origin/main`.
 * Throws `NOT_A_REPOSITORY`, `BAD_REF`, `SHALLOW_CLONE`, `NO_MERGE_BASE`, `GIT_FAILED` or `NEEDS_GIT`.
 */
export async function findMergeBase(folder: string, written: string): Promise<MergeBase> {
  if (written.trim() === '' || written.includes('\0'))
    throw new ReforgeError('BAD_REF', 'the base is empty', 'name a branch or a commit; is a variable unset?');
  const tree = requireWorkTree(folder);
  const reader = await openReader(tree);
  const isShallow = Boolean(readIfFile(path.join(tree.commonDir, 'shallow')));
  const head = await reader.resolveCommit('HEAD');
  if (!head) throw new ReforgeError('NO_MERGE_BASE', 'the repository has no commit yet', 'commit, or give no base');
  for (const ref of [written, `origin/${written}`]) {
    const other = await reader.resolveCommit(ref);
    if (!other) continue;
    const commit = await reader.mergeBase(head, other);
    if (commit) return { ref, commit };
    throw isShallow
      ? new ReforgeError('SHALLOW_CLONE', `this shallow clone lacks the commit where HEAD left ${ref}`, DEEPEN)
      : new ReforgeError('NO_MERGE_BASE', `HEAD and ${ref} share no history`, 'name the branch that this one left');
  }
  const fetch = "fetch the other branches with git fetch origin '+refs/heads/*:refs/remotes/origin/*'";
  throw isShallow
    ? new ReforgeError('SHALLOW_CLONE', `${written} names no commit in this shallow clone`, `${fetch} and ${DEEPEN}`)
    : new ReforgeError('BAD_REF', `${written} names no commit`, `name a branch, a tag or a commit id, or ${fetch}`);
}
