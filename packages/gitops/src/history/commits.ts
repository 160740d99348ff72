// Reads commits, and the files that each changed, with git's plumbing, which ignores the settings of `git log`.
import type { WorkTree } from '@reforge/host/internal';
import { askGit, gitFailure, gitOutput, splitRecords } from '../git-program.ts';

/** A commit in the history, with the files that it changed. */
export interface PastCommit {
  id: string;
  /** As `.mailmap` spells them. */
  author: string;
  email: string;
  /** When it was committed, in milliseconds since 1970. */
  time: number;
  subject: string;
  changes: FileChange[];
}

export interface FileChange {
  kind: 'added' | 'modified' | 'deleted' | 'renamed';
  /** From the top of the work tree, as it was named then. */
  path: string;
  /** The name before a rename. */
  from?: string;
}

/** Newest first, without merges. Empty before the first commit. */
export async function listCommitIds(tree: WorkTree, limit: number): Promise<string[]> {
  const head = await askGit(tree, ['rev-parse', '--verify', '--quiet', '--end-of-options', 'HEAD']);
  if (head.status === 1) return [];
  if (head.status !== 0) throw gitFailure('rev-parse', head.stderr);
  const range = ['--end-of-options', head.stdout.toString().trim(), '--'];
  const ids = await gitOutput(tree, ['rev-list', '--no-merges', `--max-count=${limit}`, ...range]);
  return ids.toString().split('\n').filter(Boolean);
}

/** Where a partial clone lacks the contents to compare, only renames without an edit are seen. */
export async function readCommits(tree: WorkTree, ids: readonly string[]): Promise<PastCommit[]> {
  const input = `${ids.join('\n')}\n`;
  const ask = (renames: string) => askGit(tree, [...DIFF_TREE, `--find-renames=${renames}`], { input });
  let answer = await ask('50%');
  if (answer.status !== 0) answer = await ask('100%');
  if (answer.status !== 0) throw gitFailure('diff-tree', answer.stderr);
  return parseCommits(splitRecords(answer.stdout));
}

const FIELDS = ['%H', '%aN', '%aE', '%ct', '%s'];

const DIFF_TREE = [
  // Only the repository's own `.mailmap` counts: the setting could name any file on the machine.
  ...['-c', 'mailmap.file='],
  ...['diff-tree', '--stdin', '-r', '-z', '--root', '--always', '--name-status', '-l300'],
  ...['--no-ext-diff', '--no-textconv', '--encoding=UTF-8', `--format=${FIELDS.join('%x00')}`],
];

const KINDS: Record<string, FileChange['kind']> = { A: 'added', D: 'deleted' };

function parseCommits(records: readonly string[]): PastCommit[] {
  const commits: PastCommit[] = [];
  let at = 0;
  const next = () => records[at++] ?? '';
  while (at < records.length) {
    const word = next().trim();
    if (/^[0-9a-f]{40,}$/.test(word)) {
      commits.push({
        id: word,
        author: next(),
        email: next(),
        time: Number(next()) * 1000,
        subject: next(),
        changes: [],
      });
    } else if (word.startsWith('R')) {
      commits.at(-1)?.changes.push({ kind: 'renamed', from: next(), path: next() });
    } else {
      commits.at(-1)?.changes.push({ kind: KINDS[word] ?? 'modified', path: next() });
    }
  }
  return commits;
}
