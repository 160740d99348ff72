// Writes a change, runs its checks, and keeps it unless they show something that was not so without it.
import type { Affected, FileEdit } from '@reforge/analysis/internal';
import { listFiles } from '@reforge/gitops/internal';
import { ReforgeError } from '@reforge/host/internal';
import {
  type ApplyOptions,
  type CheckRun,
  type Diagnostic,
  definesScripts,
  type PatchOutcome,
  runCheck,
  runInCopy,
  type Writer,
} from '@reforge/patch/internal';
import { excludeReforgeFiles } from '@reforge/state/internal';
import { GIT_READERS } from '../committed.ts';
import { type Check, type CheckSettings, keyOf } from './checks.ts';
import { type Comparison, compareRuns, Likeness, withoutFlaky } from './compare.ts';
import { mustPass, rejectionFor } from './failures.ts';
import { type FileStamps, stampFiles } from './file-stamps.ts';
import { recallRuns, rememberRuns, stillHolds } from './recent-runs.ts';

export interface Change {
  edits: readonly FileEdit[];
  affected: Affected;
  /** Makes the change as one transaction. It is called again if the files were needed as they had been. */
  write(options: ApplyOptions): Promise<PatchOutcome>;
  /** The last word, once the checks have passed. Throwing a `ReforgeError` undoes the change. */
  confirm?(): Promise<void>;
}

export interface CheckResult {
  check: Check;
  /** With the change; or without it, if that showed that the check cannot run. */
  run: CheckRun;
  /** Absent where a patch passed so plainly that nothing had to be compared. */
  baseline?: CheckRun | undefined;
  comparison?: Comparison;
  /** It failed at first, and not when it was run again. */
  wasFlaky?: boolean;
}

export interface Attempt {
  outcome: PatchOutcome;
  results: CheckResult[];
  /** The check that rejected the change, if one did. */
  rejection?: CheckResult | undefined;
}

export interface VerifierSettings extends CheckSettings {
  /** A patch may stop tests from running. */
  acceptsLostTests?: boolean | undefined;
}

const NEEDS_BASELINE = new ReforgeError(
  'NOT_CHECKED',
  'the change had to be taken out, to run a check without it',
  'try again',
);
const PROSE = /\.(?:mdx?|rst|adoc|txt)$/;

/** It serves one call, under the writer lock, and runs each check at most once on the files as they were. */
export class Verifier {
  readonly #root: string;
  readonly #writer: Writer;
  readonly #settings: VerifierSettings;
  readonly #baselines = new Map<string, CheckRun>();
  /** Runs of an earlier call, which stand in for baselines until one is in doubt. */
  #recalled: Map<string, CheckRun> | undefined;

  constructor(root: string, writer: Writer, settings: VerifierSettings) {
    this.#root = root;
    this.#writer = writer;
    this.#settings = settings;
    // Before any backup exists, so that `git add` does not find one.
    excludeReforgeFiles(root);
  }

