// What a commit is asked to be, and the checks that hold with or without a git program.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkTree, ReforgeError, resolveInside, toSlashes, type WorkTree } from '@reforge/host/internal';
import { lstatIfPresent, requireWorkTree } from '../disk.ts';
import { gitLocked, notAFile } from './errors.ts';

/** What to commit, and where. */
export interface CommitRequest {
  /** Absolute or relative to the root. Each is committed as it is on disk, which for a missing one means deleted. */
  files: readonly string[];
  /**
   * The bytes to commit for every named file, by path from the root, in place of those on disk. Null is a deletion.
   * Whatever else a file holds stays in the work tree, uncommitted.
   */
  contents?: ReadonlyMap<string, Uint8Array | null> | undefined;
  message: string;
  /** Default: the current one. */
  branch?: string | undefined;
  createBranch?: boolean | undefined;
  /** How long hooks may take. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** A commit that was made. */
export interface Commit {
  id: string;
  /** Undefined on a detached HEAD. */
  branch: string | undefined;
  /** What the commit really changes, sorted and relative to the root. */
  files: string[];
  /** Such as a named file that had no change, or a file that a hook added. Usually empty. */
  notices: string[];
}

/** As the back ends take and give them: paths are from the top of the work tree. */
export type CheckedRequest = Omit<CommitRequest, 'contents'> & { tree: WorkTree; contents: Contents | undefined };
export type Contents = ReadonlyMap<string, Buffer | null>;
export type MadeCommit = Omit<Commit, 'notices'> & { restaged: { file: string; blob: string }[] };

/** `root` is a real path. */
export function checkRequest(root: string, request: CommitRequest): CheckedRequest {
  const tree = requireWorkTree(root);
  if (request.files.length === 0) throw new ReforgeError('NO_FILES', 'no files were named', 'list the files to commit');
  if (request.message.trim() === '' || request.message.includes('\0')) {
    throw new ReforgeError('BAD_MESSAGE', 'the message is empty or holds a NUL character', 'describe the change');
  }
  checkBranch(request);
  const names = request.files.map((file) => nameInTree(tree, root, file));
  const contents =
    request.contents && new Map(names.map((name) => [name, givenBytes(request, root, path.join(tree.top, name))]));
  refuseBusyRepository(tree);
  return { ...request, tree, files: [...new Set(names)], contents };
}

function givenBytes({ contents }: CommitRequest, root: string, absolute: string): Buffer | null {
  const file = toSlashes(path.relative(root, absolute));
  const content = contents?.get(file);
  if (content !== undefined) return content && Buffer.from(content);
  throw new ReforgeError('NO_CONTENTS', `no contents were given for ${file}`, 'give them for every named file');
}

/** The rules of `git check-ref-format --branch`. */
const BAD_BRANCH = /^(-|@$|HEAD$)|(^|\/)(\.|\/|$)|\.lock(\/|$)|\.$|\.\.|@\{|[~^:?*[\\]|[^!-~\u0080-\uffff]/;

/** A commit made now would leave the operation out of history, or bury its half-done state in it. */
const OPERATIONS = {
  'rebase-merge': 'a rebase',
  'rebase-apply': 'a rebase or git am',
  MERGE_HEAD: 'a merge',
  CHERRY_PICK_HEAD: 'a cherry-pick',
  REVERT_HEAD: 'a revert',
};

function checkBranch({ branch, createBranch }: CommitRequest): void {
  if (branch === undefined && createBranch) {
    throw new ReforgeError('BAD_BRANCH', 'a new branch was asked for but not named', 'give its name as branch');
  }
  if (branch !== undefined && BAD_BRANCH.test(branch)) {
    throw new ReforgeError(
      'BAD_BRANCH',
      `"${branch}" is not a valid branch name`,
      'use letters, digits, - and /, and start with no -',
    );
  }
}

/** A link must lead into the root, but it is the link that is committed. */
function nameInTree(tree: WorkTree, root: string, file: string): string {
  const target = resolveInside(root, file).absolute;
  const named = path.resolve(root, file);
  const absolute = lstatIfPresent(named)?.isSymbolicLink()
    ? path.join(resolveInside(root, path.dirname(named)).absolute, path.basename(named))
    : target;
  if (absolute === root) throw notAFile(file);
  const name = toSlashes(path.relative(tree.top, absolute));
  if (/(^|\/)(\.git|git~1)[. ]*(\/|$)/i.test(name)) {
    throw new ReforgeError('BAD_PATH', `${file} lies inside .git`, 'name a file of the work tree');
  }
  const owner = findWorkTree(path.dirname(absolute))?.top ?? tree.top;
  if (owner !== tree.top) {
    throw new ReforgeError(
      'OTHER_REPOSITORY',
      `${file} belongs to the submodule or repository at ${owner}`,
      'commit it with that folder as the root',
    );
  }
  return name;
}

function refuseBusyRepository(tree: WorkTree): void {
  for (const [marker, operation] of Object.entries(OPERATIONS)) {
    if (fs.existsSync(path.join(tree.gitDir, marker))) {
      throw new ReforgeError('OPERATION_IN_PROGRESS', `${operation} is in progress`, 'finish or abort it first');
    }
  }
  const indexLock = path.join(tree.gitDir, 'index.lock');
  if (fs.existsSync(indexLock)) throw gitLocked(indexLock);
}
