// Commits a removal that stands: in commits that each build, within the budget, and with none of the user's own work.
import type { Batch, RemovalEdits } from '@reforge/analysis/internal';
import { type CommitResult, commitFiles, commitsLeft, notCommitted } from '../commit.ts';
import type { WorkflowContext } from '../context.ts';
import type { Refactoring } from './refactoring.ts';
import { messageFor } from './removal-messages.ts';

/** About as many removed lines as a person reads in one sitting. */
const REVIEWABLE_LINES = 300;

export async function commitRemoval(
  { root, config }: Refactoring,
  plan: RemovalEdits,
  uncommitted: readonly string[],
  splits: boolean,
  context: WorkflowContext,
): Promise<{ commits: CommitResult[]; warnings: string[] }> {
  const most = splits ? Math.max(commitsLeft(root, config, context), 1) : 1;
  const { drafts, warnings } = draftCommits(plan, uncommitted, most);
  if (drafts.length === 0) {
    const refusal = notCommitted(
      'UNCOMMITTED_CHANGES: the removal is bound up with changes of yours; commit it with them',
    );
    return { commits: [refusal], warnings };
  }
  const commits: CommitResult[] = [];
  const contents = new Map(plan.edits.map(({ file, after }) => [file, after]));
  for (const draft of drafts) {
    const commit = await commitFiles(root, { ...draft, contents }, context);
    commits.push(commit);
    if (commit.success) continue;
    warnings.push(`The removal stands, but is not all committed: ${commit.error ?? commit.message}`);
    break;
  }
  return { commits, warnings };
}

/** At most `most` commits, without what is bound up with the `uncommitted` files. */
export function draftCommits(
  plan: RemovalEdits,
  uncommitted: readonly string[],
  most: number,
): { drafts: { files: string[]; message: string }[]; warnings: string[] } {
  const ownObstacleTo = ({ files, neededBy }: Batch) => files.find((it) => uncommitted.includes(it)) ?? neededBy;
  const obstacleTo = (batch: Batch) => (batch.isLast ? plan.batches : [batch]).map(ownObstacleTo).find(Boolean);
  const warnings = plan.batches
    .filter(obstacleTo)
    .map((it) => `Left uncommitted, because of your own changes to ${obstacleTo(it)}: ${it.files.join(', ')}.`);
  const free = plan.batches.filter((it) => !obstacleTo(it));
  return { drafts: packed(plan, free, most).map((files) => ({ files, message: messageFor(plan, files) })), warnings };
}

/**
 * Unused files come first, then dead code, the files that only lose imports and exports, and then the manifests, while the budget
 * allows a commit for each. Batches are in the order of their paths, so neighbours stay together.
 */
function packed({ removed, edits }: RemovalEdits, batches: readonly Batch[], most: number): string[][] {
  const deleted = new Set(edits.flatMap(({ file, after }) => (after ? [] : file)));
  const lines = new Map([...deleted].map((it) => [it, 0]));
  for (const it of removed) lines.set(it.file, (lines.get(it.file) ?? 0) + it.lines);
  const linesIn = (files: readonly string[]) => files.reduce((total, it) => total + (lines.get(it) ?? 0), 0);
  const deletes = ({ files }: Batch) => Number(files.some((it) => deleted.has(it)));
  const code = batches.filter(({ files }) => files.some((it) => lines.has(it))).sort((a, b) => deletes(b) - deletes(a));
  const others = batches.filter((it) => !code.includes(it));
  const rest = [others.filter((it) => !it.isLast), others.filter((it) => it.isLast)].filter(({ length }) => length > 0);
  const share = Math.max(1, most - rest.length);
  const size = Math.max(REVIEWABLE_LINES, linesIn(code.flatMap(({ files }) => files)) / share);
  const commits: string[][] = [];
  const add = (files: readonly string[], isApart: boolean) =>
    isApart || commits.length === 0 ? commits.push([...files]) : commits.at(-1)!.push(...files);
  for (const { files } of code)
    add(files, commits.length < share && linesIn(commits.at(-1) ?? []) + linesIn(files) / 2 > size);
  for (const kind of rest)
    add(
      kind.flatMap(({ files }) => files),
      commits.length < most,
    );
  return commits;
}
