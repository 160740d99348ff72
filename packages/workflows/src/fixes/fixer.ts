// Makes fixes, each checked or undone, and remembers which of them must not be tried again.
import { type EditPlan, type FixStep, type Kept, planTogether, type ReadyFix } from '@reforge/analysis/internal';
import { firstFew, ReforgeError } from '@reforge/host/internal';
import type { WorkflowContext } from '../context.ts';
import { type Applied, Refactoring, uncommittedIn } from '../refactor/refactoring.ts';
import { draftCommits } from '../refactor/removal-commits.ts';
import { subjectLine } from '../refactor/removal-messages.ts';
import { remove } from '../refactor/remove.ts';
import type { RefactorArguments, RefactorResult } from '../refactor/result.ts';
import type { Verdict } from '../verdict.ts';
import { isAboutEvidence } from '../verify/evidence.ts';
import type { Failure } from '../verify/failures.ts';
import type { Committer } from './committer.ts';
import { messageFor } from './messages.ts';

/** A change that a run has made. */
export interface MadeFix {
  kind: ReadyFix['fix']['finding']['kind'];
  message: string;
  files: string[];
  /** A test, a compiler or the build speaks for every changed source file. */
  verified: boolean;
}

interface Settings extends Pick<RefactorArguments, 'testCommand'> {
  paths?: readonly string[] | undefined;
}

/** What a fix must not bring, though an edit of the user's own might. */
const HARMS = [
  'broken_imports',
  'missed_dependents',
  'syntax_errors',
  'new_cycles',
  'new_undeclared_dependencies',
  'new_boundary_violations',
] as const satisfies (keyof Verdict)[];

export class Fixer {
  readonly made: MadeFix[] = [];
  /** The changed source files for which no test, compiler or build spoke. */
  readonly unverified = new Set<string>();
  /** What the last removal had to leave. Some of the reasons show only when it is applied. */
  kept: Kept[] = [];
  readonly warnings = new Set<string>();
  /** By command and folder: how each check ended when it last ran. */
  readonly checks = new Map<string, NonNullable<RefactorResult['checks']>[number]>();
  readonly #root: string;
  readonly #settings: Settings;
  readonly #context: WorkflowContext;
  readonly #committer: Committer | undefined;
  /** The parts of the current group that have passed, and wait for its commit. */
  readonly #landed: Landed[] = [];
  /** By the key of a finding: why its fix is not offered again. */
  readonly #spent = new Map<string, string>();

  constructor(root: string, settings: Settings, context: WorkflowContext, committer: Committer | undefined) {
    this.#root = root;
    this.#settings = settings;
    this.#context = context;
    this.#committer = committer;
  }

