// Who changed a file, when and how often.
import fs from 'node:fs';
import { type Author, authorsOf, type PastCommit, readHistory } from '@reforge/gitops/internal';
import { ReforgeError, resolveInside, resolveRoot } from '@reforge/host/internal';
import type { BlindSpot } from '../../base/file-tree.ts';
import type { AnalysisOptions } from '../../workspace/open.ts';
import { checkCounts } from '../find-nodes.ts';
import { isoTime } from '../gates/activity.ts';

export interface FileHistoryOptions extends AnalysisOptions {
  /** A file, even a deleted one, or a folder. */
  file: string;
  /** How many commits are listed. Default: 20. */
  limit?: number | undefined;
}

/** Commits, newest first. `changes` holds what each did to the file in question. */
export interface CommitLog {
  commits: readonly PastCommit[];
  /** Why commits are missing, if any are. */
  cut?: string | undefined;
}

export interface Churn {
  last_30d: number;
  last_90d: number;
  last_365d: number;
}

/** A file's commits and authors. */
export interface FileHistory {
  root: string;
  file: string;
  /** Listed or not. */
  total_commits: number;
  first_commit: string | null;
  last_modified: string | null;
  churn: Churn;
  /** Its earlier names, the latest first. */
  renamed_from?: string[];
  commits: { hash: string; date: string; author: string; message: string; change?: string }[];
  authors: Author[];
  incomplete?: BlindSpot[];
}

export const DAY_MS = 86_400_000;
const HASH_LENGTH = 12;

export async function fileHistory(folder: string, options: FileHistoryOptions): Promise<FileHistory> {
  const root = resolveRoot(folder);
  const { absolute, relative: file } = resolveInside(root, options.file);
  const history = await readHistory(root, options);
  if ('unavailable' in history) {
    throw new ReforgeError('NO_HISTORY', history.unavailable, 'name a git checkout, with git installed');
  }
  const revisions = history.revisionsOf(file).map(({ commit, change }) => ({ ...commit, changes: [change] }));
  const commits = revisions[0] ? revisions : history.commitsOf(file).map((it) => ({ ...it, changes: [] }));
  if (commits.length === 0 && !fs.existsSync(absolute)) {
    throw new ReforgeError('FILE_NOT_FOUND', `${options.file} is neither on disk nor in the history`, 'check the path');
  }
  return describeHistory(root, file, { commits, cut: history.cut }, options.limit);
}

export function describeHistory(root: string, file: string, { commits, cut }: CommitLog, limit = 20): FileHistory {
  checkCounts({ limit });
  const [last, first] = [commits[0], commits.at(-1)];
  const names = [...new Set(commits.flatMap(({ changes }) => changes[0]?.from ?? []))];
  const isWhole = cut === undefined || first?.changes[0]?.kind === 'added';
  return {
    root,
    file: file || '.',
    total_commits: commits.length,
    first_commit: first && isWhole ? isoTime(first.time) : null,
    last_modified: last ? isoTime(last.time) : null,
    churn: churnOf(commits),
    ...(names[0] && { renamed_from: names }),
    commits: commits.slice(0, limit).map(({ id, time, author, subject, changes: [change] }) => ({
      hash: id.slice(0, HASH_LENGTH),
      date: isoTime(time),
      author,
      message: subject,
      ...(change && change.kind !== 'modified' && { change: change.kind }),
    })),
    authors: authorsOf(commits),
    ...(!isWhole && { incomplete: [{ file: file || '.', reason: cut }] }),
  };
}

export function churnOf(commits: readonly PastCommit[]): Churn {
  const within = (days: number) => commits.filter(({ time }) => time >= Date.now() - days * DAY_MS).length;
  return { last_30d: within(30), last_90d: within(90), last_365d: within(365) };
}
