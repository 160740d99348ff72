// Applies a removal, and while the checks fail, finds the step to blame and plans again without it.
import type { Kept, RemovalEdits, RemovalPlan, Subject } from '@reforge/analysis/internal';
import { type Check, type Checks, narrowed } from '../verify/checks.ts';
import { failuresOf } from '../verify/failures.ts';
import { nameOf } from '../verify/phrases.ts';
import type { CheckResult } from '../verify/verifier.ts';
import type { Applied, Refactoring } from './refactoring.ts';
import type { RefactorResult } from './result.ts';

export interface Bisected extends Attempt {
  kept: Kept[];
  /** Those of `kept` that a check was seen to need. */
  blamed: Kept[];
}

interface Attempt {
  edits: RemovalEdits;
  described: RefactorResult;
  /** Absent if nothing was written. */
  applied?: Applied;
  /** Of the edited files, those that held the user's own changes. */
  uncommitted: string[];
  /** Present if the edits are at fault. */
  failure?: { check: string; output: string } | undefined;
}

interface Judges {
  checks: Checks;
  list: Check[];
}

/** After so many runs of the checks, what is known to be safe is applied, and the rest waits for the next call. */
const MAX_RUNS = 40;
const MAX_QUOTE = 200;
/** Most telling first. A passing test may print errors too. */
const FAULTS = [/^(?:--- FAIL|FAILED|FAIL |not ok|\d+\) )/, /\w(?:Error|Exception)\b|^error\b|panic/, /error|fail/i];

export class Bisection {
  readonly #job: Refactoring;
  readonly #replan: (keep: readonly Kept[]) => Promise<RemovalPlan>;
  readonly #blamed: Kept[] = [];
  /** The longest beginning of a plan that has passed the check that failed last. */
  #passed = { check: '', steps: [] as string[] };
  #runs = 0;

  constructor(job: Refactoring, replan: (keep: readonly Kept[]) => Promise<RemovalPlan>) {
    this.#job = job;
    this.#replan = replan;
  }

  async run(first: RemovalPlan, described: RefactorResult): Promise<Bisected> {
    const blamed = this.#blamed;
    let plan = first;
    let attempt = await this.#apply(plan, () => this.#replan(blamed), described);
    while (attempt.failure) {
      if (this.#runs >= MAX_RUNS) return this.#settle(plan);
      const ending = await this.#blame(plan, attempt);
      if (ending) return { ...ending, kept: plan.kept, blamed };
      plan = await this.#replan(blamed);
      attempt = await this.#apply(plan, () => this.#replan(blamed));
    }
    return { ...attempt, kept: plan.kept, blamed };
  }

  /** Blames the first step with which the checks fail. Gives an attempt only if that is the end of the search. */
  async #blame(plan: RemovalPlan, whole: Attempt): Promise<Attempt | undefined> {
    const { steps } = plan;
    let good = whole.failure!.check === this.#passed.check ? Math.min(this.#knownGood(plan), steps.length - 1) : 0;
    let bad = steps.length;
    let failure = whole.failure!;
    // A failure usually names what it misses, which makes two runs enough.
    const suspect = steps.findIndex((step, at) => at >= good && quoteOf(failure.output, step, true));
    const guesses = suspect < 0 ? [] : [suspect + 1, suspect];
    const judges = bad - good > 1 ? await this.#judgesOf(plan, whole) : undefined;
    while (bad - good > 1) {
      const count = guesses.find((it) => good < it && it < bad) ?? (good + bad) >> 1;
      const trial = await this.#try(await plan.upTo(count), judges);
      if (trial.failure) [bad, failure] = [count, trial.failure];
      else if (trial.applied?.outcome.error) return trial;
      else good = count;
    }
    this.#passed = { check: whole.failure!.check, steps: steps.slice(0, good).map((it) => JSON.stringify(it)) };
    const step = steps[good]!;
    const quote = quoteOf(failure.output, step, false);
    const reason = `${failure.check} fails without it${quote ? `: ${quote}` : ''}`;
    this.#blamed.push(...step.map((it) => ({ ...it, reason })));
    return undefined;
  }

  async #settle(plan: RemovalPlan): Promise<Bisected> {
    const count = this.#knownGood(plan);
    const reason = `it was not reached in ${MAX_RUNS} runs of the checks; ask again`;
    const untried = plan.steps.slice(count).flatMap((step) => step.map((it) => ({ ...it, reason })));
    const attempt = await this.#apply(await plan.upTo(count), async () =>
      (await this.#replan(this.#blamed)).upTo(count),
    );
    return { ...attempt, kept: [...plan.kept, ...untried], blamed: this.#blamed };
  }