  /** A fix that touched the user's uncommitted work could not be committed, and nor could any fix on top of it. */
  readonly objection = async (key: string, plan?: EditPlan): Promise<string | undefined> => {
    const committer = this.#committer;
    if (!plan || !committer) return this.#spent.get(key);
    const isOwn = (file: string) =>
      committer.holds(file) || this.#landed.some(({ edits }) => edits.some((it) => it.file === file));
    const files = (await uncommittedIn(this.#root, plan.edits)).filter((it) => !isOwn(it));
    return files.length > 0 ? `Commit your changes to ${firstFew(files)}, and run fix again` : undefined;
  };

  async removeUnused(mostCommits: number): Promise<void> {
    const job = this.#job('removal');
    const { result, removal } = await job.run(() => remove(job, { paths: this.#settings.paths, apply: true }));
    this.kept = result.kept;
    const { outcome, rejection } = removal?.applied ?? {};
    if (outcome?.error && !rejection) throw outcome.error;
    if (result.error && !rejection) this.warnings.add(`Unused code was not removed: ${result.error}`);
    if (!removal || !result.applied) return;
    const { edits } = removal;
    this.#record(result, removal.applied!, [
      { kind: 'dead_code', message: subjectLine(edits, result.files), files: result.files },
    ]);
    const committer = this.#committer;
    if (!committer) return;
    const usersWork = removal.uncommitted.filter((it) => !committer.holds(it));
    const { drafts, warnings } = draftCommits(edits, usersWork, mostCommits);
    for (const warning of warnings) this.warnings.add(warning);
    const byFile = new Map(edits.edits.map((it) => [it.file, it]));
    for (const { files, message } of drafts)
      await committer.add({ message, edits: files.map((it) => byFile.get(it)!) });
  }

  /** Makes as many of the fixes as pass the checks, as one commit. Gives whether any did. */
  async make(fixes: readonly ReadyFix[]): Promise<boolean> {
    const { length: known } = this.made;
    try {
      await this.#bisect(fixes);
    } finally {
      const landed = this.#landed.splice(0);
      const steps = landed.flatMap((it) => it.steps);
      const edits = landed.flatMap((it) => it.edits);
      if (steps.length > 0) await this.#committer?.add({ message: messageFor(steps), edits });
    }
    return this.made.length > known;
  }

  async #bisect(fixes: readonly ReadyFix[]): Promise<void> {
    const { plan, fault } = await this.#attempt(fixes);
    const { steps } = plan;
    if (!fault) {
      if (steps.length > 0) this.#landed.push(plan);
    } else if (steps.length === 1) {
      this.#spent.set(steps[0]!.remedy.key, `${steps[0]!.fix.tool} was tried, and not kept: ${fault}`);
    } else {
      const half = steps.length >> 1;
      await this.#bisect(steps.slice(0, half));
      await this.#bisect(steps.slice(half));
    }
  }

  /** Throws if something other than the fixes is at fault. */
  async #attempt(fixes: readonly ReadyFix[]): Promise<{ plan: Landed; fault?: string }> {
    const job = this.#job('renaming');
    const replan = () => planTogether(job.root, fixes, job.options, this.objection);
    return job.run(async () => {
      const plan = await replan();
      if (plan.steps.length === 0) return { plan };
      const planned = await job.describe(plan);
      const { validation } = planned;
      if (!validation)
        throw new ReforgeError('NOT_CHECKED', planned.warnings?.[0] ?? 'no fix was validated', 'try again');
      if (HARMS.some((it) => validation[it])) return { plan, fault: validation.summary };
      const tried = await job.apply(plan, replan);
      const result = await job.conclude(planned, tried, messageFor(plan.steps));
      if (tried.rejection) return { plan, fault: failureIn(result.new_failures) ?? tried.outcome.error!.problem };
      if (tried.outcome.error) throw tried.outcome.error;
      for (const { remedy, fix } of plan.steps) this.#spent.set(remedy.key, `${fix.tool} has done what it can`);
      this.#record(
        result,
        tried,
        plan.steps.map(({ fix, message, files }) => ({ kind: fix.finding.kind, message, files })),
      );
      return { plan };
    });
  }

  #record(
    { verification = [], checks = [], warnings = [] }: RefactorResult,
    { checks: { gaps } }: Applied,
    fixes: Omit<MadeFix, 'verified'>[],
  ): void {
    const unverified = new Set(verification.filter(({ by }) => by === 'none').map(({ file }) => file));
    for (const fix of fixes) {
      const message = fix.message.replace(/^refactor: (.)/, (_, first: string) => first.toUpperCase());
      const verified = verification.length > 0 && !fix.files.some((it) => unverified.has(it));
      this.made.push({ ...fix, message, verified });
      this.#context.onProgress?.({ phase: 'fixing', done: 0, total: 1, finished: message });
    }
    for (const check of checks) this.checks.set(`${check.folder}\0${check.command}`, check);
    for (const file of unverified) this.unverified.add(file);
    // Every step would repeat that for its own files. The run says it once.
    for (const warning of warnings) if (!isAboutEvidence(warning)) this.warnings.add(warning);
    for (const gap of gaps) this.warnings.add(`Not checked: ${gap}.`);
  }

  #job(change: 'removal' | 'renaming'): Refactoring {
    const args = { apply: true, commit: this.#committer !== undefined, testCommand: this.#settings.testCommand };
    return new Refactoring(this.#root, args, this.#context, change);
  }
}

type Landed = EditPlan & { steps: FixStep[] };

function failureIn([failure]: readonly Failure[] = []): string | undefined {
  if (!failure) return undefined;
  const { check, test, file, line, message } = failure;
  return [`${check} fails`, test ?? (file && `${file}:${line}`), message].filter(Boolean).join(': ');
}
