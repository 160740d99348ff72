// Turns any root into a folder that can be read: a remote repository's is its snapshot.
import { firstFew, isInSnapshot, isRemoteName, ReforgeError, resolveRoot } from '@reforge/host/internal';
import { RemoteRepository, takeSnapshot } from '@reforge/remote/internal';
import type { Remarks, WorkflowContext } from '../context.ts';

type Workflow<Args, Result> = (root: string, args: Args, context?: WorkflowContext) => Promise<Result & Remarks>;

/** `read` gets a real path, and in a snapshot a context that opens nothing else to it. */
export async function inFolder<Result extends object>(
  root: string,
  context: WorkflowContext,
  read: (folder: string, context: WorkflowContext) => Promise<Result>,
): Promise<Result & Remarks> {
  if (!isRemoteName(root)) {
    const folder = resolveRoot(root);
    return read(folder, isInSnapshot(folder) ? confinedTo(folder, context) : context);
  }
  const repo = new RemoteRepository(root, context);
  const { folder, commit, leftOut } = await takeSnapshot(repo);
  const result = await asRemote(repo, folder, () => read(folder, confinedTo(folder, context)));
  const named = leftOut.map(({ file, reason }) => `${file} (${reason})`);
  const lacks = named[0] ? [`the snapshot lacks ${firstFew(named)}`] : [];
  return withWarnings({ ...result, snapshot_commit: commit }, [...repo.name.warnings, ...lacks]);
}

/** A workflow that asks GitHub's API about a remote root, and so needs no snapshot. */
export function orOverRest<Args, Local extends object, Remote extends object>(
  local: Workflow<Args, Local>,
  remote: (repo: RemoteRepository, args: Args, viaSnapshot: () => Promise<Local & Remarks>) => Promise<Remote>,
): Workflow<Args, Local | Remote> {
  return async (root, args, context = {}) => {
    if (!isRemoteName(root)) return local(root, args, context);
    const repo = new RemoteRepository(root, context);
    return withWarnings(await remote(repo, args, () => local(root, args, context)), repo.name.warnings);
  };
}

/** Has the result and the errors of `read` name the repository, and not the folder that stands in for it. */
export async function asRemote<Result extends object>(
  { name: { root } }: RemoteRepository,
  folder: string,
  read: () => Promise<Result>,
): Promise<Result> {
  try {
    return { ...(await read()), root };
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    throw new ReforgeError(
      error.code,
      error.problem.replaceAll(folder, () => root),
      error.remedy,
    );
  }
}

export function withWarnings<Result extends object>(result: Result & Remarks, more: string[]): Result & Remarks {
  const warnings = [...new Set([...(result.warnings ?? []), ...more])];
  return warnings.length > 0 ? { ...result, warnings } : result;
}

/** What the user has opened or configured is for their own repositories. */
function confinedTo(folder: string, { signal, onProgress }: WorkflowContext): WorkflowContext {
  return { signal, onProgress, allowedFolders: [folder], readOnly: true };
}
