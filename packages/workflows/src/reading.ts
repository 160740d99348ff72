// What every reading workflow does around its question: load the config, and pass on what the user should know.
import type { AnalysisOptions, OwnOptions } from '@reforge/analysis/internal';
import { pendingJournal } from '@reforge/patch/internal';
import { loadConfig } from '@reforge/state/internal';
import type { Remarks, WorkflowContext } from './context.ts';
import { inFolder, withWarnings } from './remote/roots.ts';

export { withWarnings };

/** Makes a workflow of one of analysis's questions. Its root may be a remote repository. */
export function reading<Options extends AnalysisOptions | undefined, Result extends object>(
  ask: (root: string, options: Options) => Promise<Result>,
): (root: string, args: OwnOptions<Options>, context?: WorkflowContext) => Promise<Result & Remarks> {
  return (folder, args, given = {}) =>
    inFolder(folder, given, async (root, context) => {
      const { config, warnings } = loadConfig(root, context);
      const { allowedFolders, signal, onProgress } = context;
      const result = await ask(root, { ...args, config, allowedFolders, signal, onProgress } as unknown as Options);
      return withPendingPatch(root, withWarnings(result, warnings));
    });
}

export function withPendingPatch<Result extends object>(root: string, result: Result): Result & Remarks {
  const journal = pendingJournal(root);
  if (!journal) return result;
  const { files, startedAt, running } = journal;
  const note = running
    ? 'a patch to these files is being tested, and may yet be undone'
    : 'a patch to these files was interrupted; the next writing call will settle it';
  return { ...result, pending_patch: { files, started_at: startedAt, running, note } };
}
