// What Reforge's other packages use. Arguments are not checked, and any of it may change in any release.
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
export { narrowTo, onlyCompiles } from './testing/commands.ts';
export { definesScripts, inProject, lacksPackages, languagesTestedWith, standInsFor } from './testing/projects.ts';
export { type LockEdit, refreshLock, removalCommand, whyLockIsFixed } from './testing/refresh-lock.ts';
export { runCheck } from './testing/run.ts';
export { runInCopy } from './testing/scratch-copy.ts';
export { type CheckRun, commandLine, type TestCommand, type TestRun } from './toolchain/command.ts';
export type { Diagnostic, TestCase } from './toolchain/report.ts';
export type { FileChange } from './transaction/model.ts';
