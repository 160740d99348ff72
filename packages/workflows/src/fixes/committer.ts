// Commits each change of a run as it lands. The last commit that the budget allows waits, and takes all that follow.
import type { FileEdit } from '@reforge/analysis/internal';
import { counted } from '@reforge/host/internal';
import type { Config } from '@reforge/state/internal';
import { type CommitResult, commitFiles, commitsLeft } from '../commit.ts';
import type { WorkflowContext } from '../context.ts';

export interface CommitDraft {
  message: string;
  /** In the order in which they were made. A file may have several. */
  edits: readonly FileEdit[];
}

/** A commit of a run, or the refusal of one. */
export interface FixCommit extends CommitResult {
  subject: string;
}

export class Committer {
  readonly commits: FixCommit[] = [];
  readonly #root: string;
  readonly #config: Config;
  readonly #context: WorkflowContext;
  #waiting: CommitDraft[] = [];

  constructor(root: string, config: Config, context: WorkflowContext) {
    this.#root = root;
    this.#config = config;
    this.#context = context;
  }

  get left(): number {
    return commitsLeft(this.#root, this.#config, this.#context);
  }

  /** Why the last commit was not made, if it was not. */
  get refusal(): string | undefined {
    const last = this.commits.at(-1);
    return last && !last.success ? (last.error ?? last.message) : undefined;
  }

  /** Whether the file's uncommitted changes are this run's own. */
  holds(file: string): boolean {
    return this.#waiting.some(({ edits }) => edits.some((it) => it.file === file));
  }

  async add(draft: CommitDraft): Promise<void> {
    this.#waiting.push(draft);
    if (this.left > 1) await this.flush();
  }

  async flush(): Promise<void> {
    const drafts = this.#waiting;
    if (drafts.length === 0 || this.refusal) return;
    this.#waiting = [];
    const contents = contentsAfter(drafts.flatMap(({ edits }) => edits));
    const messages = drafts.map((it) => it.message);
    const message = (
      drafts.length > 1 ? [`refactor: clean up in ${counted(drafts.length, 'step')}`, ...messages] : messages
    ).join('\n\n');
    const commit = await commitFiles(this.#root, { files: [...contents.keys()], contents, message }, this.#context);
    this.commits.push({ ...commit, subject: message.split('\n')[0]! });
  }
}

/** Git never knew a file that one step made and a later one deleted. */
function contentsAfter(edits: readonly FileEdit[]): Map<string, Uint8Array | null> {
  const originals = new Map(edits.toReversed().map(({ file, before }) => [file, before]));
  const contents = new Map(edits.map(({ file, after }) => [file, after]));
  return new Map([...contents].filter(([file, after]) => after ?? originals.get(file)));
}
