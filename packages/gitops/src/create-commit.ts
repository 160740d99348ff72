// Commits the named files and nothing else.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, ReforgeError, systemErrorCode, toSlashes } from '@reforge/host/internal';
import { cancelled } from './commit/errors.ts';
import { savedSince } from './commit/named-files.ts';
import {
  type CheckedRequest,
  type Commit,
  type CommitRequest,
  checkRequest,
  type MadeCommit,
} from './commit/request.ts';
import { gitProgram } from './git-program.ts';

/**
 * What the user has staged in other files stays staged. A refusal is thrown as a `ReforgeError`, and leaves the index,
 * HEAD and the branches as they were. The caller holds the writer lock.
 */
export async function createCommit(root: string, request: CommitRequest): Promise<Commit> {
  const real = fs.realpathSync.native(root);
  const checked = checkRequest(real, request);
  if (request.signal?.aborted) throw cancelled();
  const saved = savedSince(checked);
  const { restaged, ...made } = await commitWithEither(checked).catch((cause: unknown) => {
    if (cause instanceof ReforgeError || !systemErrorCode(cause)) throw cause;
    throw new ReforgeError('COMMIT_FAILED', messageOf(cause), 'check permissions and free space, and git fsck', {
      cause,
    });
  });
  const fromRoot = (file: string) => toSlashes(path.relative(real, path.join(checked.tree.top, file)));
  const notice = (text: string, files: readonly string[], others: ReadonlySet<string>) => {
    const listed = files.filter((file) => !others.has(file)).map(fromRoot);
    return listed.length > 0 ? [`${text}: ${listed.join(', ')}`] : [];
  };
  const notices = [
    ...notice('named, but with no change to commit', checked.files, new Set(made.files)),
    ...notice('added to the commit by a hook', made.files, new Set(checked.files)),
    ...notice('changed by something else, which is left uncommitted', saved, new Set()),
    ...restaged.map(
      ({ file, blob }) =>
        `${fromRoot(file)} was committed as ${checked.contents ? 'Reforge wrote it' : 'it is on disk'}; "git show ${blob}" gives the version that was staged`,
    ),
    ...(made.branch ? [] : ['HEAD is detached, so the commit is on no branch']),
  ];
  return { ...made, files: made.files.map(fromRoot).sort(), notices };
}

async function commitWithEither(request: CheckedRequest): Promise<MadeCommit> {
  if (gitProgram()) return (await import('./commit/with-program.ts')).commitWithProgram(request);
  return (await import('./embedded/commit.ts')).commitEmbedded(request);
}
