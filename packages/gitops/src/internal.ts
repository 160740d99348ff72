// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
export { findWorkTree } from '@reforge/host/internal';
export { budgetStatus, type CommitBudget, spendOn } from './commit/budget.ts';
export type { Commit, CommitRequest } from './commit/request.ts';
export { type CommitFiles, openCommit } from './commit-files.ts';
export { type FileState, fileState, gitHolds, headCommit, readFileAt, readStagedFile } from './contents.ts';
export { createCommit } from './create-commit.ts';
export type { PastCommit } from './history/commits.ts';
export { type Author, authorsOf, type CoChange, type History } from './history/history.ts';
export { type HistoryOptions, type NoHistory, readHistory } from './history/read-history.ts';
export { wouldIgnore } from './ignores.ts';
export { listFiles, surveyFiles } from './list-files.ts';
export { Evidence } from './lister/evidence.ts';
export { FileLister } from './lister/file-lister.ts';
export { findMergeBase, type MergeBase } from './merge-base.ts';
export { type FileSurvey, NESTED_REPOSITORY } from './survey.ts';
