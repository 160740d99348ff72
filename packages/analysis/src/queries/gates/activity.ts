// What git's history says of a file or a folder.
import {
  authorsOf,
  type CoChange,
  findWorkTree,
  type History,
  type NoHistory,
  readHistory,
} from '@reforge/gitops/internal';
import type { CallControl } from '@reforge/host/internal';
import type { BlindSpot, FileTree } from '../../base/file-tree.ts';
import type { View } from '../../graph/view.ts';

export interface Activity {
  /** The time of its last commit, in ISO 8601; null if none was found. */
  last_modified: string | null;
  /** Commits in the last 30 days. */
  churn_30d: number;
  commits: number;
  /** Who made most of them. */
  primary_author: string | null;
  /** `share` is the part of its own commits that changed that file too. */
  changes_with: CoChange[];
  /** Why commits are missing, if any are. */
  caveat?: string;
}

const CHURN_MS = 30 * 86_400_000;
const COMPANIONS = { commits: 2, share: 0.15, shown: 5 };

/** The history of whichever repository holds the path. Its paths are those of the tree. */
export function historyAt(tree: FileTree, path: string, control: CallControl): Promise<History | NoHistory> {
  const mount = tree.memberAt(path)?.folder ?? '';
  return readHistory(mount ? `${tree.top}/${mount}` : tree.top, { ...control, mount });
}

/** `history` starts at the top of the view's repository. */
export function activityOf(view: View, history: History, path: string): Activity {
  const commits = history.commitsOf(path);
  const since = Date.now() - CHURN_MS;
  const companions = history
    .changesWith(path)
    .filter((it) => it.commits >= COMPANIONS.commits && it.share >= COMPANIONS.share && view.graph.tree.has(it.file))
    .slice(0, COMPANIONS.shown);
  return {
    last_modified: commits[0] ? isoTime(commits[0].time) : null,
    churn_30d: commits.filter(({ time }) => time >= since).length,
    commits: commits.length,
    primary_author: authorsOf(commits)[0]?.name ?? null,
    changes_with: companions.map((it) => ({
      ...it,
      file: view.show(it.file),
      share: Math.round(it.share * 100) / 100,
    })),
    ...(history.cut && { caveat: history.cut }),
  };
}

/** A folder outside git has no history to miss. */
export function historyGap({ root, prefix }: View, history: History | NoHistory): BlindSpot[] {
  const isMissed = 'unavailable' in history && findWorkTree(root) !== undefined;
  return isMissed ? [{ file: prefix, reason: `its history was not read: ${history.unavailable}` }] : [];
}

/** Git takes any number for a time, and `Date` does not. */
export function isoTime(time: number): string {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? 'invalid' : date.toISOString().replace('.000', '');
}
