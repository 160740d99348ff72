// Memory that lasts between runs, and the changelog that is made from it.
import path from 'node:path';
import { ReforgeError, resolveOwnRoot, toSlashes } from '@reforge/host/internal';
import { pendingJournal, recoverJournal } from '@reforge/patch/internal';
import * as state from '@reforge/state/internal';
import { GIT_READERS } from './committed.ts';
import { assertWritable, type WorkflowContext } from './context.ts';
import { withPendingPatch, withWarnings } from './reading.ts';
import { inFolder } from './remote/roots.ts';

export function readMemory(folder: string, { key }: { key: string }, context: WorkflowContext = {}) {
  return inFolder(folder, context, async (root) => {
    const { value, found, notices } = state.readMemory(root, key);
    return withPendingPatch(root, withWarnings({ key, value, found }, notices));
  });
}

export async function writeMemory(
  folder: string,
  { key, value }: { key: string; value: unknown },
  context: WorkflowContext = {},
) {
  assertWritable(context);
  const root = resolveOwnRoot(folder);
  const settled = await settleInterrupted(root, context);
  const { previousValue, notices } = await state.writeMemory(root, key, value);
  return withWarnings({ success: true, key, previous_value: previousValue }, [...settled, ...notices]);
}

export async function generateChangelog(folder: string, context: WorkflowContext = {}) {
  assertWritable(context);
  const root = resolveOwnRoot(folder);
  const settled = await settleInterrupted(root, context);
  const written = state.writeChangelog(root);
  return withWarnings({ success: true, path: toSlashes(path.relative(root, written.path)) }, [
    ...settled,
    ...written.notices,
  ]);
}

/** These writes touch no source, so they neither wait for a running patch nor fail with a recovery. */
async function settleInterrupted(root: string, { signal }: WorkflowContext): Promise<string[]> {
  if (pendingJournal(root)?.running !== false) return [];
  try {
    return await recoverJournal(root, { signal, ...GIT_READERS });
  } catch (error) {
    if (!(error instanceof ReforgeError)) throw error;
    return [error.message];
  }
}