  /** A trial is undone even if it passes. */
  async attempt(change: Change, checks: readonly Check[], { trial = false } = {}): Promise<Attempt> {
    const likeness = new Likeness(change.edits, this.#settings.change === 'renaming');
    const results = new Map<Check, CheckResult>();
    const passed = new Set<Check>();
    // What fails soonest runs on the change before any whole suite has run at all.
    const isQuickFirst = checks.some(({ kind }) => kind === 'nearest');
    let wanted = checks.filter((it) => this.#isAlwaysCompared(it) && (it.kind === 'compiler' || !isQuickFirst));
    this.#recalled ??= await recallRuns(this.#root);
    let stamps: FileStamps | undefined;
    for (;;) {
      for (const check of wanted.filter((it) => !this.#recalled?.has(keyOf(it)))) await this.#takeBaseline(check);
      let current: Check | undefined;
      const verify = async () => {
        stamps = checks.length > 0 && !trial ? await stampFiles(this.#root) : undefined;
        for (const check of checks.filter((it) => !passed.has(it))) {
          current = check;
          await this.#judge(check, change, likeness, results);
          passed.add(check);
        }
        current = undefined;
        await change.confirm?.();
      };
      const outcome = await change.write({ ...this.#options(), trial, verify });
      if (outcome.status === 'applied' && stamps)
        rememberRuns(
          this.#root,
          stamps,
          [...results.values()].map(({ check, run }) => [keyOf(check), run]),
        );
      if (outcome.error !== NEEDS_BASELINE) {
        const isAtFault = current && outcome.error?.code.startsWith('TESTS_');
        return { outcome, results: [...results.values()], rejection: isAtFault ? results.get(current!) : undefined };
      }
      wanted = this.#isAlwaysCompared(current!) ? checks.filter((it) => this.#isAlwaysCompared(it)) : [current!];
    }
  }

  /** Tries a change, and gives the compilers' new errors, with each compiler's runs. */
  async diagnose(
    change: Change,
    compilers: readonly Check[],
  ): Promise<{ errors: Diagnostic[]; results: CheckResult[] }> {
    const results: CheckResult[] = [];
    for (const check of compilers) await this.#takeBaseline(check);
    const usable = compilers.filter((it) => canRun(this.#baselines.get(keyOf(it))!));
    const verify = async () => {
      for (const check of usable)
        results.push({ check, baseline: this.#baselines.get(keyOf(check)), run: await this.#run(check) });
    };
    const { error } = usable.length > 0 ? await change.write({ ...this.#options(), trial: true, verify }) : {};
    if (error) throw error;
    const likeness = new Likeness(change.edits, true);
    const faults = results.flatMap(({ baseline, run }) => compareRuns(baseline!, run, likeness).introduced);
    return { errors: faults.filter((it) => 'file' in it), results };
  }

  /** Throws if the check rejects the change, or cannot tell without its baseline. */
  async #judge(check: Check, change: Change, likeness: Likeness, results: Map<Check, CheckResult>): Promise<void> {
    const recalled = this.#baselines.has(keyOf(check)) ? undefined : this.#recalled?.get(keyOf(check));
    const baseline = recalled ?? this.#baselines.get(keyOf(check));
    const isPatch = this.#settings.change === 'patch';
    if (!baseline && this.#isAlwaysCompared(check)) throw NEEDS_BASELINE;
    if (baseline && !isPatch && !canRun(baseline)) return void results.set(check, { check, run: baseline });
    const result: CheckResult = { check, baseline, run: results.get(check)?.run ?? (await this.#run(check)) };
    results.set(check, result);
    const hasToPass = isPatch && check.isGiven;
    const { error, result: ending } = result.run;
    if (error && (hasToPass ? ending !== 'failed' : isPatch && ending === 'timed_out')) throw error;
    if (!baseline) {
      if (this.#needsBaseline(result, change, [...results.keys()])) throw NEEDS_BASELINE;
      return;
    }

    const lossRemedy = this.#lossRemedy(check);
    const compare = (run: CheckRun): Comparison => {
      const whole = compareRuns(baseline, run, likeness);
      // Part of a suite can fail as a command where all of it would not, as by a threshold of coverage.
      return check.kind === 'nearest'
        ? { ...whole, introduced: whole.introduced.filter((it) => 'suite' in it) }
        : whole;
    };
    let comparison = compare(result.run);
    if (recalled && !stillHolds(recalled, comparison)) {
      this.#recalled?.delete(keyOf(check));
      throw NEEDS_BASELINE;
    }
    const mayBeFlaky = ending !== 'timed_out' && !comparison.introduced.some((it) => 'file' in it);
    if (mayBeFlaky && rejectionFor(result.run, comparison, lossRemedy)) {
      const first = result.run;
      result.run = await this.#run(check);
      comparison = withoutFlaky(first, compare(result.run));
      result.wasFlaky = !rejectionFor(result.run, comparison, lossRemedy);
    }
    result.comparison = comparison;
    const rejection =
      hasToPass && result.run.error
        ? mustPass(result.run, comparison)
        : rejectionFor(result.run, comparison, lossRemedy);
    if (rejection) throw rejection;
  }

  /** A refactoring must lose no test and, for its output to speak for it, change no output. */
  #isAlwaysCompared({ kind }: Check): boolean {
    return this.#settings.change !== 'patch' && kind !== 'nearest';
  }

  /**
   * A run that passes needs one to show that no test has stopped running. Where the nearest tests have shown that, the
   * whole suite needs one only if the patch reaches further.
   */
  #needsBaseline({ check, run }: CheckResult, { edits, affected }: Change, ran: readonly Check[]): boolean {
    if (run.error) return run.result !== 'not_installed';
    if (check.kind === 'compiler' || this.#settings.change !== 'patch' || this.#settings.acceptsLostTests) return false;
    const sources = new Set(affected.sources);
    const changesSettings = edits.some(({ file }) => !sources.has(file) && !PROSE.test(file));
    const { tests, listsAllTests } = run.report;
    if (!listsAllTests) return edits.some(({ file }) => definesScripts(file));
    if (check.kind === 'nearest' || !ran.some(({ kind, folder }) => kind === 'nearest' && folder === check.folder))
      return true;
    const filesWhere = (holds: boolean) =>
      new Set(
        tests
          .filter(({ name, status }) => (status === 'passed' && name !== '') === holds)
          .flatMap((it) => affected.filesOf(it, check.folder)),
      );
    const [passing, idle] = [filesWhere(true), filesWhere(false)];
    return (
      changesSettings || affected.changesTests || affected.loadingTests().some((it) => !passing.has(it) || idle.has(it))
    );
  }

  /** Undefined if lost tests do not reject the change. */
  #lossRemedy({ kind }: Check): string | undefined {
    const { change, acceptsLostTests } = this.#settings;
    if (acceptsLostTests || (kind === 'nearest' && change !== 'patch')) return undefined;
    return change === 'patch' ? 'if that is meant, send it again with accept_review' : 'make this change by hand';
  }

  async #takeBaseline(check: Check): Promise<void> {
    if (this.#baselines.has(keyOf(check))) return;
    const run = await this.#run(check);
    if (check.isGiven && this.#settings.change !== 'patch' && !canRun(run)) throw run.error;
    this.#baselines.set(keyOf(check), run);
  }

  async #run(check: Check): Promise<CheckRun> {
    const options = this.#options();
    const run = check.runsInCopy
      ? await runInCopy(this.#root, check, { ...options, listFiles, hashesOutput: check.kind === 'bundler' })
      : await runCheck(this.#root, check, options);
    if (run.result === 'cancelled') throw run.error;
    return run;
  }

  #options(): ApplyOptions {
    const { config, context } = this.#settings;
    const { signal, onProgress } = context;
    return {
      writer: this.#writer,
      ...GIT_READERS,
      signal,
      onProgress,
      testTimeoutMs: config.fix.testTimeoutSeconds * 1000,
    };
  }
}

function canRun({ result, report }: CheckRun): boolean {
  const saysNothing = report.tests.length + report.diagnostics.length === 0;
  return result !== 'not_installed' && result !== 'timed_out' && !(result === 'not_started' && saysNothing);
}
