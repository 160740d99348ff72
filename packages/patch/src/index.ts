// The public API. Each function checks its arguments.
import { CONTROL, checked, checkedAsync, is } from '@reforge/host/arguments';
import * as patch from './internal.ts';

export type {
  ApplyOptions,
  FileChange,
  PatchOutcome,
  PendingJournal,
  RecoveryOptions,
  TestCommand,
  TestCommandOptions,
} from './internal.ts';

const RECOVERY = { signal: is.signal, waitMs: is.number, readCommitted: is.callback };
const APPLY = {
  ...RECOVERY,
  ...CONTROL,
  dryRun: is.flag,
  tests: is.callback,
  testTimeoutMs: is.number,
  verify: is.callback,
};
const change = is.object(
  { file: is.text, expectedHash: is.nullable(is.text), content: is.nullable(is.content) },
  { mode: is.count },
);

/** Applies a unified diff as one transaction. A refusal is an outcome, not an exception. */
export const applyPatch = checkedAsync(patch.applyPatch, {
  root: is.path,
  diff: is.text,
  options: is.options({ ...APPLY, file: is.text }),
});
/** The same for whole files. */
export const applyChanges = checkedAsync(patch.applyChanges, {
  root: is.path,
  changes: is.list(change),
  options: is.options(APPLY),
});
/** Checks an untrusted command against the allowlist. */
export const allowTestCommand = checked(patch.allowTestCommand, {
  root: is.path,
  command: is.text,
  options: is.options({ folder: is.path, granted: is.texts, only: is.texts }),
});
/** Reports an unfinished change, without locking or writing. */
export const pendingJournal = checked(patch.pendingJournal, { root: is.path });
/** Settles an interrupted change, for writers that do not go through this package. */
export const recoverJournal = checkedAsync(patch.recoverJournal, { root: is.path, options: is.options(RECOVERY) });
