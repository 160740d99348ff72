// What every workflow is told beside its own arguments.
import type { CommitBudget } from '@reforge/gitops/internal';
import { type CallControl, ReforgeError } from '@reforge/host/internal';

/** Every field is optional, so a script can pass `{}`. */
export interface WorkflowContext extends CallControl {
  /** A reforge.toml that the user named. Unlike the repository's own, it may grant power. */
  configFile?: string;
  /** Folders that the user opened to Reforge. A repository's own config may name others only inside them. */
  allowedFolders?: readonly string[];
  /** Test commands that the user added to the allowlist. */
  allowedCommands?: readonly string[];
  /** Nothing in the repository may be written. */
  readOnly?: boolean;
  /** The user has agreed beforehand to go past every checkpoint of the commit budget. */
  passesCheckpoints?: boolean;
  /** Commit budgets by repository. One map serves a whole process, and is filled on first use. */
  commitBudgets?: Map<string, CommitBudget>;
}

/** What any workflow may add to its result. Each field is absent when there is nothing to say. */
export interface Remarks {
  warnings?: string[];
  /** The commit of a remote repository that was read. */
  snapshot_commit?: string | null;
  /** A patch is unfinished, so the answer may describe files that are about to change back. */
  pending_patch?: { files: string[]; started_at: string; running: boolean; note: string };
}

export function assertWritable({ readOnly }: WorkflowContext, remedy = 'start it without --read-only'): void {
  if (readOnly) throw new ReforgeError('READ_ONLY', 'Reforge was started read-only', remedy);
}
