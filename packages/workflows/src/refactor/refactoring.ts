// The steps of one refactoring: describe a plan, try it or apply it under its checks, and say how it went.
import fs from 'node:fs';
import path from 'node:path';
import type { AnalysisOptions, EditPlan, PlannedFile } from '@reforge/analysis/internal';
import { fileState } from '@reforge/gitops/internal';
import { attempt, hashContent, messageOf, ReforgeError, resolveRoot } from '@reforge/host/internal';
import {
  applyChanges,
  type Diagnostic,
  type FileChange,
  openWriter,
  recoverJournal,
  type Writer,
} from '@reforge/patch/internal';
import { type Config, loadConfig, recordFix } from '@reforge/state/internal';
import { commitBudgetFor } from '../commit.ts';
import { GIT_READERS } from '../committed.ts';
import { assertWritable, type WorkflowContext } from '../context.ts';
import { withWarnings } from '../reading.ts';
import { verdictOn } from '../verdict.ts';
import { type Check, type CheckSettings, type Checks, chooseChecks } from '../verify/checks.ts';
import { compilationsOf, shownResults, weigh } from '../verify/evidence.ts';
import { changedFiles, type FileStamps, stampFiles } from '../verify/file-stamps.ts';
import { type Attempt, type Change, Verifier } from '../verify/verifier.ts';
import { diffOf } from './diff.ts';
import { NOTHING_DONE, type RefactorArguments, type RefactorResult } from './result.ts';

export interface Applied extends Attempt {
  checks: Checks;
}

/** Tries edits and undoes them. Gives the compilers' new errors, and the edited files that they check. */
export type Diagnose = (
  edits: readonly PlannedFile[],
) => Promise<{ diagnostics: Diagnostic[]; compiled: Set<string> } | undefined>;

export class Refactoring {
  readonly root: string;
  readonly config: Config;
  /** For planning. */
  readonly options: AnalysisOptions;
  readonly #args: RefactorArguments;
  readonly #settings: CheckSettings;
  readonly #context: WorkflowContext;
  readonly #warnings: string[];
  /** The files as they were when the plan was last known to fit them. */
  #stamps: FileStamps = new Map();
  /** What each file held that a trial has written. Its stamp has changed, though its bytes are back. */
  readonly #tried = new Map<string, Uint8Array | null>();
  #held: { writer: Writer; verifier: Verifier } | undefined;

  constructor(folder: string, args: RefactorArguments, context: WorkflowContext, change: CheckSettings['change']) {
    if (args.commit && !args.apply) throw new ReforgeError('BAD_ARGUMENT', 'a plan cannot be committed', 'add apply');
    if (args.apply) assertWritable(context, 'leave out apply, or start it without --read-only');
    this.root = resolveRoot(folder);
    const { config, warnings } = loadConfig(this.root, context);
    const { allowedFolders, signal, onProgress } = context;
    this.config = config;
    this.options = { config, allowedFolders, signal, onProgress };
    this.#args = args;
    this.#settings = { change, given: args.testCommand?.trim() || undefined, config, context };
    this.#context = context;
    this.#warnings = warnings;
    // Fixed now, so that nothing that runs can raise it by editing reforge.toml.
    if (args.apply) commitBudgetFor(this.root, config, context);
  }

