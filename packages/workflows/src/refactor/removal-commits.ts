// Commits a removal that stands: in commits that each build, within the budget, and with none of the user's own work.
import path from 'node:path';
import type { Batch, RemovalEdits } from '@reforge/analysis/internal';
import { type CommitResult, commitFiles, commitsLeft, notCommitted } from '../commit.ts';
import type { WorkflowContext } from '../context.ts';
import type { Refactoring } from './refactoring.ts';

/** About as many removed lines as a person reads in one sitting. */
const REVIEWABLE_LINES = 300;
const MAX_SUBJECT = 72;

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
  const obstacleTo = ({ files, neededBy }: Batch) => files.find((it) => uncommitted.includes(it)) ?? neededBy;
  const warnings = plan.batches
    .filter(obstacleTo)
    .map((it) => `Left uncommitted, because of your own changes to ${obstacleTo(it)}: ${it.files.join(', ')}.`);
  const free = plan.batches.filter((it) => !obstacleTo(it));
  return { drafts: packed(plan, free, most).map((files) => ({ files, message: messageFor(plan, files) })), warnings };
}

export function subjectLine({ removed }: RemovalEdits, edits: readonly { file: string }[]): string {
  const files = edits.map(({ file }) => file);
  const names = [...new Set(removed.filter(({ file }) => files.includes(file)).map(({ symbol }) => symbol))];
  let place = files[0] ?? '.';
  while (place !== '.' && !files.every((it) => `${it}/`.startsWith(`${place}/`))) place = path.posix.dirname(place);
  const subjects = [
    ...(names.length > 0 && names.length <= 3 ? [`refactor: remove unused ${names.join(', ')}`] : []),
    ...(place === '.' ? [] : [`refactor: remove dead code from ${place}`]),
  ];
  return subjects.find((it) => it.length <= MAX_SUBJECT) ?? `refactor: remove dead code from ${files.length} files`;
}

function messageFor(plan: RemovalEdits, files: readonly string[]): string {
  const edits = plan.edits.filter(({ file }) => files.includes(file));
  const lines = edits.flatMap(({ file, after }) => {
    if (!after) return `- ${file}: the whole file`;
    const names = plan.removed
      .filter((it) => it.file === file)
      .map((it) => [it.parent, it.symbol].filter(Boolean).join('.'));
    return names.length > 0 ? `- ${file}: ${names.join(', ')}` : [];
  });
  return [subjectLine(plan, edits), '', ...lines].join('\n');
}

/** Batches are in the order of their paths, so neighbours stay together. */
function packed({ removed }: RemovalEdits, batches: readonly Batch[], most: number): string[][] {
  const linesIn = (files: readonly string[]) =>
    removed.reduce((total, { file, lines }) => total + (files.includes(file) ? lines : 0), 0);
  const size = Math.max(REVIEWABLE_LINES, linesIn(batches.flatMap(({ files }) => files)) / most);
  const commits: string[][] = [];
  for (const { files } of batches) {
    const last = commits.at(-1);
    const isFull = last && commits.length < most && linesIn(last) + linesIn(files) / 2 > size;
    if (last && !isFull) last.push(...files);
    else commits.push([...files]);
  }
  return commits;
}
