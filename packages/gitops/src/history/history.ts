// The questions that a history answers. None of them runs git.
import type { PastCommit } from './commits.ts';
import type { Revision, Timeline } from './timeline.ts';

/** One person's or bot's share of some commits. */
export interface Author {
  name: string;
  commits: number;
}

export interface CoChange {
  file: string;
  /** How many commits changed both. */
  commits: number;
  /** That number over all that changed the file in question, bulk commits apart: 0 to 1. */
  share: number;
}

/** A commit of more files than this is a reformatting, an import or a release, and ties none of them together. */
const BULK_FILES = 30;

/** The commits that lead to HEAD, merges apart. Paths start at the root that was asked for; `''` is that root. */
export class History {
  /** Why commits are missing, if any are. */
  readonly cut: string | undefined;
  readonly #timeline: Timeline;
  /** The root's path in the work tree: empty, or ending in a slash. */
  readonly #prefix: string;
  /** What stands before every path that is asked about or given: empty, or ending in a slash. */
  readonly #mount: string;

  constructor(timeline: Timeline, prefix: string, cut: string | undefined, mount = '') {
    this.#mount = mount && `${mount}/`;
    this.#timeline = timeline;
    this.#prefix = prefix && `${prefix}/`;
    this.cut = cut;
  }

  /** What each commit did to a file, newest first, through renames. */
  revisionsOf(file: string): readonly Revision[] {
    return this.#timeline.revisions.get(this.#inTree(file)) ?? [];
  }

  /** The commits that changed a file, or anything in a folder, newest first. */
  commitsOf(path: string): PastCommit[] {
    const revisions = this.revisionsOf(path);
    if (revisions.length > 0) return [...new Set(revisions.map(({ commit }) => commit))];
    const { commits, filesOf } = this.#timeline;
    const folder = this.#inTree(path && `${path}/`);
    return commits.filter((commit) => filesOf.get(commit)!.some((file) => file.startsWith(folder)));
  }

  /** For each file, deleted ones included, how many commits changed it since a time in milliseconds. */
  churn(since = Number.NEGATIVE_INFINITY): Map<string, number> {
    const counts = new Map<string, number>();
    for (const [file, revisions] of this.#timeline.revisions) {
      if (!file.startsWith(this.#prefix)) continue;
      const count = revisions.filter(({ commit }) => commit.time >= since).length;
      if (count > 0) counts.set(this.#shown(file), count);
    }
    return counts;
  }

  /** The files, deleted ones included, that were changed along with a file or folder; most often first. */
  changesWith(path: string): CoChange[] {
    const commits = this.commitsOf(path).filter(({ changes }) => changes.length <= BULK_FILES);
    const counts = new Map<string, number>();
    for (const commit of commits) countEach(this.#timeline.filesOf.get(commit)!, counts);
    const own = this.#inTree(`${path}/`);
    return [...counts]
      .filter(([file]) => path !== '' && file.startsWith(this.#prefix) && !`${file}/`.startsWith(own))
      .map(([file, count]) => ({
        file: this.#shown(file),
        commits: count,
        share: count / commits.length,
      }))
      .sort((a, b) => b.commits - a.commits || (a.file < b.file ? -1 : 1));
  }

  #inTree(path: string): string {
    return this.#prefix + path.slice(this.#mount.length);
  }

  #shown(file: string): string {
    return this.#mount + file.slice(this.#prefix.length);
  }
}

/** Most commits first, and of two with as many, the later. Bots come after people. Case does not tell names apart. */
export function authorsOf(commits: readonly PastCommit[]): Author[] {
  const isBot = ({ name }: Author) => Number(/\[bot\]$|[ -]bot$/i.test(name));
  const spellings = new Map(commits.toReversed().map(({ author }) => [author.toLowerCase(), author]));
  return [...countEach(commits.map(({ author }) => author.toLowerCase()))]
    .map(([name, count]) => ({ name: spellings.get(name)!, commits: count }))
    .sort((a, b) => isBot(a) - isBot(b) || b.commits - a.commits);
}

function countEach(values: readonly string[], counts = new Map<string, number>()): Map<string, number> {
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
