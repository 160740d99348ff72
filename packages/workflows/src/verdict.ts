// What validating says of one patch, in few enough words to ride along with its result.
import { type FileEdit, type Validation, validateEdits } from '@reforge/analysis/internal';
import { messageOf, ReforgeError } from '@reforge/host/internal';
import type { Config } from '@reforge/state/internal';
import type { WorkflowContext } from './context.ts';

const FINDINGS = [
  'broken_imports',
  'missed_dependents',
  'syntax_errors',
  'new_cycles',
  'new_dead_code',
  'new_duplicates',
  'new_undeclared_dependencies',
  'new_boundary_violations',
  'new_unused_imports',
  'new_complex_functions',
  'needs_review',
  'incomplete',
] as const;

/** A `Validation` without its empty lists and its account of the change. */
export type Verdict = Pick<Validation, 'assessment' | 'summary'> & Partial<Pick<Validation, (typeof FINDINGS)[number]>>;

/** A patch can be applied and tested where it cannot be analysed, so any failure here is only a warning. */
export async function verdictOn(
  root: string,
  edits: readonly FileEdit[],
  config: Config,
  { allowedFolders, signal, onProgress }: WorkflowContext,
): Promise<{ validation: Verdict } | { warning: string }> {
  try {
    const validation = await validateEdits(root, { edits, config, allowedFolders, signal, onProgress });
    const { assessment, summary } = validation;
    const lists = FINDINGS.flatMap((key) => (validation[key]?.length ? [[key, validation[key]]] : []));
    return { validation: { assessment, summary, ...Object.fromEntries(lists) } };
  } catch (error) {
    const cause = signal?.aborted
      ? 'the call was cancelled'
      : error instanceof ReforgeError
        ? error.problem
        : messageOf(error);
    return { warning: `The change was not validated: ${cause}.` };
  }
}
