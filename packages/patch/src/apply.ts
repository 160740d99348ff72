// One change from start to end: lock, recover, plan, journal, write, test, then keep it or undo it.

import path from 'node:path';
import {
  acquireWriterLock,
  type CallControl,
  type Lock,
  messageOf,
  ReforgeError,
  resolveRoot,
  systemErrorCode,
  toTheEnd,
} from '@reforge/host/internal';
import { planDiff } from './plan.ts';
import { pendingJournal, type RecoveryOptions, recoverUnderLock } from './recover.ts';
import { hashOf, inspect } from './target.ts';
import { runTests } from './testing/run.ts';
import type { TestCommand, TestRun } from './toolchain/command.ts';
import { closeJournal, discardJournal, openJournal } from './transaction/journal.ts';
import type { Entry, FileChange, Transaction } from './transaction/model.ts';
import { prepare } from './transaction/prepare.ts';
import { describeConflict, undo } from './transaction/undo.ts';
import { writeEntries } from './transaction/write.ts';

/** How a change is applied and tested. */
export interface ApplyOptions extends RecoveryOptions, CallControl {
  /** Chooses the tests, given the files about to change. Nothing is written yet, so it may refuse by throwing. */
  tests?: (files: ChangedFile[]) => TestCommand[] | Promise<TestCommand[]>;
  /** Told what each file holds and is to hold, before anything is written. */
  onPlanned?: (edits: PlannedEdit[]) => void;
  /** For all the tests together. Default: ten minutes. */
  testTimeoutMs?: number;
  /** Check everything; write and run nothing. */
  dryRun?: boolean;
  /** Undo the change even if the tests pass. It then ends as `rolled_back`, with no error. */
  trial?: boolean;
  /** Judges the change once it is written and `tests` have passed. Throwing a `ReforgeError` undoes it. */
  verify?: () => Promise<void>;
  /** The lock, where the caller holds it already. */
  writer?: Writer;
}

export interface Writer extends Lock {
  /** What became of an interrupted change. */
  notices: string[];
}

/** Null stands for no file. */
export interface PlannedEdit {
  file: string;
  before: Uint8Array | null;
  after: Uint8Array | null;
}

export interface ChangedFile {
  file: string;
  change: 'created' | 'modified' | 'deleted';
  /** A byte-exact copy of the original, if one was left: from the root, or absolute if it lies outside. */
  backup: string | null;
}

/** What became of a change. */
export interface PatchOutcome {
  /**
   * `refused`: no file was changed. `rolled_back`: every file was restored and read back.
   * `not_rolled_back`: some file is not as it was, and `error` says which, why, and where its original is.
   */
  status: 'applied' | 'planned' | 'refused' | 'rolled_back' | 'not_rolled_back';
  error?: ReforgeError;
  /** Sorted by path. A rename is a deletion and a creation. */
  files: ChangedFile[];
  tests: TestRun[];
  /** What else the user should know, such as the recovery of an earlier patch. */
  notices: string[];
}

/** Applies a unified diff to all of its files or to none. `file` names the target of hunks that have no header. */
export function applyPatch(
  root: string,
  diff: string,
  options: ApplyOptions & { file?: string } = {},
): Promise<PatchOutcome> {
  return transact(root, (real) => planDiff(real, diff, options.file), options);
}

/** Applies whole-file changes, all or none, provided that every file is still the one that its change expects. */
export function applyChanges(
  root: string,
  changes: readonly FileChange[],
  options: ApplyOptions = {},
): Promise<PatchOutcome> {
  return transact(root, () => changes, options);
}

/** Takes the writer lock for a series of changes, and settles any interrupted one. */
export async function openWriter(folder: string, options: RecoveryOptions & CallControl = {}): Promise<Writer> {
  let lock: Lock | undefined;
  try {
    const root = resolveRoot(folder);
    lock = await acquireWriterLock(root, { ...options, marksItsWrites: true });
    return { release: lock.release, notices: await toTheEnd(() => recoverUnderLock(root, options)) };
  } catch (error) {
    lock?.release();
    throw explain(error, options.signal);
  }
}

const TRIAL_PASSED = new ReforgeError('TRIAL_PASSED', 'the change was only tried', 'apply it');