  /** `work` plans, and may try and apply. The writer lock is held from its first write to its end. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.#args.apply) return work();
    this.#warnings.push(...(await recoverJournal(this.root, { signal: this.#context.signal, ...GIT_READERS })));
    this.#stamps = await stampFiles(this.root);
    try {
      return await work();
    } finally {
      this.#held?.writer.release();
      this.#held = undefined;
    }
  }

  async describe(plan: EditPlan): Promise<RefactorResult> {
    const verdict = plan.edits.length > 0 && (await verdictOn(this.root, plan.edits, this.config, this.#context));
    const result: RefactorResult = {
      success: true,
      error: null,
      ...NOTHING_DONE,
      files: plan.edits.map(({ file }) => file),
      needs_review: plan.needs_review,
      ...(verdict && ('validation' in verdict ? verdict : { warnings: [verdict.warning] })),
      diff: diffOf(plan.edits),
      ...(plan.incomplete && { incomplete: plan.incomplete }),
    };
    return withWarnings(result, [...plan.warnings, ...this.#warnings]);
  }

  readonly diagnose: Diagnose = async (edits) => {
    const { list, affected } = await chooseChecks(this.root, edits, { ...this.#settings, given: undefined });
    // Python's check of names knows no types, so it settles nothing.
    const compilers = list.filter(({ kind, files }) => kind === 'compiler' && !files);
    if (compilers.length === 0) return undefined;
    const { errors, results } = await (await this.#verifier()).diagnose(this.#change(edits, affected), compilers);
    if (results.length === 0) return undefined;
    return { diagnostics: errors, compiled: affected.checkedBy(compilationsOf(results, 'baseline')) };
  };

  /** Runs only `list`, and undoes the edits even if it passes. */
  async try({ edits }: EditPlan, checks: Checks, list: readonly Check[]): Promise<Applied> {
    const verifier = await this.#verifier();
    return { ...(await verifier.attempt(this.#change(edits, checks.affected), list, { trial: true })), checks };
  }

  /** If other files have changed since the plan was made, it is written only if `replan` gives the same one. */
  async apply(plan: EditPlan, replan: () => Promise<EditPlan>): Promise<Applied> {
    const { root, config } = this;
    const checks = await chooseChecks(root, plan.edits, this.#settings);
    const verifier = await this.#verifier();
    const change = this.#change(plan.edits, checks.affected);
    const edited = new Set(plan.edits.map(({ file }) => file));
    const write: Change['write'] = async (options) => {
      const stamps = await stampFiles(root);
      if (this.#othersDiffer(stamps, edited) && !isSamePlan(plan, await replan()))
        throw changedMeanwhile('the plan no longer fits');
      this.#stamps = stamps;
      return change.write(options);
    };
    const confirm = async () => {
      if (!this.#othersDiffer(await stampFiles(root), edited)) return;
      const verdict = await verdictOn(root, plan.edits, config, this.#context);
      if ('validation' in verdict && verdict.validation.assessment === 'STOP')
        throw changedMeanwhile(`the change would now break them (${verdict.validation.summary})`);
    };
    return { ...(await verifier.attempt({ ...change, write, confirm }, checks.list)), checks };
  }

  /** Logs a change that stands. */
  async conclude(planned: RefactorResult, tried: Applied, message: string): Promise<RefactorResult> {
    const { outcome, checks, rejection } = tried;
    const applied = outcome.status === 'applied';
    const backups = outcome.files.flatMap(({ backup }) => backup ?? []);
    const { warnings, ...evidence } = weigh(this.root, tried, checks, this.#settings.change, planned.validation);
    const runs = shownResults(tried).map(({ run: { command, folder, result } }) => ({ command, folder, result }));
    const result = {
      ...planned,
      success: applied,
      error: outcome.error?.message ?? null,
      applied,
      rolled_back: outcome.status === 'rolled_back',
      ...evidence,
      ...(runs.length > 0 && { checks: runs }),
      ...(rejection && { test_output: rejection.run.output }),
      ...(backups.length > 0 && { backups }),
    };
    return withWarnings(result, [
      ...warnings,
      ...outcome.notices,
      ...(applied ? await this.#log(message, result) : []),
    ]);
  }

  /** If a commit is wanted, the plan's files that hold uncommitted work of the user's. Ask before applying. */
  async uncommitted({ edits }: EditPlan): Promise<string[]> {
    return this.#args.commit ? uncommittedIn(this.root, edits) : [];
  }

  async #verifier(): Promise<Verifier> {
    if (!this.#held) {
      const writer = await openWriter(this.root, { signal: this.#context.signal, ...GIT_READERS });
      this.#held = { writer, verifier: new Verifier(this.root, writer, this.#settings) };
      this.#warnings.push(...writer.notices);
    }
    return this.#held.verifier;
  }

  #change(edits: readonly PlannedFile[], affected: Checks['affected']): Change {
    for (const { file, before } of edits) if (!this.#tried.has(file)) this.#tried.set(file, before);
    return { edits, affected, write: (options) => applyChanges(this.root, changesOf(this.root, edits), options) };
  }

  #othersDiffer(stamps: FileStamps, edited: ReadonlySet<string>): boolean {
    const isRestored = (file: string) => {
      const [before, now] = [this.#tried.get(file), attempt(() => fs.readFileSync(path.join(this.root, file)))];
      return before && now?.equals(before);
    };
    return changedFiles(this.#stamps, stamps).some((file) => !edited.has(file) && !isRestored(file));
  }

  #log(message: string, { files, verified }: RefactorResult): Promise<string[]> {
    return recordFix(this.root, { kind: 'fix', message, files, verified }).then(
      ({ notices }) => notices,
      (error) => [`the change was not added to fix_log: ${messageOf(error)}`],
    );
  }
}

/** The edited files that hold changes which git does not have. */
export async function uncommittedIn(root: string, edits: readonly PlannedFile[]): Promise<string[]> {
  const files: string[] = [];
  for (const { file } of edits) {
    const state = await fileState(root, file);
    if (state === 'modified' || (state === 'untracked' && fs.existsSync(path.join(root, file)))) files.push(file);
  }
  return files;
}

function isSamePlan(a: EditPlan, b: EditPlan): boolean {
  const outline = ({ edits, needs_review }: EditPlan) =>
    JSON.stringify([
      edits.map(({ file, after }) => [file, after && hashContent(after)]),
      needs_review.map(({ file, reason }) => [file, reason]),
    ]);
  return outline(a) === outline(b);
}

function changedMeanwhile(consequence: string): ReforgeError {
  return new ReforgeError('FILE_CHANGED', `other files changed during the call, and ${consequence}`, 'ask again');
}

/** A moved file keeps its mode. */
function changesOf(root: string, edits: readonly PlannedFile[]): FileChange[] {
  return edits.map(({ file, before, after, movedFrom }) => ({
    file,
    expectedHash: before && hashContent(before),
    content: after,
    ...(movedFrom && { mode: permissionsOf(path.join(root, movedFrom)) }),
  }));
}

/** If the file has gone, the transaction says so. */
function permissionsOf(file: string): number {
  return (fs.statSync(file, { throwIfNoEntry: false })?.mode ?? 0o644) & 0o7777;
}
