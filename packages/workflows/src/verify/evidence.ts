// What the checks of a change have shown of each changed file, and so whether it is verified.

import fs from 'node:fs';
import path from 'node:path';
import type { Affected, Compilation } from '@reforge/analysis/internal';
import { firstFew } from '@reforge/host/internal';
import { type CheckRun, onlyCompiles, type TestRun } from '@reforge/patch/internal';
import type { Verdict } from '../verdict.ts';
import type { CheckSettings, Checks } from './checks.ts';
import { type Failure, failuresOf } from './failures.ts';
import { nameOf, noTestsFor } from './phrases.ts';
import type { Attempt, CheckResult } from './verifier.ts';

export interface FileEvidence {
  file: string;
  /** A passing test loads it; a compiler checked it and its users; the build's output is as it was; or nothing. */
  by: 'tests' | 'compiler' | 'same_output' | 'none';
}

export interface Verification {
  /** Every changed source file has the evidence that this kind of change needs. */
  verified: boolean;
  /** Of a change that stands. */
  verification?: FileEvidence[];
  /** The tests and diagnostics that fail without the change too. */
  failing_before?: Failure[];
  /** Those that rejected the change. */
  new_failures?: Failure[];
}

const IDLE: Partial<Record<TestRun['result'], string>> = {
  no_tests: 'ran no tests',
  not_installed: 'is not installed',
  not_started: 'does not start',
  timed_out: 'does not finish in time',
};

export function weigh(
  root: string,
  attempt: Attempt,
  { affected, gaps, untested }: Checks,
  change: CheckSettings['change'],
  validation: Verdict | undefined,
): Verification & { warnings: string[] } {
  const { outcome, results, rejection } = attempt;
  const shown = shownResults(attempt);
  const failing = shown.flatMap(({ run, comparison }) => failuresOf(run, comparison?.standing ?? []));
  if (outcome.status !== 'applied') {
    const { introduced = [] } = rejection?.comparison ?? {};
    return {
      verified: false,
      ...(introduced.length > 0 && { new_failures: failuresOf(rejection!.run, introduced) }),
      ...(shown.length > 0 && { failing_before: failing }),
      warnings: [],
    };
  }

  const verification = evidenceFor(root, shown, affected);
  const needsTests = change === 'patch' && !shown.some(({ check }) => check.isGiven && onlyCompiles(root, check));
  const lacking = verification
    .filter(({ by }) => (needsTests ? by !== 'tests' : by === 'none'))
    .map(({ file }) => file);
  // Nothing ties a test to a file that is no source, so for a change of those alone, any test that passed has to do.
  const isAnyProof = ({ run: { report } }: CheckResult) =>
    report.tests.some(({ status }) => status === 'passed') || (!needsTests && report.isFullyCompiled);
  const norOthers = `, and no compiler or build speaks for ${lacking.length > 1 ? 'them' : 'it'}`;
  const faults = [
    ...(validation?.assessment === 'STOP' ? ['its validation is STOP'] : []),
    ...(lacking.length > 0 ? [`no passing test loads ${firstFew(lacking)}${needsTests ? '' : norOthers}`] : []),
    ...(verification.length === 0 && !shown.some(isAnyProof) ? ['no test is known to have passed'] : []),
  ];
  const omissions = [
    ...(faults.length > 0 && untested.length > 0 ? [noTestsFor(untested)] : []),
    ...gaps,
    ...shown.flatMap(({ run }) => omissionOf(run)),
  ];
  const extent = lacking.length > 0 && lacking.length < verification.length ? 'partly unverified' : 'unverified';
  return {
    verified: faults.length === 0,
    verification,
    failing_before: failing,
    warnings: [
      ...(faults.length > 0 ? [`The change is ${extent}: ${[...faults, ...omissions].join('; ')}.`] : []),
      ...(faults.length === 0 && omissions.length > 0 ? [`Not checked: ${omissions.join('; ')}.`] : []),
      ...results.filter((it) => it.wasFlaky).map(({ run }) => `${nameOf(run)} is flaky: a failure did not come again.`),
    ],
  };
}

/** Whether it is the warning in which `weigh` says what the checks did not show. */
export function isAboutEvidence(warning: string): boolean {
  return /^(?:The change is (?:partly )?unverified|Not checked):/.test(warning);
}

function evidenceFor(root: string, shown: readonly CheckResult[], affected: Affected): FileEvidence[] {
  const tested = new Set(
    shown.flatMap(({ run: { report, folder } }) => {
      // A Rust module that `cfg` turns off is in the graph, and in no test's binary.
      const built = report.compiledFiles && new Set(report.compiledFiles);
      const isBuilt = (file: string) => !built || built.has(file) || !fs.existsSync(path.join(root, file));
      return [...affected.testedBy(report.tests, folder)].filter(isBuilt);
    }),
  );
  const compiled = affected.compiledBy(compilationsOf(shown, 'baseline'), compilationsOf(shown, 'run'));
  const same = shown.filter(
    ({ baseline, run }) => !run.error && run.outputHash && run.outputHash === baseline?.outputHash,
  );
  const bundled = new Set(same.flatMap(({ check }) => [...affected.bundledBy(check.folder, check.argv)]));
  return affected.sources.map((file): FileEvidence => {
    return {
      file,
      by: tested.has(file) ? 'tests' : compiled.has(file) ? 'compiler' : bundled.has(file) ? 'same_output' : 'none',
    };
  });
}

/** The checks that a result lists. Part of a suite is among them only if it rejected the change. */
export function shownResults({ results, rejection }: Attempt): CheckResult[] {
  return results.filter((it) => it.check.kind !== 'nearest' || it === rejection);
}

export function compilationsOf(results: readonly CheckResult[], side: 'baseline' | 'run'): Compilation[] {
  return results
    .flatMap((it) => it[side] ?? [])
    .filter(({ report }) => report.isFullyCompiled)
    .map(({ command, folder, report }) => ({ command, folder, files: report.compiledFiles }));
}

function omissionOf(run: CheckRun): string[] {
  const { result, report } = run;
  const saysNothing = result === 'failed' && !report.isFullyCompiled && report.tests.length === 0;
  if (report.stoppedEarly) return [`${nameOf(run)} stops at an old failure, before some of its tests`];
  const lack = IDLE[result] ?? (saysNothing ? 'fails early with and without the change' : undefined);
  return lack ? [`${nameOf(run)} ${lack}`] : [];
}
