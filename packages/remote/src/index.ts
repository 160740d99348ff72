// The public API. Each function checks its arguments.
import { checkedAsync, is } from '@reforge/host/arguments';
import * as remote from './internal.ts';

export {
  type FoundFiles,
  type RemoteFiles,
  type RemoteLog,
  type RemoteOptions,
  RemoteRepository,
  type Snapshot,
} from './internal.ts';

const repo = is.rule('a RemoteRepository', (it) => it instanceof remote.RemoteRepository);

/** Every path, with sizes and a reader. */
export const listRemoteFiles = checkedAsync(remote.listRemoteFiles, { repo, within: is.optional(is.path) });
/** The commits of the repository, or of one file through its renames. */
export const readRemoteLog = checkedAsync(remote.readRemoteLog, {
  repo,
  path: is.optional(is.path),
  wanted: is.optional(is.count),
});
/** The files that GitHub's code search finds. */
export const searchRemoteFiles = checkedAsync(remote.searchRemoteFiles, {
  repo,
  search: is.object({ query: is.text, count: is.count }, { path: is.path }),
});
/** A read-only folder with the commit's files, and what it lacks. */
export const takeSnapshot = checkedAsync(remote.takeSnapshot, { repo });
