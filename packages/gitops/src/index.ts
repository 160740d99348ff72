// The public API. Each function checks its arguments.
import { CONTROL, checked, checkedAsync, is } from '@reforge/host/arguments';
import * as gitops from './internal.ts';

export {
  type Author,
  type Commit,
  type CommitBudget,
  type CommitRequest,
  FileLister,
  type FileState,
  type FileSurvey,
  type History,
  type HistoryOptions,
  type NoHistory,
  type PastCommit,
} from './internal.ts';

const budget = is.object({ sessionBudget: is.number, confirmEvery: is.number, spent: is.number });
const inRoot = { root: is.path, file: is.path };

/** The tracked and unignored files, sorted. */
export const listFiles = checkedAsync(gitops.listFiles, { folder: is.path });
/** The same, with the folders that were not entered. */
export const surveyFiles = checkedAsync(gitops.surveyFiles, { folder: is.path });
/** How a file on disk compares with what git holds. */
export const fileState = checkedAsync(gitops.fileState, inRoot);
/** Whether exactly these bytes of a file can be had back from HEAD. */
export const gitHolds = checkedAsync(gitops.gitHolds, { ...inRoot, content: is.bytes });
/** Undefined if there is no commit. */
export const headCommit = checkedAsync(gitops.headCommit, { root: is.path });
/** A file's contents at a commit; undefined if it was not there. */
export const readFileAt = checkedAsync(gitops.readFileAt, { root: is.path, ref: is.path, file: is.path });
/** The commits, to be asked about files through their renames. */
export const readHistory = checkedAsync(gitops.readHistory, {
  root: is.path,
  options: is.options({ ...CONTROL, maxCommits: is.count, mount: is.path }),
});
/** The authors of some commits. */
export const authorsOf = checked(gitops.authorsOf, { commits: is.list(is.object()) });
/** Commits the named files, and leaves other staged work staged. */
export const createCommit = checkedAsync(gitops.createCommit, {
  root: is.path,
  request: is.object(
    { files: is.list(is.path), message: is.text },
    { branch: is.text, createBranch: is.flag, signal: is.signal, timeoutMs: is.number },
  ),
});
/** Whether another commit may be made, and whether it needs a confirmation. */
export const budgetStatus = checked(gitops.budgetStatus, { budget });
/** Makes a commit, and counts it against the budget. */
export const spendOn: <T>(budget: gitops.CommitBudget, commit: () => Promise<T>) => Promise<T> = checkedAsync(
  gitops.spendOn,
  { budget, commit: is.callback },
);

export { findWorkTree } from '@reforge/host';