  #knownGood({ steps }: RemovalPlan): number {
    const count = steps.findIndex((step, at) => JSON.stringify(step) !== this.#passed.steps[at]);
    return count < 0 ? steps.length : count;
  }

  /** Trials run only the check that failed, and of a suite only the failing files, if those fail alone too. */
  async #judgesOf(plan: RemovalPlan, { applied }: Attempt): Promise<Judges | undefined> {
    if (!applied?.rejection) return undefined;
    const { checks, rejection } = applied;
    const { check, comparison } = rejection;
    const tests = (comparison?.introduced ?? []).filter((it) => 'suite' in it);
    const files = [...new Set(tests.flatMap((it) => checks.affected.filesOf(it, check.folder)))];
    const part = check.kind === 'tests' ? narrowed(this.#job.root, check, files) : undefined;
    const failsAlone = part && (await this.#try(plan, { checks, list: [part] })).failure;
    return { checks, list: [failsAlone ? part : check] };
  }

  /** Without judges, only validation is asked. */
  async #try(edits: RemovalEdits, judges: Judges | undefined): Promise<Attempt> {
    const attempt = await this.#validate(edits);
    if (attempt.failure || !judges || edits.edits.length === 0) return attempt;
    this.#runs++;
    const applied = await this.#job.try(edits, judges.checks, judges.list);
    return { ...attempt, applied, failure: failureOf(applied.rejection) };
  }

  async #apply(edits: RemovalEdits, replan: () => Promise<RemovalEdits>, known?: RefactorResult): Promise<Attempt> {
    const attempt = await this.#validate(edits, known);
    if (edits.edits.length === 0) return attempt;
    this.#runs++;
    if (attempt.failure) return attempt;
    const uncommitted = await this.#job.uncommitted(edits);
    const applied = await this.#job.apply(edits, replan);
    return { ...attempt, applied, uncommitted, failure: failureOf(applied.rejection) };
  }

  async #validate(edits: RemovalEdits, known?: RefactorResult): Promise<Attempt> {
    const described = known ?? (await this.#job.describe(edits));
    const attempt = { edits, described, uncommitted: [] };
    const { assessment, broken_imports = [], missed_dependents = [], syntax_errors = [] } = described.validation ?? {};
    if (assessment !== 'STOP') return attempt;
    const faults = [...broken_imports, ...missed_dependents, ...syntax_errors].filter(({ doubt }) => !doubt);
    const output = faults.map(({ file, line, reason }) => `${file}:${line}: ${reason}`).join('\n');
    return { ...attempt, failure: { check: 'validation', output } };
  }
}

/** Only what is new may point at a step, so the whole output is given only if nothing in it is known to be old. */
function failureOf(rejection: CheckResult | undefined): Attempt['failure'] {
  if (!rejection) return undefined;
  const { run, comparison: { introduced = [], lost = [], standing = [] } = {} } = rejection;
  const lines = failuresOf(run, [...introduced, ...lost])
    .filter(({ test, file }) => test || file)
    .map(
      ({ test, file, line, message = 'it fails, or no longer runs' }) =>
        `FAILED ${test ?? `${file}:${line}`}: ${message}`,
    );
  return { check: nameOf(run), output: [...lines, standing.length === 0 ? run.output : ''].join('\n') };
}

/** The line of the output that says most about the step: one that names it, or unless `mustName`, any fault. */
function quoteOf(output: string, step: readonly Subject[], mustName: boolean): string | undefined {
  const names = new Set(step.map(({ symbol, file }) => (symbol === '*' ? /([^/.]+)[^/]*$/.exec(file)?.[1] : symbol)));
  const lines = output.split('\n').map((it) => it.trim());
  const naming = lines.filter((line) => line.split(/[^\p{L}\p{N}_$]+/u).some((word) => names.has(word)));
  const telling = (among: string[]) => FAULTS.map((it) => among.find((line) => it.test(line))).find(Boolean);
  const line = telling(naming) ?? naming[0] ?? (mustName ? undefined : (telling(lines) ?? lines.findLast(Boolean)));
  return line?.slice(0, MAX_QUOTE);
}
