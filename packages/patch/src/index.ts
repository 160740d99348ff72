export {
  type ApplyOptions,
  applyChanges,
  applyPatch,
  type ChangedFile,
  openWriter,
  type PatchOutcome,
  type PlannedEdit,
  type Writer,
} from './apply.ts';
export { type PendingJournal, pendingJournal, type RecoveryOptions, recoverJournal } from './recover.ts';
export { allowTestCommand, type TestCommandOptions } from './testing/allowlist.ts';
export { bundlerOf } from './testing/bundlers.ts';
export { type CheckRun, commandLine, type TestCommand, type TestRun } from './testing/command.ts';
export { narrowTo, onlyCompiles } from './testing/drivers/index.ts';
export { pythonNameCheck } from './testing/drivers/python-names.ts';
export type { Diagnostic, Report, TestCase } from './testing/report.ts';
export { type RunOptions, runCheck } from './testing/run.ts';
export type { FileChange, ReadCommitted } from './transaction/model.ts';