async function transact(
  folder: string,
  plan: (root: string) => readonly FileChange[],
  options: ApplyOptions,
): Promise<PatchOutcome> {
  const outcome: PatchOutcome = { status: 'refused', files: [], tests: [], notices: [] };
  let lock: Lock | undefined;
  try {
    const root = resolveRoot(folder);
    if (!options.dryRun) {
      if (!options.writer) lock = await acquireWriterLock(root, options);
      outcome.notices.push(...(await recoverUnderLock(root, options)));
    } else if (pendingJournal(root)) {
      outcome.notices.push('An earlier patch is unfinished. It may be undone before this one is applied.');
    }
    const transaction = await prepare(root, plan(root), options);
    outcome.files = listFiles(transaction, () => null);
    options.onPlanned?.(editsOf(transaction));
    const commands = (await options.tests?.(outcome.files)) ?? [];
    options.signal?.throwIfAborted();
    if (options.dryRun) outcome.status = 'planned';
    else await toTheEnd(() => carryOut(transaction, commands, options, outcome));
  } catch (error) {
    outcome.error = explain(error, options.signal);
  } finally {
    lock?.release();
  }
  return outcome;
}

async function carryOut(
  transaction: Transaction,
  commands: TestCommand[],
  options: ApplyOptions,
  outcome: PatchOutcome,
): Promise<void> {
  const { record, originals } = transaction;
  const { folder } = openJournal(transaction);
  const written = new Set<Entry>();
  try {
    writeEntries(transaction, written);
    await runTests(record.root, commands, { ...options, logFolder: folder }, outcome.tests);
    await options.verify?.();
    if (options.trial) throw TRIAL_PASSED;
    if (commands.length > 0 || options.verify) outcome.notices.push(...changedMeanwhile(transaction));
    closeJournal(folder);
    outcome.status = 'applied';
    outcome.files = listFiles(transaction, ({ backup }) => backup);
  } catch (error) {
    const { conflicts, failures, spares } = undo(record, (entry) => originals.get(entry), written);
    if (failures.length === 0) discardJournal(folder);
    const unrestored = conflicts.map(describeConflict);
    if (failures.length > 0) {
      unrestored.push(
        `${failures.join(', ')} could not be restored; the originals are in ${folder}, and the next writing call tries again`,
      );
    }
    const cause = explain(error, options.signal);
    outcome.status = unrestored.length > 0 ? 'not_rolled_back' : written.size > 0 ? 'rolled_back' : 'refused';
    outcome.error =
      unrestored.length > 0
        ? new ReforgeError(cause.code, cause.problem, `the rollback is incomplete: ${unrestored.join('. ')}`)
        : cause;
    if (outcome.error === TRIAL_PASSED) delete outcome.error;
    outcome.files = listFiles(transaction, (entry) =>
      spares.includes(entry) ? entry.backup : (conflicts.find(({ file }) => file === entry.file)?.copy ?? null),
    );
  }
}

function editsOf({ record, originals, contents }: Transaction): PlannedEdit[] {
  return record.entries.map((entry) => {
    const content = contents.get(entry) ?? null;
    const after = typeof content === 'string' ? Buffer.from(content) : content;
    return { file: entry.file, before: originals.get(entry) ?? null, after };
  });
}

function changedMeanwhile({ record }: Transaction): string[] {
  return record.entries
    .filter(({ file, after }) => hashOf(inspect(path.join(record.root, file))) !== (after?.hash ?? null))
    .map(({ file }) => `${file} was changed by something else while the tests ran, and is left as it is.`);
}

function listFiles({ record }: Transaction, backupOf: (entry: Entry) => string | null): ChangedFile[] {
  return record.entries
    .map(
      (entry): ChangedFile => ({
        file: entry.file,
        change: !entry.before ? 'created' : entry.after ? 'modified' : 'deleted',
        backup: backupOf(entry),
      }),
    )
    .sort((a, b) => (a.file < b.file ? -1 : 1));
}

/** Anything but a refusal, a cancel or a failed system call is a bug, and is thrown on. */
function explain(error: unknown, signal: AbortSignal | undefined): ReforgeError {
  if (error instanceof ReforgeError) return error;
  if (signal?.aborted && error === signal.reason)
    return new ReforgeError('CANCELLED', 'the call was cancelled', 'send it again');
  const code = systemErrorCode(error);
  if (code === undefined) throw error;
  const remedy =
    code === 'ENOSPC' || code === 'EDQUOT' ? 'free some disk space' : 'check that path and its permissions';
  return new ReforgeError('WRITE_FAILED', messageOf(error), remedy, { cause: error });
}
